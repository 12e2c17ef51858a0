import numpy as np
import pytest

import balance
import labgames
from labgames.engine import engine_for
from labgames.games.pastry.records import Key
from tests.labgames.games.pastry.helpers import design, level


def inputs_of(chosen, bot):
    runs = engine_for(chosen.game).runs(bot, chosen.game.pack(chosen.values, 1, {}), 1, range(1))
    return runs.play_logged(10**9)[0].T


def test_perfect_takes_no_time_and_leaves_burnt_batches(as_written):
    runs = balance.simulate(as_written, bot="perfect", level=1, runs=500)
    assert (runs.rolls_missed.max(), runs.burnt_served.max()) == (0, 0)
    assert (runs.seconds % 3 == 0).all()


@pytest.mark.parametrize("skill", ["novice", "average", "expert"])
def test_a_busy_bot_taps_at_its_pace_with_its_timing_error(skill):
    bot = labgames.bot("pastry", skill, slip_chance=0, reaction_seconds=0)
    gaps = np.diff(inputs_of(design(level(9999, 0, 1000, 0.1)), bot)[0]) / 1000
    assert 1 / gaps.mean() == pytest.approx(bot.limits.taps_per_second, rel=0.02)
    assert gaps.std() == pytest.approx(bot.limits.timing_error_seconds, rel=0.05)


def test_an_idle_bot_thinks_first_and_then_reacts_to_each_batch():
    bot = labgames.bot("pastry", "average", slip_chance=0, timing_error_seconds=0)
    times, keys = inputs_of(design(level(4, 0, 60, 5)), bot)
    assert keys[:4].tolist() == [Key.UP, Key.DOWN, Key.DOWN, Key.UP]
    assert times[::4].tolist() == [1350 + 222, 5290, 10_290, 15_290]


def test_slips_come_at_their_rate():
    one_station = design(level(0, 0, 3000, 0.1, {"cookies": (1, 9999)}))
    _, keys = inputs_of(one_station, labgames.bot("pastry", "average", slip_chance=0.06))
    # With one station, Left and Right are never meant, and they are two slips in three.
    assert np.isin(keys, [Key.LEFT, Key.RIGHT]).mean() == pytest.approx(0.04, abs=0.006)


def test_only_a_slip_serves_a_burnt_batch(as_written):
    careful = labgames.bot("pastry", "novice", slip_chance=0)
    assert balance.simulate(as_written, bot=careful, level=1, runs=300).burnt_served.max() == 0
    assert balance.simulate(as_written, bot="novice", level=1, runs=300).burnt_served.max() > 0


def test_skill_shows_when_hands_are_the_limit():
    bots = ["random", "novice", "average", "expert", "perfect"]
    missing = balance.sweep(
        "pastry", {"bot": bots, "levels.3.time_limit": [200]}, level=3, metric="missing", runs=500
    )
    assert missing.estimate.is_monotonic_decreasing


def test_in_a_campaign_bots_repeat_a_level_while_they_have_lives(as_written):
    runs = balance.simulate(as_written, bot="perfect", runs=200)
    assert set(runs.attempts_1 + runs.attempts_2) == {6}
    assert (set(runs.level_reached), set(runs.retries), set(runs.lives_left)) == ({2}, {4}, {0})


def test_the_bottleneck_and_the_drought_name_the_starved_food():
    starved = design(level(foods={"cookies": (1, 2), "cakes": (0, 1)}))
    run = balance.simulate(starved, bot="perfect", level=1, runs=1).iloc[0]
    assert (run.bottleneck_cakes, run.bottleneck_cookies) == (True, False)
    assert (run.drought_cakes, run.drought_cookies, run.sold_cookies) == (30, 3, 10)
