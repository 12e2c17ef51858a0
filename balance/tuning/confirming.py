"""Searching until a fresh seed confirms an answer, and then for other answers."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from balance.targets.verdicts import Outcome, Verdict, judge
from balance.tuning.grid import Changes, Point

if TYPE_CHECKING:
    from balance.tuning.search import Search

# Every try on the fresh seed is another chance to pass by luck. So the first is an ordinary check,
# which errs 2.5% of the time at most, and five more need a 99% interval, which errs 0.5% each.
RETRIES = 5
RETRY_MARGIN = 1.32  # a 99% interval against a 95% one

_OTHER_WAYS = 3


class Answer(NamedTuple):
    changes: Changes
    distance: float
    outcomes: Sequence[Outcome]  # on the fresh seed

    @property
    def confirmed(self) -> bool:
        return all(outcome.verdict == Verdict.MET for outcome in self.outcomes)


def find_answers(
    search: "Search", trials: int, most: int, check: Callable[[Changes], Sequence[Outcome]]
) -> list[Answer]:
    """Confirmed answers that move different knobs, the best first; or else the nearest miss."""
    grid = search.grid

    def answer(point: Point) -> Answer:
        if not any(search.trials[point]):  # the game refused every design
            return Answer({}, 0, check({}))
        changes = grid.changes(point)
        return Answer(changes, float(np.abs(grid.places(point)).sum()), check(changes))

    holds = _explore(search, trials)
    first = best = answer(point := search.best())
    confirmed, retries = first.confirmed, 0
    while not confirmed:
        if retries == RETRIES or not all(score and score.met for score in search.trials[point]):
            return [first]
        search.reject(point)
        search.run(max(trials // 10, 5))
        best, retries = answer(point := search.best()), retries + 1
        confirmed = best.confirmed and all(_is_clear(one, most) for one in best.outcomes)
    answers = {grid.moved(point): best}
    for other in sorted({search.best(held) for held in holds}, key=grid.cost):
        # An answer with one more knob moved is no alternative to it.
        moved = grid.moved(other)
        is_new = search.passed(other) and not any(earlier <= moved for earlier in answers)
        if is_new and (found := answer(other)).confirmed:
            answers[moved] = found
    return list(answers.values())


def _explore(search: "Search", trials: int) -> list[frozenset[int]]:
    """Searches with all the knobs, then without one that an answer moved, and then with all."""
    search.run(max(trials // 2, min(trials, 10)))
    holds: list[frozenset[int]] = []
    while len(holds) < _OTHER_WAYS and search.passed(best := search.best()):
        sizes = np.abs(search.grid.places(best))
        by_size = sorted(search.grid.moved(best), key=lambda knob: -sizes[knob])
        untried = [held for knob in by_size if (held := frozenset([knob])) not in holds]
        if not untried or len(best) == 1:
            break
        holds.append(untried[0])
        search.run(min(trials // 8, trials - len(search.trials)), holds[-1])
    search.run(trials - len(search.trials))
    for held in *holds, frozenset[int]():
        search.simplify(held)
    return holds


def _is_clear(outcome: Outcome, most: int) -> bool:
    """Whether it is met at RETRY_MARGIN. A check that stopped early passed a stricter margin."""
    target, found = outcome.target, outcome.found
    return outcome.runs < most or judge(found, target.low, target.high, RETRY_MARGIN) == Verdict.MET
