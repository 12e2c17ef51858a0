"""The title screen."""

import math
import textwrap

from labgames.games.farm.view import art, scenery
from labgames.games.farm.view.look import (
    BARK,
    FIELD_BOTTOM,
    FIELD_TOP,
    FRUIT_Y,
    HEIGHT,
    LEAF,
    PAPER,
    SHED_TOP,
    STRAW,
    WIDTH,
)
from labgames.games.farm.view.screens.playing import Playing
from labgames.games.farm.view.sounds import MUSIC
from labgames.games.farm.view.words import dollars
from labgames.stage.box import Box
from labgames.stage.game_app import GameApp
from labgames.stage.pen import FANCY_FONT, Pen
from labgames.stage.screens.buttons import Button
from labgames.stage.screens.score_screens import scores_button
from labgames.stage.screens.title_screen import TitleScreen
from labgames.words import clock

_MIDDLE = WIDTH / 2
_NOTICE = Box(8, SHED_TOP - 72, WIDTH - 16, FIELD_BOTTOM - SHED_TOP + 64)


class Home(TitleScreen):
    music = MUSIC

    def __init__(self, app: GameApp, playing: Playing, resumed: bool, trouble: str) -> None:
        field = playing.field
        self._layout = field.layout
        lines = [
            "Click fruit to earn.",
            "Arrows make each click worth more, and Hands click for you.",
            f"Open Locks for richer fruit, and retire on {dollars(field.params.goal, up=True)}.",
        ]
        choices = [Button("Start", playing.resume)]
        if resumed:
            played = clock(field.farm.ms // 1000)
            lines = [f"Your farm is as you left it: {dollars(field.farm.wallet)} after {played}."]
            if app.setup.seed not in {None, field.farm.seed}:
                lines.append(
                    f"It keeps its own seed, {field.farm.seed}. "
                    f"For seed {app.setup.seed}, choose New Game."
                )
            choices = [Button("Continue", playing.resume), playing.new_game_button()]
        choices.append(scores_button(app, field.draw))
        self._lines = textwrap.wrap(trouble, 78, max_lines=4) or lines
        super().__init__(app, choices, FIELD_BOTTOM - 96)

    def draw(self, pen: Pen) -> None:
        pen.rect(0, 0, WIDTH, HEIGHT, BARK)
        self._draw_farm(pen)
        pen.text("Let's Farm", _MIDDLE, FIELD_TOP / 2 + 2, 72, STRAW, font=FANCY_FONT)
        for side in (-1, 1):
            pen.stamp(art.trophy("yellow"), _MIDDLE + side * 290, FIELD_TOP / 2)
        pen.rect(*_NOTICE, PAPER, 20, LEAF, 5)
        for index, line in enumerate(self._lines):
            y = _NOTICE.top + 78 + 33 * (index - (len(self._lines) - 1) / 2)
            pen.text(line, _MIDDLE, y, 25, BARK, bold=False, fit=_NOTICE.width - 50)
        self.buttons.draw(pen)
        hint = f"{self.app.caption}  ·  Enter presses  ·  {self.app.mute_hint}"
        pen.text(hint, _MIDDLE, (FIELD_BOTTOM + HEIGHT) / 2, 21, PAPER, bold=False, fit=WIDTH - 40)

    def _draw_farm(self, pen: Pen) -> None:
        layout = self._layout
        pen.stamp(scenery.field(layout), _MIDDLE, (FIELD_TOP + FIELD_BOTTOM) / 2)
        for index, name in enumerate(layout.fruits):
            hop = abs(math.sin(self.age * 3 + index))
            y, squash = FRUIT_Y - 22 * hop, 0.1 * (1 - hop) ** 3
            pen.stamp(art.fruit(name), layout.x(index), y, 0.9 * layout.scale, squash=squash)
