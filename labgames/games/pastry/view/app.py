"""The app of Pastry Shop: its size, its sounds, and the screens that it opens."""

from labgames.games.pastry.view.look import BOARD, THEME
from labgames.games.pastry.view.screens.home import Home
from labgames.games.pastry.view.screens.playing import Playing
from labgames.games.pastry.view.screens.scene import PastryScene
from labgames.games.pastry.view.sounds import sounds
from labgames.sessions.session import Session
from labgames.sessions.setup import Setup
from labgames.stage.game_app import GameApp, Scene


class PastryApp(GameApp):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, BOARD, BOARD, THEME, sounds())
        self.touch_keys = {"ArrowLeft": "←", "ArrowRight": "→", "ArrowUp": "↑", "ArrowDown": "↓"}
        self.go_home()

    def go_home(self) -> None:
        self.screen = Home(self)

    def play(self, session: Session) -> None:
        self.screen = Playing(self, session)

    def spectate(self, session: Session) -> Scene:
        return PastryScene(self, session)
