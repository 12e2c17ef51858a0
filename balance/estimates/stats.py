"""Estimates with their 95% intervals."""

import math
import warnings
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, NamedTuple, Self

import numpy as np
import scipy  # `scipy.stats` is slow to load, so the common estimates do without it
from numpy.typing import NDArray

CONFIDENCE = 0.95
FEW = 30  # below this many values or events, the normal approximation is poor

_TAIL = (1 - CONFIDENCE) / 2
_Z = NormalDist().inv_cdf(1 - _TAIL)
_LARGEST_TO_CUBE = 1e30
_LEAST_SKEW = 1.6e-5  # below which a gamma curve is normal, and its formula loses its digits
_LONGEST_TAIL = 4  # an unseen run may lie this many times as far out as the farthest seen


class Estimate(NamedTuple):
    estimate: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Any) -> Self:
        """From a row with those three columns."""
        return cls(row["estimate"], row["low"], row["high"])

    @classmethod
    def exact(cls, value: float) -> Self:
        return cls(value, value, value)

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(*(factor * value for value in self))

    def widened(self, factor: float) -> "Estimate":
        return Estimate(*(self.estimate + factor * (end - self.estimate) for end in self))


BLANK = Estimate.exact(math.nan)


@dataclass
class Tally:
    """All that an estimate needs of any number of values. Blank ones are left out."""

    kind: str = "f"  # NumPy's letter for the values' type
    count: int = 0
    total: float = 0
    squares: float = 0  # of the deviations from the mean
    cubes: float = 0
    least: float = math.inf
    most: float = -math.inf
    unit: float = 1  # of the deviations, so that an idle game's money can be cubed

    def add(self, values: NDArray[Any]) -> Self:
        self.kind, known = values.dtype.kind, values[~np.isnan(values)].astype(float)
        if not (new := len(known)):
            return self
        old, count, total = self.count, self.count + new, float(known.sum())
        if math.isfinite(total):
            if (size := float(np.abs(known).max())) > _LARGEST_TO_CUBE * self.unit:
                shrink, self.unit = self.unit / size, size
                self.squares, self.cubes = self.squares * shrink**2, self.cubes * shrink**3
            # Pébay's update, which stays exact where plain sums of powers would cancel.
            deviations = (known - total / new) / self.unit
            shift = (total / new - self.total / old) / self.unit if old else 0
            squared = deviations**2  # since NumPy is very slow at a power of 3
            squares, cubes = float(squared.sum()), float((squared * deviations).sum())
            between = shift * shift * old * new / count
            self.cubes += cubes + between * shift * (old - new) / count
            self.cubes += 3 * shift * (old * squares - new * self.squares) / count
            self.squares += squares + between
        self.count, self.total = count, self.total + total
        self.least = min(self.least, float(known.min()))
        self.most = max(self.most, float(known.max()))
        return self

    @property
    def mean(self) -> float:
        if self.least == self.most:  # a sum of equal fractions may be off in its last digit
            return self.least
        return self.total / self.count if self.count else math.nan

    @property
    def variance(self) -> float:
        return self.squares / (self.count - 1) * self.unit * self.unit

    @property
    def is_constant(self) -> bool:
        return math.isclose(self.least, self.most)

    @property
    def limits(self) -> tuple[float, float]:
        """The assumed range: from 0 if no value is negative, and up to 1 if all are shares."""
        if self.least < 0:
            return -math.inf, math.inf
        return 0, 1 if self.most <= 1 and self.kind in "bf" else math.inf

    @property
    def reach(self) -> float:
        """The largest distance from the mean or, if all values are equal, max(|mean|, 1)."""
        if self.is_constant:
            return max(abs(self.mean), 1)
        return max(self.most - self.mean, self.mean - self.least)

    def estimate(self) -> Estimate:
        if self.kind == "b" and self.count:
            return _rate(round(self.total), self.count)
        return _mean(self, self.reach, *self.limits)


def estimate(values: NDArray[Any]) -> Estimate:
    """A rate if `values` are true or false, and otherwise a mean."""
    return Tally().add(values).estimate()


def _rate(hits: int, count: int) -> Estimate:
    """Wilson's interval. It is too sure of a few hits or misses, so there the end is exact."""
    share, low, high = _wilson(hits / count, count)
    few = min(FEW, count / 2)
    if 0 < hits < few:
        low = scipy.special.betaincinv(hits, count - hits + 1, _TAIL)
    if 0 < count - hits < few:
        high = scipy.special.betaincinv(hits + 1, count - hits, 1 - _TAIL)
    return Estimate(share, float(low), float(high))


