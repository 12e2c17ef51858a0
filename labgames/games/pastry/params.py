"""A design of Pastry Shop, as the rules read it."""

from collections.abc import Mapping
from typing import Annotated

from labgames.contract.records import Capacity
from labgames.designs.packing import Packed
from labgames.designs.starting import first_and_last_level
from labgames.games.pastry import design
from labgames.games.pastry.design import LIVES, Pastry
from labgames.games.pastry.records import MAX_LEVELS


class Level(Packed, table=design.Level):
    pass


class Params(Packed, table=Pastry):
    levels: Annotated[list[Level], Capacity(MAX_LEVELS)]
    first_level: int  # levels count from 0 here
    last_level: int
    one_attempt: bool  # a level played alone is not repeated
    first_lives: int  # fewer or more than `lives` only if the player jumped ahead


def pack(values: Pastry, level: int | None, start: Mapping[str, object]) -> Params:
    """The record for a campaign, or for `level` alone. `start` may set the level and the lives."""
    params = Params.of(values)
    params.first_level, params.last_level = first_and_last_level(
        len(values.levels), level, start, also=("lives",)
    )
    params.one_attempt = level is not None
    params.first_lives = LIVES.check("start.lives", start.get("lives", values.lives))
    return params
