"""How a bot picks a patch and a place for it, from the few patches that it looks at."""

from labgames.contract.rules import long_rule, lowest_bit, rule
from labgames.games.tailoring.bots.memory import COLOUR, FIRST_FIT, Tailor
from labgames.games.tailoring.moves import Verb, move
from labgames.games.tailoring.patterns.solver import solve
from labgames.games.tailoring.records import Order, Patch, Sight, Status, Tool
from labgames.games.tailoring.regions import (
    Region,
    area,
    first,
    load,
    loners,
    moved,
    perimeter,
    placements,
    squares,
    store,
    turned,
    without,
)
from labgames.games.tailoring.rules.orders import ms_left, with_colours
from labgames.games.tailoring.rules.scoring import colour_bonus

NOTHING = -1000.0

# Worths are counted in triangles covered.
_AN_EDGE, _A_LONER = 0.5, 2.5  # for tidying the gap's outline; against cutting off one triangle
_FINISHING, _PROGRESS, _URGENCY, _HOPELESS = 6.0, 3.0, 3.0, 6.0
_A_BONUS = 5.0
_PLANNED_GAP, _PLANNING_TRIES = 16, 40
_TRIANGLES_A_MOVE = 3


@long_rule
def look_at(sight: Sight, tailor: Tailor, slot: int) -> None:
    """Add a patch to those in mind, once for each way that it can be turned."""
    unturned = shape = load(sight.patches[slot].whole)
    for turns in range(4):
        piece = tailor.pieces[tailor.piece_count]
        store(piece.planes, shape)
        piece.lowest, piece.source, piece.turns = first(shape), 1 << slot, turns
        tailor.piece_count += 1
        shape = turned(shape, shape)
        if shape == unturned:
            break


@long_rule
def choose(sight: Sight, tailor: Tailor) -> None:
    """Leave the best move with the patches in mind in `tailor`. Its worth may be NOTHING."""
    tailor.worth = NOTHING
    for window in range(sight.windows):
        order = sight.orders[window]
        if not works_on(tailor, order):
            continue
        free, priority = load(order.free), _priority(sight, tailor, order)
        if area(free) <= _PLANNED_GAP and tailor.foresight > 1:
            _plan_the_finish(sight, tailor, window, priority)
        edges, lone = perimeter(free), area(loners(free))
        for index in range(tailor.piece_count):
            shape = load(tailor.pieces[index].planes)
            cells = placements(free, shape)
            while cells:
                cell = lowest_bit(cells)
                worth, cells = priority, cells & (cells - 1)
                if tailor.style == FIRST_FIT:
                    cells = 0
                else:
                    rest = without(free, moved(shape, cell))
                    worth += area(shape) + (0.0 if squares(rest) else _FINISHING)
                    worth += _AN_EDGE * (edges - perimeter(rest))
                    worth += _A_LONER * (lone - area(loners(rest)))
                _consider(sight, tailor, window, index, cell, worth)


@rule
def works_on(tailor: Tailor, order: Order) -> bool:
    return order.status == Status.OPEN and area(load(order.whole)) <= tailor.lapse_over


@rule
def spare_ms(sight: Sight, tailor: Tailor, order: Order) -> float:
    """The time that it would have left over, if it did nothing else and every patch fitted."""
    a_move = tailor.think_seconds + 2 * tailor.pointing_seconds
    moves = area(load(order.free)) / _TRIANGLES_A_MOVE
    return ms_left(order, sight.ms) - 1000 * a_move * moves


@rule
def _priority(sight: Sight, tailor: Tailor, order: Order) -> float:
    """Orders that are far along, and short of time but not past saving, come first."""
    progress = 1 - area(load(order.free)) / area(load(order.whole))
    urgency = 60_000 / (60_000 + ms_left(order, sight.ms))
    hopeless = _HOPELESS if spare_ms(sight, tailor, order) < -5000 else 0.0
    return _PROGRESS * progress + 2 * _URGENCY * urgency - hopeless


@long_rule
def _plan_the_finish(sight: Sight, tailor: Tailor, window: int, priority: float) -> None:
    """If a few of these patches would complete the order, the first of them is a fine move."""
    search, free = tailor.search, load(sight.orders[window].free)
    store(search.free, free)
    search.pieces, search.most = tailor.piece_count, tailor.foresight
    search.tries = search.tries_once_found = _PLANNING_TRIES
    solve(search, tailor.pieces, tailor.trail, tailor.memo)
    if search.found:
        opening, worth = tailor.trail[0], priority + area(free) + _FINISHING
        _consider(sight, tailor, window, opening.best_piece, opening.best_cell, worth)


@rule
def _consider(
    sight: Sight, tailor: Tailor, window: int, index: int, cell: int, worth: float
) -> None:
    most_for_colour = tailor.greed * _A_BONUS if tailor.style == COLOUR else 0.0
    if worth <= tailor.worth - most_for_colour:
        return
    piece = tailor.pieces[index]
    patch = sight.patches[lowest_bit(piece.source)]
    if tailor.style == COLOUR:
        cloth = moved(load(piece.planes), cell)
        worth += tailor.greed * _colour_worth(sight, tailor, sight.orders[window], patch, cloth)
    if worth > tailor.worth:
        tailor.worth, tailor.wanted, tailor.turns = worth, patch.serial, piece.turns
        tailor.finish = move(Verb.PLACE.value, window, cell, 0)


@rule
def _colour_worth(sight: Sight, tailor: Tailor, order: Order, patch: Patch, cloth: Region) -> float:
    """A gain for keeping an order on course for a bonus, and a loss for spoiling one early."""
    if not colour_bonus(order.light_colours, order.dark_colours):
        return 0.0
    colours = 1 << patch.colour | 1 << patch.second_colour
    light, dark = with_colours(order, order.light_colours, order.dark_colours, cloth, colours)
    if colour_bonus(light, dark):
        return _A_BONUS / 2 if order.patches else 0.0
    patience = min(max(spare_ms(sight, tailor, order) / order.allowed_ms * 4 - 1.5, 0.0), 1.0)
    return -_A_BONUS * patience / (2 if sight.tools[Tool.DYE.value] else 1)
