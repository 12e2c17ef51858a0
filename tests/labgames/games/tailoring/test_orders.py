"""Sewing, hourglasses, the rack, the score and the end of a game."""

import random

import pytest

from labgames import InputError
from labgames.contract.records import as_record, snapshot
from labgames.contract.rules import copy
from labgames.games.tailoring import GAME
from labgames.games.tailoring.moves import Verb
from labgames.games.tailoring.records import QUALITIES, RATINGS, Earning, Phase, Reason, Status
from labgames.games.tailoring.regions import STRIDE, shape_of
from labgames.games.tailoring.rules import scoring
from tests.labgames.games.tailoring.helpers import (
    BAR_MS,
    BLUE,
    GREEN,
    RED,
    Player,
    design,
    drawn,
    written,
)

# No sum of some of these can be taken for another.
SCORE = {"patch": 1, "order": 7, "half_time": 20, "quarter_time": 50, "one_colour": 300}
SCORE |= {"two_tone": 700, "trash": 11, "canceled": 1300}


def scored(changes=None, **level):
    return Player(design({"score": SCORE} | (changes or {}), **level))


def play(player, *outcomes):
    """Complete an order for each 1, and let one run out for each 0."""
    for completes in outcomes:
        assert player.shop.phase == Phase.PLAYING
        player.fill() if completes else player.wait(BAR_MS)
    return player.shop


def test_a_placed_patch_covers_its_triangles_and_earns_a_little():
    player = scored()
    player.sew("JF", 1, colour=GREEN)
    assert (player.gap(), player.colours(drawn(".JF"))) == (drawn("#FJ"), {GREEN})
    assert (player.held.serial, player.shop.score) == (0, 1)
    assert not player.place()


