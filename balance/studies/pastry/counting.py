"""What plain counting says about a level, with no simulation and no luck."""

from collections.abc import Iterable
from dataclasses import dataclass

from labgames.catalog import as_design
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.games.pastry.proofs import blockers, rolls_before, rolls_needed, shortages

TAPS_A_DELIVERY = 4  # pick up, step to the counter, sell, step back


@dataclass(frozen=True)
class LevelCount:
    rolls: int
    batches: int  # that the goals ask for
    rolls_needed: int  # with the best possible luck
    taps_per_second: float  # the least that could win, however well the kitchen supplies
    blocker: str  # why no number of rolls would meet the goals; empty if some would
    shortage: str  # why these rolls are too few; empty if they may do

    @property
    def impossible(self) -> bool:
        """Whether counting proves that nobody can win. False proves nothing."""
        return bool(self.blocker or self.shortage)


def count_level(design: Design | str, level: int) -> LevelCount:
    """The rolls that `level` offers against the batches and the taps that it asks for."""
    design = pastry_design(design)
    numbers = design.values.levels[str(check_level(design, level))]
    batches = sum(food.goal for food in numbers.foods.values())
    taps = TAPS_A_DELIVERY * batches - 1  # the last delivery needs no step back
    return LevelCount(
        rolls_before(numbers.time_limit, numbers.spawn_interval),
        batches,
        rolls_needed(design.values, numbers),
        taps / numbers.time_limit,
        ", and ".join(blockers(design.values, numbers)),
        "; ".join(shortages(design.values, numbers)),
    )


def blockers_in_words(design: Design, levels: Iterable[int]) -> list[str]:
    """A clause for each of `levels` that no number of rolls would let anyone win."""
    return [
        f"nobody can win level {level} because {blocker}"
        for level in levels
        if (blocker := count_level(design, level).blocker)
    ]


def pastry_design(design: Design | str) -> Design:
    design = as_design(design)
    if design.game.name != "pastry":
        raise InputError(f"design: this study is of Pastry Shop, not of {design.game.title}.")
    return design


def check_level(design: Design, level: object) -> int:
    return int(Count("Level", 1, len(design.values.levels)).check("level", level))


def level_numbers(design: Design) -> range:
    return range(1, len(design.values.levels) + 1)
