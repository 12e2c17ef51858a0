"""The patch table: what is dealt, how the row slides, the hand and the trash."""

from labgames.contract.luck import pick, uniform
from labgames.contract.rules import copy, long_rule, rule
from labgames.games.tailoring.params import Level, Params
from labgames.games.tailoring.records import HAND, NO_TOOL, Earning, Patch, Workshop
from labgames.games.tailoring.regions import area, load, squares, store, turned
from labgames.games.tailoring.rules.scoring import earn


@long_rule
def feed(shop: Workshop, params: Params, level: Level) -> None:
    """One beat: a patch arrives on the left, and shoves the row as far as its first gap."""
    gap = 0
    while gap < params.table_slots and shop.patches[gap].serial:
        gap += 1
    if gap == params.table_slots:
        if shop.ms < shop.stopped_until_ms:
            return
        gap -= 1
        trash(shop, params, gap)
    for slot in range(gap, 0, -1):
        copy(shop.patches[slot - 1], shop.patches[slot])
    _deal(shop, params, level, shop.patches[0])


@rule
def pass_patch(shop: Workshop, source: int, target: int) -> None:
    """From a slot to the hand, or back, if the one is filled and the other empty."""
    if shop.patches[source].serial and not shop.patches[target].serial:
        copy(shop.patches[source], shop.patches[target])
        shop.patches[source].serial = 0


@long_rule
def turn(patch: Patch) -> None:
    whole = load(patch.whole)
    store(patch.second, turned(load(patch.second), whole))
    store(patch.whole, turned(whole, whole))


@long_rule
def trash(shop: Workshop, params: Params, index: int) -> None:
    shop.patches[index].serial = 0
    shop.trashed_triangles += area(load(shop.patches[index].whole))
    if index == HAND:
        shop.discarded += 1
    earn(shop, params, Earning.TRASH.value, 1)


@long_rule
def _deal(shop: Workshop, params: Params, level: Level, patch: Patch) -> None:
    """Every patch takes the same draws, so the nth is the same whatever the player has done."""
    luck = shop.patch_luck
    tier = pick(luck, level.tier_odds)
    first, beyond = params.tier_starts[tier], params.tier_starts[tier + 1]
    drawing = params.shapes[first + int(uniform(luck) * (beyond - first))]
    patch.colour = int(uniform(luck) * level.colours)
    other = patch.colour + 1 + int(uniform(luck) * (level.colours - 1))
    two_colours = uniform(luck) < level.two_colour_chance and level.colours > 1
    store(patch.whole, load(drawing.whole))
    store(patch.second, load(drawing.dark) if two_colours else (0, 0, 0, 0))
    patch.second_colour = other % level.colours if squares(load(patch.second)) else patch.colour
    for _ in range(int(uniform(luck) * 4)):
        turn(patch)
    tool = pick(luck, params.tool_odds)
    patch.tool = tool if uniform(luck) < level.tool_chance else NO_TOOL
    shop.dealt += 1
    shop.dealt_triangles += area(load(patch.whole))
    patch.serial = shop.dealt
