"""`Player.do` is false only if nothing changed, so a refused use has not been spent either."""

from functools import cache

import pytest

from labgames import InputError
from labgames.contract.records import as_record
from labgames.games.tailoring import geometry
from labgames.games.tailoring.design import TOOL_NAMES
from labgames.games.tailoring.geometry import EAST, WEST
from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import Earning, Status, Tool
from labgames.games.tailoring.regions import shape_of
from labgames.games.tailoring.rules.orders import ms_left
from tests.labgames.games.tailoring.helpers import (
    BAR_MS,
    BLUE,
    GREEN,
    RED,
    Player,
    design,
    drawn,
    keeping,
    square,
)

WIDE = "wide (easy)\n#####   ...##\n"


def equipped(changes=None, **level):
    """With two of each tool."""
    return Player(design({f"tools.{n}.owned": 2 for n in TOOL_NAMES} | (changes or {}), **level))


@cache
def _for_every_use():
    return design({"patterns": WIDE})


def ready(tool):
    """A player who has sewn two patches that carried `tool`, and holds a third patch."""
    player = Player(_for_every_use())
    player.sew("#", 0, colour=RED, tool=tool)
    player.sew("#", 1, colour=GREEN, tool=tool)
    player.hold("#")
    player.wait(1000)
    return player


USES = [
    (Tool.SCISSORS, (Verb.CUT_HELD, 0, 0, 1)),
    (Tool.SCISSORS, (Verb.CUT_SEWN, 0, square(0), 1)),
    (Tool.BOLT, (Verb.BOLT, 0, square(2))),
    (Tool.DYE, (Verb.DYE, 0, square(0), square(1))),
    (Tool.FLIP, (Verb.FLIP,)),
    (Tool.FLIP_ALL, (Verb.FLIP_ALL,)),
    (Tool.STOP_HAND, (Verb.STOP_HAND,)),
]


@pytest.mark.parametrize(("tool", "use"), USES, ids=[use[0].name for _, use in USES])
def test_a_tool_comes_with_its_patch_stacks_works_once_and_scores_nothing(tool, use):
    player = ready(tool)
    score = player.shop.score
    assert player.shop.tools[tool] == player.shop.tools.sum() == 2
    assert player.do(*use)
    assert (player.shop.tools.sum(), player.shop.tools_used[tool]) == (1, 1)
    assert player.shop.score == score
    assert not any(ready(other).do(*use) for other in Tool if other != tool)


def test_a_patch_that_is_not_played_gives_no_tool():
    player = Player(design({"first_patches": 8}, tool_chance=1, patch_interval=1))
    for verb in Verb.GRAB, Verb.PUT_BACK, Verb.GRAB, Verb.DISCARD:
        assert player.do(verb)
    shop = player.wait(5000)
    assert (shop.counts[Earning.TRASH], shop.tools.sum()) == (5, 0)


def test_scissors_cut_a_held_patch_which_keeps_its_colours_and_its_tool():
    player = equipped()
    player.hold("#.", "##", second=["#.", ".L"], second_colour=GREEN, tool=Tool.DYE)
    player.do(Verb.CUT_HELD, extra=keeping(drawn("#.", "##"), drawn("..", ".#")))
    assert (shape_of(player.held.whole), shape_of(player.held.second)) == (drawn("#"), drawn("L"))
    assert player.place(2)
    assert (player.colours(drawn("..7")), player.colours(drawn("..L"))) == ({RED}, {GREEN})
    assert (player.shop.tools[Tool.DYE], player.shop.counts[Earning.TRASH]) == (3, 0)


def test_scissors_free_part_of_a_sewn_patch_and_no_other():
    player = equipped()
    player.sew("L")
    player.sew("7#")
    player.do(Verb.CUT_SEWN, 0, square(1), keeping(drawn("7#"), drawn(".J")))
    assert player.gap() == drawn("7F#")


def test_a_colour_that_is_cut_away_no_longer_spoils_a_bonus():
    player = equipped()
    player.sew("##", colour=RED, second=[".#"], second_colour=GREEN)
    player.do(Verb.CUT_SEWN, 0, square(0), keeping(drawn("##"), drawn("#")))
    player.sew("##", 1, colour=RED)
    assert player.shop.counts[Earning.ONE_COLOUR] == 1


