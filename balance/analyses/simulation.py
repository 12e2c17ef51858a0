"""Many runs of one design."""

import math
import warnings
from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
import pandas as pd

from balance.estimates.samples import Sample
from balance.estimates.stats import FEW
from balance.running.experiment import Experiment, Metrics
from balance.running.gathering import joined
from balance.running.workers import Workers
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign
from labgames.contract.game import Columns
from labgames.designs.parameters import Number

USUAL_RUNS, MOST_FOR_PRECISION = 10_000, 1_000_000

_FIRST_BATCH, _SPARE, _MOST_GROWTH = 1000, 1.05, 20


def simulate(
    design: AnyDesign,
    *,
    bot: AnyBot = "average",
    runs: int | None = None,
    seed: int = 1,
    level: int | None = None,
    metric: Metrics = None,
    workers: int | None = None,
    max_seconds: float | None = None,
    precision: float | None = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Let `bot` play `level`, or the whole campaign, and return one row a run.

    `metric` keeps only those measurements. A run still going at `max_seconds` is cut off. The
    result does not depend on `workers` or on an `executor`.

    It plays `runs`, by default 10,000. With `precision`, it plays until the 95% interval of each
    `metric`, or of the game's primary one, has that half-width, and `runs` is the most: by default
    1,000,000.
    """
    if runs is None:
        runs = USUAL_RUNS if precision is None else MOST_FOR_PRECISION
    experiment = Experiment(design, bot, runs, seed, level, max_seconds)
    kept = None if metric is None else ["run", *experiment.choose_metrics(metric), "reason"]
    if precision is not None:
        judged = experiment.choose_metrics(metric or experiment.game.primary_metric)
        wanted = Number("Precision", 1e-9, 1e15).check("precision", precision)
        with Workers(workers, None, executor) as team:
            played = _play_until_precise(experiment, team, kept, judged, wanted)
        frame = experiment.frame({name: played[name] for name in kept or played})
    else:
        with Workers(workers, experiment.runs, executor) as team:
            frame = experiment.frame(team.play(experiment, kept))
    if experiment.bot.source and experiment.game.controls and max_seconds is None:
        _warn_if_stuck(experiment, int((frame["reason"] == "cut_off").sum()), len(frame))
    return frame


def _warn_if_stuck(experiment: Experiment, cut_off: int, runs: int) -> None:
    if cut_off:
        cause = "It may be stuck at a screen that waits for a choice, as between levels. "
        cause *= bool(experiment.game.controls.onward)
        warnings.warn(
            f"bot: {cut_off:,} of {runs:,} runs had not ended after {experiment.cap_ms / 1000:,g} "
            f"s, and were cut off. {cause}balance.watch shows where.",
            stacklevel=3,
        )


def _play_until_precise(
    experiment: Experiment,
    team: Workers,
    kept: Sequence[str] | None,
    judged: Sequence[str],
    wanted: float,
) -> Columns:
    """In a few batches, each sized by the last. Stopping at the first lucky run would bias it."""
    columns: Columns = {}
    enough = min(experiment.game.usual_runs, experiment.runs)
    played, target = 0, min(_FIRST_BATCH, experiment.runs)
    while target > played:
        batch = team.play(experiment, kept and [*kept, "cut_off"], range(played, target))
        columns, played = joined([columns, batch], experiment.blank), target
        measured = experiment.with_all(columns, [*judged, "cut_off"])
        samples = {name: Sample.played(name, measured, experiment) for name in judged}
        if open_ended := [name for name in judged if math.isinf(samples[name].mean().high)]:
            warnings.warn(
                f"precision: {samples[open_ended[0]].unknown:,} of {played:,} runs were cut off, "
                f"so {open_ended[0]} is not known, however many are played. Raise max_seconds.",
                stacklevel=3,
            )
            return columns
        width, widest = max((_half_width(samples[name]), name) for name in judged)
        thin = played < enough and any(map(_seldom_varies, samples.values()))
        if width <= wanted and not thin:
            return columns
        growth = min(_SPARE * (width / wanted) ** 2, _MOST_GROWTH)
        target = min(max(math.ceil(played * growth), enough * thin), experiment.runs)
    warnings.warn(
        f"precision: after the most runs allowed, {played:,}, the interval of {widest} is "
        f"±{width:.3g}, not ±{wanted:g}. Raise runs, or ask for less.",
        stacklevel=3,
    )
    return columns


def _seldom_varies(sample: Sample) -> bool:
    """Whether few values differ, so a rare jackpot may be unseen. A rate's interval covers that."""
    known = sample.values[~np.isnan(sample.values)]
    return known.dtype != bool and len(known) > 0 and (known != np.median(known)).sum() < FEW


def _half_width(sample: Sample) -> float:
    _, low, high = sample.mean()
    return math.inf if math.isnan(low) else (high - low) / 2
