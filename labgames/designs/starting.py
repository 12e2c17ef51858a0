"""Where a game with levels begins, from the `level` and `start` of `play`."""

from collections.abc import Mapping, Sequence

from labgames.contract.errors import InputError, unknown
from labgames.designs.parameters import Count


def first_and_last_level(
    levels: int, alone: int | None, start: Mapping[str, object], also: Sequence[str] = ()
) -> tuple[int, int]:
    """Counted from 0. Refuses a `start` that names anything but the level and `also`."""
    can_set = ("level", *also)
    if alone and "level" in start:
        raise InputError("Give level= to play one alone, or start's level to play on from it.")
    for name in start:
        if name not in can_set:
            raise InputError(f"start: {unknown('starting value', name, can_set)}")
    first = alone or Count("Level", 1, levels).check("start.level", start.get("level", 1))
    return first - 1, (alone or levels) - 1
