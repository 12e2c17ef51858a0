"""Simulated players: a way of deciding, and the limits within which it acts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Self

from labgames.bots.habits import Habit
from labgames.contract.luck import Luck
from labgames.contract.records import Capacity, Record
from labgames.contract.rules import rule
from labgames.designs.design_table import shown
from labgames.designs.parameters import Choice
from labgames.designs.schema import Schema

MAX_PLAN = MAX_NOTES = 8


class Step(Record):
    action: int
    delay_ms: int  # after the step before it


class Mind(Record):
    """All that a bot may keep. A game adds its bots' memory in a subclass.

    Each of a bot's limits is copied into the field of the same name; a choice, as its index.
    """

    luck: Luck
    steps: Annotated[list[Step], Capacity(MAX_PLAN)]
    planned: int
    rests: bool  # after this plan it need not look again unless the game has moved by itself
    notes: Annotated[list[float], Capacity(MAX_NOTES)]  # the memory of a designer's own function
    taps_per_second: float
    reaction_seconds: float
    timing_error_seconds: float
    pointing_seconds: float
    think_seconds: float
    slip_chance: float


@rule
def plan(mind: Mind, action: int, delay_ms: int) -> None:
    """Add an input to those that the bot makes before it looks at the screen again."""
    step = mind.steps[mind.planned]
    step.action, step.delay_ms = action, delay_ms
    mind.planned += 1


@dataclass(frozen=True)
class Bot:
    """`decide(sight, mind)` plans the next few inputs. Planning none waits for the next event."""

    name: str
    decide: Callable[[Any, Any], None]
    limits: Schema = field(default_factory=Schema)
    changed: frozenset[str] = frozenset()
    source: Any = None  # a designer's own function
    slow: bool = False  # whether it runs as plain Python
    digest: str = ""  # of `source`, and of all that it read when the bot was made
    own: Any = None  # the `OwnFunction` behind `decide`, if a designer wrote it
    habit: Habit | None = None

    @cached_property
    def mind_fields(self) -> dict[str, Any]:
        """Its limits, as its mind holds them."""
        return {
            name: kind.options.index(value) if isinstance(kind, Choice) else value
            for name, value, kind in self.limits.parameters()
        }

    @property
    def plain_name(self) -> str:
        """The name without the hash that distinguishes versions of its code."""
        return re.sub("_[0-9a-f]{6}(?=_|$)", "", self.name)

    @property
    def learns(self) -> bool:
        """Whether it learns each design that it is given."""
        return False

    @property
    def is_held(self) -> bool:
        """Whether it keeps to what it learnt on one design."""
        return False

    def with_limits(self, changes: Mapping[str, object]) -> Self:
        limits = self.limits.read({**dict(self.limits), **changes}, f"bot {self.name!r}")
        return replace(self, limits=limits, changed=self.changed | set(changes))

    def __repr__(self) -> str:
        """Such as `average(taps_per_second=3)`, which `Bots.find` reads back."""
        changes = [f"{name}={shown(value)}" for name, value in self.limits if name in self.changed]
        return f"{self.name}({', '.join(changes)})" if changes else self.name
