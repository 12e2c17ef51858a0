"""How runs unfold over time."""

import math
from typing import Any

import numpy as np
import pandas as pd

from balance.running.experiment import Experiment, Metrics
from balance.running.workers import Workers
from labgames.bots.finding import AnyBot
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Seconds, milliseconds

MAX_ROWS = 10_000_000
MAX_SAMPLES = 20_000
_BYTES_A_SLICE = 50_000_000


def trace(
    design: Design | str,
    *,
    bot: AnyBot = "average",
    runs: int = 200,
    every: float = 5,
    seed: int = 1,
    level: int | None = None,
    metric: Metrics = None,
    workers: int | None = None,
    max_seconds: float | None = None,
) -> pd.DataFrame:
    """The runs of `simulate`, measured `every` so many seconds: one row for each run and time.

    A run that has ended repeats its last values, with `done` true, until the longest has ended too.
    An average at any time is thus over all runs, and not only over those still playing.
    """
    experiment = Experiment(design, bot, runs, seed, level, max_seconds)
    every_ms = milliseconds(Seconds("Sampling interval", 0.001, 1_000_000).check("every", every))
    metrics = [
        name for name in experiment.choose_metrics(metric) if name not in {"seconds", "cut_off"}
    ]

    def samples_for(seconds: Any) -> int:
        """Enough for the longest of these runs. Refuses too many."""
        samples = math.ceil(milliseconds(seconds.max()) / every_ms) + 1
        _check_size(experiment.runs, samples)
        return samples

    _check_size(experiment.runs, samples=2)
    # The first run alone shows most traces that are too large, before the others are played.
    samples_for(experiment.play_out(range(1), ["seconds"])["seconds"])
    with Workers(workers, 2 * experiment.runs) as team:
        # Playing is cheap beside sampling, and tells how large the frame will be.
        samples = samples_for(team.play(experiment, ["seconds"])["seconds"])
        times = np.minimum(np.arange(samples) * every_ms, experiment.cap_ms)
        shape, empty = (experiment.runs, samples), experiment.no_runs
        columns = {name: np.empty(shape, empty[name].dtype) for name in ["cut_off", *metrics]}

        def job(part: range) -> None:
            taken = experiment.start(part).sample(
                times.tolist(), experiment.design.values, experiment.level
            )
            for name, column in columns.items():
                column[part.start : part.stop] = taken[name]

        # A slice costs much the same however few runs it has, so each is as large as it may be.
        size = max(_BYTES_A_SLICE // experiment.engine.run_bytes // samples, 1)
        team.share(job, experiment.runs, size)
    return experiment.frame(
        {
            "run": np.repeat(np.arange(experiment.runs), samples),
            "seconds": np.tile(times / 1000, experiment.runs),
            "done": ~columns["cut_off"].ravel(),
            **{name: columns[name].ravel() for name in metrics},
        }
    )


def _check_size(runs: int, samples: int) -> None:
    if runs * samples > MAX_ROWS or samples > MAX_SAMPLES:
        raise InputError(
            f"trace: {runs:,} runs × {samples:,} samples is too many. The limits are {MAX_ROWS:,} "
            f"rows and {MAX_SAMPLES:,} samples a run. Lower runs, or raise every."
        )
