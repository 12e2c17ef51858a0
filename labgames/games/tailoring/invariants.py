"""Facts about the tailoring puzzle that no sequence of moves may break."""

from labgames.games.tailoring import geometry
from labgames.games.tailoring.params import Params
from labgames.games.tailoring.records import Earning, Phase, Status, Workshop
from labgames.games.tailoring.regions import shape_of


def invariants(shop: Workshop, params: Params) -> dict[str, bool]:
    level = params.levels[shop.level]
    patches = [patch for patch in shop.patches if patch.serial]
    shapes = [shape_of(patch.whole) for patch in patches]
    orders = [order for order in shop.orders[: level.windows] if order.status == Status.OPEN]
    playing = shop.phase == Phase.PLAYING
    used_up = shop.counts[Earning.PATCH] + shop.counts[Earning.TRASH]
    return {
        "a patch is one piece, at the origin": all(
            len(geometry.parts(shape)) == 1 and shape == geometry.at_origin(shape)
            for shape in shapes
        ),
        "no patch is in two places": len({patch.serial for patch in patches}) == len(patches),
        "no patch vanishes": shop.level > params.first_level
        or shop.dealt == used_up + len(patches),
        "nothing is sewn outside a pattern": all(
            shape_of(order.free) <= shape_of(order.whole) for order in orders
        ),
        "no open order is full or overdue": not playing
        or all(any(order.free) and order.deadline_ms > shop.ms for order in orders),
        "play goes on only with an empty hanger": shop.hung <= level.hangers - playing,
        "the score is the sum of its items": shop.score == sum(shop.points),
        "no tool is owed": min(shop.tools) >= 0,
        "only the last level wins": not shop.won or shop.level == params.last_level,
    }
