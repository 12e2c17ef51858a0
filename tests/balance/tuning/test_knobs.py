import math

import pytest

import labgames
from balance.targets.measuring import read_targets
from balance.tuning.knobs import read_knobs
from balance.tuning.parts import independent_parts

PASTRY = labgames.load("pastry", "as_written")


def values(knobs, design=PASTRY, fineness=0):
    (knob,) = read_knobs(design, knobs)
    return list(knob.values[knob.fineness == fineness])


def test_values_are_round_and_reach_a_factor_of_four():
    assert values("levels.1.foods.cakes.goal") == [*range(3, 21), 25, 30, 35, 40]
    assert values("levels.1.spawn_interval from 1.8 to 4") == [1.8, 1.9, 2, 2.5, 3, 3.5, 4]
    assert values({"levels.1.time_limit": (255, 300)}) == [255, 260, 270, 280, 290, 300]
    assert values("levels.1.burn_chance from 8 to 11%") == [0.08, 0.085, 0.09, 0.095, 0.1, 0.11]
    growth = values("fruits.apple.arrow.growth", labgames.load("farm", "as_written"))
    assert (growth[0], growth[1], growth[-1]) == (1.04, 1.05, 1.6)


def test_a_step_gives_its_own_values_and_the_designs():
    assert values("burnt_seconds from 0 to 12 by 4") == [0, 4, 8, 9, 12]


def test_finer_values_lie_between_the_round_ones():
    assert values("levels.1.spawn_interval from 2 to 2.5", fineness=1) == [2.1, 2.2, 2.3, 2.4]
    assert values("levels.1.spawn_interval from 2 to 2.04", fineness=2) == [2.01, 2.02, 2.03]
    assert values("lives from 20 to 25", fineness=1) == [21, 22, 23, 24]
    assert values("lives from 20 to 25", fineness=2) == []


def test_the_size_of_a_change_is_a_log_ratio_that_turns_linear_near_zero():
    at_zero, to_zero, plain = read_knobs(
        PASTRY, ["burn_delay from 0 to 8", "burnt_seconds from 0 to 20", "lives from 1 to 50"]
    )
    assert at_zero.shift([0, 1, 2, 8]) == pytest.approx([0, 0.5, 1, 1 + math.log(4)])
    assert to_zero.shift([18, 4.5, 0]) == pytest.approx([0.693, -0.693, -2.386], abs=0.001)
    assert plain.shift([1, 50]) == pytest.approx([math.log(1 / 5), math.log(10)])


def test_a_pattern_takes_in_a_zero_only_if_its_bounds_do():
    farm = labgames.load("farm", "as_written")  # whose first fruit is free
    for bounds, count in ("", 2), (" from 100 to 90,000", 2), (" from 0 to 90,000", 3):
        assert len(read_knobs(farm, "fruits.*.unlock_cost" + bounds)) == count
    assert values("burn_delay from 1 to 1.2") == [1, 1.1, 1.2]


def test_a_pattern_skips_what_cannot_move_and_a_later_knob_wins():
    knobs = {knob.name: knob for knob in read_knobs(PASTRY, ["b*", "bag_size from 1 to 2"])}
    assert list(knobs) == ["burnt_seconds", "bag_size"]
    assert list(knobs["bag_size"].values) == [1, 2]


@pytest.mark.parametrize(
    ("knobs", "message"),
    [
        ("livse", "Did you mean 'lives'"),
        ("bot.taps_per_second", "never knobs"),
        ("levels.1", "is a table"),
        ("burn_delay", "needs bounds, as in .burn_delay from 0 to 10"),
        ("spawn_mode", "balance.readings"),
        ("lives between 1 and 3", "NAME from A to B"),
        ({"lives": (5, 2)}, "nothing lies from 5 to 2"),
        ({"lives": (2.2, 2.8)}, "is a whole number"),
        ({"lives": (1, 500)}, "from 1 to 99"),
        ({"lives": 3}, r"give \(low, high\)"),
        ({"burnt_seconds": (1, 3000, 0.001)}, "larger one"),
        ([], "there are 0 knobs"),
        (7, "list of sentences"),
    ],
)
def test_a_bad_knob_says_what_is_allowed(knobs, message):
    with pytest.raises(labgames.InputError, match=message):
        read_knobs(PASTRY, knobs)


def test_levels_are_searched_apart_unless_a_knob_joins_them():
    targets = read_targets(PASTRY)
    parts = independent_parts(PASTRY, read_knobs(PASTRY), targets)
    assert [(len(part.knobs), len(part.targets)) for part in parts] == [(5, 2), (6, 2), (7, 3)]
    limits = [knob for knob in parts[2].knobs if knob.name.endswith("time_limit")]
    assert limits[0].values[-1] == 300  # its own target rules out the rest
    joined = independent_parts(PASTRY, read_knobs(PASTRY, [*PASTRY.knobs, "lives"]), targets)
    assert len(joined) == 1
