"""When a bot reaches for a tool."""

from labgames.contract.rules import count_bits, long_rule, rule
from labgames.games.tailoring.bots.fitting import spare_ms, works_on
from labgames.games.tailoring.bots.memory import Tailor, drag_tool
from labgames.games.tailoring.moves import Verb, move
from labgames.games.tailoring.records import Order, Sight, Tool
from labgames.games.tailoring.regions import (
    area,
    around,
    both,
    first,
    load,
    loners,
    single,
    squares,
    without,
)
from labgames.games.tailoring.rules.orders import ms_left, sewn, with_colours
from labgames.games.tailoring.rules.scoring import colour_bonus
from labgames.games.tailoring.rules.tools import bolt_area, patch_on

_DANGER_MS = 15_000  # of time to spare, under which an order needs help


@long_rule
def uses_a_tool(sight: Sight, tailor: Tailor) -> bool:
    """Plan the use of a tool, if one would help now."""
    tools = sight.tools
    if tools[Tool.STOP_HAND.value] and not sight.stopped and free_slot(sight) < 0:
        drag_tool(tailor, Verb.STOP_HAND.value, 0, 0, 0)
        return True
    for window in range(sight.windows):
        order = sight.orders[window]
        if not works_on(tailor, order):
            continue
        late = 2 * ms_left(order, sight.ms) < order.allowed_ms and sight.ms >= order.frozen_until_ms
        in_danger = late and spare_ms(sight, tailor, order) < _DANGER_MS
        if in_danger and (tools[Tool.FLIP.value] or tools[Tool.FLIP_ALL.value]):
            verb = Verb.FLIP_ALL.value if tools[Tool.FLIP_ALL.value] else Verb.FLIP.value
            drag_tool(tailor, verb, window, 0, 0)
            return True
        if tools[Tool.DYE.value] and _dyes(tailor, order, window):
            return True
        if tools[Tool.BOLT.value] and _fills(sight, tailor, order, window, in_danger):
            return True
    return False


@long_rule
def cuts_a_patch(sight: Sight, tailor: Tailor) -> bool:
    """With a lone triangle to fill and no single on the table, cut the newest patch down to one."""
    newest, needed = -1, False
    for slot in range(sight.slots):
        if sight.patches[slot].serial:
            newest = slot if newest < 0 else newest
            if area(load(sight.patches[slot].whole)) == 1:
                return False
    for window in range(sight.windows):
        order, gap = sight.orders[window], load(sight.orders[window].free)
        if works_on(tailor, order) and area(loners(gap)) == area(gap):
            needed = True
    if not needed or newest < 0 or not sight.tools[Tool.SCISSORS.value]:
        return False
    tailor.wanted, tailor.turns = sight.patches[newest].serial, 0
    tailor.finish = move(Verb.CUT_HELD.value, 0, 0, 1)
    return True


@rule
def clears_a_place(sight: Sight, tailor: Tailor) -> bool:
    """Under the Stop Hand a full table brings nothing new, so discard its last patch."""
    if not sight.stopped or free_slot(sight) >= 0:
        return False
    tailor.wanted, tailor.turns = sight.patches[sight.slots - 1].serial, 0
    tailor.finish = Verb.DISCARD.value
    return True


@rule
def free_slot(sight: Sight) -> int:
    for slot in range(sight.slots):
        if not sight.patches[slot].serial:
            return slot
    return -1


@long_rule
def _fills(sight: Sight, tailor: Tailor, order: Order, window: int, in_danger: bool) -> bool:
    """A bolt is kept for the last gap of an order, unless there are two or time is short."""
    left, best, most = load(order.free), 0, 0
    while squares(left):
        gap = bolt_area(order, first(left), sight.bolt_triangles)
        if area(gap) > most:
            best, most = first(left), area(gap)
        left = without(left, gap)
    plenty = sight.tools[Tool.BOLT.value] > 1 and most == sight.bolt_triangles
    if most == area(load(order.free)) or plenty or (in_danger and most > 2):
        drag_tool(tailor, Verb.BOLT.value, window, best, 0)
        return True
    return False


@long_rule
def _dyes(tailor: Tailor, order: Order, window: int) -> bool:
    """Dye the one patch that stands between an order and a colour bonus."""
    colours = count_bits(order.light_colours | order.dark_colours)
    if colour_bonus(order.light_colours, order.dark_colours) or colours > 3 or order.patches < 3:
        return False
    left = sewn(order)
    while squares(left):
        patch = patch_on(order, first(left))
        others, light, dark = without(sewn(order), patch), 0, 0
        touching, left = both(around(patch), others), without(left, patch)
        while squares(others):
            triangle = single(first(others))
            colour = int(order.colours[first(others)])
            light, dark = with_colours(order, light, dark, triangle, 1 << colour)
            others = without(others, triangle)
        while squares(touching):
            colour = int(order.colours[first(touching)])
            dyed_light, dyed_dark = with_colours(order, light, dark, patch, 1 << colour)
            if colour_bonus(dyed_light, dyed_dark):
                drag_tool(tailor, Verb.DYE.value, window, first(patch), first(touching))
                return True
            touching = without(touching, single(first(touching)))
    return False
