"""The piece, the counter, the clock and the campaign, rule by rule."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import balance
from labgames.games.pastry.records import Batch, Phase, Reason
from tests.labgames.games.pastry.helpers import DELIVER, KEYS, Player, design, level

# Rolls alternate between the two foods in pairs, so both stations are full after two rolls.
BOTH = {"foods": {"cookies": (0.5, 1), "brownies": (0.5, 0)}}
PAIRS = {"spawn_mode": "bag", "bag_size": 2}


def test_as_written_holds_the_given_numbers(as_written):
    assert as_written["levels"] == {
        "1": level(
            0, 0.10, 300, 3, {"cookies": (0.45, 30), "brownies": (0.35, 20), "cakes": (0.20, 10)}
        ),
        "2": level(
            0,
            0.12,
            240,
            3,
            {
                "cookies": (0.40, 35),
                "brownies": (0.25, 25),
                "donuts": (0.20, 30),
                "cakes": (0.15, 15),
            },
        ),
        "3": level(
            0,
            0.15,
            180,
            3,
            {
                "cookies": (0.30, 40),
                "brownies": (0.25, 35),
                "donuts": (0.20, 30),
                "scones": (0.15, 25),
                "cakes": (0.10, 20),
            },
        ),
    }
    names = [
        "lives",
        "burnt_seconds",
        "spawn_mode",
        "burn_delay",
        "timeout_costs_life",
        "overflow",
        "last_life",
    ]
    assert [as_written[name] for name in names] == [
        5,
        9,
        "single_draw",
        0,
        True,
        "must_sell",
        "ends_game",
    ]


@pytest.mark.parametrize(
    ("keys", "spot"),
    [
        ("", 1),
        ("r", 2),
        ("rr", 3),
        ("rrr", 3),
        ("l", 1),
        ("d", 4),
        ("dd", 4),
        ("drrr", 6),
        ("drl", 4),
        ("dru", 2),
        ("ru", 2),
    ],
)
def test_a_tap_moves_one_spot_or_none(keys, spot):
    shop = Player(design(level())).press(keys)
    assert 1 + shop.column + 3 * shop.at_counter == spot


def test_up_picks_up_only_in_the_station_row_and_frees_the_station():
    player = Player(design(level()))
    assert player.press("du").held == Batch.NONE
    assert player.press("u").held == Batch.GOOD
    assert player.batches()[0] == Batch.NONE


def test_the_piece_carries_one_batch_at_a_time():
    player = Player(design(level()))
    player.press("u")
    player.until(3)
    player.press("u")
    assert player.batches()[0] == Batch.GOOD
    assert player.press("ddd").stations[0].sold == 1


def test_down_sells_only_in_the_counter_row_and_anywhere_along_it():
    player = Player(design(level()))
    assert player.press("urrd").held == Batch.GOOD
    shop = player.press("d")
    assert (shop.held, shop.stations[0].sold, shop.stations[2].sold, shop.missing) == (
        Batch.NONE,
        1,
        0,
        1,
    )


def test_a_burnt_batch_can_be_picked_up_and_costs_a_life_when_served():
    player = Player(design(level(burn_chance=1)))
    assert (player.press("u").held, player.batches()[0]) == (Batch.BURNT, Batch.NONE)
    assert player.until(20).held == Batch.BURNT
    assert player.press("uu").lives == 5
    shop = player.press("dd")
    assert (shop.lives, shop.stations[0].sold, shop.score) == (4, 0, 0)


def test_a_batch_beyond_its_goal_adds_nothing():
    player = Player(design(level(foods={"cookies": (1, 1), "cakes": (0, 1)})))
    player.press(DELIVER)
    player.until(3)
    shop = player.press(DELIVER)
    assert (shop.stations[0].sold, shop.missing, shop.score) == (2, 1, 10)


def test_under_must_sell_the_kitchen_stops_and_spare_batches_must_go():
    player = Player(design(level(**BOTH), **PAIRS))
    player.until(3)
    assert (player.press(DELIVER).missing, player.shop.phase) == (0, Phase.PLAYING)
    assert (player.until(20).rolls, player.batches()) == (2, [Batch.NONE, Batch.GOOD])
    assert not player.press("rud").won
    assert player.press("d").won


def test_under_must_sell_time_can_run_out_on_a_spare_batch():
    player = Player(design(level(**BOTH), **PAIRS), level=1)
    player.until(3)
    player.press(DELIVER)
    assert (player.until(99).done, player.shop.won, player.shop.missing) == (True, False, 0)


def test_under_must_sell_a_spare_batch_that_burns_need_not_be_sold():
    player = Player(design(level(burn_chance=1, **BOTH), burn_delay=10, **PAIRS))
    player.until(3)
    player.press(DELIVER)
    assert player.until(29).won
    assert player.shop.ms in (10_000, 13_000)


def test_under_optional_the_level_is_won_at_once():
    player = Player(design(level(**BOTH), overflow="optional", **PAIRS))
    player.until(3)
    assert player.press("udd").won


def test_the_last_millisecond_counts_and_the_limit_does_not():
    for seconds, won in ((29.999, True), (30, False)):
        player = Player(design(level(goal=1)), level=1)
        player.until(seconds)
        assert player.press(DELIVER).won == won


@pytest.mark.parametrize(("costs", "lives"), [(True, 4), (False, 5)])
def test_running_out_of_time_fails_the_level_and_stops_the_clock(costs, lives):
    shop = Player(design(level(), timeout_costs_life=costs)).until(99)
    assert (shop.phase, shop.lives, shop.ms, shop.done) == (Phase.FAILED, lives, 30_000, False)


def test_a_failed_level_is_repeated_afresh_while_lives_remain():
    player = Player(design(level(goal=1), level(), lives=2))
    first_score = player.press(DELIVER + "c").score
    player.press(DELIVER + "rd")
    player.until(30)
    shop = player.press("c")
    assert (shop.level, shop.lives, shop.missing, shop.score) == (1, 1, 2, first_score)
    assert (shop.column, shop.at_counter, shop.deadline_ms) == (0, False, 60_000)
    player.until(60)
    assert (player.press("cx").done, shop.reason, shop.lives) == (True, Reason.OUT_OF_TIME, 0)


def test_restart_is_offered_only_after_a_failure_and_begins_a_new_game():
    player = Player(design(level(goal=1), level()))
    assert player.press("xc" + DELIVER + "x").phase == Phase.CLEARED
    player.press("c")
    player.until(99)
    shop = player.press("x")
    assert (shop.level, shop.lives, shop.score, shop.phase) == (0, 5, 0, Phase.PLAYING)


def test_a_level_played_alone_has_full_lives_and_one_attempt():
    player = Player(design(level(), level(), level()), level=2)
    assert (player.shop.level, player.shop.lives) == (1, 5)
    assert player.until(99).done


def test_under_ends_game_the_last_life_ends_it_at_once():
    shop = Player(design(level(burn_chance=1), lives=1)).press(DELIVER)
    assert (shop.done, shop.won, shop.reason) == (True, False, Reason.OUT_OF_LIVES)


@pytest.mark.parametrize("costs", [True, False])
def test_under_finish_level_the_attempt_goes_on_until_time_runs_out(costs):
    player = Player(
        design(level(burn_chance=1), lives=1, last_life="finish_level", timeout_costs_life=costs)
    )
    player.press(DELIVER)
    player.until(3)
    assert (player.press(DELIVER).lives, player.shop.done) == (0, False)
    assert (player.until(99).done, player.shop.reason) == (True, Reason.OUT_OF_TIME)


def test_under_finish_level_a_game_can_be_won_with_no_life():
    player = Player(
        design(
            level(goal=1, burn_chance=1),
            level(goal=1),
            lives=1,
            last_life="finish_level",
            burn_delay=1,
        )
    )
    player.until(1)
    player.press(DELIVER)
    player.until(3)
    assert (player.press(DELIVER + "c" + DELIVER).won, player.shop.lives) == (True, 0)


def test_the_score_counts_batches_whole_seconds_left_and_lives():
    player = Player(design(level(goal=1), level(goal=1)))
    player.until(2.5)
    assert player.press(DELIVER).score == 10 + 27 * 5
    assert player.press("c" + DELIVER).score == 10 + 27 * 5 + 10 + 30 * 5 + 5 * 200


def test_an_attempts_luck_does_not_depend_on_what_came_before(as_written):
    two = design(level(goal=1), as_written["levels.3"])
    alone, late = Player(two, level=2), Player(two)
    late.until(7)
    late.press(DELIVER + "c")
    for second in range(0, 30, 3):
        alone.until(second)
        late.until(7 + second)
        assert alone.batches() == late.batches()


def test_the_rules_have_not_moved_without_their_version(as_written):
    """A golden playthrough. If it changes on purpose, raise `rules_version` with it."""
    player, dice = Player(as_written.replace({"lives": 99}), seed=2026), random.Random(1)
    for tap in range(3000):
        player.until(tap / 5)
        player.press("uudddlrc"[int(dice.random() * 8)])
    shop = player.shop
    assert (
        as_written.game.rules_version,
        shop.score,
        shop.lives,
        shop.rolls_missed,
        shop.rolls_blocked,
    ) == (1, 450, 86, 85, 8)


READINGS = st.fixed_dictionaries(
    {
        "spawn_mode": st.sampled_from(["single_draw", "per_station", "bag"]),
        "bag_size": st.integers(1, 7),
        "burn_delay": st.sampled_from([0, 0.5, 3]),
        "burnt_seconds": st.sampled_from([0, 1, 9]),
        "timeout_costs_life": st.booleans(),
        "overflow": st.sampled_from(["must_sell", "optional"]),
        "last_life": st.sampled_from(["ends_game", "finish_level"]),
        "lives": st.integers(1, 3),
    }
)
LEVELS = st.builds(
    level,
    burn_chance=st.sampled_from([0, 0.3, 1]),
    time_limit=st.integers(1, 25),
    spawn_interval=st.sampled_from([0.3, 1, 3]),
    foods=st.integers(1, 8).map(
        lambda count: {f"food{n}": (1 / count, 1 - n % 2) for n in range(count)}
    ),
)


@given(st.lists(LEVELS, min_size=1, max_size=3), READINGS, st.integers(0, 999))
def test_under_any_reading_random_keys_break_nothing_and_bots_finish(levels, readings, seed):
    odd, dice = design(*levels, **readings), random.Random(seed)
    player = Player(odd, seed)
    for _ in range(150):
        player.press(dice.choice([*KEYS, DELIVER]))
        player.session.tick(dice.choice([0, 0.1, 1]))
        facts = odd.game.invariants(player.shop, player.session.params)
        assert all(facts.values()), facts
    for bot in odd.game.bots:
        runs = balance.simulate(odd, bot=bot, runs=3, seed=seed, max_seconds=600, workers=1)
        assert (runs.cut_off == (runs.reason == "cut_off")).all()
        assert (runs.seconds[runs.cut_off] == 600).all()
