"""Many runs of one design."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from balance.experiment import Experiment, Metrics
from balance.workers import Workers
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.game import Columns


def simulate(
    design: Design | str,
    *,
    bot: Bot | str = "average",
    runs: int = 10_000,
    seed: int = 1,
    level: int | None = None,
    metric: Metrics = None,
    workers: int | None = None,
    max_seconds: float | None = None,
) -> pd.DataFrame:
    """Let `bot` play `level`, or the whole campaign, and return one row a run.

    `metric` keeps only those measurements. A run still going at `max_seconds` is cut off. The
    result does not depend on `workers`.
    """
    experiment = Experiment(design, bot, runs, seed, level, max_seconds)
    kept = None if metric is None else ["run", *experiment.choose_metrics(metric), "reason"]
    with Workers(workers, experiment.runs) as team:
        return experiment.frame(play_out(experiment, team, kept))


def play_out(experiment: Experiment, team: Workers, kept: Sequence[str] | None) -> Columns:
    """Play every run to its end, and return the columns `kept`, or all."""
    empty = experiment.measure(experiment.seat(range(0)))
    columns = {name: np.empty(experiment.runs, empty[name].dtype) for name in kept or empty}
    play = experiment.play  # compiled here, once, and not by each thread

    def job(part: range) -> None:
        seats = experiment.seat(part)
        play(seats, experiment.cap_ms)
        measured = experiment.measure(seats)
        for name, column in columns.items():
            column[part.start : part.stop] = measured[name]

    team.run(job, experiment.runs)
    return columns
