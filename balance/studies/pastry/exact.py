"""An exact model of the `perfect` bot. It reads a design's values and shares no code with the game.

That bot empties a station the instant a good batch arrives. So all that matters about a station is
how many batches it has sold, and for how many more rolls a burnt one blocks it.

Its win chance is no ceiling on other players'. It waits for a burnt batch to be thrown out, and one
who serves that batch, at the cost of a life, frees the station sooner and can win more often. Where
nothing burns it sells every batch that is rolled, so its chance with no burning is a ceiling.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from balance.studies.base import check_level, design_of
from balance.studies.pastry.counting import count_level
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import milliseconds
from labgames.games.pastry.proofs import rolls_before

MAX_STATES = 1_000_000
MAX_STEPS = 200_000_000  # states × rolls: about two seconds

Curve = NDArray[np.float64]  # a chance after each roll


class BeyondModelError(InputError):
    """The design is valid, but the exact model does not cover it."""


class Station(NamedTuple):
    odds: float
    goal: int


@dataclass(frozen=True)
class Kitchen:
    rolls: int
    burn_chance: float
    blocked_rolls: int  # by one burnt batch

    def all_met(self, stations: Sequence[Station]) -> Curve:
        """The chance that `stations`, which share one draw a roll, have all met their goals."""
        self.check_size(stations)
        idle, drawn = zip(*(self._moves(station.goal) for station in stations), strict=True)
        # One station is drawn while the others idle, or the roll goes to none of these.
        step = max(1 - sum(station.odds for station in stations), 0) * _together(idle)
        for index, station in enumerate(stations):
            step += station.odds * _together([*idle[:index], drawn[index], *idle[index + 1 :]])
        chances, curve = np.zeros(step.shape[0]), np.empty(self.rolls)
        chances[0] = 1
        for roll in range(self.rolls):
            chances = step @ chances
            curve[roll] = chances[-1]
        return np.minimum(curve, 1)

    def check_size(self, stations: Sequence[Station]) -> None:
        states = math.prod(station.goal * (self.blocked_rolls + 1) + 1 for station in stations)
        if states > MAX_STATES or states * self.rolls > MAX_STEPS:
            raise BeyondModelError(
                f"The exact model would need {states:,} states for {self.rolls:,} rolls. "
                f"Its limits are {MAX_STATES:,} states and {MAX_STEPS:,} states × rolls."
            )

    def _moves(self, goal: int) -> tuple[Any, Any]:
        """One station's transitions when a roll passes it by, and when a roll draws it.

        State sold × span + wait is blocked for `wait` more rolls. The last state has met its goal.
        """
        span = self.blocked_rolls + 1
        met = goal * span
        states = np.arange(met + 1)
        free = (states % span == 0) & (states < met)
        waited = states - (states % span > 0)

        def go_to(targets: NDArray[Any]) -> Any:
            return sparse.csr_array((np.ones(met + 1), (targets, states)), shape=(met + 1, met + 1))

        sold = go_to(np.where(free, states + span, waited))
        burnt = go_to(np.where(free, states + self.blocked_rolls, waited))
        return go_to(waited), (1 - self.burn_chance) * sold + self.burn_chance * burnt


def exact_win_chance(design: Design | str, level: int) -> float:
    """The chance that the `perfect` bot wins `level`. Where batches burn, a player can beat it."""
    return float(exact_curve(design, level).iloc[-1])


def exact_curve(design: Design | str, level: int) -> "pd.Series[float]":
    """The chance that the `perfect` bot has won `level` by each roll, indexed by its second."""
    design = design_of("pastry", design)
    kitchen, stations, seconds = _read(design, level)
    if count_level(design, level).impossible:
        curve = np.zeros(kitchen.rolls)
    elif design["spawn_mode"] == "per_station":  # the stations are independent
        curve = np.prod([kitchen.all_met([station]) for station in stations], axis=0)
    else:
        try:
            curve = kitchen.all_met(stations)
        except BeyondModelError as error:
            raise BeyondModelError(f"level {level}: {error} Try exact_bounds.") from None
    return pd.Series(curve, index=seconds, name="won")


def exact_bounds(design: Design | str, level: int) -> pd.DataFrame:
    """A `low` and a `high` curve that are certain to hold `exact_curve`, for larger levels too.

    They bound the `perfect` bot's chance, and not what another player can do.

    They are equal where `exact_curve` has an answer. Elsewhere they come from the exact chains of
    each food and each pair of foods, by the inequalities of Kounias and Bonferroni.
    """
    design = design_of("pastry", design)
    kitchen, stations, seconds = _read(design, level)
    try:
        curve = exact_curve(design, level)
    except BeyondModelError:
        pairs = list(itertools.combinations(range(len(stations)), 2))
    else:
        return pd.DataFrame({"low": curve, "high": curve})
    try:
        kitchen.check_size(sorted(stations, key=lambda station: station.goal)[-2:])
    except BeyondModelError as error:
        raise BeyondModelError(f"level {level}: {error} Simulate the perfect bot.") from None
    short = np.array([1 - kitchen.all_met([station]) for station in stations])
    both_short = np.zeros((len(stations), *short.shape))
    ceiling = np.ones(kitchen.rolls)
    for one, other in pairs:
        both_met = kitchen.all_met([stations[one], stations[other]])
        both_short[one, other] = both_short[other, one] = both_met - 1 + short[one] + short[other]
        ceiling = np.minimum(ceiling, both_met)
    low = 1 - short.sum(axis=0) + both_short.sum(axis=1).max(axis=0)
    high = np.minimum(1 - short.sum(axis=0) + both_short.sum(axis=(0, 1)) / 2, ceiling).clip(0, 1)
    return pd.DataFrame({"low": low.clip(0, high), "high": high}, index=seconds)


def read_kitchen(design: Design, level: int) -> Kitchen:
    numbers = design.values.levels[str(level)]
    rolls = rolls_before(numbers.time_limit, numbers.spawn_interval)
    # With any delay at all, this bot has taken a doomed batch before it burns.
    burn_chance = 0.0 if milliseconds(design["burn_delay"]) else numbers.burn_chance
    # The roll that burnt the batch is not one of those that it blocks.
    blocked = max(rolls_before(design["burnt_seconds"], numbers.spawn_interval) - 1, 0)
    return Kitchen(rolls, burn_chance, min(blocked, rolls) if burn_chance else 0)


def _read(design: Design, level: int) -> tuple[Kitchen, list[Station], "pd.Index[float]"]:
    level = check_level(design, level)
    if design["spawn_mode"] == "bag":
        raise BeyondModelError(
            "The exact model does not cover spawn_mode bag. Simulate the perfect bot."
        )
    numbers, kitchen = design.values.levels[str(level)], read_kitchen(design, level)
    stations = [Station(food.odds, food.goal) for food in numbers.foods.values() if food.goal]
    seconds = np.arange(kitchen.rolls) * milliseconds(numbers.spawn_interval) / 1000
    return kitchen, stations, pd.Index(seconds, name="seconds")


def _together(moves: Sequence[Any]) -> Any:
    return reduce(lambda left, right: sparse.kron(left, right, format="csr"), moves)
