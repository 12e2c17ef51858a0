"""What a balanced Let's Farm should be, and the search for a few changes that get closer."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from balance import wording
from balance.simulation import simulate
from balance.stats import Estimate, estimate, paired_difference
from balance.studies.farm.optimiser import Finish
from balance.studies.farm.study import (
    dollars,
    mean_share,
    snapshots,
    time_in_words,
    upgrade_name,
    upgrades,
)
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.errors import InputError

MINUTES = (15, 25)
FIRST_PURCHASE, LONGEST_WAIT = 15, 90  # seconds, for nine players in ten
BONUS_SAVING = (0.05, 0.15)
MOST_CHANGES = 4

_MOST_PLAYERS = 0.9
_FAR_OFF = 100.0  # the miss of an aim that cannot even be measured
_OPENING_SAMPLES = 100
_SEARCH_RUNS, _SEARCH_SECONDS = 40, 3 * 3600


class Aim(NamedTuple):
    name: str
    measured: str
    miss: float  # 0 if it is met, and otherwise about the share by which it is not


def bot_aims(
    design: Design, bot: Bot | str, runs: int, seed: int, max_seconds: float | None = None
) -> list[Aim]:
    """The aims that bots measure. One that the design has no part for is left out."""
    played = simulate(design, bot=bot, runs=runs, seed=seed, max_seconds=max_seconds)
    miss = _outside(played["seconds"].mean() / 60, *MINUTES) + played["cut_off"].mean()
    aims = [Aim(f"a win in {MINUTES[0]} to {MINUTES[1]} minutes", time_in_words(played), miss)]
    if len(design.values.fruits) > 1:
        aims.append(_rising_sections(design, played))
    for name, column, limit in (
        (f"a first purchase within {FIRST_PURCHASE} s", "first_purchase", FIRST_PURCHASE),
        (f"no wait over {LONGEST_WAIT} s", "longest_wait", LONGEST_WAIT),
    ):
        seconds = played[column].fillna(math.inf).to_numpy()
        slow = float(np.quantile(seconds, _MOST_PLAYERS, method="inverted_cdf"))
        measured = f"{wording.rate(estimate(seconds <= limit))} of runs"
        aims.append(Aim(f"{name}, for 9 players in 10", measured, _outside(slow, 0, limit)))
    if design.values.bonuses:
        if len(design.values.fruits) > 1:
            aims.append(_last_lock_first(design, played, bot, seed))
        plain = design.replace({"bonuses": []})
        without = simulate(plain, bot=bot, runs=runs, seed=seed, max_seconds=max_seconds)
        name = f"bonuses save {100 * BONUS_SAVING[0]:.0f} to {BONUS_SAVING[1]:.0%} of the time"
        if (saved := share_saved(without, played)) is None:
            aims.append(Aim(name, "runs were cut off", _FAR_OFF))
        else:
            aims.append(Aim(name, mean_share(saved), _outside(saved.estimate, *BONUS_SAVING)))
    return aims


def plan_aim(finish: Finish) -> Aim:
    bought = set(zip(finish.plan["fruit"], finish.plan["step"], strict=True))
    offered = upgrades(finish.design)
    unused = [upgrade_name(*upgrade) for upgrade in offered if upgrade not in bought]
    measured = f"{len(offered) - len(unused)} of {len(offered)}"
    measured += f"; not {wording.listed(unused)}" if unused else ""
    return Aim("every upgrade is in the best plan", measured, len(unused))


def share_saved(before: pd.DataFrame, after: pd.DataFrame) -> Estimate | None:
    """The time that `after` saves, as a share of the mean of `before`, unless runs were cut off."""
    if before["cut_off"].any() or after["cut_off"].any():
        return None
    slow, fast = before["seconds"].to_numpy(), after["seconds"].to_numpy()
    saved = 1 - fast.mean() / slow.mean()
    # The delta method: the mean below the line is an estimate too.
    error = paired_difference(fast / slow.mean(), (1 - saved) * slow / slow.mean())
    return Estimate(saved, saved + error.low, saved + error.high)


def nearer_design(design: Design, bot: Bot, seed: int) -> Design:
    """`design` after a few changes, each the one that most lessens its misses of the bot aims."""

    def total_miss(trial: Design) -> float:
        aims = bot_aims(trial, bot, _SEARCH_RUNS, seed, _SEARCH_SECONDS)
        return sum(math.log1p(aim.miss) for aim in aims)

    least = total_miss(design)
    for _ in range(MOST_CHANGES):
        if least == 0:
            break
        tried = [(total_miss(trial), trial) for trial in _neighbours(design)]
        miss, trial = min(tried, key=lambda pair: pair[0], default=(least, design))
        if miss > 0.98 * least:  # too little to be worth a change
            break
        least, design = miss, trial
    return design


def _neighbours(design: Design) -> Iterator[Design]:
    for name in design.kinds:
        if name.endswith(".growth"):
            values = [round(design[name] + step, 6) for step in (-0.05, 0.05)]
        elif name.endswith((".unlock_cost", ".base_cost", ".gain", ".reward")) and design[name]:
            values = [design[name] / 2, design[name] * 2]
        else:
            continue
        for value in values:
            try:
                yield design.replace({name: value})
            except InputError:  # out of its range
                continue


def _rising_sections(design: Design, played: pd.DataFrame) -> Aim:
    times = {
        name: estimate(played[f"seconds_in_{name}"].to_numpy() / 60)
        for name in design.values.fruits
    }
    miss = sum(
        0.01 + _outside(later.estimate, earlier.estimate, math.inf)
        for earlier, later in pairwise(times.values())
        if later.estimate <= earlier.estimate
    )
    measured = "; ".join(f"{name} {wording.amount(time, 'min')}" for name, time in times.items())
    if played["cut_off"].any():
        measured, miss = "runs were cut off", miss + 1
    return Aim("each section takes longer than the last", measured, miss)


def _last_lock_first(design: Design, played: pd.DataFrame, bot: Bot | str, seed: int) -> Aim:
    """By all the money ever earned, which is the stricter of the two readings."""
    last, amount = list(design.values.fruits)[-1], design.values.bonuses[0].amount
    name, opened = f"the {last} opens before {dollars(amount)} is earned", played[f"opened_{last}"]
    if opened.isna().any():
        return Aim(name, f"it stays locked in {opened.isna().sum():,} runs", _FAR_OFF)
    # The first sample after the opening can only overstate what was earned by then.
    times = np.linspace(opened.min(), opened.max(), min(len(played), _OPENING_SAMPLES)) + 0.001
    earned, waiting = 0.0, np.ones(len(played), bool)
    for sample in snapshots(design, bot, len(played), seed, times):
        is_open = np.isfinite(sample[f"opened_{last}"])
        earned = sample["lifetime"][waiting & is_open].max(initial=earned)
        waiting = ~is_open
    return Aim(name, f"by {dollars(earned)} in every run", _outside(earned, 0, amount))


def _outside(value: float, low: float, high: float) -> float:
    if value < low:
        return 1 - value / low
    return min(value / high - 1, _FAR_OFF) if value > high else 0.0
