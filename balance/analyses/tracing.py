"""How runs unfold over time."""

import math
import threading
from typing import Any

import numpy as np
import pandas as pd

from balance.running.experiment import Experiment, Metrics
from balance.running.gathering import Gathering
from balance.running.workers import Workers
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign
from labgames.contract.errors import InputError
from labgames.contract.game import MAX_SECONDS
from labgames.designs.parameters import Seconds, milliseconds
from labgames.engine.interface import Stop

MAX_ROWS = 10_000_000
MAX_SAMPLES = 20_000
_BYTES_A_SLICE = 50_000_000


def trace(
    design: AnyDesign,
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
    In a game with no clock, `every` counts moves.
    """
    experiment = Experiment(design, bot, runs, seed, level, max_seconds)
    step = Seconds("Sampling interval", 0.001, MAX_SECONDS).check("every", every)
    clock_step_ms = experiment.game.clock_step_ms(experiment.design.values, experiment.level)
    if clock_step_ms is None:
        axis, scale, stride = "moves", 1, max(round(step), 1)
    else:
        axis, scale, stride = "seconds", 1000, max(milliseconds(step), clock_step_ms)
    metrics = [name for name in experiment.choose_metrics(metric) if name not in {axis, "cut_off"}]

    def samples_for(lengths: Any) -> int:
        """The number of samples that the longest run needs. Raises if it is too many."""
        samples: int = math.ceil(round(scale * lengths.max()) / stride) + 1
        _check_size(experiment.runs, samples)
        return samples

    _check_size(experiment.runs, samples=2)
    # The first run alone shows most traces that are too large, before the others are played.
    samples_for(experiment.play_out(range(1), [axis])[axis])
    with Workers(workers, 2 * experiment.runs) as team:
        # Playing is cheap beside sampling, and tells how large the frame will be.
        samples = samples_for(team.play(experiment, [axis])[axis])
        places = np.minimum(np.arange(samples) * stride, experiment.cap_ms)
        stops = [
            Stop(at) if clock_step_ms else Stop(experiment.cap_ms, at) for at in places.tolist()
        ]
        gathering, lock = Gathering(experiment.runs, experiment.blank), threading.Lock()

        def job(part: range) -> None:
            taken = experiment.start(part).sample(stops, experiment.design.values, experiment.level)
            with lock:
                gathering.put(
                    slice(part.start, part.stop), experiment.with_all(taken, ["cut_off", *metrics])
                )

        # A slice costs much the same however few runs it has, so each is as large as it may be.
        size = max(_BYTES_A_SLICE // experiment.engine.run_bytes // samples, 1)
        team.share(job, experiment.runs, size, experiment)
    columns = gathering.columns()
    return experiment.frame(
        {
            "run": np.repeat(np.arange(experiment.runs), samples),
            axis: np.tile(places / 1000 if clock_step_ms else places, experiment.runs),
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