def test_a_patch_goes_only_wholly_inside_and_on_no_other():
    player = Player(design({"patterns": "steps (easy)\n#####   #....\n###F.   .....\n"}))
    player.sew("^", 1)
    player.hold("#F")
    before, fits = as_record(player.shop), []
    for cell in range(256):
        if player.do(Verb.PLACE, 0, cell):
            fits.append((cell % STRIDE, cell // STRIDE))
            copy(before, player.shop)
    assert fits == [(0, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1)]


def test_a_patch_must_be_turned_to_fit():
    player = scored()
    player.hold("#", "#")
    assert not player.place()
    player.do(Verb.TURN, detail=1)
    assert player.place()
    assert player.gap() == drawn("..#")


def test_a_two_colour_patch_sews_each_colour_on_its_own_part():
    player = scored()
    player.sew("##", 1, colour=RED, second=[".L"], second_colour=GREEN)
    assert (player.colours(drawn(".#7")), player.colours(drawn("..L"))) == ({RED}, {GREEN})


def test_only_an_open_window_takes_work():
    player = scored(windows=2)
    player.hold("#")
    assert not any(player.place(window=window) for window in range(2, 16))
    assert player.place(window=1)
    assert (player.gap(0), player.gap(1)) == (drawn("###"), drawn(".##"))


def test_an_orders_time_is_its_triangles_times_the_base():
    orders = as_record(Player(written(), level=9).shop).orders
    assert len(set(orders["allowed_ms"])) > 1
    assert [order.deadline_ms for order in orders] == [
        15_000 * len(shape_of(order.whole)) for order in orders
    ]


def test_a_filled_order_is_hung_and_a_new_one_takes_its_window():
    player = scored(windows=2)
    player.wait(BAR_MS - 1)
    player.fill(window=1)
    assert (player.rack, player.shop.score) == ([Status.COMPLETED], 3 + 12 * 7)
    assert (player.shop.rack[0].serial, player.shop.rack[0].points) == (2, 12 * 7)
    fresh = player.shop.orders[1]
    assert (fresh.serial, fresh.deadline_ms, player.gap(1)) == (3, 2 * BAR_MS - 1, drawn("###"))


def test_an_order_is_canceled_as_its_time_runs_out_and_hung_as_it_is():
    player = scored()
    player.sew("#")
    assert player.wait(BAR_MS - 1).hung == 0
    player.wait(1)
    assert (player.rack, player.shop.score) == ([Status.CANCELED], 1 - 1300)
    assert (shape_of(player.shop.rack[0].free), player.gap()) == (drawn(".##"), drawn("###"))
    player.fill([BLUE] * 3)
    assert player.shop.counts[Earning.ONE_COLOUR] == 1  # the old order's colour is forgotten


def test_orders_are_drawn_from_all_of_a_levels_patterns_and_no_others():
    changes = {"patterns": "garments.txt", "canceled_orders": "replace"}
    player = Player(design(changes, windows=6, patterns="Hat, hard", seconds_per_triangle=0.05))
    library = written().values.library()
    seen = {
        library[one] for _ in range(20) for one in as_record(player.wait(5000)).orders["pattern"]
    }
    assert seen == {one for one in library if one.name == "hat" or one.label == "hard"}


def test_the_game_ends_when_no_hanger_is_empty():
    player = scored(hangers=3)
    shop = play(player, 1, 0, 1)
    assert (shop.done, shop.reason, shop.ms) == (True, Reason.RACK_FULL, BAR_MS)
    assert player.rack == [Status.COMPLETED, Status.CANCELED, Status.COMPLETED]


def test_orders_that_run_out_together_close_from_the_first_window_until_the_rack_is_full():
    shop = scored(windows=4, hangers=3).wait(10 * BAR_MS)
    assert (as_record(shop).rack["serial"][:4].tolist(), shop.ms, shop.score) == (
        [1, 2, 3, 0],
        BAR_MS,
        -3900,
    )


def test_a_beat_comes_before_an_hourglass_that_ends_the_game_at_that_instant():
    shop = scored({"table_slots": 1}, hangers=1, patch_interval=90).wait(BAR_MS)
    assert (shop.done, shop.score) == (True, -11 - 1300)


def test_under_stay_a_canceled_order_blocks_its_window_until_all_are_blocked():
    player = scored({"canceled_orders": "stay", "tools.flip.owned": 1}, windows=2)
    player.wait(1000)
    player.fill(window=1)
    player.wait(BAR_MS - 1000)
    player.hold("#")
    assert not player.place(window=0)
    assert not player.do(Verb.FLIP, 0)
    assert (player.shop.done, player.shop.orders[0].status) == (False, Status.CANCELED)
    shop = player.wait(BAR_MS)
    assert (shop.done, shop.reason, shop.ms) == (True, Reason.ALL_BLOCKED, BAR_MS + 1000)
    assert (player.rack, shop.canceled, shop.won) == ([Status.COMPLETED], 2, False)


def test_under_stay_a_full_rack_still_ends_the_game():
    shop = play(scored({"canceled_orders": "stay"}, hangers=2), 1, 1)
    assert (shop.won, shop.reason) == (True, Reason.RACK_FULL)


def test_under_replace_a_canceled_order_takes_no_hanger_but_still_counts():
    player = scored({"canceled_orders": "replace"}, hangers=1)
    assert play(player, *[0] * 20).hung == 0
    shop = play(player, 1)
    assert (shop.done, shop.won, shop.points[Earning.CANCELED]) == (True, False, -20 * 1300)


@pytest.mark.parametrize(
    ("share", "completed", "hangers", "won"),
    [
        *[(0.8, 4, 5, True), (0.8, 3, 5, False), (0.8, 12, 15, True), (0.8, 11, 14, False)],
        *[(0.7, 7, 10, True), (1, 4, 5, False), (0, 0, 1, True)],
    ],
)
def test_a_game_is_won_with_the_share_of_its_orders_completed(share, completed, hangers, won):
    player = scored({"win_share": share}, hangers=hangers)
    shop = play(player, *(index < completed for index in range(hangers)))
    assert (shop.done, shop.won, shop.phase) == (True, won, Phase.WON if won else Phase.LOST)


@pytest.mark.parametrize(
    ("ms", "bonus"),
    [(BAR_MS // 4, 50), (BAR_MS // 4 + 1, 20), (BAR_MS // 2, 20), (BAR_MS // 2 + 1, 0)],
)
def test_speed_bonuses_count_from_when_the_order_came(ms, bonus):
    player = scored()
    player.wait(BAR_MS + ms)
    player.fill()
    assert player.shop.score == -1300 + 3 + 12 * (7 + bonus)


@pytest.mark.parametrize(
    ("colours", "bonus"),
    [
        ((RED, RED, RED), 300),
        ((RED, RED, GREEN), 700),
        ((RED, GREEN, GREEN), 0),
        ((RED, GREEN, RED), 0),
    ],
)
def test_colour_bonuses_come_on_top_of_one_for_speed(colours, bonus):
    player = scored()
    player.fill(colours)
    assert player.shop.score == 3 + 12 * (7 + 50 + bonus)


@pytest.mark.parametrize(("second", "two_tone"), [(".#", 1), (".L", 0), ("..", 0)])
def test_a_patch_across_light_and_dark_needs_two_colours_in_the_right_places(second, two_tone):
    player = scored()
    player.sew("##", 1, colour=RED, second=[second], second_colour=GREEN)
    player.sew("#", colour=RED)
    counts = player.shop.counts
    assert (counts[Earning.TWO_TONE], counts[Earning.ONE_COLOUR]) == (two_tone, second == "..")


@pytest.mark.parametrize(
    ("ms", "rating", "quality"),
    [
        (174_001, "booched", "basic"),
        (174_000, "poor", "basic"),
        (130_500, "fine", "skilled"),
        (116_000, "good", "skilled"),
        (104_400, "excellent", "expert"),
        (100_000, "incredible", "expert"),
    ],
)
def test_points_over_time_give_the_rating_and_the_quality(ms, rating, quality):
    ratings = dict(zip(RATINGS[1:], [30, 40, 45, 50, 52], strict=True))
    player = scored(hangers=1, ratings=ratings)
    player.wait(ms)
    shop = play(player, 1)
    assert shop.score == 87
    assert (RATINGS[shop.rating], QUALITIES[scoring.quality(shop.rating)]) == (
        rating,
        quality,
    )


def test_a_campaign_waits_after_a_win_and_starts_the_next_level_afresh():
    changes = {"levels.2.windows": 2, "first_patches": 1, "tools.flip.owned": 1}
    player = scored(changes, levels=2, hangers=1)
    assert not player.do(Verb.CONTINUE)
    player.wait(1000)
    player.do(Verb.FLIP)
    shop = play(player, 1)
    player.wait(5000)
    assert not player.do(Verb.GRAB)
    assert (shop.phase, shop.done, shop.ms, shop.rating) == (Phase.WON, False, 1000, 5)
    player.do(Verb.CONTINUE)
    assert (shop.level, shop.hung, player.table[:2], shop.tools.sum()) == (1, 0, [2, 0], 1)
    assert as_record(shop).orders["deadline_ms"][:2].tolist() == [1000 + BAR_MS] * 2
    player.wait(BAR_MS - 1)
    play(player, 1)
    assert (shop.done, shop.won, shop.score) == (True, True, 2 * 87 + 12 * 50)
    assert shop.rating == 0  # by this level's points and time alone


def test_a_lost_level_ends_the_campaign():
    shop = play(scored(levels=2, hangers=1), 0)
    assert (shop.done, shop.won, shop.level) == (True, False, 0)


def test_a_level_can_be_played_alone_or_played_on_from():
    chosen = design(levels=3, hangers=1)
    alone, onward = play(Player(chosen, level=2), 1), play(Player(chosen, start={"level": 2}), 1)
    assert (alone.level, alone.won, onward.level, onward.done) == (1, True, 1, False)
    with pytest.raises(InputError, match="no starting value 'coins'"):
        Player(chosen, start={"coins": 1})


def test_the_same_patches_and_orders_come_whatever_the_player_does():
    owned = {f"tools.{name}.owned": 9 for name in ("bolt", "flip", "stop_hand")}
    chosen = written().replace({"levels.8.seconds_per_triangle": 0.5, **owned})

    def met(seed, moves):
        player, patches, orders, luck = Player(chosen, seed, level=8), {}, {}, random.Random(1)
        shop = player.shop
        while not shop.done:
            patches.setdefault(shop.patches[0].serial, snapshot(shop.patches[0]))
            orders |= dict(as_record(shop).orders[["serial", "pattern"]].tolist())
            for _ in range(moves):
                player.session.press(luck.choice(GAME.inputs))
            player.wait(500)
        return [patches[serial] for serial in range(4, 14)], [orders[n] for n in range(1, 13)], shop

    *idle, _ = met(5, 0)
    *busy, shop = met(5, 6)
    assert idle == busy
    assert shop.discarded > 0 < shop.tools_used.sum()
    assert all(one != other for one, other in zip(idle, met(6, 0), strict=False))


def test_garbage_breaks_nothing():
    owned = {f"tools.{name}.owned": 99 for name in written()["tools"]}
    player, luck = Player(written().replace(owned), level=9), random.Random(1)
    for _ in range(30):
        for _ in range(200):
            extra = luck.choice([luck.randrange(256), luck.randrange(-(2**47), 2**47)])
            player.session.press(extra << 16 | luck.randrange(2**16))
        player.wait(2500)
        assert all(GAME.invariants(player.shop, player.params).values())
    assert player.shop.tools_used.sum() > 0
    assert not any(player.do(verb, 1, 1, 1) for verb in (Verb.NONE, 14, 15))
