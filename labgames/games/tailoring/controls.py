"""Salmon's legal moves, for the general players. Of moves with one effect, one is listed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from labgames.contract.controls import Controls
from labgames.games.tailoring.moves import Verb, move
from labgames.games.tailoring.records import HAND, MAX_PATCH_SPAN, Order, Phase, Sight, Status, Tool
from labgames.games.tailoring.regions import (
    CELLS,
    COLUMNS,
    ROWS,
    STRIDE,
    Region,
    area,
    around,
    both,
    load,
    number_of,
    placements,
    shape_of,
)
from labgames.games.tailoring.rules.orders import sewn
from labgames.games.tailoring.rules.tools import can_cut, can_dye, patch_on

_NAMES = {int(verb): verb.name.lower().replace("_", " ") for verb in Verb if verb}
_MOST_CUTS = 4096  # all those of any dealt patch. A Bolt's large cloth can have more
_ON_CLOTH = {Tool.BOLT: Verb.BOLT, Tool.SCISSORS: Verb.CUT_SEWN, Tool.DYE: Verb.DYE}


class _Cloth(NamedTuple):
    """All of an order that those tools look at."""

    whole: tuple[int, ...]
    free: tuple[int, ...]
    covered_by: tuple[int, ...]
    colours: tuple[int, ...]


def _legal(sight: Sight) -> list[int]:
    if sight.phase != Phase.PLAYING:
        return [int(Verb.CONTINUE)]
    orders = {window: sight.orders[window] for window in range(sight.windows)}
    orders = {window: order for window, order in orders.items() if order.status == Status.OPEN}
    return [move(*parts) for parts in (*_by_hand(sight, orders), *_by_tool(sight, orders))]


def _by_hand(sight: Sight, orders: dict[int, Order]) -> Iterator[tuple[int, int, int, int]]:
    held = sight.patches[HAND]
    for slot in range(sight.slots):
        if bool(sight.patches[slot].serial) != bool(held.serial):
            yield Verb.PUT_BACK if held.serial else Verb.GRAB, slot, 0, 0
    if held.serial:
        yield Verb.DISCARD, 0, 0, 0
        yield from ((Verb.TURN, 0, turns, 0) for turns in (1, 2, 3))
        for window, order in orders.items():
            cells = placements(load(order.free), load(held.whole))
            yield from ((Verb.PLACE, window, cell, 0) for cell in range(CELLS) if cells >> cell & 1)


def _by_tool(sight: Sight, orders: dict[int, Order]) -> Iterator[tuple[int, int, int, int]]:
    tools, held = sight.tools, sight.patches[HAND]
    if tools[Tool.STOP_HAND]:
        yield Verb.STOP_HAND, 0, 0, 0
    if tools[Tool.FLIP_ALL]:
        yield Verb.FLIP_ALL, 0, 0, 0
    if tools[Tool.SCISSORS] and held.serial:
        yield from ((Verb.CUT_HELD, 0, 0, keeps) for keeps in _cuts(load(held.whole)))
    for window, order in orders.items():
        if tools[Tool.FLIP]:
            yield Verb.FLIP, window, 0, 0
        cloth = _Cloth(*map(tuple, (order.whole, order.free, order.covered_by, order.colours)))
        for tool, verb in _ON_CLOTH.items():
            if tools[tool]:
                yield from ((verb, window, *details) for details in _uses(tool, cloth))


@lru_cache(maxsize=256)
def _uses(tool: Tool, cloth: Any) -> list[tuple[int, int]]:
    """Each detail and extra for a tool. They are slow to find, and an order seldom changes."""
    if tool == Tool.BOLT:
        return [(one, 0) for one in _triangles(load(cloth.free))]
    covered = _triangles(sewn(cloth))
    firsts = {cloth.covered_by[one]: one for one in covered}.values()
    patches = {one: patch_on(cloth, one) for one in firsts}
    if tool == Tool.SCISSORS:
        return [(one, keeps) for one, patch in patches.items() for keeps in _cuts(patch)]
    samples = {(cloth.covered_by[one], cloth.colours[one]): one for one in covered}.values()
    edges = {one: _triangles(both(around(patch), sewn(cloth))) for one, patch in patches.items()}
    touching = {one: {cloth.covered_by[other] for other in edge} for one, edge in edges.items()}
    return [
        (one, sample)
        for one in patches
        for sample in samples
        if cloth.covered_by[sample] in touching[one] and can_dye(cloth, one, sample)
    ]


def _triangles(region: Region) -> list[int]:
    return sorted(map(number_of, shape_of(region)))


@lru_cache(maxsize=4096)
def _cuts(patch: Region) -> list[int]:
    """Each part that may be kept. A part is one piece, so it grows from a smaller one."""
    bits = [1 << index for index in range(area(patch))]
    found: list[int] = []
    last = [0]
    while last and len(found) < _MOST_CUTS:
        grown = {keeps | bit for keeps in last for bit in bits if not keeps & bit}
        last = [keeps for keeps in sorted(grown) if can_cut(patch, keeps)]
        found += last
    return found


def _numbers(sight: Sight) -> list[Any]:
    """A shape is 0 or 1 for each triangle of the grid."""
    found: list[Any] = [sight.ms, sight.phase, sight.stopped, sight.tools]
    for patch in sight.patches:
        own = [1, patch.colour, patch.tool, *_bits(patch.whole, MAX_PATCH_SPAN, MAX_PATCH_SPAN)]
        found.append(own if patch.serial else [0] * len(own))
    for window, order in enumerate(sight.orders):
        own = [1, order.deadline_ms - sight.ms, *_bits(order.free, COLUMNS, ROWS)]
        own += _bits(order.dark, COLUMNS, ROWS)
        is_open = window < sight.windows and order.status == Status.OPEN
        found.append(own if is_open else [0] * len(own))
    return found


def _bits(planes: list[int], columns: int, rows: int) -> list[int]:
    cells = [STRIDE * row + column for row in range(rows) for column in range(columns)]
    return [plane >> cell & 1 for cell in cells for plane in planes]


CONTROLS = Controls(lambda values: _NAMES, _legal, _numbers, Verb.CONTINUE, move(15, 0, 0, 0))
