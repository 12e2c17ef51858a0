"""What plain counting says about a level, with no simulation and no luck."""

from collections.abc import Iterable
from dataclasses import dataclass

from balance.running.experiment import in_play
from balance.studies.base import check_level, design_of
from balance.targets.measuring import is_parameter, read_targets
from labgames.designs.design import Design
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
    design = design_of("pastry", design)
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


def blockers_in_words(design: Design, levels: Iterable[int]) -> str:
    """A clause for each of `levels` that no number of rolls would let anyone win."""
    blocked = {level: count_level(design, level).blocker for level in levels}
    return "; ".join(
        f"nobody can win level {at} because {why}" for at, why in blocked.items() if why
    )


def level_targets(design: Design | str, level: int) -> list[str]:
    """Those of the design's targets that bear on `level` alone, for `balance.tune`."""
    level = check_level(design := design_of("pastry", design), level)
    return [
        target.text
        for target in read_targets(design)
        if all(
            in_play(one.what, level) if is_parameter(design, target) else one.level == level
            for one in target.quantities
        )
    ]
