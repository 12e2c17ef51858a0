"""Orders: opening one, sewing on it, its hourglass, and where it goes when it is over."""

from labgames.contract.luck import uniform
from labgames.contract.rules import copy, long_rule, rule
from labgames.games.tailoring.design import Canceled
from labgames.games.tailoring.params import Level, Params
from labgames.games.tailoring.records import HAND, NO_TOOL, Earning, Order, Status, Workshop
from labgames.games.tailoring.regions import (
    CELLS,
    Region,
    area,
    both,
    either,
    first,
    load,
    moved,
    placements,
    single,
    squares,
    store,
    without,
)
from labgames.games.tailoring.rules import scoring


@long_rule
def open_order(shop: Workshop, params: Params, level: Level, order: Order) -> None:
    order.pattern = level.patterns[int(uniform(shop.order_luck) * level.pattern_count)]
    drawing = params.patterns[order.pattern]
    store(order.whole, load(drawing.whole))
    store(order.free, load(drawing.whole))
    store(order.dark, load(drawing.dark))
    shop.ordered += 1
    order.serial, order.status = shop.ordered, Status.OPEN
    order.began_ms, order.allowed_ms = shop.ms, area(load(order.whole)) * level.ms_per_triangle
    order.deadline_ms, order.frozen_until_ms = shop.ms + order.allowed_ms, 0
    order.patches = order.light_colours = order.dark_colours = order.points = order.earned = 0


@rule
def ms_left(order: Order, now_ms: int) -> int:
    return order.deadline_ms - max(now_ms, order.frozen_until_ms)


@rule
def can_place(order: Order, patch: Region, cell: int) -> bool:
    """Wholly inside the pattern, and on no other patch."""
    return 0 <= cell < CELLS and placements(load(order.free), patch) >> cell & 1 == 1


@long_rule
def place(shop: Workshop, params: Params, order: Order, cell: int) -> None:
    held = shop.patches[HAND]
    if held.serial and can_place(order, load(held.whole), cell):
        whole, second = moved(load(held.whole), cell), moved(load(held.second), cell)
        order.patches += 1
        sew(order, without(whole, second), order.patches, held.colour)
        sew(order, second, order.patches, held.second_colour)
        held.serial = 0
        if held.tool != NO_TOOL:
            shop.tools[held.tool] += 1
        scoring.earn(shop, params, Earning.PATCH.value, 1)


@long_rule
def sew(order: Order, cloth: Region, patch: int, colour: int) -> None:
    store(order.free, without(load(order.free), cloth))
    order.light_colours, order.dark_colours = with_colours(
        order, order.light_colours, order.dark_colours, cloth, 1 << colour
    )
    while squares(cloth):
        triangle = first(cloth)
        order.covered_by[triangle], order.colours[triangle] = patch, colour
        cloth = without(cloth, single(triangle))


@rule
def with_colours(
    order: Order, light: int, dark: int, cloth: Region, colours: int
) -> tuple[int, int]:
    """The sets of colours on light and on dark paper, once `cloth` has added its `colours`."""
    if squares(without(cloth, load(order.dark))):
        light |= colours
    if squares(both(cloth, load(order.dark))):
        dark |= colours
    return light, dark


@long_rule
def unpick(order: Order, cloth: Region) -> None:
    """Free `cloth`, and count again which colours are left."""
    store(order.free, either(load(order.free), cloth))
    order.light_colours = order.dark_colours = 0
    left = sewn(order)
    while squares(left):
        triangle = first(left)
        sew(order, single(triangle), int(order.covered_by[triangle]), int(order.colours[triangle]))
        left = without(left, single(triangle))


@rule
def sewn(order: Order) -> Region:
    return without(load(order.whole), load(order.free))


@long_rule
def close_if_over(shop: Workshop, params: Params, level: Level, window: int) -> None:
    order = shop.orders[window]
    if squares(load(order.free)) == 0:
        order.status, shop.completed = Status.COMPLETED, shop.completed + 1
        scoring.pay_for(shop, params, order)
    elif order.deadline_ms <= shop.ms:
        order.status, shop.canceled = Status.CANCELED, shop.canceled + 1
        order.points = scoring.earn(shop, params, Earning.CANCELED.value, 1)
    else:
        return
    if order.status == Status.COMPLETED or params.canceled_orders == Canceled.TO_RACK:
        copy(order, shop.rack[shop.hung])
        shop.hung += 1
    blocks = order.status == Status.CANCELED and params.canceled_orders == Canceled.STAY
    if not blocks and shop.hung < level.hangers:
        open_order(shop, params, level, order)