def _wilson(share: float, count: float) -> Estimate:
    pull = _Z**2 / count
    middle, arm = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (middle - arm) / (1 + pull), (middle + arm) / (1 + pull)
    return Estimate(share, low if share > 0 else 0.0, high if share < 1 else 1.0)


def _student(freedom: int) -> float:
    """An interval's half width, in standard errors."""
    return float(scipy.special.stdtrit(freedom, 1 - _TAIL))


def clustered_rate(hits: NDArray[Any], tries: NDArray[Any]) -> Estimate:
    """All hits over all tries, where those of one player go together.

    It is Wilson's interval, on as many independent tries as would vary so much (Korn and Graubard).
    """
    count, total = len(tries), float(tries.sum())
    share, worth = float(hits.sum()) / total, total
    if count > 1:
        variance = float(((hits - share * tries) ** 2).sum()) / total**2 * count / (count - 1)
        worth = min(share * (1 - share) / variance, total) if variance else count
        worth *= (_Z / _student(count - 1)) ** 2
    return _wilson(share, worth)


def _mean(tally: Tally, reach: float, floor: float, ceiling: float) -> Estimate:
    """Each end allows for skew, and for one more run at the extreme, `reach` from the mean.

    This is Gaffke's bound, fitted with a gamma curve. For rare counts it is close to Poisson's
    exact interval, and for many ordinary runs to Student's.
    """
    mean, count = tally.mean, tally.count
    if math.isinf(mean):
        return Estimate.exact(mean)
    if count < 2 or math.isnan(mean):
        return Estimate(mean, math.nan, math.nan)
    skew = 0 if tally.is_constant else tally.cubes / tally.squares**1.5 * math.sqrt(count)
    ends = []
    for side, tail in (-1, _TAIL), (1, 1 - _TAIL):
        unseen = mean + side * reach * min(max(side * skew, 1), _LONGEST_TAIL)
        more = replace(tally).add(np.array([min(max(unseen, floor), ceiling)]))
        # The moments of a mean whose weights are drawn at random (the Bayesian bootstrap).
        variance = more.squares / (count + 1) / (count + 2)
        third = 2 * more.cubes / (count + 1) / (count + 2) / (count + 3)
        deviations = _gamma_quantile(tail, third / variance**1.5) if variance else 0
        ends.append(more.mean + deviations * more.unit * math.sqrt(variance))
    margin = 0.0
    if count < FEW:  # the deviation itself is then uncertain
        error = tally.unit * math.sqrt(tally.squares / count / (count - 1))
        margin = _student(count - 1) * error
    low, high = min(ends[0], mean - margin), max(ends[1], mean + margin)
    return Estimate(mean, max(low, floor), min(high, ceiling))


def _gamma_quantile(share: float, skew: float) -> float:
    """Of the gamma curve with mean 0, deviation 1 and that skew (Pearson's type III)."""
    if abs(skew) < _LEAST_SKEW:
        return NormalDist().inv_cdf(share)
    shape, below = 4 / skew**2, share if skew > 0 else 1 - share
    return float(scipy.special.gammaincinv(shape, below) - shape) * skew / 2


def quantile(values: NDArray[Any], share: float) -> Estimate:
    """The least value that `share` of the runs do not exceed. The ends are order statistics."""
    known = np.sort(values[~np.isnan(values)]).astype(float)
    if not (count := len(known)):
        return BLANK
    ranked = np.concatenate([[0 if known[0] >= 0 else -math.inf], known, [math.inf]])
    low, high = scipy.stats.binom.interval(CONFIDENCE, count, share)
    ranks = max(math.ceil(round(share * count, 9)), 1), int(low), int(high) + 1
    return Estimate(*(float(ranked[rank]) for rank in ranks))


def slope(x: NDArray[Any], y: NDArray[Any]) -> Estimate:
    """Of the least-squares line. It is 0 if either never varies."""
    if not (np.ptp(x) and np.ptp(y)):
        return Estimate(0.0, 0.0, 0.0)
    line = scipy.stats.linregress(x, y)
    margin = float(line.stderr) * _student(len(x) - 2)
    return Estimate(float(line.slope), line.slope - margin, line.slope + margin)


def widening(tries: int) -> float:
    """How many times wider each interval must be, if that many are judged (Bonferroni)."""
    return -NormalDist().inv_cdf(_TAIL / tries) / _Z


