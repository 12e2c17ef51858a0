"""The longest stretch of a run in which the player has nothing new to do."""

import numpy as np
from numpy.typing import NDArray

from balance.running.deadlines import in_time
from balance.running.experiment import Experiment

_MOST_INPUTS = 5_000  # that are replayed, in all
_RUNS_AT_ONCE = 5
_MASHING_SECONDS = 2  # a move that is repeated after a longer gap is a new decision


def longest_waits(plan: Experiment) -> NDArray[np.float64]:
    """For as many runs as replay quickly: the longest stretch of idling, or of one move repeated.

    It is in seconds or, in a game of turns, in moves.
    """
    waits: list[float] = []
    inputs, params = 0, plan.engine.params(plan.packed)
    while (first := len(waits)) < plan.runs and inputs < _MOST_INPUTS:
        playing = plan.start(numbers := range(first, min(first + _RUNS_AT_ONCE, plan.runs)))
        logs = playing.play_logged(plan.cap_ms)
        for run, log, end in zip(numbers, logs, plan.measure(playing)["seconds"], strict=True):
            picks = in_time(plan.engine.choices_made(params, plan.seed, run, log))
            made = [one.made for one in picks]
            is_new = np.array([not at or made[at] != made[at - 1] for at in range(len(made))], bool)
            times = np.arange(len(made), dtype=float)
            if plan.game.is_timed:
                times = log.reshape(-1, 2)[:, 0] / 1000
                is_new |= np.diff(times, prepend=0) > _MASHING_SECONDS
            waits.append(
                np.diff([0, *times[is_new], end if plan.game.is_timed else len(made)]).max()
            )
            inputs += len(made)
    return np.array(waits, float)
