"""What a view is handed: the design to show, a way to start games, and where scores go."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from labgames.bots.bot import Bot
from labgames.engine.interface import Engine
from labgames.sessions.session import Session

MAX_NAME_LENGTH = 20


class ScoreRow(NamedTuple):
    rank: int  # equal scores share a rank
    name: str
    result: float  # points or, on a chart of times, milliseconds
    won: bool


@dataclass(frozen=True)
class Standing:
    """A score just posted, among the others for the same design."""

    leaders: Sequence[ScoreRow]  # ends with `own` if that is too low to be among them
    own: ScoreRow
    own_index: int
    others: int
    tied: bool


class StorageError(Exception):
    """A score or a save could not be stored or read. The message is for the player."""


class Scoreboard(Protocol):
    @property
    def by_time(self) -> bool: ...

    def shown(self, result: float) -> str: ...

    def post(self, name: str, session: Session) -> Standing: ...

    def leaders(self) -> Sequence[ScoreRow]: ...


class SaveSlot(Protocol):
    def resume(self, session: Session) -> bool: ...

    def store(self, session: Session) -> None: ...

    def is_outdated(self) -> bool: ...


class Recording(Protocol):
    """Told of the start and the end of every frame."""

    def look(self) -> None: ...

    def keep(self, resting: bool) -> str: ...


class Best(NamedTuple):
    """The best that a player has done on one level."""

    won: bool
    grade: int  # on the game's own scale


class Progress(Protocol):
    def read(self) -> Mapping[int, Best]: ...

    def record(self, level: int, result: Best) -> None: ...


@dataclass(frozen=True)
class Setup:
    engine: Engine
    values: Any
    caption: str  # which design this is
    seed: int | None  # if the player chose one
    new_session: Callable[[], Session]
    scoreboard: Scoreboard | None  # None for a practice game
    save_slot: SaveSlot | None  # likewise
    progress: Progress | None  # likewise
    level: int | None  # if it is played alone
    of_level: Callable[[int], "Setup"]  # for a game whose levels are each a game of their own
    seats: Sequence[Bot | None] = (None,)  # None for a person
