"""What a backend does for the tools. They never look inside its params or its runs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from labgames.bots.bot import Bot
from labgames.contract.game import Columns, Game
from labgames.engine.decisions import Hands, Playing

RUNS_AT_ONCE = 2048
MAX_INPUTS = 1_000_000  # in a recorded play

Inputs = NDArray[np.int64]  # a row of (ms, input) for each


class Stop(NamedTuple):
    ms: int
    moves: int | None = None  # for a game that has no clock


class Picked(NamedTuple):
    """One decision, as the choices that it could have made and those that it did."""

    offered: Sequence[Hashable]
    made: Sequence[Hashable]


class Attempts(NamedTuple):
    level: NDArray[Any]
    won: NDArray[Any]
    seconds: NDArray[Any]


class Campaigns(ABC):
    """Some players, each on their own way through a game."""

    @abstractmethod
    def attempt(self, players: NDArray[np.intp], bot: Bot) -> Attempts:
        """Each of `players`, counted from this one's first, plays the level that comes next.

        After a loss, that is where the game's rules send them.
        """


def run_number(player: Any, tries: Any) -> Any:
    """A player's first try has the luck of the run with their number."""
    return player + (tries % 2**12 << 20)


class Runs(ABC):
    """Some games in progress, each in the hands of the same bot."""

    @abstractmethod
    def play(self, until_ms: int) -> None:
        """Play each until it ends or its clock reads `until_ms`. A later call carries on."""

    @abstractmethod
    def play_logged(self, until_ms: int) -> list[Inputs]:
        """`play`, and return the inputs that each run made meanwhile."""

    @abstractmethod
    def state(self, index: int) -> Any:
        """That of one run, as it is now."""

    @abstractmethod
    def columns(self, values: Any, level: int | None) -> Columns:
        """One value for each run. `reason` is text, or an index as `Game.measure` gives it."""

    @abstractmethod
    def sample(self, stops: Sequence[Stop], values: Any, level: int | None) -> Columns:
        """Play to each stop in turn. A column has a row for each run, and a value for each stop."""

    @abstractmethod
    def branch(self, seed: int, numbers: range, fresh_luck: bool) -> "Runs":
        """A copy of the first run for each of `numbers`, which reseed its bot's luck.

        With `fresh_luck` they reseed the game's too.
        """

    @abstractmethod
    def set_limits(self, limits: Mapping[str, Any]) -> None:
        """Give the bot another value of these limits in each run."""

    @abstractmethod
    def drew_luck(self) -> bool:
        """Whether the game or the bot has drawn a random number in any run."""

    def before_its_error(self) -> tuple[Inputs, int] | None:
        """After `play_logged` has failed: the first run's inputs up to then, and its time."""
        return None


class Engine(ABC):
    """`packed` is what `Game.pack` gives. A state has at least the fields of `State`."""

    assumed_retry = ""  # what `campaigns` assumes after a loss, where the rules do not say
    run_bytes: int  # about how much memory one run in progress takes

    def __init__(self, game: Game) -> None:
        self.game = game

    def params(self, packed: Any) -> Any:
        """The design's numbers, in the form that the next four methods take."""
        return packed

    @abstractmethod
    def start(self, params: Any, seed: int, run: int) -> Any:
        """A new state. Its luck depends on `seed` and `run` alone."""

    @abstractmethod
    def act(self, state: Any, params: Any, action: int) -> None: ...

    @abstractmethod
    def advance(self, state: Any, params: Any, until_ms: int) -> None: ...

    @abstractmethod
    def observe(self, state: Any, params: Any) -> Any:
        """What a player sees."""

    @abstractmethod
    def copy(self, state: Any) -> Any: ...

    @abstractmethod
    def restore(self, fields: Mapping[str, Any]) -> Any:
        """A state from the plain data of its `snapshot`."""

    @abstractmethod
    def fields(self, state: Any) -> dict[str, str]:
        """Each part of a state as text, for comparing two."""

    @abstractmethod
    def prepare(self, bot: Bot, packed: Any, seed: int, runs: int, until_ms: int) -> None:
        """Do what is slow the first time, and refuse code that would play such runs wrongly."""

    @abstractmethod
    def runs(self, bot: Bot, packed: Any, seed: int, numbers: range) -> Runs:
        """Games that have yet to start."""

    @abstractmethod
    def hand_over(self, bot: Bot, packed: Any, state: Any) -> Runs:
        """One run, in which `bot` carries on from a copy of `state`."""

    @abstractmethod
    def decisions(
        self, params: Any, seed: int, run: int, hands: Hands, policies: Sequence[Any]
    ) -> tuple[Any, Playing]:
        """A new state, and its game, which stops at each decision. No policy may be None."""

    @abstractmethod
    def choices_made(self, params: Any, seed: int, run: int, inputs: Inputs) -> Iterator[Picked]:
        """For each input of a run."""

    @abstractmethod
    def campaigns(self, values: Any, seed: int, players: range) -> Campaigns: ...

    @abstractmethod
    def attempts_in(
        self, values: Any, packed: Any, seed: int, run: int, inputs: Sequence[Any], end_ms: int
    ) -> list[tuple[int, bool, float]]:
        """The level, the result and the seconds of each attempt in a recorded play."""

    @abstractmethod
    def work(self, state: Any) -> float:
        """About how many microseconds its `decisions` took, but the same on every machine."""

    def shares(self, state: Any) -> list[float]:
        """Of the win, for each seat. A draw is split."""
        return [float(state.won)]

    def levels_won(self, state: Any) -> int:
        return 0

    def gains_from_threads(self, bot: Bot) -> bool:
        return False

    def runs_at_once(self, bot: Bot) -> int:
        """Few enough to stay within the processor's cache."""
        return RUNS_AT_ONCE

    def gains_from_processes(self) -> bool:
        return False
