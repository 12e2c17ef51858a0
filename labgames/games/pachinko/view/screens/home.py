"""The title screen."""

import math
from functools import partial

from labgames.games.pachinko.design import Pachinko
from labgames.games.pachinko.records import FLOOR, Kind
from labgames.games.pachinko.view import art, figure
from labgames.games.pachinko.view.board import Board
from labgames.games.pachinko.view.look import CONFETTI, CREAM, DUSK, GOLD, MIDDLE, MIST, NIGHT
from labgames.games.pachinko.view.screens.instructions import show_instructions
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen, sprite
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.score_screens import scores_button
from labgames.stage.screens.title_screen import TitleScreen


class Home(TitleScreen):
    music = "shop"

    def __init__(self, app: GameApp) -> None:
        self._board = Board(app, app.setup.new_session())
        choices = [
            Button("Start", app.start),
            Button("How to Play", partial(show_instructions, app, self._board.draw_empty)),
            scores_button(app, self._board.draw_empty),
        ]
        super().__init__(app, choices, 545)

    def draw(self, pen: Pen) -> None:
        app = self.app
        self._board.draw_empty(pen)
        _draw_title(pen, app.setup.values, self.age)
        self.buttons.draw(pen)
        pen.text(app.caption, MIDDLE, 30, 21, CREAM, fit=820)
        hint = f"Arrows choose  ·  Enter presses  ·  {app.mute_hint}"
        pen.text(hint, MIDDLE, 700, 20, MIST, bold=False)


@sprite(660, 190)
def _sign(pen: Pen) -> None:
    pen.rect(10, 10, 640, 170, NIGHT, 40, GOLD, 6)
    pen.text("P R O J E C T", 330, 50, 28, CREAM)
    places = (80, 152, 227, 305, 366, 427, 503, 578)
    for index, (letter, x) in enumerate(zip("PACHINKO", places, strict=True)):
        with pen.at(x, 118 + 5 * (index % 2), angle=0.07 * (-1) ** index):
            pen.text(letter, 0, 0, 88, CONFETTI[index % 4], outline=DUSK)


def _draw_title(pen: Pen, design: Pachinko, now: float) -> None:
    """The sign, and the player juggling this design's fruit."""
    pen.stamp(_sign(), MIDDLE, 165 + 4 * math.sin(now * 2))
    balls = [*enumerate(design.fruits), (Kind.GOLD, "")]
    for index, (kind, name) in enumerate(balls):
        turn = (now / 2.6 + index / len(balls)) * math.tau
        x, y = MIDDLE + 210 * math.cos(turn), 385 + 75 * math.sin(turn)
        pen.stamp(art.ball(kind, name, 26), x, y, angle=0.4 * math.sin(turn * 2))
    with pen.at(MIDDLE, FLOOR - 130, 2.2):
        joints = figure.pose(now * 6, 0, False, 30, 0.5 + 0.3 * math.sin(now * 5))
        figure.draw_figure(pen, joints, figure.Face.GLAD, 0)
