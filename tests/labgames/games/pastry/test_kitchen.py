"""How batches appear, burn and are thrown out."""

import numpy as np
import pytest

import balance
from labgames.contract.records import snapshot
from labgames.games.pastry.records import Batch
from tests.labgames.games.pastry.helpers import DELIVER, Player, design, level

ENDLESS = {"cookies": (0.45, 9999), "brownies": (0.35, 9999), "cakes": (0.2, 9999)}
MODES = ["single_draw", "per_station", "bag"]


@pytest.mark.parametrize(("number", "rolls"), [(1, 100), (2, 80), (3, 60)])
def test_rolls_come_from_time_zero_until_before_the_limit(as_written, number, rolls):
    player = Player(as_written, level=number)
    assert [player.until(seconds).rolls for seconds in (0, 2.999, 3, 999)] == [1, 1, 2, rolls]


def test_a_good_batch_waits_and_rolls_for_its_station_are_lost():
    player = Player(design(level()))
    assert (player.until(29).rolls_missed, player.batches()[0]) == (9, Batch.GOOD)


def test_a_burnt_batch_blocks_two_rolls_and_goes_before_the_third():
    player = Player(design(level(burn_chance=1)))
    assert (player.until(8.999).rolls_blocked, player.shop.batches_burnt) == (2, 1)
    assert (player.until(9).rolls_blocked, player.shop.batches_burnt) == (2, 2)


def test_a_burnt_batch_is_thrown_out_between_rolls_at_no_cost():
    player = Player(design(level(burn_chance=1), burnt_seconds=4))
    player.until(3.999)
    assert player.batches()[0] == Batch.BURNT
    assert (player.until(4).lives, player.batches()[0]) == (5, Batch.NONE)


def test_with_a_burn_delay_a_doomed_batch_is_good_until_it_burns():
    player, seen = Player(design(level(burn_chance=1), burn_delay=2)), []
    for seconds in (0, 1.999, 2, 10.999, 11, 12):
        player.until(seconds)
        seen.append(player.batches()[0])
    assert seen == [Batch.GOOD, Batch.GOOD, Batch.BURNT, Batch.BURNT, Batch.NONE, Batch.GOOD]


def test_a_doomed_batch_taken_in_time_stays_good():
    player = Player(design(level(burn_chance=1), burn_delay=2))
    player.press("u")
    player.until(2.5)
    assert (player.press("dd").stations[0].sold, player.shop.lives, player.shop.batches_burnt) == (
        1,
        5,
        0,
    )


def test_a_bot_cannot_see_that_a_batch_is_doomed():
    sights = []
    for burn_chance in (0, 1):
        chosen = design(level(burn_chance=burn_chance), burn_delay=2)
        session, sight = Player(chosen).session, chosen.game.rules.sight.new()
        chosen.game.rules.observe(session.state, session.params, sight)
        sights.append(snapshot(sight))
    assert sights[0] == sights[1]
    assert sights[0].stations[0].batch == Batch.GOOD


@pytest.mark.parametrize("mode", MODES)
def test_foods_come_by_their_odds_and_burn_by_their_chance(mode):
    endless = design(level(0, 0.2, 300, 3, ENDLESS), spawn_mode=mode, bag_size=7, burnt_seconds=0)
    runs = balance.simulate(endless, bot="perfect", level=1, runs=4000)
    assert [runs[f"sold_{name}"].mean() for name in ENDLESS] == pytest.approx([36, 28, 16], abs=0.3)
    assert runs.batches_burnt.mean() == pytest.approx(20, abs=0.25)
    assert (runs.rolls.std() > 0) == (mode == "per_station")


def test_a_bag_deals_exact_shares_in_a_shuffled_order_and_bounds_droughts():
    plain = design(level(0, 0, 300, 3, ENDLESS))
    drawn, dealt = (
        balance.simulate(one, bot="perfect", level=1, runs=500)
        for one in (plain, plain.replace({"spawn_mode": "bag"}))
    )
    assert set(dealt.sold_cakes) == {20}
    assert dealt.drought_cakes.nunique() > 5
    assert dealt.drought_cakes.max() <= 33 * 3 < drawn.drought_cakes.max()


@pytest.mark.parametrize("mode", MODES)
def test_the_worlds_draws_do_not_depend_on_the_player(mode):
    endless = design(level(0, 0.3, 300, 3, ENDLESS), spawn_mode=mode, lives=99)
    idle, busy = Player(endless), Player(endless)
    for second in np.arange(0, 100, 0.5):
        busy.until(second)
        busy.press(DELIVER + "lr"[int(second) % 3 == 0])
    idle.until(99.5)
    assert busy.shop.stations[0].sold > 0
    assert snapshot(idle.shop.luck) == snapshot(busy.shop.luck)
