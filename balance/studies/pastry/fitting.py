"""The odds that best fit a level's goals."""

import itertools
import math
from functools import cache

from balance.studies.pastry.exact import BeyondModelError, Station, read_kitchen
from labgames.designs.design import Design


def fitted_odds(design: Design, level: int) -> dict[str, float]:
    """The odds, by name and in whole percent, that give the best chance of meeting every goal.

    It climbs from odds in proportion to the goals, scoring by the product of each food's exact
    chance. That is the `perfect` bot's win chance under per_station, and a stand-in for it under
    the other modes. Where the model gives no chance at all, the proportional odds stand.
    """
    foods = design.values.levels[str(level)].foods
    goals, kitchen = [food.goal for food in foods.values()], read_kitchen(design, level)

    @cache
    def log_chance(percent: int, goal: int) -> float:
        try:
            chance = kitchen.all_met([Station(percent / 100, goal)])[-1]
        except BeyondModelError:
            chance = 0
        return math.log(chance) if chance else -math.inf

    def score(percents: list[int]) -> float:
        # Rounded, so that noise in the last digits does not decide between sure wins.
        return round(sum(map(log_chance, percents, goals)), 9)

    percents = _in_proportion(goals)
    while score(better := max(_neighbours(percents), key=score, default=percents)) > score(
        percents
    ):
        percents = better
    names = [f"levels.{level}.foods.{name}.odds" for name in foods]
    return {name: share / 100 for name, share in zip(names, percents, strict=True)}


def _in_proportion(goals: list[int]) -> list[int]:
    """100 points shared out by the goals, with at least one for every food that has a goal."""
    percents = [min(goal, 1) for goal in goals]
    while sum(percents) < 100:
        percents[max(range(len(goals)), key=lambda food: goals[food] / (percents[food] + 0.5))] += 1
    return percents


def _neighbours(percents: list[int]) -> list[list[int]]:
    """Every way to move one point from one food to another."""
    return [
        [share - (food == giver) + (food == taker) for food, share in enumerate(percents)]
        for giver, taker in itertools.permutations(range(len(percents)), 2)
        if percents[giver] > 1
    ]
