"""What a balanced Pastry Shop should be, and the search for the nearest pace that gets there."""

import math

import numpy as np
from numpy.typing import NDArray

from balance.simulation import simulate
from balance.stats import Estimate
from balance.studies.pastry.counting import count_level, level_numbers
from labgames.core.design import Design

FIRST_AIM, LAST_AIM = 0.85, 0.45  # win rates; the levels between them fall evenly
TOLERANCE = 0.05
SKILL_GAP = 0.40  # on the last level, between expert and novice
LONGEST_LEVEL = 300  # seconds

_TIME_LIMITS = range(10, LONGEST_LEVEL + 1, 10)
_SPAWN_INTERVALS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0)
_SPARE = 0.01  # kept inside the tolerance, so that a find holds on other seeds


def aim(design: Design, level: int) -> float:
    return float(np.linspace(FIRST_AIM, LAST_AIM, len(level_numbers(design)))[level - 1].round(2))


def aim_band(design: Design, level: int) -> tuple[float, float]:
    return round(aim(design, level) - TOLERANCE, 2), round(aim(design, level) + TOLERANCE, 2)


def on_aim(design: Design, level: int, win_rate: float) -> bool:
    low, high = aim_band(design, level)
    return low <= win_rate <= high


def clearly_off_aim(design: Design, level: int, win_rate: Estimate) -> bool:
    """Whether the whole interval lies outside the aim."""
    low, high = aim_band(design, level)
    return win_rate.high < low or win_rate.low > high


def winning_times(
    design: Design, level: int, bot: str, runs: int, seed: int
) -> NDArray[np.float64]:
    """When each run was won, or infinity.

    No bot watches the clock, so `times < limit` are the wins under any shorter time limit.
    """
    played = simulate(design, bot=bot, level=level, runs=runs, seed=seed, metric=["won", "seconds"])
    return np.where(played["won"], played["seconds"], math.inf)


def nearest_pace(design: Design, level: int, bot: str, runs: int, seed: int) -> Design:
    """`design` with the nearest round time limit and spawn interval that put `level` on aim.

    Nearest is by the sum of absolute log ratios. On the last level, a pace that also opens the
    skill gap comes first. A level that no pace puts on aim is left as it is.
    """
    if count_level(design, level).blocker:
        return design
    limit_name, interval_name = f"levels.{level}.time_limit", f"levels.{level}.spawn_interval"
    own_limit, own_interval = design[limit_name], design[interval_name]
    limits = sorted({*_TIME_LIMITS, min(own_limit, LONGEST_LEVEL)})
    found = []
    for interval in sorted({*_SPAWN_INTERVALS, own_interval}):
        trial = design.replace({limit_name: LONGEST_LEVEL, interval_name: interval})
        times = winning_times(trial, level, bot, runs, seed)
        misses = {limit: abs((times < limit).mean() - aim(design, level)) for limit in limits}
        near = [limit for limit in limits if misses[limit] <= TOLERANCE]
        gaps = dict.fromkeys(near, SKILL_GAP)
        if near and level == level_numbers(design)[-1]:
            best, worst = (
                winning_times(trial, level, who, runs, seed) for who in ("expert", "novice")
            )
            gaps = {limit: (best < limit).mean() - (worst < limit).mean() for limit in near}
        for limit in near:
            distance = abs(math.log(limit / own_limit)) + abs(math.log(interval / own_interval))
            marginal = distance > 0 and misses[limit] > TOLERANCE - _SPARE
            rank = (gaps[limit] < SKILL_GAP, marginal, round(distance, 9), misses[limit])
            found.append((rank, limit, interval))
    if not found:
        return design
    _, limit, interval = min(found)
    return design.replace({limit_name: limit, interval_name: interval})
