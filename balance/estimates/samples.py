"""One quantity over many runs, of which some were cut off before their result was known."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.estimates import stats
from balance.estimates.stats import Estimate

if TYPE_CHECKING:
    from balance.running.experiment import Experiment

Values = NDArray[Any]

_DECIDED_AT_THE_END = ("seconds", "won")


class Sample(NamedTuple):
    """A cut-off run might have ended anywhere from `least` to `most`, so intervals span both."""

    values: Values  # as far as each run got
    least: Values
    most: Values

    @classmethod
    def known(cls, values: Values) -> Self:
        return cls(values, values, values)

    @classmethod
    def of(
        cls, name: str, columns: Mapping[str, Any] | pd.DataFrame, *, so_far: bool = False
    ) -> Self:
        """With `so_far`, the caller chose when to stop, and wants a column's value at that time."""
        values, cut_off = np.asarray(columns[name]), np.asarray(columns["cut_off"], bool)
        if name == "cut_off" or not cut_off.any() or (so_far and name not in _DECIDED_AT_THE_END):
            return cls.known(values)
        if values.dtype == bool:
            return cls(values, values & ~cut_off, values | cut_off)
        # Time only grows. Any other number, such as health, may fall as well.
        floor = values if name == "seconds" else -math.inf if (values < 0).any() else 0
        return cls(values, np.where(cut_off, floor, values), np.where(cut_off, math.inf, values))

    @classmethod
    def played(cls, name: str, columns: Mapping[str, Any], experiment: "Experiment") -> Self:
        """A cap below the game's own was chosen by the caller."""
        return cls.of(name, columns, so_far=experiment.cap_ms < 1000 * experiment.game.max_seconds)

    @property
    def is_unknown(self) -> Values:
        """For each run, whether its value, or that it has none, is in doubt."""
        blanks = np.isnan(self.least) & np.isnan(self.most)
        return np.asarray((self.least != self.most) & ~blanks)

    @property
    def unknown(self) -> int:
        return 0 if self.least is self.most else int(self.is_unknown.sum())

    def mean(self) -> Estimate:
        """The mean or, for boolean values, the rate."""
        return self._spanning(stats.estimate)

    def quantile(self, share: float) -> Estimate:
        return self._spanning(partial(stats.quantile, share=share))

    def only(self, chosen: "Sample") -> "Sample":
        """NaN outside `chosen`. An undecided cut-off run counts where it widens the interval."""
        values = np.where(chosen.values, self.values, np.nan)
        typical = stats.Tally().add(values).mean
        least = chosen.least | (chosen.most & ~(self.least >= typical))
        most = chosen.least | (chosen.most & ~(self.most <= typical))
        return Sample(
            values, np.where(least, self.least, np.nan), np.where(most, self.most, np.nan)
        )

    def minus(self, other: "Sample") -> Estimate:
        """The difference of the two means, on the same luck."""
        found = stats.paired_difference(other.values, self.values)
        if not (self.unknown or other.unknown):
            return found
        least = stats.paired_difference(other.most, self.least)
        most = stats.paired_difference(other.least, self.most)
        return blank_if_unbounded(spanning(found, least, most))

    def over(self, other: "Sample") -> Estimate:
        """The ratio of the two means, on the same luck."""
        if self.unknown or other.unknown:
            return blank_if_unbounded(stats.ratio(self.mean(), other.mean()))
        return stats.paired_ratio(self.values, other.values)

    def _spanning(self, statistic: Callable[[Values], Estimate]) -> Estimate:
        if not self.unknown:
            return statistic(self.values)
        return spanning(*map(statistic, self))


def spanning(found: Estimate, least: Estimate, most: Estimate) -> Estimate:
    """`found`, with an interval from the lowest that the runs allow to the highest."""
    return Estimate(found.estimate, least.low, most.high)


def cut_off_note(count: int, runs: int, known: bool = False) -> str:
    """A note on `count` cut-off runs. `known` means that the result uses their values so far."""
    if not count:
        return ""
    effect = "count as far as they got" if known else "the interval allows for any ending"
    return f"{count:,} of {runs:,} runs were cut off, and {effect}"


def blank_if_unbounded(found: Estimate) -> Estimate:
    """Two runs that were cut off at the same time would seem to differ by 0."""
    unbounded = found.high == math.inf and found.low in (0, -math.inf)
    return found._replace(estimate=math.nan) if unbounded else found
