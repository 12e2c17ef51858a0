"""A frame of runs, as an estimate for each metric."""

import math
from typing import Any

import numpy as np
import pandas as pd

from balance.estimates.samples import Sample, cut_off_note
from balance.estimates.stats import Estimate
from balance.running.experiment import Metrics, choose_metrics
from labgames.contract.errors import InputError

TIME_TO_WIN, WINNERS_TIME = "seconds_to_win", "winners_median_seconds"

_GROUPS = ["design_id", "bot", "level"]


def summarize(runs: pd.DataFrame, metric: Metrics = None) -> pd.DataFrame:
    """The estimate, low and high of each metric, with the run count, seed and bot behind them.

    `seconds_to_win` is the time by which half of all runs have won, so it is infinite if fewer do.
    `winners_median_seconds` is the median time of those that won. Rows from different designs,
    bots or levels are summarized apart, under a longer index.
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
    if metric is None and "moves" in columns:  # skip the winner's seat, and seconds if untimed
        has_clock = "seconds" in columns and runs["seconds"].any()
        columns = [
            name for name in columns if name != "winner" and (name != "seconds" or has_clock)
        ]
    if {"seconds", "won"} <= set(columns):
        after = columns.index("seconds") + 1
        columns[after:after] = [TIME_TO_WIN, WINNERS_TIME]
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
        cut_off = _were_cut_off(group)
        for name in metrics:
            measure = _median_time if name in {TIME_TO_WIN, WINNERS_TIME} else _mean
            if measured := measure(name, group, cut_off):
                found, count, known = measured
                note = cut_off_note(int(cut_off.sum()), len(group), known)
                rows.append(
                    {"metric": name, **found._asdict(), "runs": count, **labels, "note": note}
                )
    if not rows:
        raise InputError(
            f"metric: there are no numbers under {', '.join(metrics) or 'any metric'}."
        )
    summary = without_blank_notes(pd.DataFrame(rows))
    return summary.set_index([*(name for name in _GROUPS if summary[name].nunique() > 1), "metric"])


def without_blank_notes(table: pd.DataFrame) -> pd.DataFrame:
    return table if table["note"].any() else table.drop(columns="note")


def _were_cut_off(group: pd.DataFrame) -> Any:
    """`metric=` keeps the column `reason`, but not `cut_off`."""
    if "reason" in group:
        return (group["reason"] == "cut_off").to_numpy(bool)
    return group["cut_off"].to_numpy(bool) if "cut_off" in group else np.zeros(len(group), bool)


def _mean(name: str, group: pd.DataFrame, cut_off: Any) -> tuple[Estimate, int, bool] | None:
    """With how many runs have a value, and whether every value is certain."""
    # After a concat, a column that only some levels have is blank for the others.
    values = group[name].dropna().infer_objects()
    if not len(values) or not pd.api.types.is_numeric_dtype(values):
        return None
    columns = {"cut_off": cut_off[group[name].notna()], name: values}
    sample = Sample.of(name, columns, so_far=True)
    return sample.mean(), len(values), not sample.unknown


def _median_time(name: str, group: pd.DataFrame, cut_off: Any) -> tuple[Estimate, int, bool]:
    columns = {"seconds": group["seconds"], "won": group["won"].astype(bool), "cut_off": cut_off}
    seconds, won = Sample.of("seconds", columns), Sample.of("won", columns)
    if name == WINNERS_TIME:
        return seconds.only(won).quantile(0.5), int(won.values.sum()), False
    # A lost run never wins. One that was cut off might have won a moment later.
    times = (np.where(wins, seconds.values, math.inf) for wins in (won.values, won.most, won.least))
    return Sample(*times).quantile(0.5), len(group), False
