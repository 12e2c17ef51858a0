"""The few numbers by which one player's hands differ from another's."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.running.study_modules import study_module
from labgames.contract.game import Game

Whole = NDArray[np.int64]

_FEWEST_SAMPLES = 3


class InputStatistics(NamedTuple):
    """A game's study gives these as `INPUT_STATISTICS`, in its module `input_statistics`."""

    limits: tuple[str, ...]  # of the game's average bot, which the measures depend on
    # (times in ms, inputs, the columns of the run, the design's values) -> the measures
    measure: Callable[[Whole, Whole, Mapping[str, float], Any], list[float]]
    # (times in ms, inputs, end in ms) -> how many keys or clicks a person would have made
    presses: Callable[[Whole, Whole, int], int] = lambda times, inputs, end_ms: len(inputs)


def input_statistics_of(game: Game) -> InputStatistics:
    return getattr(study_module(game, "input_statistics"), "INPUT_STATISTICS", _OF_ANY_GAME)


def gaps(times: Whole) -> Whole:
    """Before each input. The first has the time from the start."""
    return np.diff(times, prepend=0)


def typical(ms: NDArray[Any], share: float = 0.5) -> float:
    """The logarithm of a quantile of some times, or NaN if they are too few."""
    return math.log(_quantile(ms, share) + 5) if len(ms) >= _FEWEST_SAMPLES else math.nan


def scatter(ms: NDArray[Any]) -> float:
    """The logarithm of the width of their middle half."""
    if len(ms) < _FEWEST_SAMPLES:
        return math.nan
    return math.log(_quantile(ms, 0.75) - _quantile(ms, 0.25) + 5)


def often(count: float, of: float) -> float:
    """The logarithm of a rate, which stays finite at 0."""
    return math.log((max(count, 0) + 0.5) / (of + 1))


def _quantile(values: NDArray[Any], share: float) -> float:
    place = int(share * (len(values) - 1) + 0.5)
    return max(float(np.partition(values, place)[place]), 0)


def _of_any_game(times: Whole, inputs: Whole, run: Mapping[str, float], _: Any) -> list[float]:
    waits = gaps(times)
    return [
        typical(waits, 0.1),
        typical(waits),
        scatter(waits),
        often(len(inputs), run["seconds"]),
        math.asinh(run["score"] / (len(inputs) + 1)),
        math.asinh(60 * run["score"] / (run["seconds"] + 1)),
    ]


_OF_ANY_GAME = InputStatistics(
    ("reaction_seconds", "taps_per_second", "timing_error_seconds", "slip_chance"), _of_any_game
)
