"""What plain counting says about a level, with no simulation and no luck."""

from dataclasses import dataclass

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

    @property
    def impossible(self) -> bool:
        """Whether counting proves that nobody can win. False proves nothing."""
        return self.rolls_needed > self.rolls


def count_level(design: Design | str, level: int) -> LevelCount:
    """The rolls that `level` offers against the batches and the taps that it asks for."""
    design = pastry_design(design)
    numbers = design.values.levels[str(check_level(design, level))]
    goals = [food.goal for food in numbers.foods.values()]
    # Under per_station one roll can fill every station, so only the largest goal counts.
    needed = max(goals) if design["spawn_mode"] == "per_station" else sum(goals)
    taps = TAPS_A_DELIVERY * sum(goals) - 1  # the last delivery needs no step back
    rolls = rolls_before(numbers.time_limit, numbers.spawn_interval)
    return LevelCount(rolls, sum(goals), needed, taps / numbers.time_limit)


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
