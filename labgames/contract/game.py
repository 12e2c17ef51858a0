"""The contract: all that the engine, the stage and the balance tools know about a game."""

from __future__ import annotations

import hashlib
import inspect
import json
import math
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from labgames import folders
from labgames.contract.records import Record
from labgames.words import clock

if TYPE_CHECKING:
    from labgames.bots.bot import Bot, Mind
    from labgames.bots.finding import Bots
    from labgames.designs.schema import Schema

WAIT = 0  # the input that does nothing, in every game
MAX_SECONDS = 10**10  # of game time, for any cap or moment
NEVER = 2**62  # a time later than any other

Columns = dict[str, NDArray[Any]]


class State(Record):
    """What the engine reads of a game in progress. A game adds its own fields in a subclass."""

    seed: int
    run: int
    ms: int  # the time played
    next_event_ms: int  # a resting bot sleeps until this, so nothing it needs may happen sooner
    score: int
    reason: int  # why it ended, as an index into `Game.reasons`
    done: bool
    won: bool


def usual_columns(states: NDArray[Any]) -> Columns:
    """What every game measures of a run."""
    ending = {"won": states["won"], "cut_off": ~states["done"]}
    return {**ending, "seconds": states["ms"] / 1000, "score": states["score"]}


@dataclass(frozen=True)
class Rules:
    """A game's records and its four functions."""

    state: type[State]
    params: type[Record]  # the design's numbers
    sight: type[Record]  # what is on screen: all that a bot is shown
    mind: type[Mind]
    # (state, params): the state arrives zeroed, but for its seed and run.
    start: Callable[[Any, Any], None]
    # (state, params, input): takes no time, and ignores an input that makes no sense.
    act: Callable[[Any, Any, int], None]
    # (state, params, until_ms): stops short only if the game ends or must wait for the player.
    # One long call and many short ones give the same state.
    advance: Callable[[Any, Any, int], None]
    # (state, params, sight)
    observe: Callable[[Any, Any, Any], None]


class Proof(NamedTuple):
    """Something that no player can do, however skilled or lucky."""

    words: str  # a sentence that names the rule and the numbers
    lost_level: int | None = None  # the level that nobody can win, if that is what it proves


class Standing(NamedTuple):
    """How the latest attempt at a level stands, in each of some states."""

    level: NDArray[Any]  # from 1
    has_ended: NDArray[Any]
    won: NDArray[Any]
    goes_on: NDArray[Any]  # once it has ended: whether the game can still be won


def one_level(states: NDArray[Any], values: Any) -> Standing:
    return Standing(np.ones(len(states), int), states["done"], states["won"], ~states["done"])


