"""How a player's limits show in the keys of Pastry Shop."""

from collections.abc import Mapping

import numpy as np

from balance.players.input_statistics import InputStatistics, Whole, gaps, often, scatter, typical
from labgames.designs.parameters import milliseconds
from labgames.games.pastry.design import Pastry
from labgames.games.pastry.records import Key

_IDLE_MS = 350  # before a roll, to be sure that the next key answers it


def _measure(times: Whole, keys: Whole, run: Mapping[str, float], design: Pastry) -> list[float]:
    waits, down = gaps(times), keys == Key.DOWN
    # A step to the counter and a sale follow at once on the key before, whatever the kitchen does.
    rhythm = waits[down]
    first, second, third = down[:-2], down[1:-1], down[2:]
    lone, triple = (~first & second & ~third).sum(), (first & second & third).sum()
    since_roll = _since_the_roll(times, keys, run, design)
    answers = since_roll[(waits > since_roll + _IDLE_MS) & ~down & (since_roll >= 0)]
    return [
        typical(rhythm),
        scatter(rhythm),
        typical(answers),
        often(lone + triple, len(keys)),
        often(run["burnt_served"], run["batches_burnt"]),
    ]


def _since_the_roll(times: Whole, keys: Whole, run: Mapping[str, float], design: Pastry) -> Whole:
    """For the first attempt, whose level and start the keys alone can tell. Otherwise -1."""
    level = design.levels[str(round(run["level"]) or 1)]
    later = np.logical_or.accumulate(keys >= Key.CONTINUE)
    return np.where(later, -1, times % milliseconds(level.spawn_interval))


INPUT_STATISTICS = InputStatistics(
    ("reaction_seconds", "taps_per_second", "timing_error_seconds", "slip_chance"), _measure
)
