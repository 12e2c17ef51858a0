"""A level with its clock lifted: when the goals are met, if there is time enough."""

import math
from typing import cast

import numpy as np
from numpy.typing import NDArray

from balance.running.shared_luck import SharedLuck
from labgames.designs.design import Design
from labgames.designs.parameters import Number

_MOST_ROLLS = 2_000  # a level that is never won would otherwise be simulated for too long


def allowed(design: Design, level: int, seconds: float) -> float:
    """That time limit, or the nearest that a design may have."""
    kind = cast(Number, design.kinds[f"levels.{level}.time_limit"])
    return min(max(seconds, kind.low), kind.high)


def with_limit(design: Design, level: int, seconds: float) -> dict[str, float]:
    return {f"levels.{level}.time_limit": allowed(design, level, seconds)}


def lifted(design: Design, level: int) -> float:
    numbers = design.values.levels[str(level)]
    return allowed(design, level, max(numbers.time_limit, _MOST_ROLLS * numbers.spawn_interval))


def winning_times(plays: SharedLuck, limit: float) -> NDArray[np.float64]:
    """When each run was won, or infinity.

    No bot watches the clock, so `times < seconds` are the wins under any shorter time limit.
    """
    played = plays.play(with_limit(plays.design, plays.level or 1, limit))
    return np.where(played["won"], played["seconds"], math.inf)


def limit_for(times: NDArray[np.float64], win_rate: float) -> int | None:
    """The shortest limit, in whole seconds, under which `win_rate` of these runs are wins."""
    seconds = float(np.sort(times)[max(math.ceil(win_rate * len(times)) - 1, 0)])
    return math.floor(seconds) + 1 if math.isfinite(seconds) else None
