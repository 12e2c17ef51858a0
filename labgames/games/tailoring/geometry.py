"""Shapes on the grid of squares cut by both diagonals, as sets of unit triangles."""

from collections.abc import Iterable, Iterator

from labgames.contract.rules import rule
from labgames.designs.parameters import Count

__all__ = ["enumerate_shapes"]

NORTH, EAST, SOUTH, WEST = range(4)
MOST_ENUMERATED = 12

Triangle = tuple[int, int, int]  # the column and row of its square, and the side that it lies on
Shape = frozenset[Triangle]
Corner = tuple[float, float]

_ACROSS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


@rule
def turn_triangle(x: int, y: int, side: int, bottom_row: int) -> Triangle:
    """Where a triangle goes when a shape whose top row is 0 makes a quarter turn clockwise."""
    return bottom_row - y, x, (side + 1) % 4


def enumerate_shapes(n: int) -> list[Shape]:
    """Every shape of `n` triangles joined edge to edge, once for all of its rotations.

    A shape is a frozenset of (column, row, side), where sides count clockwise from 0 at the top.
    """
    shapes = {frozenset([(0, 0, NORTH)])}
    for _ in range(Count("Triangles", 1, MOST_ENUMERATED).check("n", n) - 1):
        shapes = {
            canonical(shape | {added})
            for shape in shapes
            for triangle in shape
            for added in neighbours(triangle)
            if added not in shape
        }
    return sorted(shapes, key=sorted)


def neighbours(triangle: Triangle) -> tuple[Triangle, Triangle, Triangle]:
    """Those that share an edge with it, in the order of the edges between its `corners`."""
    x, y, side = triangle
    across = x + _ACROSS[side][0], y + _ACROSS[side][1], (side + 2) % 4
    return across, (x, y, (side + 1) % 4), (x, y, (side + 3) % 4)


def corners(triangle: Triangle) -> tuple[Corner, Corner, Corner]:
    """Clockwise, ending with the centre of its square."""
    x, y, side = triangle
    (left, top), (right, bottom) = _CORNERS[side], _CORNERS[(side + 1) % 4]
    return (x + left, y + top), (x + right, y + bottom), (x + 0.5, y + 0.5)


def outlines(shape: Shape) -> list[list[Corner]]:
    """The closed paths around a shape and its holes, with the shape always on their right."""
    onward: dict[Corner, list[Corner]] = {}
    for triangle in sorted(shape):
        points = corners(triangle)
        for index, neighbour in enumerate(neighbours(triangle)):
            if neighbour not in shape:
                onward.setdefault(points[index], []).append(points[(index + 1) % 3])
    paths = []
    for start, ways in onward.items():
        while ways:
            path = [start, ways.pop()]
            while path[-1] != start:
                path.append(onward[path[-1]].pop())
            paths.append(path[:-1])
    return paths


def size(shape: Shape) -> tuple[int, int]:
    """The columns and rows of squares from the origin to its far corner."""
    return 1 + max(x for x, _, _ in shape), 1 + max(y for _, y, _ in shape)


def at_origin(triangles: Iterable[Triangle]) -> Shape:
    listed = list(triangles)
    left, top = min(x for x, _, _ in listed), min(y for _, y, _ in listed)
    return frozenset((x - left, y - top, side) for x, y, side in listed)


def rotations(shape: Shape) -> Iterator[Shape]:
    """The shape after 0, 1, 2 and 3 quarter turns."""
    for _ in range(4):
        shape = at_origin(shape)
        yield shape
        shape = frozenset(turn_triangle(*triangle, 0) for triangle in shape)


def canonical(shape: Shape) -> Shape:
    return min(rotations(shape), key=sorted)


def mirrored(shape: Shape, width: int) -> Shape:
    return frozenset((width - 1 - x, y, -side % 4) for x, y, side in shape)


def parts(shape: Shape) -> list[Shape]:
    """Its pieces that are joined edge to edge, largest first."""
    found, left = [], set(shape)
    while left:
        part = [min(left)]
        left.remove(part[0])
        for triangle in part:
            joined = left.intersection(neighbours(triangle))
            left -= joined
            part += joined
        found.append(frozenset(part))
    return sorted(found, key=len, reverse=True)
