"""What a run of Pastry Shop reports. docs/pastry.md explains each column."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.contract.game import Columns, Standing
from labgames.games.pastry.design import Level, Pastry
from labgames.games.pastry.records import Phase

_TALLIES = ("taps", "rolls", "rolls_blocked", "rolls_missed", "batches_burnt", "burnt_served")


def columns(shops: NDArray[Any], design: Pastry, level: int | None) -> Columns:
    counts = {"lives_left": shops["lives"], "missing": shops["missing"]}
    counts |= {name: shops[name] for name in _TALLIES}
    if level is None:
        counts |= {"level_reached": shops["level"] + 1, "retries": shops["retries"]}
        for index, number in enumerate(design.levels):
            counts[f"attempts_{number}"] = shops["attempts"][:, index]
    # 32 bits hold any count that a design allows, in half the memory.
    own: Columns = {name: count.astype(np.int32) for name, count in counts.items()}
    return own if level is None else own | _by_food(shops, design.levels[str(level)])


def _by_food(shops: NDArray[Any], level: Level) -> Columns:
    stations = shops["stations"][:, : len(level.foods)]
    goals = np.array([food.goal for food in level.foods.values()])
    dry_at_the_end = shops["ms"][:, None] - stations["fresh_ms"]
    droughts = np.maximum(stations["longest_drought_ms"], dry_at_the_end) / 1000
    # The food with the emptiest bar or, once all are full, the one that filled last.
    short = np.maximum(goals - stations["sold"], 0) / np.maximum(goals, 1)
    last = np.where(goals > 0, stations["goal_met_ms"], -1).argmax(axis=1)
    bottleneck = np.where(shops["missing"] > 0, short.argmax(axis=1), last)
    own: Columns = {}
    for index, name in enumerate(level.foods):
        own[f"sold_{name}"] = stations["sold"][:, index].astype(np.int32)
        own[f"drought_{name}"] = droughts[:, index]
        own[f"bottleneck_{name}"] = bottleneck == index
    return own


def standing(states: NDArray[Any], design: Pastry) -> Standing:
    phase = states["phase"]
    return Standing(
        states["level"] + 1, phase != Phase.PLAYING, phase == Phase.CLEARED, ~states["done"]
    )
