"""What is dealt, how the table moves, and the hand."""

from collections import Counter

import pytest
from scipy import stats

from labgames.contract.records import as_record
from labgames.games.tailoring import geometry
from labgames.games.tailoring.design import TOOL_NAMES, tile_set
from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import NO_TOOL, TIERS, Earning, Tool
from labgames.games.tailoring.regions import region_of, shape_of
from tests.labgames.games.tailoring.helpers import GREEN, RED, Player, design, drawn, written

BEAT = 2000


def at_a_table(first_patches=0):
    return Player(design({"table_slots": 4, "first_patches": first_patches}, patch_interval=2))


def deal(count, changes=None, **level):
    """Copies of the first patches to arrive."""
    player = Player(design(changes, patch_interval=0.1, seconds_per_triangle=600, **level))
    return [as_record(player.wait(100).patches[0]) for _ in range(count)]


def tiers(**odds):
    return {name: {"odds": share} for name, share in odds.items()}


def assert_odds(seen, odds):
    counts = Counter(seen)
    assert counts.keys() == odds.keys()
    expected = [share * counts.total() for share in odds.values()]
    assert stats.chisquare([counts[name] for name in odds], expected).pvalue > 0.001


def test_a_patch_arrives_on_each_beat_and_shoves_the_row_right():
    player = at_a_table()
    player.wait(BEAT - 1)
    assert player.table == [0, 0, 0, 0]
    player.wait(1)
    assert player.table == [1, 0, 0, 0]
    player.wait(3 * BEAT)
    assert (player.table, player.shop.score) == ([4, 3, 2, 1], 0)


@pytest.mark.parametrize(("first_patches", "table"), [(2, [2, 1, 0, 0]), (9, [4, 3, 2, 1])])
def test_the_first_patches_are_there_at_once_and_none_is_trashed(first_patches, table):
    player = at_a_table(first_patches)
    assert (player.table, player.shop.score) == (table, 0)


def test_a_full_table_pushes_its_last_patch_into_the_trash():
    player = at_a_table(4)
    player.wait(2 * BEAT)
    assert player.table == [6, 5, 4, 3]
    assert (player.shop.score, player.shop.discarded) == (-2 * written()["score.trash"], 0)


@pytest.mark.parametrize(
    ("slot", "table"), [(0, [5, 3, 2, 1]), (2, [5, 4, 3, 1]), (3, [5, 4, 3, 2])]
)
def test_a_gap_is_closed_before_anything_is_pushed_off(slot, table):
    player = at_a_table(4)
    player.do(Verb.GRAB, slot)
    player.wait(BEAT)
    assert (player.table, player.held.serial, player.shop.score) == (table, 4 - slot, 0)


def test_only_the_first_gap_closes_on_a_beat():
    player = at_a_table(4)
    for verb, slot in (Verb.GRAB, 1), (Verb.DISCARD, 0), (Verb.GRAB, 3):
        player.do(verb, slot)
    player.wait(BEAT)
    assert player.table == [5, 4, 2, 0]


def test_the_hand_takes_one_patch_and_needs_one_to_act():
    player = at_a_table(2)
    for verb in Verb.GRAB, Verb.PUT_BACK, Verb.DISCARD, Verb.TURN:
        assert not player.do(verb, 3, 1)
    assert player.do(Verb.GRAB, 0)
    assert not player.do(Verb.GRAB, 1)


def test_a_held_patch_goes_back_into_any_free_place_as_it_was_turned():
    player = at_a_table(2)
    player.hold("#L")
    player.do(Verb.TURN, detail=1)
    assert not player.do(Verb.PUT_BACK, 1)
    assert not player.do(Verb.PUT_BACK, 4)
    assert player.do(Verb.PUT_BACK, 3)
    assert (shape_of(player.shop.patches[3].whole), player.held.serial) == (drawn("#", "F"), 0)


