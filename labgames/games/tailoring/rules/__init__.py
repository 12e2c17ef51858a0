"""The rules of the tailoring puzzle: a move, the one clock, and the end of a game."""

from labgames.contract.luck import reseed
from labgames.contract.rules import copy, long_rule, rule
from labgames.games.tailoring.moves import Verb, parts_of
from labgames.games.tailoring.params import Level, Params
from labgames.games.tailoring.records import HAND, TOOLS, Phase, Reason, Sight, Status, Workshop
from labgames.games.tailoring.regions import load, placements, turned
from labgames.games.tailoring.rules import orders, scoring, table, tools


@long_rule
def start(shop: Workshop, params: Params) -> None:
    shop.level = params.first_level
    _begin(shop, params)


@long_rule
def act(shop: Workshop, params: Params, action: int) -> None:
    verb, where, detail, extra = parts_of(action)
    level, held = params.levels[shop.level], shop.patches[HAND]
    if shop.phase != Phase.PLAYING:
        if action == Verb.CONTINUE and not shop.done:
            shop.level += 1
            _begin(shop, params)
        return
    if verb == Verb.GRAB and where < params.table_slots:
        table.pass_patch(shop, where, HAND)
    elif verb == Verb.PUT_BACK and where < params.table_slots:
        table.pass_patch(shop, HAND, where)
    elif verb == Verb.TURN and held.serial:
        for _ in range(detail % 4):
            table.turn(held)
    elif verb == Verb.DISCARD and held.serial:
        table.trash(shop, params, HAND)
    elif verb == Verb.PLACE and _is_open(shop, level, where):
        orders.place(shop, params, shop.orders[where], detail)
    elif Verb.CUT_HELD <= verb <= Verb.STOP_HAND:
        tool = max(verb - Verb.CUT_SEWN.value, 0)  # the verbs are in the order of the tools
        if shop.tools[tool] and _use_tool(shop, params, verb, where, detail, extra):
            shop.tools[tool] -= 1
            shop.tools_used[tool] += 1
    _settle(shop, params, level)


@long_rule
def advance(shop: Workshop, params: Params, until_ms: int) -> None:
    """One clock serves the table and every hourglass: it jumps to whichever is due first."""
    level = params.levels[shop.level]
    while shop.phase == Phase.PLAYING and shop.next_event_ms <= until_ms:
        shop.ms = shop.next_event_ms
        if shop.ms == shop.next_patch_ms:
            table.feed(shop, params, level)
            shop.next_patch_ms += level.patch_interval_ms
        _settle(shop, params, level)
    if shop.phase == Phase.PLAYING:
        shop.ms = max(shop.ms, until_ms)


@long_rule
def observe(shop: Workshop, params: Params, sight: Sight) -> None:
    sight.ms, sight.phase, sight.stopped = shop.ms, shop.phase, shop.ms < shop.stopped_until_ms
    sight.windows, sight.slots = params.levels[shop.level].windows, params.table_slots
    sight.bolt_triangles = params.bolt_triangles
    sight.patch_ms = params.levels[shop.level].patch_interval_ms
    for tool in range(TOOLS):
        sight.tools[tool] = shop.tools[tool]
    for index in range(HAND + 1):
        copy(shop.patches[index], sight.patches[index])
    for window in range(sight.windows):
        copy(shop.orders[window], sight.orders[window])


@rule
def _is_open(shop: Workshop, level: Level, window: int) -> bool:
    return window < level.windows and shop.orders[window].status == Status.OPEN


@long_rule
def _use_tool(
    shop: Workshop, params: Params, verb: int, window: int, detail: int, extra: int
) -> bool:
    level = params.levels[shop.level]
    if verb == Verb.CUT_HELD:
        return tools.cut_held(shop.patches[HAND], extra)
    if verb == Verb.STOP_HAND:
        shop.stopped_until_ms = max(shop.stopped_until_ms, shop.ms) + params.stop_hand_ms
        return True
    if verb == Verb.FLIP_ALL:
        flipped = False
        for each in range(level.windows):
            if _is_open(shop, level, each) and tools.flip(shop.orders[each], params, shop.ms):
                flipped = True
        return flipped
    if not _is_open(shop, level, window):
        return False
    order = shop.orders[window]
    if verb == Verb.CUT_SEWN:
        return tools.cut_sewn(order, detail, extra)
    if verb == Verb.BOLT:
        return tools.fill(order, params, detail)
    if verb == Verb.DYE:
        return tools.dye(order, detail, extra)
    return tools.flip(order, params, shop.ms)


@long_rule
def _begin(shop: Workshop, params: Params) -> None:
    level = params.levels[shop.level]
    reseed(shop.patch_luck, shop.seed, shop.run, 1 + 2 * shop.level)
    reseed(shop.order_luck, shop.seed, shop.run, 2 + 2 * shop.level)
    shop.phase, shop.began_ms, shop.score_before = Phase.PLAYING, shop.ms, shop.score
    shop.hung = shop.completed = shop.canceled = shop.stopped_until_ms = 0
    shop.next_patch_ms, shop.idle_since_ms = shop.ms + level.patch_interval_ms, -1
    for tool in range(TOOLS):
        shop.tools[tool] = params.tools_owned[tool]
    for index in range(HAND + 1):
        shop.patches[index].serial = 0
    for _ in range(min(params.first_patches, params.table_slots)):
        table.feed(shop, params, level)
    for window in range(level.windows):
        orders.open_order(shop, params, level, shop.orders[window])
    _settle(shop, params, level)


@long_rule
def _settle(shop: Workshop, params: Params, level: Level) -> None:
    """After any change: close the orders that are over, and see whether the game is."""
    shop.next_event_ms, still_open = shop.next_patch_ms, False
    for window in range(level.windows):
        order = shop.orders[window]
        if order.status == Status.OPEN and shop.hung < level.hangers:
            orders.close_if_over(shop, params, level, window)
        if order.status == Status.OPEN:
            shop.next_event_ms, still_open = min(shop.next_event_ms, order.deadline_ms), True
    if shop.idle_since_ms >= 0:
        shop.idle_ms += shop.ms - shop.idle_since_ms
    shop.idle_since_ms = -1 if shop.patches[HAND].serial or _any_fits(shop, level) else shop.ms
    if shop.hung == level.hangers or not still_open:
        won = scoring.wins(shop.completed, shop.canceled, params.win_share)
        shop.phase = Phase.WON if won else Phase.LOST
        shop.reason = Reason.RACK_FULL if shop.hung == level.hangers else Reason.ALL_BLOCKED
        shop.rating = scoring.rating(shop, level)
        shop.won = shop.phase == Phase.WON and shop.level == params.last_level
        shop.done = shop.won or shop.phase == Phase.LOST


@long_rule
def _any_fits(shop: Workshop, level: Level) -> bool:
    for slot in range(HAND):
        shape = load(shop.patches[slot].whole)
        for _ in range(4 if shop.patches[slot].serial else 0):
            for window in range(level.windows):
                order = shop.orders[window]
                if order.status == Status.OPEN and placements(load(order.free), shape):
                    return True
            shape = turned(shape, shape)
    return False
