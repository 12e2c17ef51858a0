"""What plain counting rules out, with no simulation and no luck."""

from collections.abc import Iterator

from labgames.core.game import Proof
from labgames.core.parameters import milliseconds
from labgames.games.pastry.design import Level, Pastry


def proofs(design: Pastry) -> Iterator[Proof]:
    for number, level in design.levels.items():
        lost = f"Nobody can win level {number}"
        for blocker in blockers(design, level):
            yield Proof(f"{lost}: {blocker}.", int(number))
        rolls, needed = (
            rolls_before(level.time_limit, level.spawn_interval),
            rolls_needed(design, level),
        )
        if needed > rolls:
            asks, each = f"its goals ask for {needed:,} batches", "batch"
            if design.spawn_mode == "per_station":
                asks, each = f"its largest goal is {needed:,} batches", "batch of each food"
            yield Proof(
                f"{lost}: {asks}, and a roll every {level.spawn_interval:g} s for "
                f"{level.time_limit:g} s makes only {rolls:,} rolls. Under spawn_mode = "
                f"{design.spawn_mode}, a roll bakes at most one {each}.",
                int(number),
            )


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
