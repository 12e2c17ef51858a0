"""How a design of the tailoring puzzle reaches the rules."""

from collections.abc import Mapping

from labgames.designs.parameters import milliseconds
from labgames.designs.starting import first_level
from labgames.games.tailoring import records
from labgames.games.tailoring.design import Level, Tailoring
from labgames.games.tailoring.drawings import hands
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.records import TIERS, Canceled, Drawing, Earning, Params, Tool
from labgames.games.tailoring.regions import region_of


def pack(design: Tailoring, level: int | None, start: Mapping[str, object]) -> Params:
    """The record for a campaign, or for `level` alone. `start` may set the level."""
    params = Params.new()
    params.first_level = first_level(len(design.levels), level, start) - 1
    params.last_level = (level or len(design.levels)) - 1
    params.slots, params.win_share = design.table_slots, design.win_share
    params.first_patches = min(design.first_patches, design.table_slots)
    params.canceled = Canceled[design.canceled_orders.upper()]
    params.flip_freezes = design.flip_timer == "freeze"
    params.freeze_ms = milliseconds(design.freeze_seconds)
    params.stop_ms = milliseconds(design.stop_hand_seconds)
    params.bolt_triangles = design.bolt_triangles
    for name, points in design.score:
        earning = Earning[name.upper()]
        params.points[earning] = -points if earning >= Earning.TRASH else points
    for name, supply in design.tools.items():
        tool = Tool[name.upper()]
        params.tool_odds[tool], params.tools_owned[tool] = supply.odds, supply.owned
    for drawing, pattern in zip(params.patterns, design.library(), strict=False):
        _draw(drawing, pattern.whole, pattern.dark)
    count = 0
    for index, tier in enumerate(TIERS):
        for patch in design.catalogue():
            for hand in hands(patch) if patch.label == tier else ():
                _draw(params.shapes[count], *hand)
                count += 1
        params.tier_starts[index + 1] = count
    for packed, written in zip(params.levels, design.levels.values(), strict=False):
        _pack_level(packed, written, design.patterns_of(written))
    return params


def _draw(drawing: Drawing, whole: Shape, dark: Shape) -> None:
    drawing.whole[:], drawing.dark[:] = region_of(whole), region_of(dark)


def _pack_level(packed: records.Level, level: Level, patterns: list[int]) -> None:
    packed.windows, packed.hangers, packed.colours = level.windows, level.hangers, level.colours
    packed.ms_a_triangle = milliseconds(level.seconds_per_triangle)
    packed.patch_ms = milliseconds(level.patch_interval)
    packed.tool_chance, packed.two_colour_chance = level.tool_chance, level.two_colour_chance
    for name, tier in level.tiers.items():
        packed.tier_odds[TIERS.index(name)] = tier.odds
    packed.pattern_count, packed.patterns[: len(patterns)] = len(patterns), patterns
    packed.cut_offs[:] = [least for _, least in level.ratings]
