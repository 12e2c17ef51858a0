"""What every game has: a setup, a home screen, a screen to play on and a picture to watch."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from labgames.sessions.session import Session
from labgames.sessions.setup import Setup
from labgames.stage.app import App, Theme
from labgames.stage.pen import Pen


class Scene(ABC):
    """A game that someone else is playing. It shows a session, and never changes it."""

    @property
    def waiting(self) -> bool:
        """Whether the clock stands still for a choice, as between two levels."""
        return False

    @property
    def side_note(self) -> str:
        """What the side panel tells of this moment, for a picture that leaves the panel out."""
        return ""

    def settle(self) -> None:
        """A still picture must not show a score half counted, or a patch half way to its place."""
        for _ in range(4):
            self.update(0.5)

    @abstractmethod
    def follow(self, action: int) -> None:
        """Answer an input that has just been made or, for WAIT, the time that has passed."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, pen: Pen) -> None: ...


class GameApp(App, ABC):
    def __init__(
        self, setup: Setup, width: int, height: int, theme: Theme, sounds: Mapping[str, bytes]
    ) -> None:
        super().__init__(width, height, theme, sounds)
        self.setup = setup

    @property
    def caption(self) -> str:
        """Which design this is, for the home screen."""
        practice = "" if self.setup.scoreboard else "  ·  practice, not scored"
        return f"Design: {self.setup.caption}{practice}"

    @abstractmethod
    def go_home(self) -> None: ...

    @abstractmethod
    def play(self, session: Session) -> None:
        """Go to the screen on which a person plays `session`, from whatever moment it is at."""

    @abstractmethod
    def spectate(self, session: Session) -> Scene:
        """A picture of `session`, from whatever moment it is at."""

    def start(self) -> None:
        self.play(self.setup.new_session())
