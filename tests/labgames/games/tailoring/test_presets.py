"""`as_written` and the shipped libraries say what the design says."""

from itertools import pairwise

import pytest

import balance
from labgames.games.tailoring import geometry
from labgames.games.tailoring.design import TOOL_NAMES
from labgames.games.tailoring.patterns.drawings import DIFFICULTIES
from tests.labgames.games.tailoring.helpers import convex_sides, drawn, parallel_pairs, written


def levels(training):
    return [level for level in written().values.levels.values() if level.training == training]


def tier(name):
    return {one.name: one.whole for one in written().values.catalogue() if one.label == name}


def dealt(level):
    return {name for name, one in level.tiers.items() if one.odds}


def patterns(level):
    return [written().values.library()[index] for index in written().values.patterns_of(level)]


def mean_area(entries):
    return sum(len(one.whole) for one in entries) / len(entries)


def rises(numbers):
    return numbers == sorted(numbers) and numbers[0] < numbers[-1]


def test_the_basic_and_simple_tiers_hold_just_the_shapes_that_the_design_names():
    def described(shapes):
        sides = {name: convex_sides(shape) for name, shape in shapes.items()}
        return {n: (len(shapes[n]), len(sides[n]), parallel_pairs(sides[n])) for n in shapes}

    # Triangles, sides and pairs of parallel sides.
    assert described(tier("basic")) == {"single": (1, 3, 0)}
    assert described(tier("simple")) == {
        **{"triangle": (2, 3, 0), "diamond": (2, 4, 2)},
        **{"square": (4, 4, 2), "parallelogram": (4, 4, 2), "trapezoid": (3, 4, 1)},
    }
    assert tier("simple")["square"] == drawn("#")
    assert {way % 2 for way in convex_sides(tier("simple")["parallelogram"])} == {0, 1}


def test_geometric_patches_are_convex_and_abstract_ones_include_those_named():
    assert {len(convex_sides(shape)) for shape in tier("geometric").values()} >= {5, 6}
    named = [tier("abstract")[name] for name in ("near-square", "letter S", "letter C")]
    assert not any(map(convex_sides, named))
    assert len(named[0]) == 3
    assert named[0] < drawn("#")


def test_no_shape_is_in_the_catalogue_twice_in_either_hand():
    shapes = [one.whole for one in written().values.catalogue()]
    hands = {frozenset(map(geometry.canonical, [s, geometry.mirrored(s, 3)])) for s in shapes}
    assert len(hands) == len(shapes)


def test_the_garments_run_from_easy_to_complex():
    library = written().values.library()
    assert {one.name for one in library} > {"shirt", "trousers", "skirt", "dress", "bandana"}
    assert len({one.whole for one in library}) >= 12
    assert rises([mean_area([one for one in library if one.label == d]) for d in DIFFICULTIES])


def test_training_starts_with_trousers_then_widens_the_tile_set_then_adds_an_order():
    first, second, third, *_ = levels(training=True)
    assert list(written().values.levels.values())[:3] == [first, second, third]
    assert ([one.name for one in patterns(first)], first.colours) == (["trousers"], 4)
    assert {"basic", "simple"} == dealt(first) < dealt(second)
    assert [first.windows, second.windows, third.windows] == [1, 1, 2]


def test_ranks_bring_harder_patterns_more_abstract_patches_and_more_colours():
    ranks = levels(training=False)
    assert len(ranks) >= 6
    assert rises([mean_area(patterns(rank)) for rank in ranks])
    assert rises([rank.tiers["abstract"].odds for rank in ranks])
    assert rises([rank.colours for rank in ranks])
    assert {rank.windows for rank in ranks} == {4, 5, 6}


def test_only_the_top_two_ranks_have_two_colour_patches():
    every = list(written().values.levels.values())
    mixed = [level for level in every if level.two_colour_chance]
    assert mixed == every[-2:]
    assert [level.name for level in mixed] == ["Legendary", "Ultimate"]


def test_tools_are_rare_and_in_the_designers_order_of_frequency():
    assert TOOL_NAMES == ("scissors", "bolt", "dye", "flip", "flip_all", "stop_hand")
    assert all(a > b > 0 for a, b in pairwise(written()[f"tools.{n}.odds"] for n in TOOL_NAMES))
    assert all(0 < rank.tool_chance <= 0.1 for rank in levels(training=False))


def test_a_patch_earns_a_little_and_an_order_most():
    score, smallest = written().values.score, min(len(p.whole) for p in written().values.library())
    assert 0 < score.patch < score.order * smallest / 10
    assert 0 < score.half_time < score.quarter_time < score.order
    assert min(score.trash, score.canceled, score.one_colour, score.two_tone) > 0


@pytest.mark.parametrize("library", ["garments.txt", "furniture.txt"])
def test_either_craft_can_be_played_to_the_last_rank(library):
    runs = balance.simulate(written().replace({"patterns": library}), bot="expert", runs=10)
    assert runs.won.any()
    assert (runs.level_reached[runs.won] == len(written()["levels"])).all()
