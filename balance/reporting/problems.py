"""What an examination yields."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from balance.estimates.stats import BLANK, Estimate
from balance.reporting.charts import Bars
from balance.running.experiment import Experiment
from labgames.designs.targets import Target

# The worst first: what stops a game, then what drives players off or misses the designer's own
# aims, and then what makes play dull.
RANKING = (
    "error",
    "impossible",
    "endless",
    "exploit",
    "wall",
    "target",
    "wait",
    "unfair seats",
    "one trick",
    "compulsory",
    "luck",
    "seat",
    "dead",
    "no choices",
    "meant wall",
)


Aim = Sequence[Target]  # what a change must achieve to count as mending a problem


class Example(NamedTuple):
    """A game to watch."""

    plan: Experiment
    run: int
    caption: str


@dataclass(frozen=True, eq=False)
class Problem:
    rank: str  # one of RANKING
    title: str
    text: str
    found: Estimate = BLANK
    runs: int = 0
    bot: str = ""
    chart: Bars | None = None
    example: Example | None = None
    level: int | None = None
    subject: str = ""  # with the kind and the level, it tells this problem from any other
    aims: Sequence[Aim] = ()  # each is tried if the one before cannot be met
    named: Sequence[str] = ()  # the moves or cards at fault, whose own numbers are tried first
    rivals: Sequence[str] = ()  # those that they crowd out, whose numbers are tried with them
    advice: str = ""  # for when no change of numbers is found

    @property
    def kind(self) -> str:
        finer = {"unfair seats": "seat", "one trick": "exploit", "no choices": "luck"}
        return (finer | {"meant wall": "wall"}).get(self.rank, self.rank)

    @property
    def identity(self) -> tuple[object, ...]:
        return self.kind, self.level, self.subject

    def is_like(self, other: "Problem") -> bool:
        """Whether `other`, in another design, is this problem again."""
        shared = set(self.named) & set(other.named)
        # One dead move that stays dead is enough. A loop with other moves in it is another trick.
        needed = 1 if self.kind == "dead" else min(len(set(one.named)) for one in (self, other))
        if len(shared) < needed:
            return False
        # Moves are tried on whichever level can be won, and that may differ between designs.
        is_there = self.level == other.level or bool(self.named)
        return is_there and (self.kind, self.subject) == (other.kind, other.subject)


class Status(StrEnum):
    SOUND = "sound"
    UNDECIDED = "undecided"
    NOT_EXAMINED = "not examined"


class Note(NamedTuple):
    status: Status
    words: str


def ranked(problems: Sequence[Problem]) -> list[Problem]:
    """The worst first, and without those that only follow from another."""
    own = [one for one in problems if not any(_explains(other, one) for other in problems)]
    return sorted(own, key=lambda one: RANKING.index(one.rank))


def _explains(cause: Problem, other: Problem) -> bool:
    """A loop of moves makes each of them compulsory, and a compulsory move makes others dead."""
    is_within = bool(other.named) and set(other.named) <= set(cause.named)
    if cause.subject == "stall":
        return other.kind == "dead" and is_within
    if cause.kind == "exploit" and len(set(cause.named)) > 1:
        return other.kind == "dead" or (other.kind == "compulsory" and is_within)
    is_echo = other.kind == "dead" or (other.rank == "one trick" and is_within)
    return cause.kind == "compulsory" and is_echo
