"""The app of Project Pachinko: its size, its sounds, and the screens that it opens."""

from labgames.games.pachinko.view.look import CANVAS_HEIGHT, CANVAS_WIDTH, THEME
from labgames.games.pachinko.view.screens.home import Home
from labgames.games.pachinko.view.screens.playing import Playing
from labgames.games.pachinko.view.screens.scene import PachinkoScene
from labgames.games.pachinko.view.sounds import sounds
from labgames.sessions.session import Session
from labgames.sessions.setup import Setup
from labgames.stage.game_app import GameApp, Scene


class PachinkoApp(GameApp):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, CANVAS_WIDTH, CANVAS_HEIGHT, THEME, sounds())
        self.touch_keys = {"a": "←", "d": "→", "e": "Use", "w": "Jump"}
        self.go_home()

    def go_home(self) -> None:
        self.screen = Home(self)

    def play(self, session: Session) -> None:
        self.screen = Playing(self, session)

    def spectate(self, session: Session) -> Scene:
        return PachinkoScene(self, session)