def paired_difference(first: NDArray[Any], second: NDArray[Any]) -> Estimate:
    """The mean of `second` minus that of `first`, where the two share their luck run by run."""
    if first.dtype == bool and second.dtype == bool:
        return _difference_of_rates(first, second)
    before, after = Tally().add(first), Tally().add(second)
    if not _can_pair(before, after, len(first)):
        return difference(before.estimate(), after.estimate())
    gaps = Tally().add(_without_blanks(second) - _without_blanks(first))
    (least, most), (floor, ceiling) = before.limits, after.limits
    reach = max(before.reach, after.reach) if gaps.is_constant else gaps.reach
    return _mean(gaps, reach, floor - most, ceiling - least)


def paired_ratio(top: NDArray[Any], bottom: NDArray[Any]) -> Estimate:
    """One mean over another, where the two share their luck run by run (the delta method)."""
    above, below = Tally().add(top), Tally().add(bottom)
    over, under = above.estimate(), below.estimate()
    # The delta method needs a numerator clearly not 0, and a denominator known to within 10%.
    if not (
        _can_pair(above, below, len(top))
        and over.high - over.low < abs(over.estimate)
        and under.high - under.low < abs(under.estimate) / 5
    ):
        return ratio(over, under)
    middle = over.estimate / under.estimate
    _, low, high = paired_difference(middle * _without_blanks(bottom), _without_blanks(top))
    return Estimate(middle, *sorted(middle + end / under.estimate for end in (low, high)))


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Between the extremes that two intervals allow, which holds however they are related."""
    low, high = second.low - first.high, second.high - first.low
    return Estimate(second.estimate - first.estimate, low, high)


def ratio(top: Estimate, bottom: Estimate) -> Estimate:
    """Between the extremes that two intervals allow. Something over nothing is infinite."""
    if math.isnan(top.estimate) or math.isnan(bottom.estimate):
        return BLANK
    with np.errstate(divide="ignore", invalid="ignore"):
        middle = float(np.divide(top.estimate, bottom.estimate))
        corners = np.divide.outer(top[1:], bottom[1:])
    if bottom.low < 0 <= bottom.high or np.isnan([*top, *bottom]).any() or np.isnan(corners).all():
        return Estimate(middle, -math.inf, math.inf)
    return Estimate(middle, float(np.nanmin(corners)), float(np.nanmax(corners)))


def _difference_of_rates(first: NDArray[np.bool_], second: NDArray[np.bool_]) -> Estimate:
    """Bonett and Price's interval, which keeps a width even when no pair disagrees."""
    count, gained, lost = len(first), int((second & ~first).sum()), int((first & ~second).sum())
    up, down = (gained + 1) / (count + 2), (lost + 1) / (count + 2)
    arm = _Z * math.sqrt((up + down - (up - down) ** 2) / (count + 2))
    low, high = up - down - arm, up - down + arm
    middle = (gained - lost) / count
    return Estimate(middle, max(min(low, middle), -1.0), min(max(high, middle), 1.0))


def _can_pair(first: Tally, second: Tally, runs: int) -> bool:
    return all(math.isfinite(one.mean) and one.count >= min(runs, FEW) for one in (first, second))


def _without_blanks(values: NDArray[Any]) -> NDArray[np.float64]:
    """A value for every run, with the same mean and the same error in that mean."""
    blank = np.isnan(values)
    if not blank.any():
        return values.astype(float)
    mean = values[~blank].mean()
    return np.asarray(np.where(blank, mean, mean + (values - mean) / (1 - blank.mean())))


def survival_curve(
    seconds: NDArray[Any], happened: NDArray[np.bool_], times: NDArray[Any]
) -> list[Estimate]:
    """Kaplan and Meier's chance that an event has not come by each of `times`.

    A run in which it never `happened` is censored at its `seconds`. The interval is Greenwood's on
    the log-log scale, or Wilson's at 0 and 1, where that has none.
    """
    curve = scipy.stats.ecdf(scipy.stats.CensoredData.right_censored(seconds, ~happened)).sf
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        band = curve.confidence_interval(CONFIDENCE, method="log-log")
    found = []
    for time in times:
        share, low, high = (float(one.evaluate(time)) for one in (curve, band.low, band.high))
        if share in (0, 1):
            known = int((happened | (seconds >= time)).sum())
            _, low, high = estimate(np.full(known, bool(share))) if known else (share, 0.0, 1.0)
        found.append(Estimate(share, low, high))
    return found
