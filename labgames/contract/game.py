"""The contract: all that the engine, the stage and the balance tools know about a game."""

import hashlib
import json
import pkgutil
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import NDArray

from labgames.bots.bot import Bot, Mind
from labgames.contract.errors import InputError
from labgames.contract.records import Record
from labgames.designs.parameters import Count
from labgames.designs.schema import Schema

WAIT = 0  # the input that does nothing, in every game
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
    """A game's records and its four compiled functions."""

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


@dataclass(frozen=True)
class OwnRules:
    """What a game has beyond the contract if it is made from a designer's plain functions."""

    witnessed: Rules  # uncompiled, around functions that each run both compiled and as Python
    tick_ms: int
    edited: Callable[[], list[str]]  # those functions that would now read other values or helpers
    moments: Sequence[str]  # columns that hold the time of an event, and do not start blank


class Proof(NamedTuple):
    """Something that no player can do, however skilled or lucky."""

    words: str  # a sentence that names the rule and the numbers
    lost_level: int | None = None  # the level that nobody can win, if that is what it proves


def _is_round(value: object) -> bool:
    return isinstance(value, float) and value.is_integer()


def lazy_view(app: str) -> Callable[[Any], Any]:
    """An `open_view` that imports `app`, "module:Class", only when called: no simulation does."""
    return lambda match: pkgutil.resolve_name(app)(match)


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    rules_version: int  # moves only when the same inputs give another result
    schema: type[Schema]
    rules: Rules
    # (values, level or None, the `start` of `play`) -> the params record
    pack: Callable[[Any, int | None, Mapping[str, object]], Any]
    count_levels: Callable[[Any], int]
    bots: Mapping[str, Bot]
    inputs: Sequence[int]
    reasons: Sequence[str]
    # (array of states, values, level or None) -> the game's own columns, one number a run
    columns: Callable[[NDArray[Any], Any, int | None], Columns]
    primary_metric: str
    max_seconds: float  # a run is cut off here, unless the caller says otherwise
    # (state, params) -> whether each named fact about the game holds
    invariants: Callable[[Any, Any], Mapping[str, bool]]
    # (Match) -> the stage's App
    open_view: Callable[[Any], Any]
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
    # A game made in a notebook has no files. These stand for its code and its preset.
    own_code: str = ""
    own_design: Mapping[str, Any] | None = None
    own_rules: OwnRules | None = None

    def design_id(self, values: Any) -> str:
        if not self.own_code:
            return self.numbers_id(values)
        # A default may be written as 10, which is 10.0 once it has been saved or replaced.
        alike = {name: int(one) if _is_round(one) else one for name, one in values}
        return self._id([alike, self.own_code])

    def numbers_id(self, values: Any) -> str:
        """The id without a designer's own code, under which earlier scores and rows are stored."""
        # Without defaults, so that a reading added later leaves old ids, and their scores, alone.
        return self._id(values.model_dump(exclude_defaults=not self.own_code))

    def _id(self, content: object) -> str:
        return f"{self.name}-{hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]}"

    def warn_if_edited(self) -> None:
        if self.own_rules and (edited := self.own_rules.edited()):
            warnings.warn(
                f"{self.title}: a value or a helper that {edited[0]} reads has changed since "
                "kit.new_game made this design, which keeps the old one. Run kit.new_game again.",
                stacklevel=1,
            )

    def check_level(self, values: Any, level: object) -> int | None:
        if level is None:
            return None
        if self.count_levels(values) == 1 and level != 1:
            raise InputError(f"level: this design of {self.title} has one level. Leave level out.")
        try:
            return Count("Level", 1, self.count_levels(values)).clean(level)
        except ValueError as error:
            raise InputError(f"level: {error} Leave it out for the whole campaign.") from None
