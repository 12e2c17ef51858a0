"""Finding a tiling with few patches: for checking patterns, for bots and for hints.

The lowest empty triangle must be the lowest triangle of whichever piece covers it, so a depth-first
search tries each piece in just one place. Every tiling found bounds the search for a shorter one.
"""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np

from labgames.contract.records import Record, snapshot
from labgames.contract.rules import long_rule, rule
from labgames.engine import run_fast
from labgames.games.tailoring import geometry
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.records import Planes
from labgames.games.tailoring.regions import (
    COLUMNS,
    ROWS,
    Region,
    area,
    either,
    first,
    load,
    loners,
    moved,
    number_of,
    placements,
    region_of,
    shape_of,
    squares,
    without,
)

_DEEPEST = 4 * COLUMNS * ROWS
_MEMO_ENTRIES = 65_521  # a prime
_TRIES_TO_PROVE, _TRIES_IN_PYTHON = 3_000_000, 10_000
_QUICK_SHORTEN = 300  # so that a hint takes only a few frames
_SINGLE: Shape = frozenset([(0, 0, geometry.NORTH)])


class Undecided(Exception):  # noqa: N818
    """The search ran out of tries before it had found a tiling or ruled one out."""


class Piece(Record):
    """A patch, turned one way."""

    planes: Planes
    lowest: int  # the number of its lowest triangle
    source: int  # pieces from one patch on the table share a bit. 0 may be used any number of times
    turns: int


class Search(Record):
    free: Planes
    pieces: int  # how many there are to choose from
    most: int  # pieces that a tiling may have
    tries: int  # how many are left
    tries_once_found: int
    found: int  # the number of pieces in the best tiling so far, or 0


class Step(Record):
    piece: int
    cell: int
    best_piece: int
    best_cell: int


@long_rule
def solve(search: Search, pieces: list[Piece], steps: list[Step], memo: list[int]) -> None:
    """`steps` needs room for `search.most` + 1. `memo` is zeros, five to an entry, or just one.

    A memo is only for a search that may repeat its pieces, and use any number of them.
    """
    free, depth, used, largest, smallest = load(search.free), 0, 0, 1, _DEEPEST
    for index in range(search.pieces):
        size = area(load(pieces[index].planes))
        largest, smallest = max(largest, size), min(smallest, size)
    search.found, steps[0].piece = 0, -1
    while depth >= 0 and search.tries > 0:
        step = steps[depth]
        if step.piece >= 0:  # take back what was last tried here
            free = either(free, moved(load(pieces[step.piece].planes), step.cell))
            used &= ~pieces[step.piece].source
        if not _next_piece(search, pieces, step, free, used):
            depth -= 1
            continue
        search.tries -= 1
        free = without(free, moved(load(pieces[step.piece].planes), step.cell))
        used |= pieces[step.piece].source
        if squares(free) == 0 and depth < search.most:
            search.found, search.most = depth + 1, depth
            search.tries = min(search.tries, search.tries_once_found)
            for index in range(depth + 1):
                steps[index].best_piece = steps[index].piece
                steps[index].best_cell = steps[index].cell
        elif (
            0 < area(free) <= (search.most - depth - 1) * largest
            and (smallest == 1 or squares(loners(free)) == 0)
            and (len(memo) < 5 or _is_new(memo, free, depth + 1, search.found > 0))
        ):
            depth += 1
            steps[depth].piece = -1


@rule
def _next_piece(search: Search, pieces: list[Piece], step: Step, free: Region, used: int) -> bool:
    target = first(free)
    for index in range(step.piece + 1, search.pieces):
        piece = pieces[index]
        offset = target - piece.lowest
        if offset >= 0 and offset & 3 == 0 and not piece.source & used:
            step.piece, step.cell = index, offset >> 2
            if placements(free, load(piece.planes)) >> step.cell & 1:
                return True
    return False


@rule
def _is_new(memo: list[int], free: Region, depth: int, shortening: bool) -> bool:
    """A gap met before was a dead end, unless a tiling is known and this way to it is shorter."""
    entries = len(memo) // 5
    key = 0
    for side in range(4):
        key = (key * 8191 + free[side] % entries) % entries
    at = 5 * key
    seen = 0 < memo[at + 4] <= (depth if shortening else _DEEPEST)
    for side in range(4):
        seen = seen and memo[at + side] == free[side]
    if not seen:
        memo[at], memo[at + 1], memo[at + 2], memo[at + 3] = free
        memo[at + 4] = depth
    return not seen


def tile(gap: Shape, patches: Sequence[Shape], *, shorten: int = 20_000) -> list[Shape] | None:
    """Cover `gap` with few of `patches`, turned and repeated freely. None proves that none can.

    Earlier patches are tried first, so put the large ones there. Once it has a tiling, it spends
    `shorten` more tries on finding a shorter one. Only a long search is compiled.
    """
    if shorten < _TRIES_IN_PYTHON:
        with suppress(Undecided):
            return _search_in_python(gap, patches, shorten)
    search, pieces = _new_search(gap, patches, _TRIES_TO_PROVE, shorten), _pieces(tuple(patches))
    steps: Any = np.zeros(_DEEPEST + 1, Step.dtype)
    run_fast(solve, search, pieces, steps, np.zeros(5 * _MEMO_ENTRIES, np.int64), title="Salmon")
    return _tiling(search, pieces, steps)


def quick_tile(gap: Shape, patches: Sequence[Shape]) -> list[Shape]:
    """A fairly short tiling, for a game in play. Single triangles fill what `patches` leave."""
    return _search_in_python(gap, [*patches, _SINGLE], _QUICK_SHORTEN) or []


def _search_in_python(gap: Shape, patches: Sequence[Shape], shorten: int) -> list[Shape] | None:
    search = snapshot(_new_search(gap, patches, _TRIES_IN_PYTHON, shorten))
    pieces, blank = _plain_pieces(tuple(patches)), snapshot(Step.new())
    steps = [copy(blank) for _ in range(len(gap) + 1)]
    solve(search, pieces, steps, [0] * 5 * _MEMO_ENTRIES)
    return _tiling(search, pieces, steps)


def _new_search(gap: Shape, patches: Sequence[Shape], tries: int, shorten: int) -> Search:
    search = Search.new()
    search.free[:] = region_of(gap)
    search.pieces, search.most = len(_pieces(tuple(patches))), _DEEPEST
    search.tries, search.tries_once_found = tries, shorten
    return search


@lru_cache(maxsize=64)
def _pieces(patches: tuple[Shape, ...]) -> Any:
    turned = list(dict.fromkeys(one for patch in patches for one in geometry.rotations(patch)))
    pieces: Any = np.zeros(len(turned), Piece.dtype)
    pieces["planes"] = np.reshape([region_of(shape) for shape in turned], (-1, 4))
    pieces["lowest"] = [min(map(number_of, shape)) for shape in turned]
    return pieces


@lru_cache(maxsize=64)
def _plain_pieces(patches: tuple[Shape, ...]) -> list[Piece]:
    return [snapshot(piece) for piece in _pieces(patches)]


def _tiling(search: Search, pieces: list[Piece], steps: list[Step]) -> list[Shape] | None:
    if not search.found and search.tries == 0:
        raise Undecided
    return [
        shape_of([int(plane) << int(step.best_cell) for plane in pieces[step.best_piece].planes])
        for step in steps[: search.found]
    ] or None
