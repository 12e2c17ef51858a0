"""Points, bonuses and the rating."""

from labgames.contract.rules import count_bits, long_rule, rule
from labgames.games.tailoring.params import Level, Params
from labgames.games.tailoring.records import EARNINGS, Earning, Order, Workshop
from labgames.games.tailoring.regions import area, load


@rule
def earn(shop: Workshop, params: Params, earning: int, times: int) -> int:
    points = params.points[earning] * times
    shop.score += points
    shop.points[earning] += points
    shop.counts[earning] += 1
    return points


@long_rule
def pay_for(shop: Workshop, params: Params, order: Order) -> None:
    """A completed order. Speed goes by the clock, so turning an hourglass earns nothing."""
    taken_ms, triangles = shop.ms - order.began_ms, area(load(order.whole))
    order.earned = 1 << Earning.ORDER.value | colour_bonus(order.light_colours, order.dark_colours)
    if 4 * taken_ms <= order.allowed_ms:
        order.earned |= 1 << Earning.QUARTER_TIME.value
    elif 2 * taken_ms <= order.allowed_ms:
        order.earned |= 1 << Earning.HALF_TIME.value
    for earning in range(EARNINGS):
        if order.earned >> earning & 1:
            order.points += earn(shop, params, earning, triangles)
    shop.completed_ms += taken_ms
    shop.completed_triangles += triangles
    shop.completed_patches += order.patches


@rule
def colour_bonus(light_colours: int, dark_colours: int) -> int:
    """The bit of the bonus that these colours are on course for, or 0."""
    if count_bits(light_colours) > 1 or count_bits(dark_colours) > 1:
        return 0
    one_colour = count_bits(light_colours | dark_colours) <= 1
    return 1 << (Earning.ONE_COLOUR.value if one_colour else Earning.TWO_TONE.value)


@rule
def wins(completed: int, canceled: int, share: float) -> bool:
    # Rounded, so that 4 of 5 meets 80% whatever floating point makes of it.
    return completed * 1_000_000 >= round(share * (completed + canceled) * 1e6)


@rule
def points_a_minute(shop: Workshop) -> float:
    """On the present level."""
    return (shop.score - shop.score_before) * 60_000 / max(shop.ms - shop.began_ms, 1)


@rule
def rating(shop: Workshop, level: Level) -> int:
    reached = 0
    for cut_off in level.cut_offs:
        if points_a_minute(shop) >= cut_off:
            reached += 1
    return reached


@rule
def quality(rating: int) -> int:
    return rating // 2