def lazy_view(app: str) -> Callable[[Any], Any]:
    """An `open_view` that imports `app`, "module:Class", only when called: no simulation does."""
    return lambda setup: pkgutil.resolve_name(app)(setup)


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    rules_version: int  # moves only when the same inputs give another result
    schema: type[Schema]
    rules: Any  # Rules, or the referee of a class game
    # (values, level or None, the `start` of `play`) -> the params record
    pack: Callable[[Any, int | None, Mapping[str, object]], Any]
    bots: Bots
    inputs: Sequence[int]
    reasons: Sequence[str]
    # (array of states, values, level or None) -> the game's own columns, one number a run
    columns: Callable[[NDArray[Any], Any, int | None], Columns]
    primary_metric: str
    max_seconds: float  # a run is cut off here, unless the caller says otherwise
    # (Setup) -> the stage's App
    open_view: Callable[[Any], Any]
    count_levels: Callable[[Any], int] = lambda values: 1
    # (state, params) -> whether each named fact about the game holds
    invariants: Callable[[Any, Any], Mapping[str, bool]] = lambda state, params: {}
    ranks_by_time: bool = False  # on the score chart, rather than by score
    # (values) -> what the numbers alone rule out, under the design's readings
    proofs: Callable[[Any], Iterable[Proof]] = lambda values: ()
    # What the balance tools spend on one estimate, unless told: a few seconds' worth.
    most_runs: int = 20_000
    # What a target may name beside the columns of a run. The game's study measures them.
    measures: Sequence[str] = ()
    let_go: int | None = None  # the input that ends whatever the last player left held down
    # Changes to a skilled bot's limits, beyond the usual, that lift those of its hands or choices.
    quick_hands: Mapping[str, object] = field(default_factory=dict)
    sure_choices: Mapping[str, object] = field(default_factory=dict)
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # that need no file
    standing: Callable[[NDArray[Any], Any], Standing] = one_level  # (array of states, values)
    keeps_progress: bool = False  # whether a new game may begin at the level that was lost
    can_be_won: bool = True
    controls: Any = None  # its Controls. A class game lists its own moves
    is_checked: bool = False  # by the process that sent it to this worker

    @property
    def usual_runs(self) -> int:
        return self.most_runs

    @property
    def is_timed(self) -> bool:
        """Whether a replay's clock is the game's own. In a game of turns, it counts moves."""
        return True

    @property
    def seats(self) -> int:
        return 1

    @property
    def has_secrets(self) -> bool:
        """Whether it has several seats, and hides something from them."""
        return False

    @property
    def result_metric(self) -> str:
        """The metric for comparing single games: the primary one, or score if that is `won`."""
        return "score" if self.primary_metric == "won" else self.primary_metric

    @property
    def charts_length(self) -> bool:
        """Whether the score chart ranks wins by how short they were."""
        return self.ranks_by_time

    @property
    def sources(self) -> tuple[Path, ...]:
        """The folder of its code. Without one, it exists in this process alone."""
        return (Path(inspect.getfile(self.rules.state)).parent,)

    @property
    def code(self) -> str:
        """A hash that changes with any edit to its rules."""
        return folders.fingerprint(folders.PACKAGE)

    @property
    def rules_code(self) -> str:
        """The part of the `code` hash that a design's id does not already cover."""
        return self.code if self.sources else ""

    def higher_is_better(self, metric: str) -> bool:
        return not (self.ranks_by_time and metric == "seconds")

    def measure(self, states: NDArray[Any], values: Any, level: int | None) -> Columns:
        reasons = np.where(states["done"], states["reason"], len(self.reasons)).astype("i1")
        own = self.columns(states, values, level)
        return {"run": states["run"], **usual_columns(states), "reason": reasons, **own}

    def no_runs(self, values: Any, level: int | None) -> Columns:
        """Every column that a run is expected to have, empty."""
        return self.measure(np.zeros(0, self.rules.state.dtype), values, level)

    def blank(self, values: Any, level: int | None, column: str) -> float:
        """The value of a run that lacks `column`."""
        return math.nan

    def clock_step_ms(self, values: Any, level: int | None) -> int | None:
        """The smallest step of the game's own clock, or None if it has no clock."""
        return 1

    def choice_name(self, values: Any, choice: Any) -> str:
        return str(self.controls.choices(values)[choice])

    def moment(self, ms: float) -> str:
        """A time on a replay's clock, in words."""
        return clock(ms // 1000)

    def length(self, ms: float) -> str:
        """A game's length of `ms`, formatted for the score chart."""
        return f"{clock(ms // 1000)}.{int(ms) % 1000 // 100}"

    def reason_of(self, state: Any) -> str:
        return self.reasons[state.reason]  # type: ignore[no-any-return]

    def own_seconds(self, state: Any) -> float | None:
        """The seconds on the game's own clock, or None if that is always the replay's clock."""
        return None

    def design_id(self, values: Any) -> str:
        # Without defaults, so that a reading added later leaves old ids, and their scores, alone.
        return self.id_of(values.model_dump(exclude_defaults=True))

    def filing_id(self, values: Any) -> str:
        """The id that stored scores and rows may have in place of the design's."""
        return self.design_id(values)

    def id_of(self, content: object) -> str:
        return f"{self.name}-{hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]}"

    def current(self) -> Game:
        """Itself, or a new one if its code has been edited in place."""
        return self

    def can_travel(self, bot: Bot) -> bool:
        """Whether another process can play it: by its name, or else from its `parcel`."""
        return bool(self.sources or self.parcel(bot))

    def parcel(self, bot: Bot) -> Callable[[], tuple[Game, Bot]] | None:
        """A callable that rebuilds the game and `bot` in another process, or None."""
        return None

    def warn_if_edited(self) -> None:
        """Warn if values that its code reads have changed since the game was made."""

    def warn_of_misleading(self, columns: Columns, to_the_end: bool) -> None:
        """Warn if these runs could mislead. `to_the_end` is false if the caller set a cap."""