@pytest.mark.parametrize("kept", ["..", "##", "Z.", "L7"])
def test_a_cut_must_remove_something_and_leave_one_piece(kept):
    player, keeps = equipped(), keeping(drawn("##"), drawn(kept))
    player.sew("##")
    player.hold("##")
    assert not player.do(Verb.CUT_SEWN, 0, square(0), keeps)
    assert not player.do(Verb.CUT_HELD, extra=keeps)


def test_scissors_need_a_patch():
    player = equipped()
    player.sew("#")
    assert not player.do(Verb.CUT_HELD, extra=1)
    assert not any(player.do(Verb.CUT_SEWN, 0, one, 1) for one in (square(1), square(4), 255))


def test_a_bolt_fills_one_whole_gap_of_any_shape():
    player = equipped({"patterns": WIDE})
    player.sew("JF", 1)
    player.do(Verb.BOLT, 0, square(0))
    assert player.gap() == drawn("..J##")


@pytest.mark.parametrize("most", [1, 8, 19])
def test_a_bolt_fills_only_so_much_of_a_larger_gap_in_one_piece(most):
    player = equipped({"patterns": WIDE, "bolt_triangles": most})
    player.do(Verb.BOLT, 0, square(2))
    (filled,) = geometry.parts(drawn("#####") - player.gap())
    assert len(filled) == most
    assert (2, 0, geometry.NORTH) in filled


def test_a_bolt_needs_an_empty_triangle_of_the_pattern():
    player = equipped()
    player.sew("#")
    assert not any(player.do(Verb.BOLT, 0, one) for one in (square(0), square(3), 255))
    assert not player.do(Verb.BOLT, 1, square(1))


@pytest.mark.parametrize(
    ("sewn", "x", "colour"),
    [
        ([("L", 0, RED), ("7", 0, GREEN), ("L", 1, GREEN), ("#", 3, BLUE)], 2, GREEN),
        ([("###", 0, RED), ("^", 3, BLUE)], 4, BLUE),
        ([("#", 0, GREEN)], 4, GREEN),
        ([], 4, 0),
    ],
    ids=["the commonest", "on its own shade", "or the other", "or the first"],
)
def test_a_bolt_takes_the_colour_that_suits_the_order(sewn, x, colour):
    player = equipped({"patterns": WIDE, "bolt_triangles": 2})
    for marks, where, its_colour in sewn:
        player.sew(marks, where, colour=its_colour)
    before = player.gap()
    player.do(Verb.BOLT, 0, square(x))
    assert player.colours(before - player.gap()) == {colour}


def test_a_bolt_can_complete_an_order_with_a_bonus():
    player = equipped()
    player.sew("#")
    player.do(Verb.BOLT, 0, square(2))
    assert (player.rack, player.shop.counts[Earning.ONE_COLOUR]) == ([Status.COMPLETED], 1)
    assert player.shop.counts[Earning.PATCH] == 1


def test_dye_recolours_a_whole_patch_and_can_win_back_a_bonus():
    player = equipped()
    player.sew("#", 0, colour=RED, second=["L"], second_colour=BLUE)
    player.sew("#", 1, colour=RED)
    player.do(Verb.DYE, 0, square(0), square(1))
    assert (player.colours(drawn("##")), player.gap()) == ({RED}, drawn("..#"))
    player.sew("#", 2, colour=GREEN)
    assert player.shop.counts[Earning.TWO_TONE] == 1


def test_dye_takes_the_colour_of_the_triangle_pointed_at_and_leaves_the_patches_apart():
    player = equipped()
    player.sew("#", 0, colour=RED)
    player.sew("#", 1, colour=GREEN, second=["7"], second_colour=BLUE)
    player.do(Verb.DYE, 0, square(0), square(1, side=EAST))
    assert player.colours(drawn("#")) == {BLUE}
    player.do(Verb.DYE, 0, square(0), square(1, side=WEST))
    assert (player.colours(drawn("#L")), player.colours(drawn(".7"))) == ({GREEN}, {BLUE})


