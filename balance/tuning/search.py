"""The search for the smallest change to some knobs that meets some targets.

It is Bayesian optimisation with constraints. Each trial plays the design that SciPy's differential
evolution finds most promising: the cost that it would save, times its chance to meet every target.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import differential_evolution

from balance.targets.verdicts import EARLY_MARGIN
from balance.tuning.grid import Grid, Point
from balance.tuning.knobs import FINEST, Floats, Ints
from balance.tuning.surrogate import forecast
from balance.tuning.trials import Trial
from labgames.designs.targets import Target

Held = frozenset[int]  # knobs that must stay as they are

_SAMPLES, _POPULATION, _GENERATIONS = 600, 30, 3  # the best samples are the first population
_WORTH_A_TRIAL = 0.003  # the share of the best cost that a trial must be expected to save
_MARGIN_GROWTH = 1.3  # of the room to spare, after each failed confirmation
_MOST_ROUNDING = 40  # trials. With many knobs, one round step at a time would take hundreds
_RULED_OUT = 1e12


class Search:
    def __init__(
        self,
        grid: Grid,
        targets: Sequence[tuple[Target, bool]],  # with whether each bounds a rate
        play: Callable[[Point], Trial],
        seed: int,
    ) -> None:
        self.grid, self._targets, self._play = grid, targets, play
        self._luck = np.random.default_rng(seed)
        self._margin = EARLY_MARGIN  # room to spare, so that an answer holds on other seeds too
        self._met_is_enough = {grid.home}  # no knob moves only to gain that room
        self.trials: dict[Point, Trial] = {}
        self._rejected: set[Point] = set()
        self._ranks: dict[Point, tuple[float, float]] = {}

    def best(self, held: Held = frozenset()) -> Point:
        """The cheapest design that passed, or else the nearest miss."""
        return self._ranked(held)[0]

    def passed(self, point: Point) -> bool:
        return self._ranks[point][0] == 0

    def reject(self, point: Point) -> None:
        """Reject a point that failed on the fresh seed. Widen the margin, as others may too."""
        self._rejected.add(point)
        if point not in self._met_is_enough:
            self._margin *= _MARGIN_GROWTH
        self._ranks = {one: self._rank(one) for one in self.trials}

    def run(self, trials: int, held: Held = frozenset()) -> None:
        """Try up to `trials` more designs, and then simplify the best."""
        until, idle = len(self.trials) + trials, 0
        # Trials in a row that promise little and gain nothing: about one for each pair of knobs.
        patience = 2 + math.comb(len(self.grid.knobs), 2)
        for point in self.grid.home, *self.grid.probes():
            if len(self.trials) < until and not self._is_done():
                self._try(point)
        while len(self.trials) < until and idle < patience and not self._is_done():
            proposal, is_promising = self._propose(held)
            before = self._ranks[self.best(held)]
            self._try(proposal)
            idle = 0 if is_promising or self._ranks[self.best(held)] < before else idle + 1
        self.simplify(held)

    def _is_done(self) -> bool:
        return self.grid.home in self.trials and self.passed(self.grid.home)

    def _try(self, point: Point) -> None:
        if point not in self.trials:
            self.trials[point] = self._play(point)
        self._ranks[point] = self._rank(point)

    def _rank(self, point: Point) -> tuple[float, float]:
        """How far it missed, and then its cost."""
        margin = 0 if point in self._met_is_enough else self._margin
        scores = zip(self._targets, self.trials[point], strict=True)
        miss = sum(score.miss(target, margin) if score else 1 for (target, _), score in scores)
        if point in self._rejected or not any(self.trials[point]):
            miss = math.inf
        return round(miss, 9), float(self.grid.cost(point))

    def _ranked(self, held: Held) -> list[Point]:
        home = self.grid.home
        allowed = (point for point in self.trials if all(point[at] == home[at] for at in held))
        return sorted(allowed, key=self._ranks.__getitem__)

    def simplify(self, held: Held) -> None:
        """Until no knob of the best design can be put back or made rounder."""
        simplified, until = None, len(self.trials) + _MOST_ROUNDING
        while (best := self.best(held)) != simplified:
            simplified = best
            fewer = self.grid.put_back(best)
            self._met_is_enough.update(fewer)
            rounder = self.grid.rounded(best) if len(self.trials) < until else []
            for point in *fewer, *rounder:
                if self.best(held) == best and self.grid.cost(point) < self._ranks[best][1]:
                    self._try(point)

    def _propose(self, held: Held) -> tuple[Point, bool]:
        """The most promising design near one of the best, and whether it promises much."""
        ranked, grid = self._ranked(held), self.grid
        to_beat = self._ranks[ranked[0]][1] if self.passed(ranked[0]) else math.inf
        leader = ranked[min(self._luck.geometric(0.5), len(ranked)) - 1]
        centre, home = grid.places(leader), grid.places(grid.home)
        seen = grid.places(list(self.trials)) - centre
        log_chance = forecast(self._targets, self._margin, seen, list(self.trials.values()))
        free = np.array([knob not in held for knob in range(len(leader))])

        def points_of(genes: Floats) -> Ints:
            places, fineness = np.split(genes.T, 2, axis=1)
            return grid.snap(np.where(free, places, home), fineness.astype(int).clip(max=FINEST))

        def loss(genes: Floats) -> Floats:
            points = points_of(genes)
            costs = grid.cost(points)
            merit = -costs if math.isinf(to_beat) else np.log((1 - costs / to_beat).clip(1e-300))
            merit += log_chance(grid.places(points) - centre)
            tried = [point in self.trials for point in map(tuple, points.tolist())]
            # Rounded, so that the last digits, which differ between machines, choose nothing.
            return np.where(tried | (costs >= to_beat), _RULED_OUT + costs, -merit.round(5))

        samples = self._samples(leader)
        found = differential_evolution(
            loss,
            [*grid.ends, *[(0, FINEST + 1)] * len(leader)],
            init=samples[np.argsort(loss(samples.T), kind="stable")[:_POPULATION]],
            maxiter=_GENERATIONS,
            tol=0,
            polish=False,
            vectorized=True,
            updating="deferred",
            rng=self._luck,
        )
        if found.fun >= _RULED_OUT:
            return leader, False
        is_promising = math.isinf(to_beat) or found.fun < -math.log(_WORTH_A_TRIAL)
        return tuple(points_of(found.x[:, None])[0].tolist()), is_promising

    def _samples(self, leader: Point) -> Floats:
        """Random genes: each knob's shift, then its fineness. Most move only a few knobs."""
        luck, grid, shape = self._luck, self.grid, (_SAMPLES, len(leader))
        families = [knob.family for knob in grid.knobs]
        # Knobs that have moved already are the likeliest to be worth moving again.
        weights = 1 + 3 * np.not_equal(leader, grid.home)
        moving = luck.random(shape) < luck.uniform(1, 4, (_SAMPLES, 1)) * weights / weights.sum()
        steps = moving * luck.normal(size=shape) * 10 ** luck.uniform(-2, 0.3, (_SAMPLES, 1))
        together = luck.random((_SAMPLES, 1)) < 0.15
        steps = np.where(together, steps[:, [families.index(one) for one in families]], steps)
        # Some also take back a part of the whole change, for another knob to make up.
        kept = luck.uniform(0, 3, (_SAMPLES, 1)).clip(max=1)
        places = (kept * grid.places(leader) + steps).clip(*grid.ends.T)
        places = np.where(moving & (luck.random(shape) < 0.25), grid.places(grid.home), places)
        fineness = np.where(steps, luck.geometric(0.5, shape) - 1, grid.fineness(leader))
        return np.hstack([places, fineness.clip(max=FINEST) + 0.5])
