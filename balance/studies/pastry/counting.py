"""What plain counting says about a level, with no simulation and no luck."""

from collections.abc import Iterable
from dataclasses import dataclass

from balance.wording import listed
from labgames.catalog import as_design
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.parameters import Count, milliseconds

TAPS_A_DELIVERY = 4  # pick up, step to the counter, sell, step back


@dataclass(frozen=True)
class LevelCount:
    rolls: int
    batches: int  # that the goals ask for
    rolls_needed: int  # with the best possible luck
    taps_per_second: float  # the least that could win, however well the kitchen supplies
    blocker: str  # why no number of rolls would meet the goals; empty if some would

    @property
    def impossible(self) -> bool:
        """Whether counting proves that nobody can win. False proves nothing."""
        return bool(self.blocker) or self.rolls_needed > self.rolls


def count_level(design: Design | str, level: int) -> LevelCount:
    """The rolls that `level` offers against the batches and the taps that it asks for."""
    design = pastry_design(design)
    numbers = design.values.levels[str(check_level(design, level))]
    goals = [food.goal for food in numbers.foods.values()]
    # Under per_station one roll can fill every station, so only the largest goal counts.
    needed = max(goals) if design["spawn_mode"] == "per_station" else sum(goals)
    taps = TAPS_A_DELIVERY * sum(goals) - 1  # the last delivery needs no step back
    rolls = rolls_before(numbers.time_limit, numbers.spawn_interval)
    blockers = []
    if unbaked := [name for name, food in numbers.foods.items() if food.goal and not food.odds]:
        blockers.append(f"{listed(unbaked)} are never baked")
    if numbers.burn_chance == 1 and not milliseconds(design["burn_delay"]):
        blockers.append("every batch arrives burnt")
    return LevelCount(rolls, sum(goals), needed, taps / numbers.time_limit, " and ".join(blockers))


def blockers_in_words(design: Design, levels: Iterable[int]) -> list[str]:
    """A clause for each of `levels` that no number of rolls would let anyone win."""
    return [
        f"nobody can win level {level} because {blocker}"
        for level in levels
        if (blocker := count_level(design, level).blocker)
    ]


def rolls_before(seconds: float, interval: float) -> int:
    """How many of the rolls at 0, `interval`, 2 × `interval` … come strictly before `seconds`."""
    return -(-milliseconds(seconds) // milliseconds(interval))


def pastry_design(design: Design | str) -> Design:
    design = as_design(design)
    if design.game.name != "pastry":
        raise InputError(f"design: this study is of Pastry Shop, not of {design.game.title}.")
    return design


def check_level(design: Design, level: object) -> int:
    return int(Count("Level", 1, len(design.values.levels)).check("level", level))


def level_numbers(design: Design) -> range:
    return range(1, len(design.values.levels) + 1)
