"""The six tools. One that would change nothing is not used up."""

from labgames.contract.rules import long_rule, rule
from labgames.games.tailoring.design import FlipTimer
from labgames.games.tailoring.params import Params
from labgames.games.tailoring.records import MAX_COLOURS, Order, Patch
from labgames.games.tailoring.regions import (
    TRIANGLES,
    Region,
    area,
    around,
    both,
    chosen,
    either,
    first,
    load,
    single,
    spread,
    squares,
    store,
    to_origin,
    without,
)
from labgames.games.tailoring.rules.orders import sew, sewn, unpick


@rule
def holds(region: Region, triangle: int) -> bool:
    return 0 <= triangle < TRIANGLES and squares(both(region, single(triangle))) != 0


@long_rule
def patch_on(order: Order, triangle: int) -> Region:
    """The sewn patch that covers a triangle, or nothing."""
    left, patch = sewn(order), (0, 0, 0, 0)
    if holds(left, triangle):
        while squares(left):
            other = first(left)
            if order.covered_by[other] == order.covered_by[triangle]:
                patch = either(patch, single(other))
            left = without(left, single(other))
    return patch


@long_rule
def can_cut(patch: Region, keeps: int) -> bool:
    """Something must go, and what is kept must be in one piece."""
    kept = chosen(patch, keeps)
    if not 0 < area(kept) < area(patch):
        return False
    return area(spread(single(first(kept)), kept, area(kept))) == area(kept)


@long_rule
def cut_held(held: Patch, keeps: int) -> bool:
    if not held.serial or not can_cut(load(held.whole), keeps):
        return False
    kept = chosen(load(held.whole), keeps)
    store(held.second, to_origin(both(load(held.second), kept), kept))
    store(held.whole, to_origin(kept, kept))
    return True


@long_rule
def cut_sewn(order: Order, triangle: int, keeps: int) -> bool:
    patch = patch_on(order, triangle)
    if not can_cut(patch, keeps):
        return False
    unpick(order, without(patch, chosen(patch, keeps)))
    return True


@rule
def bolt_area(order: Order, triangle: int, most: int) -> Region:
    """The whole gap around an empty triangle or, if that is too large, its nearest part."""
    if not holds(load(order.free), triangle):
        return 0, 0, 0, 0
    return spread(single(triangle), load(order.free), most)


@long_rule
def bolt_colour(order: Order, triangle: int) -> int:
    """The commonest colour on that triangle's shade, or else on the other, or else the first."""
    best, most = 0, 0
    for colour in range(MAX_COLOURS):
        left, votes = sewn(order), 0
        while squares(left):
            other = first(left)
            alike = holds(load(order.dark), other) == holds(load(order.dark), triangle)
            if order.colours[other] == colour:
                votes += TRIANGLES if alike else 1
            left = without(left, single(other))
        if votes > most:
            best, most = colour, votes
    return best


@long_rule
def fill(order: Order, params: Params, triangle: int) -> bool:
    cloth = bolt_area(order, triangle, params.bolt_triangles)
    if squares(cloth) == 0:
        return False
    order.patches += 1
    sew(order, cloth, order.patches, bolt_colour(order, triangle))
    return True


@long_rule
def can_dye(order: Order, triangle: int, sample: int) -> bool:
    """Whether `sample` is on another patch that touches this one, and its colour is a change."""
    patch, other = patch_on(order, triangle), patch_on(order, sample)
    if squares(both(without(around(patch), patch), other)) == 0:
        return False
    while squares(patch) and order.colours[first(patch)] == order.colours[sample]:
        patch = without(patch, single(first(patch)))
    return squares(patch) != 0


@long_rule
def dye(order: Order, triangle: int, sample: int) -> bool:
    if not can_dye(order, triangle, sample):
        return False
    patch = patch_on(order, triangle)
    unpick(order, patch)
    sew(order, patch, int(order.covered_by[triangle]), int(order.colours[sample]))
    return True


@rule
def flip(order: Order, params: Params, now_ms: int) -> bool:
    before = order.deadline_ms
    if params.flip_timer == FlipTimer.FREEZE:
        order.frozen_until_ms = max(order.frozen_until_ms, now_ms) + params.freeze_ms
        order.deadline_ms += params.freeze_ms
    else:
        order.deadline_ms = now_ms + order.allowed_ms
    return order.deadline_ms != before
