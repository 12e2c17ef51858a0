"""The app of Salmon: its size, its sounds, and the screens that it opens."""

from labgames.games.tailoring.view.look import HEIGHT, THEME, WIDTH
from labgames.games.tailoring.view.screens.career import Career
from labgames.games.tailoring.view.screens.home import Home
from labgames.games.tailoring.view.screens.playing import Playing
from labgames.games.tailoring.view.screens.scene import TailoringScene
from labgames.games.tailoring.view.sounds import sounds
from labgames.sessions.session import Session
from labgames.sessions.setup import Setup
from labgames.stage.game_app import GameApp, Scene


class TailoringApp(GameApp):
    drags = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, WIDTH, HEIGHT, THEME, sounds())
        self._career = Career(setup)
        self.touch_keys = {"r": "Turn"}
        self.go_home()

    def go_home(self) -> None:
        self._career.read()
        self.screen = Home(self, self._career)

    def play(self, session: Session) -> None:
        self.screen = Playing(self, self._career, session)

    def spectate(self, session: Session) -> Scene:
        return TailoringScene(self, session)

    def start(self) -> None:
        """Each level is a game of its own."""
        self.play(self.setup.of_level(self._career.chosen).new_session())
