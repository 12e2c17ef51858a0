"""How a player's limits show in the clicks of Let's Farm."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from balance.players.input_statistics import InputStatistics, Whole, gaps, often, scatter, typical
from labgames.games.farm import inputs as coding
from labgames.games.farm.records import Move

_A_REST_MS = 3000


def _one_by_one(times: Whole, inputs: Whole, end_ms: int) -> tuple[Whole, Whole, Whole]:
    """The time, move and fruit of every click, with a bot's runs of clicks spelt out."""
    decode: Any = coding.decode  # which works on a whole array too
    move, fruit, count, gap, lead = decode(inputs)
    is_run, room = move == Move.CLICK_RUN, np.diff(times, append=end_ms) - lead
    clicks = np.where(is_run, np.minimum(count, room // gap.clip(1)).clip(0), 1)
    owner = np.repeat(np.arange(len(inputs)), clicks)
    place = np.arange(len(owner)) - np.repeat(np.cumsum(clicks) - clicks, clicks) + 1
    when = times[owner] + is_run[owner] * (lead[owner] + place * gap[owner])
    return when, np.where(is_run, Move.CLICK, move)[owner], fruit[owner]


def _measure(times: Whole, inputs: Whole, run: Mapping[str, float], _: Any) -> list[float]:
    when, move, fruit = _one_by_one(times, inputs, round(1000 * run["seconds"]))
    waits, click, buy = gaps(when)[1:], move == Move.CLICK, np.isin(move, (Move.ARROW, Move.HAND))
    in_pattern = (move[:-1] == Move.PATTERN) & (move[1:] == Move.PATTERN)
    reaches = waits[in_pattern & (fruit[:-1] != fruit[1:])]
    return [
        typical(waits[click[:-1] & click[1:]]),
        typical(waits[buy[:-1] & click[1:]], 0.25),
        typical(waits[click[:-1] & buy[1:]]),
        scatter(waits[click[:-1] & buy[1:]]),
        typical(reaches),
        scatter(reaches),
        often(waits[waits > _A_REST_MS].sum() / 1000, run["seconds"]),
    ]


INPUT_STATISTICS = InputStatistics(
    (
        "reaction_seconds",
        "taps_per_second",
        "pointing_seconds",
        "timing_error_seconds",
        "attention",
    ),
    _measure,
    lambda times, inputs, end_ms: len(_one_by_one(times, inputs, end_ms)[0]),
)
