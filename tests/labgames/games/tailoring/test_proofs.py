"""Each proof at its edge, against a player who has all the luck and takes no time."""

import pytest

import labgames
from labgames.games.tailoring.moves import Verb
from tests.labgames.games.tailoring.helpers import Player, design

LONG_BAR, SHORT_BAR = "long bar (easy)\n#####   ....#\n", "short bar (easy)\n##   .#\n"
ORDER_MS = 2020  # for the long bar


def squares_only(changes=None, **level):
    """Every patch is a square, so the long bar takes five."""
    shop = {"patterns": LONG_BAR, "patches": "square (simple)\n#\n", "table_slots": 1}
    level |= {"seconds_per_triangle": 0.101, "tiers": {"simple": {"odds": 1}}}
    return design(shop | (changes or {}), **level)


def proofs(design):
    return list(design.game.proofs(design.values))


def sew_until(player, ms):
    """Sew every patch as it comes."""
    while player.shop.ms < ms and not player.shop.done:
        for slot in range(player.params.table_slots):
            player.do(Verb.GRAB, slot)
        if not (player.held.serial and any(player.place(x) for x in range(5))):
            player.wait(min(player.shop.next_event_ms, ms) - player.shop.ms)
    return player.shop


def completes_an_order(design, waited_out):
    """With a patch in hand and one on the table, saved up while some orders are canceled."""
    player = Player(design)
    player.wait(ORDER_MS * 3 // 4)
    player.do(Verb.GRAB)
    player.wait(waited_out * ORDER_MS - player.shop.ms)
    return sew_until(player, player.shop.ms + ORDER_MS).completed > 0


@pytest.mark.parametrize(("interval", "can"), [(1.009, True), (1.01, False)])
def test_an_order_needs_time_for_enough_patches_to_come(interval, can):
    tight = squares_only({"canceled_orders": "replace", "win_share": 0}, patch_interval=interval)
    # After 504 orders, the next opens a millisecond before a beat of 1.009 s.
    assert any(completes_an_order(tight, orders) for orders in (1, 2, 503, 504, 505)) == can
    assert [proof.lost_level for proof in proofs(tight)] == ([] if can else [1])


@pytest.mark.parametrize(
    ("interval", "reading", "hangers", "share", "can"),
    [
        (0.504, "to_rack", 1, 1, True),
        (0.505, "to_rack", 1, 1, False),
        (0.505, "to_rack", 2, 0.5, True),
        (0.505, "to_rack", 2, 0.51, False),
        (0.505, "replace", 1, 0.5, True),
        (0.505, "replace", 1, 0.51, False),
        (0.504, "stay", 2, 0.01, True),
        (0.505, "stay", 2, 0.01, False),
        (0.505, "stay", 2, 0, True),
    ],
)
def test_a_first_order_that_is_lost_can_cost_the_win(interval, reading, hangers, share, can):
    changes = {"canceled_orders": reading, "win_share": share, "first_patches": 1}
    tight = squares_only(changes | {"table_slots": 9}, patch_interval=interval, hangers=hangers)
    wins = []
    for saving_up in False, True:
        player = Player(tight)
        player.wait(ORDER_MS * saving_up)
        wins.append(sew_until(player, 10 * ORDER_MS).won)
    assert any(wins) == can
    assert [proof.lost_level for proof in proofs(tight)] == ([] if can else [1])


def test_one_pattern_out_of_reach_is_named_and_loses_no_level():
    both = {"patterns": f"{LONG_BAR}\n{SHORT_BAR}", "first_patches": 1}
    (proof,) = proofs(squares_only(both, patch_interval=1.01, patterns="easy", hangers=9))
    assert proof.lost_level is None
    for fact in "complete long bar", "20 triangles and 2.02 s", "every 1.01 s", "4 at most":
        assert fact in proof.words


@pytest.mark.parametrize(
    ("changes", "helps"),
    [
        ({"tools.bolt.owned": 1}, True),
        ({"tools.flip.owned": 1}, True),
        ({"tools.flip_all.owned": 1}, True),
        ({"levels.1.tool_chance": 0.01}, True),
        ({"tools.scissors.owned": 9, "tools.dye.owned": 9, "tools.stop_hand.owned": 9}, False),
        ({"levels.1.tool_chance": 1, "tools": {"dye": {"odds": 1}}}, False),
    ],
)
def test_nothing_is_claimed_where_a_tool_could_add_cloth_or_time(changes, helps):
    assert bool(proofs(squares_only(patch_interval=1.01).replace(changes))) != helps


@pytest.mark.parametrize("preset", ["as_written", "balanced"])
def test_the_presets_ask_for_nothing_impossible(preset):
    assert proofs(labgames.load("tailoring", preset)) == []
