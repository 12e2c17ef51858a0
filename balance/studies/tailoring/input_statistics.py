"""How a player's limits show in the moves of the tailoring puzzle. Reaction hardly does."""

from collections.abc import Mapping
from typing import Any

from balance.players.input_statistics import InputStatistics, Whole, gaps, often, scatter, typical
from labgames.games.tailoring import moves
from labgames.games.tailoring.moves import Verb


def _measure(times: Whole, inputs: Whole, run: Mapping[str, float], _: Any) -> list[float]:
    parts_of: Any = moves.parts_of  # which works on a whole array too
    waits, verbs = gaps(times), parts_of(inputs)[0]
    placing, grabbing = waits[verbs == Verb.PLACE], waits[verbs == Verb.GRAB]
    misses = (verbs == Verb.PLACE).sum() - run["placed"] + (verbs == Verb.PUT_BACK).sum()
    return [
        typical(waits[verbs == Verb.TURN]),
        typical(placing),
        scatter(placing),
        typical(grabbing, 0.25),
        typical(grabbing),
        often(misses, len(grabbing)),
    ]


INPUT_STATISTICS = InputStatistics(
    ("think_seconds", "taps_per_second", "pointing_seconds", "timing_error_seconds", "slip_chance"),
    _measure,
)
