"""The app of Let's Farm: its size, its sounds, and the screens that it opens."""

from labgames.games.farm.view.look import HEIGHT, THEME, WIDTH
from labgames.games.farm.view.screens.home import Home
from labgames.games.farm.view.screens.playing import Playing
from labgames.games.farm.view.screens.results import Results
from labgames.games.farm.view.screens.scene import FarmScene
from labgames.games.farm.view.sounds import sounds
from labgames.sessions.session import Session
from labgames.sessions.setup import Setup, StorageError
from labgames.stage.game_app import GameApp, Scene


class FarmApp(GameApp):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, WIDTH, HEIGHT, THEME, sounds())
        self.go_home()

    def go_home(self) -> None:
        """With the farm as it is saved now. A win that was not yet posted shows again."""
        setup, trouble = self.setup, ""
        saved = setup.new_session()
        try:
            resumed = setup.save_slot is not None and setup.save_slot.resume(saved)
        except StorageError as error:
            resumed, trouble = False, str(error)
        # A save with no progress is ignored, so that the new game gets its own seed.
        session = saved if not resumed or saved.state.unlocked else setup.new_session()
        playing = Playing(self, session)
        if session.state.done:
            self.screen = Results(self, session, playing.field)
        else:
            self.screen = Home(self, playing, resumed and session is saved, trouble)

    def play(self, session: Session) -> None:
        self.screen = Playing(self, session)

    def spectate(self, session: Session) -> Scene:
        return FarmScene(self, session)

    def start(self) -> None:
        """The new farm takes the old one's save at once, unless that is of a farm not yet seen."""
        playing = Playing(self, self.setup.new_session())
        playing.resume()
        if self.screen is playing:
            playing.saver.save()
