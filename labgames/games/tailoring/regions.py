"""Sets of triangles as four bit planes, one for each side of a square, for the compiled rules.

The square in column x and row y is bit 8y + x, its `cell`. A triangle's number is 4 × cell + side.
Columns 5 to 7 are always empty, so nothing that is shifted can wrap into the next row unnoticed.
"""

from collections.abc import Iterable, Sequence

from labgames.contract.rules import count_bits, long_rule, lowest_bit, rule
from labgames.games.tailoring.geometry import Shape, Triangle, turn_triangle

COLUMNS, ROWS, STRIDE = 5, 7, 8
CELLS = STRIDE * ROWS
TRIANGLES = 4 * CELLS  # triangle numbers; only 140 are on the grid

Region = tuple[int, int, int, int]  # north, east, south, west

_COLUMN = sum(1 << STRIDE * row for row in range(ROWS))


def region_of(shape: Iterable[Triangle]) -> Region:
    planes = [0, 0, 0, 0]
    for x, y, side in shape:
        planes[side] |= 1 << STRIDE * y + x
    return planes[0], planes[1], planes[2], planes[3]


def shape_of(planes: Sequence[int]) -> Shape:
    return frozenset(
        (cell % STRIDE, cell // STRIDE, side)
        for side, plane in enumerate(map(int, planes))
        for cell in range(plane.bit_length())
        if plane >> cell & 1
    )


def number_of(triangle: Triangle) -> int:
    return 4 * (STRIDE * triangle[1] + triangle[0]) + triangle[2]


@rule
def load(planes: list[int]) -> Region:
    return planes[0], planes[1], planes[2], planes[3]


@rule
def store(planes: list[int], region: Region) -> None:
    planes[0], planes[1], planes[2], planes[3] = region


@rule
def both(a: Region, b: Region) -> Region:
    return a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]


@rule
def either(a: Region, b: Region) -> Region:
    return a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]


@rule
def without(a: Region, b: Region) -> Region:
    return a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2], a[3] & ~b[3]


@rule
def moved(a: Region, cell: int) -> Region:
    return a[0] << cell, a[1] << cell, a[2] << cell, a[3] << cell


@rule
def squares(a: Region) -> int:
    """The cells that it touches: 0 only if it is empty."""
    return a[0] | a[1] | a[2] | a[3]


@rule
def area(a: Region) -> int:
    return count_bits(a[0]) + count_bits(a[1]) + count_bits(a[2]) + count_bits(a[3])


@rule
def single(triangle: int) -> Region:
    bit, side = 1 << (triangle >> 2), triangle & 3
    return bit * (side == 0), bit * (side == 1), bit * (side == 2), bit * (side == 3)


@rule
def first(a: Region) -> int:
    """The lowest number of a triangle in a region that is not empty."""
    cell = lowest_bit(squares(a))
    sides = (a[0] >> cell & 1) | (a[1] >> cell & 1) << 1 | (a[2] >> cell & 1) << 2 | 8
    return 4 * cell + lowest_bit(sides)


@rule
def around(a: Region) -> Region:
    """Every triangle that shares an edge with one of `a`."""
    upright, level = a[0] | a[2], a[1] | a[3]
    return (
        level | a[2] << STRIDE,
        upright | a[3] >> 1,
        level | a[0] >> STRIDE,
        upright | a[1] << 1,
    )


@rule
def loners(a: Region) -> Region:
    return without(a, around(a))


@rule
def perimeter(a: Region) -> int:
    """In edges, long and short alike."""
    north, east, south, west = a
    joins = count_bits(north & south << STRIDE) + count_bits(east & west >> 1)
    return 3 * area(a) - 2 * (joins + area(both(a, (east, south, west, north))))


@long_rule
def spread(start: Region, within: Region, most: int) -> Region:
    """Grow `start` edge to edge inside `within`, nearest first, to at most `most` triangles."""
    grown, ring = start, (0, 0, 0, 0)
    for _ in range(most - area(start)):
        if squares(ring) == 0:
            ring = without(both(around(grown), within), grown)
            if squares(ring) == 0:
                break
        added = single(first(ring))
        grown, ring = either(grown, added), without(ring, added)
    return grown


@rule
def placements(free: Region, patch: Region) -> int:
    """Every cell at which the patch's top left square can lie, as bits: all are tested at once."""
    return (
        _cells_with(free[0], patch[0])
        & _cells_with(free[1], patch[1])
        & _cells_with(free[2], patch[2])
        & _cells_with(free[3], patch[3])
    )


@rule
def _cells_with(plane: int, offsets: int) -> int:
    cells = -1
    while offsets:
        cells &= plane >> lowest_bit(offsets)
        offsets &= offsets - 1
    return cells


@long_rule
def turned(part: Region, whole: Region) -> Region:
    """`part` of a shape at the origin, after that shape's quarter turn clockwise."""
    bottom_row, result = 0, (0, 0, 0, 0)
    while squares(whole) >> STRIDE * (bottom_row + 1):
        bottom_row += 1
    while squares(part):
        triangle = first(part)
        x, y, side = turn_triangle(triangle >> 2 & 7, triangle >> 5, triangle & 3, bottom_row)
        result = either(result, single(4 * (STRIDE * y + x) + side))
        part = without(part, single(triangle))
    return result


@long_rule
def to_origin(part: Region, whole: Region) -> Region:
    """`part` of a shape, after that shape has moved as far up and left as it can."""
    cell = lowest_bit(squares(whole)) // STRIDE * STRIDE
    while squares(whole) >> cell & _COLUMN == 0:
        cell += 1
    return part[0] >> cell, part[1] >> cell, part[2] >> cell, part[3] >> cell


@long_rule
def chosen(a: Region, choices: int) -> Region:
    """The triangles of `a`, counted from its lowest number, whose bits are set in `choices`."""
    result = (0, 0, 0, 0)
    while squares(a):
        triangle = single(first(a))
        if choices & 1:
            result = either(result, triangle)
        a, choices = without(a, triangle), choices >> 1
    return result
