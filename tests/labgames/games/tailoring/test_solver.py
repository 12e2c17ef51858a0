import random
from functools import cache

import pytest

from labgames.games.tailoring import geometry
from labgames.games.tailoring.design import tile_set
from labgames.games.tailoring.patterns import solver
from labgames.games.tailoring.regions import COLUMNS, ROWS
from tests.labgames.games.tailoring.helpers import drawn, shifted, written

WHOLE_GRID = drawn(*["#" * COLUMNS] * ROWS)


def patches(*tiers):
    return tile_set(written().values.patches.source, tiers)


def fewest(gap, shapes):
    """By trying everything, on plain sets. None if there is no tiling."""
    turned = {one for shape in shapes for one in geometry.rotations(shape)}
    squares = [(x, y) for x in range(COLUMNS) for y in range(ROWS)]
    inside = [piece for one in turned for x, y in squares if (piece := shifted(one, x, y)) <= gap]

    @cache
    def search(left):
        if not left:
            return 0
        target = max(left)
        counts = [search(left - piece) for piece in inside if target in piece and piece <= left]
        return min((count + 1 for count in counts if count is not None), default=None)

    return search(gap)


def random_gap(luck):
    gap = {luck.choice(sorted(WHOLE_GRID))}
    for _ in range(luck.randint(1, 19)):
        touching = [other for one in sorted(gap) for other in geometry.neighbours(one)]
        gap.add(luck.choice([one for one in touching if one in WHOLE_GRID and one not in gap]))
    return frozenset(gap)


def assert_tiles(tiling, gap, shapes):
    assert sorted(one for piece in tiling for one in piece) == sorted(gap)
    assert set(map(geometry.canonical, tiling)) <= set(map(geometry.canonical, shapes))


@pytest.mark.parametrize(
    "tiers", [("simple",), ("geometric", "abstract"), ("simple", "geometric")], ids=str
)
def test_a_small_gap_gets_the_fewest_patches_or_none_as_brute_force_finds(tiers):
    luck, shapes, tiled = random.Random(1), patches(*tiers), set()
    for gap in (random_gap(luck) for _ in range(40)):
        tiling = solver.tile(gap, shapes)
        assert (tiling and len(tiling)) == fewest(gap, shapes)
        if tiling:
            assert_tiles(tiling, gap, shapes)
        tiled.add(tiling is not None)
    assert tiled == {True, False}


def test_the_order_of_the_patches_does_not_lengthen_a_small_tiling():
    luck, shapes = random.Random(2), patches("basic", "simple")[::-1]
    for gap in (random_gap(luck) for _ in range(20)):
        assert len(solver.tile(gap, shapes)) == fewest(gap, shapes)


def test_every_garment_is_tiled_exactly_and_with_large_patches():
    shapes = patches("simple", "geometric", "abstract")
    for pattern in written().values.library():
        tiling = solver.tile(pattern.whole, shapes)
        assert_tiles(tiling, pattern.whole, shapes)
        assert len(tiling) <= len(pattern.whole) / 4


def test_a_patch_is_turned_but_never_flipped():
    assert solver.tile(drawn("7#"), [drawn("#L")]) == [drawn("7#")]
    assert solver.tile(drawn("J#"), [drawn("#L")]) is None


def test_the_deepest_tiling_has_room():
    assert len(solver.tile(WHOLE_GRID, patches("basic"))) == len(WHOLE_GRID)


def test_running_out_of_tries_is_not_taken_for_a_proof(monkeypatch):
    monkeypatch.setattr(solver, "_TRIES_TO_PROVE", 10)
    with pytest.raises(solver.Undecided):
        solver.tile(WHOLE_GRID, patches("simple"))
