"""The search for the smallest change to some knobs that meets some targets."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import optuna

from balance.targets.sentences import Target
from balance.tuning.auditions import Audition
from balance.tuning.guide import Evidence, Guide, Point
from balance.tuning.knobs import Knob

_RESTARTS = 3  # each holds one more of the best answer's knobs still, to find another way
_FIRST_SHARE = 0.55  # of the trials
_SAMPLER_TURN = 5  # once there is an answer, every so many trials are the sampler's own
_LEADERS = 6


class Search:
    """Optuna keeps the study. A trial is complete if it passes, and is otherwise pruned."""

    def __init__(
        self,
        knobs: Sequence[Knob],
        targets: Sequence[tuple[Target, bool]],  # with whether each bounds a rate
        try_out: Callable[[Point], Audition],
        seed: int,
    ) -> None:
        self._knobs, self._try_out = knobs, try_out
        self._guide = Guide(knobs, seed)
        self._evidence = [Evidence(target, is_rate, [], []) for target, is_rate in targets]
        self._space: dict[str, optuna.distributions.BaseDistribution] = {
            knob.name: optuna.distributions.IntDistribution(0, len(knob.values) - 1)
            for knob in knobs
        }
        with _hushed():
            self._study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
        self.auditions: dict[Point, Audition] = {}

    def run(self, trials: int, after_each: Callable[[], object]) -> None:
        opening = [self._guide.home, *self._guide.probes()]
        held: frozenset[int] = frozenset()
        later = trials * (1 - _FIRST_SHARE) / _RESTARTS
        restarts = [round(trials - later * (_RESTARTS - one)) for one in range(_RESTARTS)]
        for number in range(trials):
            if self._to_beat(frozenset()) == self._guide.distance(self._guide.home):
                return  # nothing is nearer than no change
            if number in restarts:
                held = self._held(restarts.index(number))
            point = opening[number] if number < len(opening) else self._suggest(number, held)
            with _hushed():
                self._trial(point, held)
            after_each()
        with _hushed():
            self._trim()

    def ranked(self, held: frozenset[int] = frozenset()) -> list[Point]:
        """What passed, nearest first, and then the rest by how little they missed."""
        return sorted(
            (point for point in self.auditions if not held & self.moved(point)),
            key=lambda point: (self.auditions[point].miss, self._guide.distance(point), point),
        )

    def moved(self, point: Point) -> frozenset[int]:
        return frozenset(knob for knob, at in enumerate(point) if at != self._guide.home[knob])

    def _trim(self) -> None:
        """Go on until no single step back from the best answer is an answer too."""
        trimmed = None
        while (best := self.ranked()[0]) != trimmed and self.auditions[best].passed:
            trimmed = best
            for point in self._guide.retreats(best):
                self._trial(point, frozenset())
                if self.ranked()[0] != best:
                    break

    def _suggest(self, number: int, held: frozenset[int]) -> Point | None:
        to_beat = self._to_beat(held)
        if number % (_SAMPLER_TURN if math.isfinite(to_beat) else 2) == 0:
            return None
        # What is best overall is a good start too, once the held knobs are put back.
        leaders = list(dict.fromkeys([*self.ranked(held)[:_LEADERS], self.ranked()[0]]))
        return self._guide.suggest(leaders, self._evidence, set(self.auditions), to_beat, held)

    def _trial(self, wanted: Point | None, held: frozenset[int]) -> None:
        """Try `wanted`, or else what the sampler likes."""
        fixed = dict(enumerate(wanted)) if wanted else {one: self._guide.home[one] for one in held}
        if fixed:
            self._study.enqueue_trial({self._knobs[knob].name: at for knob, at in fixed.items()})
        trial = self._study.ask(self._space)
        point = tuple(trial.params[knob.name] for knob in self._knobs)
        distance = self._guide.distance(point)
        if point not in self.auditions and distance < self._to_beat(held):
            self._record(point, self._try_out(point))
        result = self.auditions.get(point)  # one that is farther than an answer is never played
        if result and result.passed:
            self._study.tell(trial, distance)
        else:
            trial.report(result.miss if result else distance, step=int(result is not None))
            self._study.tell(trial, state=optuna.trial.TrialState.PRUNED)

    def _record(self, point: Point, result: Audition) -> None:
        self.auditions[point] = result
        for known, found in zip(self._evidence, result.estimates, strict=True):
            if found is not None:
                known.points.append(point)
                known.estimates.append(found)

    def _to_beat(self, held: frozenset[int]) -> float:
        passed = [point for point, result in self.auditions.items() if result.passed]
        allowed = [point for point in passed if not held & self.moved(point)]
        return min(map(self._guide.distance, allowed), default=math.inf)

    def _held(self, turn: int) -> frozenset[int]:
        """One of the best answer's knobs, or none: while there is no answer, and at the end."""
        best = self.ranked()[0]
        moved = sorted(
            self.moved(best),
            key=lambda knob: -abs(self._knobs[knob].shift(self._knobs[knob].values[best[knob]])),
        )
        if not self.auditions[best].passed or turn == _RESTARTS - 1 or len(self._knobs) == 1:
            return frozenset()
        return frozenset([moved[turn % len(moved)]])


@contextmanager
def _hushed() -> Iterator[None]:
    """Optuna would print a line for every trial."""
    before = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(before)
