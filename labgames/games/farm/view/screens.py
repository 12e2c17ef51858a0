"""The app of Let's Farm: its size, its sounds, and the screens that it opens."""

from labgames.core.match import Match, StorageError
from labgames.core.session import Session
from labgames.games.farm.view.home import Home
from labgames.games.farm.view.look import HEIGHT, THEME, WIDTH
from labgames.games.farm.view.playing import Playing
from labgames.games.farm.view.results import Results
from labgames.games.farm.view.scene import FarmScene
from labgames.games.farm.view.sounds import sounds
from labgames.stage.game_app import GameApp, Scene


class FarmApp(GameApp):
    def __init__(self, match: Match) -> None:
        super().__init__(match, WIDTH, HEIGHT, THEME, sounds())
        session, resumed, trouble = match.new_session(), False, ""
        try:
            resumed = match.save_slot is not None and match.save_slot.resume(session)
        except StorageError as error:
            trouble = str(error)
        playing = Playing(self, session)
        if resumed and session.state.done:
            self.screen = Results(self, session, playing.field)
        else:
            self.screen = Home(self, playing, resumed, trouble)

    def go_home(self) -> None:
        self.screen = Home(self, Playing(self, self.match.new_session()))

    def play(self, session: Session) -> None:
        self.screen = Playing(self, session)

    def spectate(self, session: Session) -> Scene:
        return FarmScene(self, session, self.match.values)

    def start(self) -> None:
        """The new farm takes the old one's save at once."""
        self.screen = playing = Playing(self, self.match.new_session())
        playing.saver.save()
