"""What plain counting rules out, with no simulation and no luck."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from labgames.contract.game import Proof
from labgames.designs.parameters import milliseconds
from labgames.games.pastry.design import Level, Pastry
from labgames.games.pastry.rules.kitchen import fill_bag


def proofs(design: Pastry) -> Iterator[Proof]:
    for number, level in design.levels.items():
        for reason in [*blockers(design, level), *shortages(design, level)]:
            yield Proof(f"Nobody can win level {number}: {reason}.", int(number))


def shortages(design: Pastry, level: Level) -> list[str]:
    """Why the rolls before the time limit are too few for the goals."""
    rolls = rolls_before(level.time_limit, level.spawn_interval)
    needed = rolls_needed(design, level)
    if needed > rolls:
        asks, each = f"its goals ask for {needed:,} batches", "batch"
        if design.spawn_mode == "per_station":
            asks, each = f"its largest goal is {needed:,} batches", "batch of each food"
        return [
            f"{asks}, and a roll every {level.spawn_interval:g} s for {level.time_limit:g} s makes "
            f"only {rolls:,} rolls. Under spawn_mode = {design.spawn_mode}, a roll bakes at most "
            f"one {each}"
        ]
    if design.spawn_mode != "bag":
        return []
    dealt = _most_dealt(level, design.bag_size, rolls)
    return [
        f"{name} have a goal of {food.goal:,} and odds of {food.odds:g}. Under spawn_mode = bag, "
        f"bags of {design.bag_size:,} tickets deal them at most {most:,} of the {rolls:,} rolls"
        for (name, food), most in zip(level.foods.items(), dealt, strict=True)
        if food.odds and food.goal > most
    ]


def rolls_before(seconds: float, interval: float) -> int:
    """How many of the rolls at 0, `interval`, 2 × `interval` … come strictly before `seconds`."""
    return -(-milliseconds(seconds) // milliseconds(interval))


def rolls_needed(design: Pastry, level: Level) -> int:
    """With the best possible luck. Under per_station, one roll can fill every station."""
    goals = [food.goal for food in level.foods.values()]
    return max(goals) if design.spawn_mode == "per_station" else sum(goals)


def blockers(design: Pastry, level: Level) -> list[str]:
    """Why no number of rolls would meet the goals."""
    found = [
        f"{name} have a goal of {food.goal:,} and odds of 0, so they are never baked"
        for name, food in level.foods.items()
        if food.goal and not food.odds
    ]
    if level.burn_chance == 1 and not milliseconds(design.burn_delay):
        found.append("with a burn_chance of 1 and no burn_delay, every batch arrives burnt")
    return found


def _most_dealt(level: Level, bag_size: int, rolls: int) -> list[int]:
    """For each food. Luck orders the tickets of a bag, but has no say in what they are."""
    # Stand-ins for the rule's records, which are slow to read from Python.
    shop: Any = SimpleNamespace(stations=[SimpleNamespace(owed=0.0) for _ in level.foods])
    params: Any = SimpleNamespace(bag_size=bag_size)
    packed: Any = SimpleNamespace(food_count=len(level.foods), foods=[*level.foods.values()])
    dealt = [0] * len(level.foods)
    for rolls_left in range(rolls, 0, -bag_size):
        for station in shop.stations:
            station.in_bag = 0
        fill_bag(shop, params, packed)
        for food, station in enumerate(shop.stations):
            dealt[food] += min(station.in_bag, rolls_left)
    return dealt