def test_with_no_free_place_it_can_still_be_discarded_for_good():
    player = at_a_table(4)
    player.do(Verb.GRAB, 1)
    player.wait(BEAT)
    assert not any(player.do(Verb.PUT_BACK, slot) for slot in range(16))
    player.do(Verb.DISCARD)
    assert (player.table, player.held.serial, player.shop.discarded) == ([5, 4, 2, 1], 0, 1)
    assert player.shop.score == player.shop.points[Earning.TRASH] == -written()["score.trash"]


@pytest.mark.parametrize(
    ("turns", "whole", "second"),
    [(1, ["#", "F"], [".", "F"]), (2, ["7#"], ["7."]), (3, ["J", "#"], ["J"]), (4, ["#L"], [".L"])],
)
def test_a_turn_is_a_quarter_clockwise_and_takes_the_second_colour_along(turns, whole, second):
    player = at_a_table()
    player.hold("#L", colour=RED, second=[".L"], second_colour=GREEN)
    player.do(Verb.TURN, detail=turns)
    assert shape_of(player.held.whole) == drawn(*whole)
    assert shape_of(player.held.second) == drawn(*second)


def test_tiers_come_at_their_odds():
    tier_of = {
        region_of(turned): tier
        for tier in TIERS
        for shape in tile_set(written().values.patches.source, (tier,))
        for turned in geometry.rotations(shape)
    }
    odds = {"basic": 0.1, "simple": 0.6, "abstract": 0.3}
    dealt = deal(1500, tiers=tiers(**odds, geometric=0))
    assert_odds([tier_of[tuple(patch.whole)] for patch in dealt], odds)


def test_both_hands_are_dealt_turned_every_way():
    patches = {"patches": "wedge (simple)\n#L\n"}
    dealt = deal(400, patches, tiers=tiers(simple=1))
    ways = [*geometry.rotations(drawn("#L")), *geometry.rotations(drawn("J#"))]
    assert_odds([shape_of(patch.whole) for patch in dealt], dict.fromkeys(ways, 1 / 8))


def test_a_levels_colours_come_evenly_and_one_to_a_patch():
    dealt = deal(500, colours=5)
    assert_odds([patch.colour for patch in dealt], dict.fromkeys(range(5), 1 / 5))
    assert all(not patch.second.any() and patch.second_colour == patch.colour for patch in dealt)


def test_tools_come_at_their_chance_and_odds():
    odds = {Tool[name.upper()]: 0.4 * written()[f"tools.{name}.odds"] for name in TOOL_NAMES}
    assert_odds([patch.tool for patch in deal(2500, tool_chance=0.4)], {NO_TOOL: 0.6, **odds})
    assert {patch.tool for patch in deal(200, tool_chance=0)} == {NO_TOOL}


def test_a_two_colour_patch_has_another_colour_on_its_drawn_part():
    patches = {"patches": "square (simple)\n#   L\n"}
    dealt = deal(600, patches, tiers=tiers(simple=1), two_colour_chance=0.3, colours=3)
    assert_odds([bool(patch.second.any()) for patch in dealt], {True: 0.3, False: 0.7})
    mixed = [patch for patch in dealt if patch.second.any()]
    pairs = {(a, b): 1 / 6 for a in range(3) for b in range(3) if a != b}
    assert_odds([(patch.colour, patch.second_colour) for patch in mixed], pairs)
    assert all(shape_of(patch.second) < shape_of(patch.whole) for patch in mixed)


@pytest.mark.parametrize(("drawing", "colours"), [("#", 4), ("#   L", 1)])
def test_a_second_colour_needs_a_part_for_it_and_another_colour(drawing, colours):
    patches = {"patches": f"square (simple)\n{drawing}\n"}
    dealt = deal(50, patches, tiers=tiers(simple=1), two_colour_chance=1, colours=colours)
    assert all(not patch.second.any() and patch.second_colour == patch.colour for patch in dealt)
