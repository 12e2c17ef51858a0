"""Drawing cloth, paper patterns and garments. Each colour also has a weave of its own."""

from functools import lru_cache
from typing import NamedTuple

from labgames.games.tailoring import geometry
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.patterns.drawings import Entry
from labgames.games.tailoring.records import Order, Patch
from labgames.games.tailoring.regions import number_of, shape_of
from labgames.games.tailoring.view.look import CHALK, DARK_PAPER, INK, PAPER, WHITE
from labgames.stage.colours import faded, is_dark, mix
from labgames.stage.pen import Pen, Point, sprite

# Black, white, tan and brown come first, as the design asks.
COLOURS = ("#2b292e", "#fffdf6", "#dcb67f", "#7d4a2b", "#f4796b", "#2f4b96", "#5fa355", "#f2c018")

_SWATCH, _THREADS = 48, 4
# Each weave's strokes within one repeat, which is 12 across.
_WEAVES: tuple[list[list[Point]], ...] = (
    [[(6, -1), (6, 13)]],  # pinstripe
    [[(3, 3), (3.4, 3.4)], [(9, 9), (9.4, 9.4)]],  # dots
    [[(-1, 13), (13, -1)]],  # twill
    [[(0, 9), (6, 3), (12, 9)]],  # herringbone
    [[(-1, 6), (13, 6)]],  # rib
    [[(6, -1), (6, 13)], [(-1, 6), (13, 6)]],  # check
    [[(0, 0), (12, 12)], [(0, 12), (12, 0)]],  # lattice
    [[(3, 6), (9, 6)], [(6, 3), (6, 9)]],  # crosses
)


class Piece(NamedTuple):
    """A patch: its shape, and the part of it in each colour."""

    whole: Shape
    parts: tuple[tuple[Shape, int], ...]


class Garment(NamedTuple):
    whole: Shape
    dark: Shape
    pieces: tuple[Piece, ...] = ()


def piece_of(patch: Patch) -> Piece:
    whole, second = shape_of(patch.whole), shape_of(patch.second)
    parts = ((whole - second, patch.colour), (second, patch.second_colour))
    return Piece(whole, tuple(part for part in parts if part[0]))


def garment_of(order: Order) -> Garment:
    whole = shape_of(order.whole)
    patches: dict[int, dict[int, set[geometry.Triangle]]] = {}
    for triangle in sorted(whole - shape_of(order.free)):
        number = number_of(triangle)
        colours = patches.setdefault(order.covered_by[number], {})
        colours.setdefault(order.colours[number], set()).add(triangle)
    pieces = (
        Piece(
            frozenset().union(*colours.values()),
            tuple((frozenset(part), colour) for colour, part in colours.items()),
        )
        for colours in patches.values()
    )
    return Garment(whole, shape_of(order.dark), tuple(pieces))


@lru_cache(maxsize=512)
def traced(shape: Shape, square: float) -> list[list[Point]]:
    return [[(x * square, y * square) for x, y in path] for path in geometry.outlines(shape)]


def triangles(shape: Shape, square: float) -> list[list[Point]]:
    return [[(x * square, y * square) for x, y in geometry.corners(one)] for one in shape]


def draw_piece(pen: Pen, piece: Piece, square: float) -> None:
    for part, colour in piece.parts:
        pen.figure(traced(part, square), COLOURS[colour])
        with pen.clipped(traced(part, square)):
            for x, y in {triangle[:2] for triangle in part}:
                pen.stamp(_weave(colour), (x + 0.5) * square, (y + 0.5) * square, square / _SWATCH)
            if square > 20:  # a running stitch, set in from the edge by hiding its outer half
                thread, hem = _thread(colour), traced(piece.whole, square)
                pen.figure(hem, None, thread, square / 4.4, dash=square / 7)
                pen.figure(hem, None, COLOURS[colour], square / 6)
    pen.figure(traced(piece.whole, square), None, INK, max(square / 26, 0.6))


def draw_garment(pen: Pen, garment: Garment, square: float) -> None:
    outline = traced(garment.whole, square)
    pen.figure(outline, PAPER, WHITE, square / 7)
    pen.figure(outline, PAPER)
    pen.figure(traced(garment.dark, square), DARK_PAPER)
    if square > 20:
        pen.figure(triangles(garment.whole, square), None, faded(CHALK, 0.3), 1)
    for piece in garment.pieces:
        draw_piece(pen, piece, square)


def _thread(colour: int) -> str:
    return mix(COLOURS[colour], WHITE if is_dark(COLOURS[colour]) else INK, 0.55)


@sprite(_SWATCH, _SWATCH)
def _weave(pen: Pen, colour: int) -> None:
    repeat = _SWATCH / _THREADS
    for across in range(_THREADS):
        for down in range(_THREADS):
            for stroke in _WEAVES[colour]:
                points = [(across * repeat + x, down * repeat + y) for x, y in stroke]
                pen.line(
                    points, mix(COLOURS[colour], _thread(colour), 0.5), 3 if colour == 1 else 1.6
                )


def squares_of(shape: Shape) -> list[Shape]:
    places = sorted({(y, x) for x, y, _ in shape})
    return [frozenset(one for one in shape if one[:2] == (x, y)) for y, x in places]


def sewn(pattern: Entry, patches: list[tuple[Shape, int]]) -> Garment:
    pieces = (Piece(shape, ((shape, colour),)) for shape, colour in patches)
    return Garment(pattern.whole, pattern.dark, tuple(pieces))
