"""How a player's limits show in Project Pachinko: less in any one key than in what they catch."""

from collections.abc import Mapping
from typing import Any

from balance.players.input_statistics import InputStatistics, Whole, gaps, often, typical
from labgames.games.pachinko.records import Key


def _measure(times: Whole, keys: Whole, run: Mapping[str, float], _: Any) -> list[float]:
    steering = keys <= Key.STOP
    waits, ways = gaps(times[steering])[1:], keys[steering]
    turns_round = (ways[:-1] != Key.STOP) & (ways[1:] != Key.STOP)
    after_a_stop = waits[ways[:-1] == Key.STOP]
    return [
        often(len(ways), run["seconds"]),
        typical(waits, 0.1),
        typical(waits[turns_round], 0.25),
        typical(after_a_stop, 0.25),
        typical(after_a_stop, 0.75),
        often(turns_round.sum(), len(ways)),
        often(run["hits"] + run["armor_saves"], run["seconds"]),
        often(run["missed"], run["caught"]),
    ]


INPUT_STATISTICS = InputStatistics(
    ("reaction_seconds", "taps_per_second", "timing_error_seconds", "slip_chance"), _measure
)
