"""The title screen."""

import math
import textwrap

from labgames.games.farm.view import art
from labgames.games.farm.view.playing import Playing
from labgames.games.farm.view.sounds import MUSIC
from labgames.games.farm.view.words import dollars
from labgames.stage.buttons import Button
from labgames.stage.cards import Card
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.words import clock


class Home(Card):
    music = MUSIC

    def __init__(
        self, app: GameApp, playing: Playing, resumed: bool = False, trouble: str = ""
    ) -> None:
        field = playing.field
        self._fruits = field.layout.fruits
        lines = [
            "Click fruit to earn. Arrows make each click worth more,",
            "and Hands click for you. Open Locks for richer fruit,",
            f"and retire on {dollars(field.params.goal, up=True)}.",
        ]
        buttons = [Button("Start", playing.resume)]
        if resumed and field.farm.unlocked:
            played = clock(field.farm.ms // 1000)
            lines = [f"Your farm is as you left it: {dollars(field.farm.wallet)} after {played}."]
            buttons = [
                Button("Continue", playing.resume),
                Button("New Game", playing.ask_to_start_over),
            ]
        lines = [*(textwrap.wrap(trouble, 52, max_lines=6) or lines), app.caption]
        super().__init__(
            app,
            field.draw,
            "Let's Farm",
            lines,
            buttons,
            picture=self._draw_fruits,
            picture_height=160,
        )

    def _draw_fruits(self, pen: Pen) -> None:
        for index, name in enumerate(self._fruits):
            x, hop = (
                (index - (len(self._fruits) - 1) / 2) * 140,
                abs(math.sin(self.age * 3 + index)),
            )
            pen.stamp(art.fruit(name), x, 80 - 14 * hop, 0.6, squash=0.1 * (1 - hop) ** 3)
