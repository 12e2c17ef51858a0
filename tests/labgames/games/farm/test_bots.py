import numpy as np
import pytest

import balance
import labgames
from labgames.contract.records import snapshot
from labgames.engine import engine_for
from labgames.games.farm.records import Move
from tests.labgames.games.farm.helpers import Player, bonus, decode, design, upgrade

STRATEGIES = ["cheapest", "payback", "payback_and_saving", "never", "idle"]
STEADY = {"fatigue": 0, "attention": 1, "slip_chance": 0}


def average(**limits):
    return labgames.bot("farm", "average", **limits)


def play_logged(economy, bot, seconds=3600):
    runs = engine_for(economy.game).runs(
        bot, economy.game.pack(economy.values, None, {}), 1, range(1)
    )
    (inputs,) = runs.play_logged(seconds * 1000)
    return runs.state(0), [(ms, *decode(action)) for ms, action in inputs.tolist()]


@pytest.mark.parametrize(
    "changes",
    [{}, {"progress_basis": "lifetime", "hand_pays": "flat_money", "unlock_spends": False}],
)
@pytest.mark.parametrize(
    "bot",
    [labgames.bot("farm", "random"), *(average(strategy=name) for name in STRATEGIES)],
    ids=repr,
)
def test_jumping_equals_clicking_one_by_one(bot, changes):
    economy = labgames.load("farm").replace(changes)
    jumped, inputs = play_logged(economy, bot)
    player = Player(economy, unlock=0)
    for (ms, move, fruit, count, gap_ms, lead_ms), (next_ms, *_) in zip(
        inputs, [*inputs[1:], [jumped.ms]], strict=True
    ):
        player.session.advance_to(ms)
        if move != Move.CLICK_RUN:
            player.do(move, fruit, count)
            continue
        chances, blocked = player.farm.chances_used, player.farm.in_bonus
        for click_ms in range(ms + lead_ms + gap_ms, next_ms + 1, gap_ms)[:count]:
            player.session.advance_to(click_ms)
            if not blocked and player.farm.chances_used == chances:  # a modal ends the run
                player.click(fruit)
    player.session.advance_to(jumped.ms)
    by_hand, by_jumps = (
        {name: value for name, value in vars(snapshot(farm)).items() if not name.startswith("run_")}
        for farm in (player.farm, jumped)
    )
    assert by_hand == by_jumps
    assert jumped.clicks > 10


def test_click_rate_fatigue_and_attention_set_the_clicks():
    def clicks(**limits):
        bot = average(**STEADY | {"strategy": "never", "taps_per_second": 4} | limits)
        return balance.simulate("farm", bot=bot, runs=300, max_seconds=1200).clicks.mean()

    assert clicks() == pytest.approx(4 * 1200, rel=0.01)
    assert clicks(taps_per_second=8) == pytest.approx(8 * 1200, rel=0.01)
    assert clicks(attention=0.5) == pytest.approx(2 * 1200, rel=0.03)
    assert clicks(fatigue=1) == pytest.approx(4 * 600 * np.log(3), rel=0.03)


def test_pattern_mistakes_lose_bonuses_at_their_rate():
    economy = design(bonuses=[bonus(5000, length=4, time_limit=60)])
    runs = balance.simulate(economy, bot=average(pattern_mistakes=0.1), runs=3000)
    assert runs.bonus_1_won.mean() == pytest.approx(0.9**4, abs=0.03)


@pytest.mark.parametrize(
    ("strategy", "arrow", "first"),
    [
        ("cheapest", upgrade(20, 9, 50), Move.HAND),
        ("payback", upgrade(20, 9, 50), Move.ARROW),
        ("payback", upgrade(5000, 9, 500), Move.ARROW),
        ("payback_and_saving", upgrade(5000, 9, 500), Move.HAND),
        ("idle", upgrade(1, 9, 500), Move.HAND),
    ],
)
def test_each_strategy_picks_its_own_first_purchase(strategy, arrow, first):
    apple = {"unlock_cost": 0, "value": 1, "arrow": arrow, "hand": upgrade(10, 9, 1)}
    _, inputs = play_logged(design(fruits={"apple": apple}), average(strategy=strategy))
    assert next(move for _, move, *_ in inputs if move in (Move.ARROW, Move.HAND)) == first


def test_never_buys_nothing_and_idle_stops_clicking():
    never, _ = play_logged(design(), average(strategy="never"))
    assert (never.purchases, never.unlocked) == (0, 1)
    idle, _ = play_logged(design(), average(strategy="idle"))
    assert (idle.won, idle.clicks) == (True, 5)


def test_a_bot_stops_buying_when_it_no_longer_pays():
    """The best plan for this economy buys three Hands."""
    apple = {"unlock_cost": 0, "value": 1, "hand": upgrade(500, 1, 4)}
    farm, _ = play_logged(
        design(goal=2000, fruits={"apple": apple}), average(**STEADY, taps_per_second=2)
    )
    assert farm.purchases == 3
    assert 526.19 < farm.ms / 1000 < 540


def test_skill_shows():
    table = balance.sweep("farm", {"bot": ["random", "novice", "average", "expert"]}, runs=100)
    assert table.estimate.is_monotonic_decreasing


def test_the_columns_add_up():
    runs = balance.simulate("farm", runs=20)
    assert runs.filter(like="from_").sum(axis=1).to_numpy() == pytest.approx(runs.lifetime)
    assert (
        runs.filter(like="seconds_in_").sum(axis=1) + runs.opened_apple
    ).to_numpy() == pytest.approx(runs.seconds)
    assert runs.filter(regex="^(arrows|hands)_").sum(axis=1).equals(runs.purchases.astype(int))
