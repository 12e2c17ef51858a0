"""What a run of the tailoring puzzle reports. docs/tailoring.md explains each column."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.contract.game import Columns, Standing
from labgames.games.tailoring.design import TOOL_NAMES, Tailoring
from labgames.games.tailoring.records import Earning, Phase

_COUNTS = {
    Earning.PATCH: "placed",
    Earning.ORDER: "completed",
    Earning.CANCELED: "canceled",
    Earning.TRASH: "trashed",
    Earning.HALF_TIME: "half_time",
    Earning.QUARTER_TIME: "quarter_time",
    Earning.ONE_COLOUR: "one_colour",
    Earning.TWO_TONE: "two_tone",
}
_TALLIES = (
    *("discarded", "dealt_triangles", "trashed_triangles"),
    *("completed_triangles", "completed_patches"),
)


def columns(shops: NDArray[Any], design: Tailoring, level: int | None) -> Columns:
    counts = {name: shops["counts"][:, earning] for earning, name in _COUNTS.items()}
    counts |= {name: shops[name] for name in _TALLIES}
    counts |= {f"used_{name}": shops["tools_used"][:, tool] for tool, name in enumerate(TOOL_NAMES)}
    counts["rating"] = shops["rating"]
    if level is None:
        counts["level_reached"] = shops["level"] + 1
    ms, closed = shops["ms"].clip(1), counts["completed"] + counts["canceled"]
    idling = np.where(shops["idle_since_ms"] >= 0, shops["ms"] - shops["idle_since_ms"], 0)
    lost, earned = -shops["points"][:, Earning.TRASH], shops["points"][:, Earning.ORDER]
    return {
        "points_a_minute": shops["score"] * 60_000 / ms,
        "completion": counts["completed"] / closed.clip(1),
        "waste": shops["trashed_triangles"] / shops["dealt_triangles"].clip(1),
        "trash_cost": lost / earned.clip(1),
        "idle": (shops["idle_ms"] + idling) / ms,
        "completed_seconds": shops["completed_ms"] / 1000,
        **{name: count.astype(np.int32) for name, count in counts.items()},
    }


def standing(states: NDArray[Any], design: Tailoring) -> Standing:
    phase = states["phase"]
    return Standing(
        states["level"] + 1, phase != Phase.PLAYING, phase == Phase.WON, ~states["done"]
    )
