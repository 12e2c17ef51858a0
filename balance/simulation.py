"""Many runs of one design."""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.experiment import Experiment, Metrics
from balance.stats import estimate
from balance.workers import Workers
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.game import Columns
from labgames.core.parameters import Number

USUAL_RUNS, MOST_FOR_PRECISION = 10_000, 1_000_000

_FIRST_BATCH, _SPARE, _MOST_GROWTH = 1000, 1.05, 20


def simulate(
    design: Design | str,
    *,
    bot: Bot | str = "average",
    runs: int | None = None,
    seed: int = 1,
    level: int | None = None,
    metric: Metrics = None,
    workers: int | None = None,
    max_seconds: float | None = None,
    precision: float | None = None,
) -> pd.DataFrame:
    """Let `bot` play `level`, or the whole campaign, and return one row a run.

    `metric` keeps only those measurements. A run still going at `max_seconds` is cut off. The
    result does not depend on `workers`.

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
        return experiment.frame(_play_until_precise(experiment, workers, kept, judged, wanted))
    with Workers(workers, experiment.runs) as team:
        return experiment.frame(play_out(experiment, team, kept))


def play_out(
    experiment: Experiment, team: Workers, kept: Sequence[str] | None, runs: range | None = None
) -> Columns:
    """Play `runs`, or every run, to the end, and return the columns `kept`, or all."""
    numbers = runs or range(experiment.runs)
    empty = experiment.measure(experiment.seat(range(0)))
    columns = {name: np.empty(len(numbers), empty[name].dtype) for name in kept or empty}
    play = experiment.play  # compiled here, once, and not by each thread

    def job(part: range) -> None:
        seats = experiment.seat(numbers[part.start : part.stop])
        play(seats, experiment.cap_ms)
        measured = experiment.measure(seats)
        for name, column in columns.items():
            column[part.start : part.stop] = measured[name]

    team.run(job, len(numbers))
    return columns


def _play_until_precise(
    experiment: Experiment,
    workers: int | None,
    kept: Sequence[str] | None,
    judged: Sequence[str],
    wanted: float,
) -> Columns:
    """In a few batches, each sized by the last. Stopping at the first lucky run would bias it."""
    columns: Columns = {}
    played, target = 0, min(_FIRST_BATCH, experiment.runs)
    while target > played:
        with Workers(workers, target - played) as team:
            batch = play_out(experiment, team, kept, range(played, target))
        columns = {
            name: np.concatenate([columns.get(name, new[:0]), new]) for name, new in batch.items()
        }
        played, (width, widest) = target, max((_half_width(columns[name]), name) for name in judged)
        if width <= wanted:
            return columns
        growth = min(_SPARE * (width / wanted) ** 2, _MOST_GROWTH)
        target = min(math.ceil(played * growth), experiment.runs)
    warnings.warn(
        f"precision: after the most runs allowed, {played:,}, the interval of {widest} is "
        f"±{width:.3g}, not ±{wanted:g}. Raise runs, or ask for less.",
        stacklevel=3,
    )
    return columns


def _half_width(values: NDArray[Any]) -> float:
    known = values[~np.isnan(values)]  # the time of an event is blank where it never came
    if len(known) < 2:
        return math.inf
    _, low, high = estimate(known)
    return (high - low) / 2
