"""The designs that some knobs can make, and which of them a designer would prefer."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from balance.tuning.knobs import FINEST, Floats, Ints, Knob

Changes = dict[str, float]
Point = tuple[int, ...]  # for each knob, an index into its values

# Each knob moved, and each step in fineness, must make the change this many times smaller.
_PREMIUM = 1.03
_SLIGHT = 0.04  # smaller changes count as this, so that 300 to 290 is preferred to 3 to 2.999


class Grid:
    def __init__(self, knobs: Sequence[Knob]) -> None:
        self.knobs = knobs
        self._shifts = [knob.shift(knob.values) for knob in knobs]
        self.home: Point = tuple(int(np.abs(shifts).argmin()) for shifts in self._shifts)
        self.ends = np.array([shifts[[0, -1]] for shifts in self._shifts])
        self._nearest = [self._nearest_by_fineness(knob) for knob in range(len(knobs))]

    def changes(self, point: Point) -> Changes:
        values = ((knob, knob.values[at]) for knob, at in zip(self.knobs, point, strict=True))
        return {knob.name: float(value) for knob, value in values if value != knob.start}

    def moved(self, point: Point) -> frozenset[int]:
        return frozenset(knob for knob, at in enumerate(point) if at != self.home[knob])

    def places(self, points: ArrayLike) -> Floats:
        """Each knob's shift, for one point or for rows of them."""
        columns = np.transpose(points)
        return np.array([own[at] for own, at in zip(self._shifts, columns, strict=True)]).T

    def fineness(self, points: ArrayLike) -> Ints:
        columns = np.transpose(points)
        return np.array([own.fineness[at] for own, at in zip(self.knobs, columns, strict=True)]).T

    def cost(self, points: ArrayLike) -> Floats:
        """The size of the change, with a premium on many knobs and on values that are not round."""
        extras = (np.not_equal(points, self.home) * (1 + self.fineness(points))).sum(axis=-1)
        size = np.abs(self.places(points)).sum(axis=-1).clip(min=_SLIGHT)
        return np.asarray(size * _PREMIUM**extras).round(9)

    def snap(self, places: Floats, fineness: Ints) -> Ints:
        """For each row, the nearest point whose values are no finer than that."""
        columns = []
        for knob, shifts in enumerate(self._shifts):
            index = np.searchsorted(shifts, places[:, knob] - 1e-9).clip(max=len(shifts) - 1)
            index -= (index > 0) & (shifts[index] + shifts[index - 1] > 2 * places[:, knob])
            columns.append(self._nearest[knob][fineness[:, knob], index])
        return np.transpose(columns)

    def probes(self) -> list[Point]:
        """Each knob halved and doubled on its own, or as nearly as its round values allow."""
        steps = np.kron(np.eye(len(self.home)), np.log([0.5, 2])[:, None])
        points = self.snap(self.places(self.home) + steps, np.zeros(steps.shape, np.int64))
        return list(map(tuple, points.tolist()))

    def put_back(self, point: Point) -> list[Point]:
        """Each knob that has moved, back at its start."""
        moved = sorted(self.moved(point))
        return [(*point[:knob], self.home[knob], *point[knob + 1 :]) for knob in moved]

    def rounded(self, point: Point) -> Iterator[Point]:
        """Each knob that has moved, at the round or rounder values on either side of its own."""
        for knob in sorted(self.moved(point)):
            for nearest in self._nearest[knob][: max(self.knobs[knob].fineness[point[knob]], 1)]:
                below, above = nearest[nearest < point[knob]], nearest[nearest > point[knob]]
                for at in [*below[-1:], *above[:1]]:
                    yield (*point[:knob], int(at), *point[knob + 1 :])

    def _nearest_by_fineness(self, knob: int) -> Ints:
        """For each fineness and each value, the index of the nearest value that is no finer."""
        shifts, rows = self._shifts[knob], []
        for fineness in range(FINEST + 1):
            kept = np.union1d(
                np.flatnonzero(self.knobs[knob].fineness <= fineness), [self.home[knob]]
            )
            rows.append(kept[np.searchsorted((shifts[kept][1:] + shifts[kept][:-1]) / 2, shifts)])
        return np.array(rows)
