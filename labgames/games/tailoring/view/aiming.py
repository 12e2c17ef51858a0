"""What would happen if the patch or the tool in hand were let go at a point."""

import math
from typing import NamedTuple

from labgames.games.tailoring import geometry, moves, regions
from labgames.games.tailoring.geometry import Shape, Triangle
from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import HAND, Status, Tool
from labgames.games.tailoring.regions import CELLS, STRIDE, number_of, region_of, shape_of
from labgames.games.tailoring.rules import tools
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.look import TABLE, TRASH, bounds, triangle_at
from labgames.stage.box import Box
from labgames.stage.pen import Point

_SNAP = 0.95  # a patch snaps to a place that fits from this many squares away


class Aim(NamedTuple):
    action: int = Verb.NONE  # NONE if letting go here would do nothing
    window: int | None = None
    ghost: Shape = frozenset()  # in that window
    colour: int | None = None  # that the ghost would take
    frames: tuple[Box, ...] = ()  # to light up


def window_at(bench: Bench, point: Point) -> int | None:
    for window, box in enumerate(bench.layout.windows):
        if box.holds(point) and bench.orders[window].status == Status.OPEN:
            return window
    return None


def aim_patch(bench: Bench, point: Point) -> Aim:
    """Over an order, it snaps to the nearest place that it fits, or else shows that it does not."""
    if TRASH.holds(point):
        return Aim(Verb.DISCARD)
    if (window := window_at(bench, point)) is None:
        return Aim()
    shape, square = bench.pieces[HAND].whole, bench.layout.square
    origin, middle = bench.origin(window), bounds(shape).centre
    wanted = [(point[axis] - origin[axis]) / square - middle[axis] for axis in (0, 1)]
    fitting = regions.placements(region_of(bench.free(window)), region_of(shape))
    places = [(cell % STRIDE, cell // STRIDE) for cell in range(CELLS) if fitting >> cell & 1]
    near = [place for place in places if math.dist(place, wanted) <= _SNAP]
    left, top = min(near, key=lambda one: math.dist(one, wanted)) if near else map(round, wanted)
    ghost = frozenset((x + left, y + top, side) for x, y, side in shape)
    action = moves.move(Verb.PLACE, window, STRIDE * top + left, 0) if near else Verb.NONE
    return Aim(action, window, ghost)


def aim_tool(bench: Bench, tool: Tool, point: Point) -> Aim:
    """For the Scissors, the action only names the patch: the cut is still to be marked."""
    window, windows = window_at(bench, point), bench.layout.windows
    if tool == Tool.STOP_HAND:
        is_over_table = TABLE.holds(point) or TRASH.holds(point)
        return Aim(Verb.STOP_HAND, frames=(TABLE,)) if is_over_table else Aim()
    if tool == Tool.SCISSORS and (slot := bench.table.slot_at(point)) is not None:
        if len(bench.pieces[slot].whole) <= 1:
            return Aim()
        box = TABLE.part(slot, bench.design.table_slots)
        return Aim(moves.move(Verb.GRAB, slot, 0, 0), frames=(box,))
    if window is None:
        return Aim()
    if tool == Tool.FLIP:
        return Aim(moves.move(Verb.FLIP, window, 0, 0), frames=(windows[window],))
    if tool == Tool.FLIP_ALL:
        return Aim(Verb.FLIP_ALL, frames=windows)
    triangle = triangle_at(point, bench.origin(window), bench.layout.square)
    order, garment = bench.orders[window], bench.garments[window]
    patch = next((one.whole for one in garment.pieces if triangle in one.whole), frozenset())
    if tool == Tool.BOLT and triangle in bench.free(window):
        number = number_of(triangle)
        cloth = shape_of(tools.bolt_area(order, number, bench.design.bolt_triangles))
        colour = tools.bolt_colour(order, number)
        return Aim(moves.move(Verb.BOLT, window, number, 0), window, cloth, colour)
    if tool == Tool.SCISSORS and len(patch) > 1:
        return Aim(moves.move(Verb.CUT_SEWN, window, number_of(triangle), 0), window, patch)
    if tool == Tool.DYE and patch:
        return _aim_dye(bench, window, triangle, patch, point)
    return Aim(window=window, ghost=patch)


def _aim_dye(bench: Bench, window: int, triangle: Triangle, patch: Shape, point: Point) -> Aim:
    (left, top), square, order = bench.origin(window), bench.layout.square, bench.orders[window]
    pointed = (point[0] - left) / square, (point[1] - top) / square
    beside = {other for one in patch for other in geometry.neighbours(one)} - patch
    beside &= bench.garments[window].whole - bench.free(window)
    for sample in sorted(
        beside, key=lambda one: math.dist(bounds(frozenset([one])).centre, pointed)
    ):
        target, source = number_of(triangle), number_of(sample)
        if tools.can_dye(order, target, source):
            return Aim(
                moves.move(Verb.DYE, window, target, source), window, patch, order.colours[source]
            )
    return Aim(window=window, ghost=patch)
