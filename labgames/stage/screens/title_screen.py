"""A game's first screen: a row of buttons, over a picture that may move."""

from collections.abc import Sequence

from labgames.stage.app import Event, Screen
from labgames.stage.game_app import GameApp
from labgames.stage.screens.buttons import Button, Buttons


class TitleScreen(Screen):
    def __init__(self, app: GameApp, choices: Sequence[Button], top: float) -> None:
        self.app, self.buttons, self.age = app, Buttons(app, choices, top), 0.0

    def handle(self, event: Event) -> None:
        self.buttons.handle(event)

    def update(self, seconds: float) -> None:
        self.age += seconds
