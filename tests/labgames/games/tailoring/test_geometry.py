"""Shapes as sets against published counts, and bit planes against those sets."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labgames import InputError
from labgames.games.tailoring import geometry, regions
from labgames.games.tailoring.geometry import canonical, neighbours
from labgames.games.tailoring.regions import COLUMNS, ROWS, STRIDE, number_of, region_of, shape_of
from tests.labgames.games.tailoring.helpers import (
    convex_sides,
    drawn,
    legs,
    parallel_pairs,
    shifted,
)

GRID = [(x, y, side) for y in range(ROWS) for x in range(COLUMNS) for side in range(4)]

shapes_of = cache(geometry.enumerate_shapes)
as_python = cache(lambda name: getattr(regions, name))


@st.composite
def scatterings(draw):
    luck, share = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.1, 0.5, 0.9, 1]))
    return frozenset(one for one in GRID if luck.random() < share) or frozenset(GRID[-1:])


patches = st.integers(1, 7).flatmap(lambda n: st.sampled_from(shapes_of(n)))


def ask(name, *arguments):
    """Call an operation of `regions`, with sets in place of its bit planes."""
    given = [region_of(one) if isinstance(one, frozenset) else one for one in arguments]
    result = as_python(name)(*given)
    return shape_of(result) if isinstance(result, tuple) else result


def edges(triangle):
    a, b, c = geometry.corners(triangle)
    return [(a, b), (b, c), (c, a)]


def border(shape):
    """From coordinates alone: the edges that no other triangle runs back along."""
    every = {edge for triangle in shape for edge in edges(triangle)}
    return {(a, b) for a, b in every if (b, a) not in every}


@pytest.mark.parametrize(
    ("count", "published"),
    [
        pytest.param(
            lambda shapes: {one for shape in shapes for one in geometry.rotations(shape)},
            [4, 6, 12, 25, 56, 132, 320],
            id="A197467",
        ),
        pytest.param(list, [1, 2, 3, 8, 14, 36, 80], id="A197466"),
        pytest.param(
            lambda shapes: {frozenset([s, canonical(geometry.mirrored(s, 9))]) for s in shapes},
            [1, 2, 2, 6, 8, 22, 42],
            id="A197465",
        ),
    ],
)
def test_shapes_are_counted_as_in_the_oeis(count, published):
    assert [len(count(shapes_of(n))) for n in range(1, 8)] == published


@pytest.mark.parametrize("n", [0, 13, 2.5, None])
def test_only_sensible_sizes_are_enumerated(n):
    with pytest.raises(InputError, match=r"^n: .* from 1 to 12"):
        geometry.enumerate_shapes(n)


def test_no_trapezoid_has_four_units_but_one_has_three():
    def kinds(n):
        convex = filter(None, map(convex_sides, shapes_of(n)))
        return sorted((len(sides), parallel_pairs(sides)) for sides in convex)

    # A triangle; and the square, the rectangle and both hands of the parallelogram.
    assert kinds(4) == [(3, 0), *[(4, 2)] * 4]
    assert kinds(3) == [(4, 1)] * 2


def test_neighbours_share_an_edge_and_not_only_a_corner():
    for triangle in GRID:
        for (a, b), neighbour in zip(edges(triangle), neighbours(triangle), strict=True):
            assert (b, a) in edges(neighbour)
    assert len(geometry.parts(drawn("Z"))) == len(geometry.parts(drawn("#.", ".#"))) == 2


def test_a_turn_is_clockwise_and_a_mirror_swaps_left_and_right():
    hook = drawn("#L")
    assert list(geometry.rotations(hook)) == [hook, drawn("#", "F"), drawn("7#"), drawn("J", "#")]
    assert geometry.mirrored(hook, 2) == drawn("J#")


@given(scatterings())
def test_outlines_run_once_along_every_edge_of_the_border(shape):
    walked = [leg for path in geometry.outlines(shape) for leg in legs(path)]
    assert sorted(walked) == sorted(border(shape))


@given(scatterings())
def test_parts_are_all_of_a_shape_and_touch_no_other(shape):
    parts = geometry.parts(shape)
    assert sorted(one for part in parts for one in part) == sorted(shape)
    assert sum(len(border(part)) for part in parts) == len(border(shape))
    assert len(parts[0]) == max(map(len, parts))


@given(scatterings(), scatterings())
def test_set_operations(a, b):
    assert shape_of(region_of(a)) == a
    assert [ask(name, a, b) for name in ("both", "either", "without")] == [a & b, a | b, a - b]
    assert ask("area", a) == len(a)
    assert ask("squares", a) == sum({1 << STRIDE * y + x for x, y, _ in a})
    assert ask("first", a) == min(map(number_of, a))


def test_each_number_is_one_triangle():
    assert [ask("single", number_of(one)) for one in GRID] == [{one} for one in GRID]


@given(scatterings())
def test_adjacency_and_perimeter(shape):
    touching = {other for one in shape for other in neighbours(one)}
    assert ask("around", shape) & set(GRID) == touching & set(GRID)
    assert ask("loners", shape) == shape - touching
    assert ask("perimeter", shape) == len(border(shape))


@given(scatterings(), patches, st.integers(0, 3))
def test_placements_are_the_cells_where_a_patch_lies_in_the_gap(free, patch, turns):
    patch = list(geometry.rotations(patch))[turns]
    cells = [(x, y) for y in range(ROWS) for x in range(COLUMNS) if shifted(patch, x, y) <= free]
    assert ask("placements", free, patch) == sum(1 << STRIDE * y + x for x, y in cells)
    assert all(ask("moved", patch, STRIDE * y + x) == shifted(patch, x, y) for x, y in cells)


@given(patches, st.integers(0, 127))
def test_choosing_turning_and_moving_part_of_a_patch(patch, choices):
    listed = sorted(patch, key=number_of)
    part = frozenset(one for index, one in enumerate(listed) if choices >> index & 1)
    assert ask("chosen", patch, choices) == part
    assert ask("turned", patch, patch) == list(geometry.rotations(patch))[1]
    height = geometry.size(patch)[1]
    assert ask("turned", part, patch) == {(height - 1 - y, x, (s + 1) % 4) for x, y, s in part}
    for right, down in (0, 2), (1, 0), (1, 3):
        assert ask("to_origin", shifted(part, right, down), shifted(patch, right, down)) == part


@given(scatterings(), st.integers(0, 139), st.integers(1, 140))
def test_a_spread_takes_the_nearest_triangles_of_one_part(within, index, most):
    start = sorted(within)[index % len(within)]
    steps = {start: 0}
    for triangle in (queue := [start]):
        for other in within.intersection(neighbours(triangle)) - steps.keys():
            steps[other] = steps[triangle] + 1
            queue.append(other)
    grown = ask("spread", frozenset([start]), within, most)
    assert sorted(steps[one] for one in grown) == sorted(steps.values())[:most]
