"""The title screen."""

import math
from functools import partial

from labgames.games.pastry.view.look import BOARD, COCOA, CREAM
from labgames.games.pastry.view.pastries import pastry
from labgames.games.pastry.view.people import draw_baker
from labgames.games.pastry.view.room import shopfront
from labgames.games.pastry.view.screens import instructions
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.score_screens import scores_button
from labgames.stage.screens.title_screen import TitleScreen


class Home(TitleScreen):
    music = "waltz"

    def __init__(self, app: GameApp) -> None:
        choices = [
            Button("Start", app.start),
            Button("Instructions", partial(instructions.show_page, app, 0)),
            scores_button(app, self._draw_shop),
        ]
        super().__init__(app, choices, 696)

    def draw(self, pen: Pen) -> None:
        self._draw_shop(pen)
        self.buttons.draw(pen)
        pen.text(self.app.caption, BOARD / 2, 838, 23, COCOA, fit=840)
        hint = f"Arrows choose  ·  Enter presses  ·  {self.app.mute_hint}"
        pen.text(hint, BOARD / 2, 872, 21, COCOA, bold=False)

    def _draw_shop(self, pen: Pen) -> None:
        pen.stamp(shopfront(), BOARD / 2, BOARD / 2)
        with pen.at(450, 490 + 3 * math.sin(self.age * 3), 2.1, 0.03 * math.sin(self.age * 1.5)):
            draw_baker(pen, "cakes")
        for index, (x, name) in enumerate(
            ((168, "cookies"), (305, "brownies"), (595, "donuts"), (732, "scones"))
        ):
            pen.polygon([(x - 8, 580), (x + 8, 580), (x + 24, 620), (x - 24, 620)], CREAM, COCOA, 3)
            pen.ellipse(x, 574, 60, 11, CREAM, COCOA, 3)
            pen.stamp(pastry(name, False), x, 524 - 7 * abs(math.sin(self.age * 2.2 + index)), 0.95)
