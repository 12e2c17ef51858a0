"""Simulated players: a way of deciding, and the limits within which it acts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

from labgames.contract.luck import Luck
from labgames.contract.records import Capacity, Record
from labgames.designs.design_table import shown
from labgames.designs.parameters import Chance, Choice, Number, Seconds
from labgames.designs.schema import Schema
from labgames.engine.compiled.entry_points import rule


class Pace(Schema):
    taps_per_second: Annotated[float, Number("Keys or clicks a second", 0.1, 100)]


class Limits(Pace):
    """What a person can do. The three skills have the same limits in every game."""

    reaction_seconds: Annotated[float, Seconds("From a change on screen to the first key", 0, 60)]
    timing_error_seconds: Annotated[float, Seconds("Deviation of each key's timing", 0, 10)]
    pointing_seconds: Annotated[float, Seconds("To move the pointer to a target", 0, 60)]
    think_seconds: Annotated[float, Seconds("A pause to make a plan", 0, 60)]
    slip_chance: Annotated[float, Chance("That an input is the wrong one")]


# Our own models, set around published figures. They are not fitted to any player.
SKILLS = {
    skill: Limits.model_validate(dict(zip(Limits.model_fields, row, strict=True)))
    for skill, row in {
        # taps, reaction, timing error, pointing, think, slips
        "novice": (3.0, 0.45, 0.090, 1.5, 2.50, 0.040),
        "average": (4.5, 0.29, 0.050, 1.1, 1.35, 0.015),
        "expert": (7.0, 0.23, 0.035, 0.7, 0.60, 0.005),
    }.items()
}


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
    index = mind.planned  # read once, so that a row of calls keeps the count in a register
    step = mind.steps[index]
    step.action, step.delay_ms, mind.planned = action, delay_ms, index + 1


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

    @cached_property
    def mind_fields(self) -> dict[str, Any]:
        """Its limits, as its mind holds them."""
        return {
            name: kind.options.index(value) if isinstance(kind, Choice) else value
            for name, value, kind in self.limits.parameters()
        }

    def with_limits(self, changes: Mapping[str, object]) -> "Bot":
        limits = self.limits.read({**dict(self.limits), **changes}, f"bot {self.name!r}")
        return replace(self, limits=limits, changed=self.changed | set(changes))

    def __repr__(self) -> str:
        """Such as `average(taps_per_second=3)`, which `find_bot` reads back."""
        changes = [f"{name}={shown(value)}" for name, value in self.limits if name in self.changed]
        return f"{self.name}({', '.join(changes)})" if changes else self.name
