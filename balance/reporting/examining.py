"""Running every examination of a design within a time budget."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from balance.reporting.examinations import decisions, fairness, pace, reach, targets
from balance.reporting.inquiry import Inquiry
from balance.reporting.problems import Note, Problem, Status, ranked
from balance.running.deadlines import OutOfTimeError, seconds_left, time_limit

Announce = Callable[[str], object]


class Examination(NamedTuple):
    subject: str
    examine: Callable[[Inquiry], Iterator[Problem | Note]]
    share: float  # of the time that is left, which it may take while a problem waits to be mended


# The later ones build on what the earlier ones have found.
EXAMINATIONS = (
    Examination("games that never end", reach.endless, 0.1),
    Examination("levels that cannot be won", reach.impossible, 0.2),
    Examination("targets", targets.quick_targets, 0.25),
    Examination("walls", reach.walls, 0.15),
    Examination("a seat's advantage", fairness.seats, 0.2),
    Examination("pure luck", fairness.luck, 0.1),
    Examination("long waits", pace.waits, 0.04),
    Examination("dead and compulsory choices", decisions.choices, 0.08),
    Examination("exploits", decisions.exploits, 0.12),
    Examination("targets that are slow to measure", targets.slow_targets, 0.06),
)
_UNHURRIED = 0.35  # the least share, when nothing waits to be mended


class Examiner:
    def __init__(self, inquiry: Inquiry, announce: Announce) -> None:
        self._inquiry, self._announce = inquiry, announce
        self._found: dict[Examination, list[Problem | Note]] = {}
        self.unfinished = list(EXAMINATIONS)

    @property
    def notes(self) -> list[Note]:
        found = [one for own in self._found.values() for one in own if isinstance(one, Note)]
        late = [f"{one.subject.capitalize()}: the time ran out." for one in self.unfinished]
        return [*targets.summary(self._inquiry), *found, *(Note(Status.UNDECIDED, w) for w in late)]

    def has_found(self, problem: Problem) -> bool:
        """Whether this design has it too, even if a worse problem keeps it off the list."""
        return any(map(problem.is_like, self._problems))

    def would_have_found(self, problem: Problem, finder: "Examiner") -> bool:
        """Whether the examination in which `finder` met it has settled all its questions here."""
        examination = next(one for one, own in finder._found.items() if problem in own)
        notes = [one for one in self._found.get(examination, ()) if isinstance(one, Note)]
        if problem.kind == "target":
            notes = list(targets.summary(self._inquiry))
        is_settled = all(note.status == Status.SOUND for note in notes)
        return is_settled and examination not in self.unfinished

    @property
    def _problems(self) -> list[Problem]:
        return [one for own in self._found.values() for one in own if isinstance(one, Problem)]

    def examine(self, is_last_chance: bool = False) -> None:
        """Run the unfinished examinations, and put their problems in the inquiry."""
        inquiry = self._inquiry
        for examination in list(self.unfinished):
            self._announce(f"Examining {examination.subject}")
            share = examination.share
            if is_last_chance or not any(one.aims for one in inquiry.problems):
                share = max(share, _UNHURRIED)
            if is_last_chance and examination is self.unfinished[-1]:
                share = 1
            found: list[Problem | Note] = []
            try:
                with time_limit(seconds_left() * share):
                    for one in examination.examine(inquiry):
                        found.append(one)
                self.unfinished.remove(examination)
            except OutOfTimeError:
                found = max(self._found.get(examination, []), found, key=len)
            self._found[examination] = found
            known = {one.identity: one for one in inquiry.problems}  # some are mended already
            inquiry.problems = ranked([known.get(one.identity, one) for one in self._problems])
