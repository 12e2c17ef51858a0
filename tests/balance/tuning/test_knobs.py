import pytest

import labgames
from balance.targets.measuring import read_targets
from balance.tuning.knobs import read_knobs
from balance.tuning.parts import independent_parts

PASTRY = labgames.load("pastry", "as_written")


def values(knobs, design=PASTRY):
    (knob,) = read_knobs(design, knobs)
    return list(knob.values)


def test_values_are_round_and_reach_a_factor_of_four():
    assert values("levels.1.foods.cakes.goal") == [*range(3, 21), 25, 30, 35, 40]
    assert values("levels.1.spawn_interval from 1.8 to 4") == [1.8, 1.9, 2, 2.5, 3, 3.5, 4]
    assert values({"levels.1.time_limit": (255, 300)}) == [260, 270, 280, 290, 300]
    assert values("levels.1.burn_chance from 8 to 11%") == [0.08, 0.085, 0.09, 0.095, 0.1, 0.11]
    growth = values("fruits.apple.arrow.growth", labgames.load("farm", "as_written"))
    assert (growth[0], growth[1], growth[-1]) == (1.04, 1.05, 1.6)


def test_a_step_gives_its_own_values_and_the_designs():
    assert values("burnt_seconds from 0 to 12 by 4") == [4, 8, 9, 12]


def test_a_pattern_skips_what_cannot_move_and_a_later_knob_wins():
    knobs = {knob.name: knob for knob in read_knobs(PASTRY, ["b*", "bag_size from 1 to 2"])}
    assert list(knobs) == ["burnt_seconds", "bag_size"]
    assert knobs["bag_size"].values == (1, 2)


@pytest.mark.parametrize(
    ("knobs", "message"),
    [
        ("livse", "Did you mean 'lives'"),
        ("bot.taps_per_second", "never knobs"),
        ("levels.1", "is a table"),
        ("burn_delay", "other than 0"),
        ("spawn_mode", "balance.readings"),
        ("lives between 1 and 3", "NAME from A to B"),
        ({"lives": (5, 2)}, "nothing lies from 5 to 2"),
        ({"lives": (2.2, 2.8)}, "no round number"),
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
