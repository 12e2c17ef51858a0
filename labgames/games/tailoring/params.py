"""A design of the tailoring puzzle, as the rules read it."""

from collections.abc import Mapping
from typing import Annotated

from labgames.contract.records import Byte, Capacity, Record
from labgames.designs.packing import Packed
from labgames.designs.starting import first_and_last_level
from labgames.games.tailoring import design
from labgames.games.tailoring.design import Tailoring
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.patterns.drawings import hands
from labgames.games.tailoring.records import (
    EARNINGS,
    MAX_LEVELS,
    MAX_PATTERNS,
    MAX_SHAPES,
    RATINGS,
    TIERS,
    TOOLS,
    Earning,
    Planes,
    Tool,
)
from labgames.games.tailoring.regions import region_of


class Drawing(Record):
    """A pattern and its dark areas, or a patch and the part that a second colour would take."""

    whole: Planes
    dark: Planes


class Level(Packed, table=design.Level):
    tier_odds: Annotated[list[float], Capacity(len(TIERS))]
    pattern_count: int
    patterns: Annotated[list[Byte], Capacity(MAX_PATTERNS)]
    cut_offs: Annotated[list[float], Capacity(len(RATINGS) - 1)]  # points a minute


class Params(Packed, table=Tailoring):
    levels: Annotated[list[Level], Capacity(MAX_LEVELS)]
    first_level: int  # levels count from 0 here
    last_level: int
    points: Annotated[list[int], Capacity(EARNINGS)]  # an order and its bonuses: for each triangle
    tool_odds: Annotated[list[float], Capacity(TOOLS)]
    tools_owned: Annotated[list[int], Capacity(TOOLS)]
    tier_starts: Annotated[list[int], Capacity(len(TIERS) + 1)]  # in `shapes`
    shapes: Annotated[list[Drawing], Capacity(2 * MAX_SHAPES)]  # each, then its mirror image
    patterns: Annotated[list[Drawing], Capacity(MAX_PATTERNS)]


def pack(values: Tailoring, level: int | None, start: Mapping[str, object]) -> Params:
    """The record for a campaign, or for `level` alone. `start` may set the level."""
    params = Params.of(values)
    params.first_level, params.last_level = first_and_last_level(len(values.levels), level, start)
    for name, points in values.score:
        earning = Earning[name.upper()]
        params.points[earning] = -points if earning >= Earning.TRASH else points
    for name, supply in values.tools.items():
        tool = Tool[name.upper()]
        params.tool_odds[tool], params.tools_owned[tool] = supply.odds, supply.owned
    for drawing, pattern in zip(params.patterns, values.library(), strict=False):
        _draw(drawing, pattern.whole, pattern.dark)
    count = 0
    for index, tier in enumerate(TIERS):
        for patch in values.catalogue():
            for hand in hands(patch) if patch.label == tier else ():
                _draw(params.shapes[count], *hand)
                count += 1
        params.tier_starts[index + 1] = count
    for packed, written in zip(params.levels, values.levels.values(), strict=False):
        _fill_lists(packed, written, values.patterns_of(written))
    return params


def _draw(drawing: Drawing, whole: Shape, dark: Shape) -> None:
    drawing.whole[:], drawing.dark[:] = region_of(whole), region_of(dark)


def _fill_lists(packed: Level, level: design.Level, patterns: list[int]) -> None:
    for name, tier in level.tiers.items():
        packed.tier_odds[TIERS.index(name)] = tier.odds
    packed.pattern_count, packed.patterns[: len(patterns)] = len(patterns), patterns
    packed.cut_offs[:] = [least for _, least in level.ratings]
