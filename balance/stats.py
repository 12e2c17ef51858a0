"""Estimates with their 95% intervals."""

import math
import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.experiment import Metrics, choose_metrics
from labgames.core.errors import InputError

CONFIDENCE = 0.95
TIME_TO_GOAL = "seconds_to_win"

_GROUPS = ["design_id", "bot", "level"]


class Estimate(NamedTuple):
    estimate: float
    low: float
    high: float


@dataclass
class Tally:
    """All that an estimate needs of any number of values. Blank ones are left out."""

    is_rate: bool = False
    count: int = 0
    total: float = 0
    squares: float = 0  # of the deviations from the mean

    def add(self, values: NDArray[Any]) -> Self:
        self.is_rate = values.dtype == bool
        known = values[~np.isnan(values)]
        if count := len(known):
            total = float(known.sum(dtype=float))
            # Chan's update, which stays exact where a plain sum of squares would cancel.
            shift = total / count - self.total / self.count if self.count else 0
            self.squares += float(known.var()) * count
            self.squares += shift**2 * count * self.count / (count + self.count)
            self.count, self.total = self.count + count, self.total + total
        return self

    def estimate(self) -> Estimate:
        from scipy import stats  # slow to import, and `simulate` does without it

        mean = self.total / self.count if self.count else math.nan
        if self.is_rate and self.count:
            test = stats.binomtest(round(self.total), self.count)
            return Estimate(mean, *map(float, test.proportion_ci(CONFIDENCE, method="wilson")))
        if self.count < 2:
            return Estimate(mean, math.nan, math.nan)
        error = math.sqrt(self.squares / (self.count - 1) / self.count)
        margin = error * float(stats.t.ppf((1 + CONFIDENCE) / 2, self.count - 1))
        return Estimate(mean, mean - margin, mean + margin)


def estimate(values: NDArray[Any]) -> Estimate:
    """A rate with Wilson's interval if `values` are true or false; else a mean with Student's."""
    return Tally().add(values).estimate()


def paired_ratio(top: NDArray[Any], bottom: NDArray[Any]) -> Estimate:
    """One mean over another, where the two share their luck run by run (the delta method)."""
    known = ~np.isnan(top) & ~np.isnan(bottom)
    top, bottom = top[known].astype(float), bottom[known].astype(float)
    if not bottom.sum():
        return Estimate(math.nan, math.nan, math.nan)
    ratio = float(top.sum() / bottom.sum())
    _, below, above = estimate((top - ratio * bottom) / bottom.mean())
    return Estimate(ratio, ratio + below, ratio + above)


def paired_difference(first: NDArray[Any], second: NDArray[Any]) -> Estimate:
    """The mean of `second - first`, where the two share their luck run by run."""
    if first.dtype != bool or second.dtype != bool:
        return estimate(second.astype(float) - first)
    from scipy import stats

    # Bonett and Price's interval, which keeps a width even when no pair disagrees.
    count, gained, lost = len(first), int((second & ~first).sum()), int((first & ~second).sum())
    up, down = (gained + 1) / (count + 2), (lost + 1) / (count + 2)
    error = math.sqrt((up + down - (up - down) ** 2) / (count + 2))
    low, high = stats.norm.interval(CONFIDENCE, up - down, error)
    return Estimate((gained - lost) / count, max(float(low), -1.0), min(float(high), 1.0))


def survival_curve(
    seconds: NDArray[Any], happened: NDArray[np.bool_], times: NDArray[Any]
) -> list[Estimate]:
    """Kaplan and Meier's chance that an event has not come by each of `times`.

    A run in which it never `happened` is censored at its `seconds`. The interval is Greenwood's on
    the log-log scale, or Wilson's at 0 and 1, where that has none.
    """
    from scipy import stats

    curve = stats.ecdf(stats.CensoredData.right_censored(seconds, ~happened)).sf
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


def median_time(seconds: NDArray[Any], reached: NDArray[np.bool_]) -> Estimate:
    """When half of the runs have reached a goal. One that did not is censored at its `seconds`.

    The ends are where the band of the Kaplan-Meier curve passes a half. What the runs never got to
    is infinite.
    """
    from scipy import stats

    curve = stats.ecdf(stats.CensoredData.right_censored(seconds, ~reached)).sf
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        band = curve.confidence_interval(CONFIDENCE, method="log-log")
    # The band is undefined where the curve is 0 or 1, and is then the curve itself.
    lines = (
        np.where(np.isnan(end.probabilities), curve.probabilities, end.probabilities)
        for end in (band.low, band.high)
    )
    return Estimate(
        *(
            float(curve.quantiles[line <= 0.5 + 1e-12].min(initial=math.inf))
            for line in (curve.probabilities, *lines)
        )
    )


def summarize(runs: pd.DataFrame, metric: Metrics = None) -> pd.DataFrame:
    """The estimate, low and high of each metric, with the run count, seed and bot behind them.

    Rows from different designs, bots or levels are summarized apart, under a longer index.
    """
    needed = ["run", "seed", *_GROUPS]
    if not isinstance(runs, pd.DataFrame) or not set(needed) <= set(runs.columns):
        raise InputError(
            f"runs: give the frame from simulate, with its columns {', '.join(needed)}."
        )
    if runs.empty:
        raise InputError("runs: the frame has no rows, so there is nothing to estimate.")
    # A CSV saved with its index comes back with an "Unnamed: 0" column.
    columns = [name for name in runs.columns if not str(name).startswith("Unnamed: ")]
    if {"seconds", "won"} <= set(columns):
        columns.insert(columns.index("seconds") + 1, TIME_TO_GOAL)
    metrics = choose_metrics(metric, columns)
    rows = []
    for (design_id, bot, level), group in runs.groupby(_GROUPS, sort=False, observed=True):
        if group.duplicated(["seed", "run"]).any():
            raise InputError(
                "runs: some runs appear twice, which would make the intervals too narrow. "
                "Give each simulate call its own seed."
            )
        seeds = sorted(group["seed"].unique().tolist())
        labels = {
            "seed": seeds[0] if len(seeds) == 1 else tuple(seeds),
            "bot": bot,
            "level": level,
            "design_id": design_id,
        }
        for name in metrics:
            if name == TIME_TO_GOAL:
                found = median_time(group["seconds"].to_numpy(float), group["won"].to_numpy(bool))
                rows.append({"metric": name, **found._asdict(), "runs": len(group), **labels})
                continue
            # After a concat, a column that only some levels have is blank for the others.
            values = group[name].dropna().infer_objects()
            if len(values) and pd.api.types.is_numeric_dtype(values):
                found = estimate(np.asarray(values))
                rows.append({"metric": name, **found._asdict(), "runs": len(values), **labels})
    if not rows:
        raise InputError(
            f"metric: there are no numbers under {', '.join(metrics) or 'any metric'}."
        )
    summary = pd.DataFrame(rows)
    return summary.set_index([*(name for name in _GROUPS if summary[name].nunique() > 1), "metric"])
