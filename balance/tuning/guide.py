"""Choosing the next design to try, from what the designs tried so far have shown.

Optuna's sampler explores well, but the smallest change leaves most knobs alone and lies in a thin
band, which it seldom hits. So most trials come from here: near neighbours of a good design, ranked
by the change that they would save times the chance that they meet every target.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.targets.sentences import Target
from balance.tuning.knobs import Knob

Point = tuple[int, ...]  # for each knob, an index into its values
Floats = NDArray[np.float64]

_NEIGHBOURS = 1500
_NEAREST = 70  # trials that a forecast rests on
_RATE_EDGE = 0.003  # rates nearer to 0 or 1 than this say only "far off"


class Evidence(NamedTuple):
    """What was measured for one target."""

    target: Target
    is_rate: bool
    points: list[Point]
    estimates: list[Sequence[float]]  # estimate, low and high at each of the points


class Guide:
    def __init__(self, knobs: Sequence[Knob], seed: int) -> None:
        self._luck = np.random.default_rng(seed)
        self._sizes = np.array([len(knob.values) for knob in knobs])
        self._shifts = np.full((len(knobs), self._sizes.max()), np.inf)
        for row, knob in zip(self._shifts, knobs, strict=True):
            row[: len(knob.values)] = [knob.shift(value) for value in knob.values]
        self._same_family = np.equal.outer(*[[knob.family for knob in knobs]] * 2)
        self.home: Point = tuple(np.abs(self._shifts).argmin(axis=1).tolist())

    def distance(self, point: Point) -> float:
        """The sum of absolute log ratios."""
        return round(float(np.abs(self._placed([point])).sum()), 9)

    def probes(self) -> list[Point]:
        """Each knob doubled and halved on its own, or as nearly as its values allow."""
        probes = []
        for knob, shifts in enumerate(self._shifts):
            for shift in np.log([0.5, 2]):
                index = int(np.abs(shifts - shift).argmin())
                probes.append((*self.home[:knob], index, *self.home[knob + 1 :]))
        return probes

    def retreats(self, point: Point) -> list[Point]:
        """Each family one step nearer home; then each knob at home; then one step nearer."""
        here, home = np.array(point), np.array(self.home)
        nearer, alone = here + np.sign(home - here), np.eye(len(point), dtype=bool)
        moves = [(self._same_family, nearer), (alone, home), (alone, nearer)]
        found = np.concatenate([np.where(moving, to, here) for moving, to in moves]).tolist()
        return [one for one in dict.fromkeys(map(tuple, found)) if one != point]

    def suggest(
        self,
        leaders: Sequence[Point],
        evidence: Sequence[Evidence],
        tried: set[Point],
        to_beat: float,
        held: frozenset[int],
    ) -> Point | None:
        """A new neighbour of one of `leaders`, nearer than `to_beat`, with knobs `held` at home."""
        centre = leaders[min(int(self._luck.geometric(0.5)), len(leaders)) - 1]
        near = self._neighbours(centre)
        near[:, list(held)] = np.array(self.home)[list(held)]
        points = [one for one in dict.fromkeys(map(tuple, near.tolist())) if one not in tried]
        places = self._placed(points)
        distances = np.abs(places).sum(axis=1)
        if not (useful := np.flatnonzero(distances < to_beat - 1e-6)).size:
            return None
        places, distances = places[useful], distances[useful]
        merit = np.log(to_beat - distances) if np.isfinite(to_beat) else -distances
        for known in evidence:
            merit += self._log_chance(known, self._placed([centre]), places)
        # Rounded, so that the last digits, which differ between machines, choose nothing.
        return points[int(useful[merit.round(5).argmax()])]

    def _placed(self, points: Sequence[Point]) -> Floats:
        indices = np.array(points, int).reshape(-1, len(self._sizes))
        return np.asarray(self._shifts[np.arange(len(self._sizes)), indices])

    def _neighbours(self, centre: Point) -> NDArray[np.int64]:
        """Each has up to four moves: a knob or its whole family takes some steps, or goes home."""
        luck, count = self._luck, _NEIGHBOURS
        near = np.tile(centre, (count, 1))
        # Knobs that have moved already are the likeliest to be worth moving again.
        weights = 1 + 3 * np.not_equal(centre, self.home)
        for chance in 1, 0.8, 0.5, 0.25:
            knobs = luck.choice(len(centre), count, p=weights / weights.sum())
            moving = np.equal.outer(knobs, range(len(centre)))
            moving |= self._same_family[knobs] & (luck.random((count, 1)) < 0.15)
            moving &= luck.random((count, 1)) < chance
            steps = luck.geometric(luck.choice([0.7, 0.3, 0.12], count)) * luck.choice(
                [-1, 1], count
            )
            moved = np.clip(near + steps[:, None], 0, self._sizes - 1)
            moved = np.where(luck.random((count, 1)) < 0.2, self.home, moved)
            near = np.where(moving, moved, near)
        return near

    def _log_chance(self, known: Evidence, centre: Floats, places: Floats) -> Floats:
        """That each of `places` meets the target."""
        from scipy import special

        if len(known.points) < 2:
            return np.zeros(len(places))
        seen = self._placed(known.points)
        nearest = np.argsort(np.abs(seen - centre).sum(axis=1).round(9), kind="stable")[:_NEAREST]
        estimates = np.array(known.estimates)[nearest]
        bounds = np.array([known.target.low, known.target.high])
        # On these scales, a rate and an amount are both nearly straight in the log ratios.
        if known.is_rate:
            estimates = special.ndtri(estimates.clip(_RATE_EDGE, 1 - _RATE_EDGE))
            bounds = special.ndtri(bounds.clip(0, 1))
        else:
            unit = float(np.median(np.abs(estimates))) / 3 or 1.0
            estimates, bounds = np.arcsinh(estimates / unit), np.arcsinh(bounds / unit)
        errors = np.nan_to_num(estimates[:, 2] - estimates[:, 1]) / 4
        mean, doubt = _forecast(seen[nearest] - centre, estimates[:, 0], errors, places - centre)
        below, above = ((bound - mean) / doubt for bound in bounds)
        # From whichever tail is the thinner, where the difference keeps its digits.
        upper, lower = np.minimum(above, -below), np.minimum(below, -above)
        most = special.log_ndtr(upper)
        return np.asarray(most + np.log1p(-np.exp(special.log_ndtr(lower) - most - 1e-12)))


def _forecast(
    seen: Floats, values: Floats, errors: Floats, places: Floats
) -> tuple[Floats, Floats]:
    """The mean and deviation at `places`, of a Gaussian process: a plane with smooth bumps."""
    from scipy import linalg
    from scipy.spatial.distance import cdist

    reach = max(float(np.median(np.linalg.norm(seen, axis=1))), 0.05)
    spread = float(values.std()) or 1.0

    def likeness(first: Floats, second: Floats) -> Floats:
        bumps = np.exp(-cdist(first, second, "sqeuclidean") / reach**2)
        return np.asarray(1 + first @ second.T / reach**2 + 0.3 * bumps)

    noise = np.diag((errors / spread) ** 2 + 0.005)
    factor = linalg.cholesky(likeness(seen, seen) + noise, lower=True)
    weights = linalg.solve_triangular(factor, likeness(seen, places), lower=True)
    mean = weights.T @ linalg.solve_triangular(factor, values - values.mean(), lower=True)
    variance = 1.3 + (places**2).sum(axis=1) / reach**2 - (weights**2).sum(axis=0)
    return values.mean() + mean, spread * np.sqrt(variance.clip(0) + 0.005)