def test_dye_needs_another_colour_on_another_patch_that_shares_an_edge():
    player = equipped({"patterns": WIDE})
    player.sew("#", 0, colour=RED)
    player.sew("F", 1, colour=RED)
    player.sew("J", 2, colour=GREEN)  # it meets the last at a corner
    player.sew("#", 4, colour=BLUE, second=["L"], second_colour=RED)
    for patch, sample in [
        (square(0), square(1)),
        (square(1), square(2, side=EAST)),
        (square(4), square(4, side=WEST)),
        (square(4), square(3)),
        (square(3), square(4)),
        (square(0), 2**40),
    ]:
        assert not player.do(Verb.DYE, 0, patch, sample)


@pytest.mark.parametrize(("verb", "moved"), [(Verb.FLIP, [0, 1]), (Verb.FLIP_ALL, [1, 1])])
def test_a_flip_fills_the_hourglass_again_unless_it_is_full(verb, moved):
    player = equipped(windows=2)
    assert not player.do(verb, 1)
    player.wait(70_000)
    player.do(verb, 1)
    assert as_record(player.shop).orders["deadline_ms"][:2].tolist() == [
        BAR_MS + 70_000 * m for m in moved
    ]
    assert player.shop.tools_used.sum() == 1


def test_a_flip_saves_an_order_but_earns_no_speed_bonus_and_does_not_outlast_it():
    player = equipped()
    player.wait(BAR_MS - 1)
    player.do(Verb.FLIP)
    player.wait(1000)
    player.fill()
    assert player.shop.rack[0].earned == 1 << Earning.ORDER
    assert player.shop.orders[0].deadline_ms == player.shop.ms + BAR_MS


def test_flip_all_leaves_a_blocked_window_alone():
    player = equipped({"canceled_orders": "stay"}, windows=2)
    player.wait(1000)
    player.do(Verb.FLIP, 1)
    player.wait(BAR_MS - 1000)
    player.do(Verb.FLIP_ALL, 0)
    assert as_record(player.shop).orders["deadline_ms"][:2].tolist() == [BAR_MS, 2 * BAR_MS]


@pytest.mark.parametrize("verb", [Verb.FLIP, Verb.FLIP_ALL])
def test_under_freeze_an_hourglass_stops_for_a_while_and_a_second_flip_adds_its_time(verb):
    player, sand = equipped({"flip_timer": "freeze", "freeze_seconds": 20}), []
    for flips in 0, 1, 1, 0, 0, 0:
        if flips:
            player.do(verb)
        sand.append(ms_left(player.wait(10_000).orders[0], player.shop.ms))
    assert sand == [BAR_MS - 10_000] * 5 + [BAR_MS - 20_000]
    assert (player.wait(BAR_MS - 20_001).hung, player.wait(1).hung) == (0, 1)


def test_the_stop_hand_lets_gaps_fill_and_the_player_discard_but_pushes_nothing_off():
    player = equipped(
        {"table_slots": 3, "first_patches": 2, "stop_hand_seconds": 10}, patch_interval=1
    )
    player.do(Verb.STOP_HAND)
    assert (player.wait(5000).counts[Earning.TRASH], player.table) == (0, [3, 2, 1])
    player.do(Verb.GRAB, 1)
    player.do(Verb.DISCARD)
    assert (player.wait(4999).counts[Earning.TRASH], player.table) == (1, [4, 3, 1])
    assert (player.wait(1).counts[Earning.TRASH], player.table) == (2, [5, 4, 3])
    assert player.shop.orders[0].deadline_ms == BAR_MS


def test_a_second_stop_hand_adds_its_time():
    player = equipped({"first_patches": 8, "stop_hand_seconds": 10}, patch_interval=1)
    for _ in range(2):
        player.do(Verb.STOP_HAND)
        player.wait(3000)
    assert (player.wait(13_999).score, player.wait(1).counts[Earning.TRASH]) == (0, 1)


@pytest.mark.parametrize("name", ["freeze_seconds", "stop_hand_seconds"])
def test_a_tool_that_would_last_no_time_is_refused(name):
    with pytest.raises(InputError, match=f"{name}: 0 is out of range"):
        design({name: 0})
