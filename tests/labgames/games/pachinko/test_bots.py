import numpy as np
import pytest

import balance
import labgames
from labgames.engine import engine_for
from labgames.games.pachinko import GAME
from labgames.games.pachinko.records import FLOOR, UPGRADES, Item, Key, Kind
from tests.labgames.games.pachinko.helpers import CHERRY, MIDDLE, design, drawing, written

SKILLS = ["novice", "average", "expert"]
STURDY = {"health": 999, "round_seconds": 60}


def bot(name="average", **limits):
    return labgames.bot("pachinko", name, **limits)


def steady(name="average", **limits):
    return bot(name, **{"slip_chance": 0, "timing_error_seconds": 0} | limits)


class Watched:
    """One run of a bot, whose inputs are logged."""

    def __init__(self, chosen, player, level=None):
        self._runs = engine_for(GAME).runs(player, GAME.pack(chosen.values, level, {}), 1, range(1))
        self._inputs = np.zeros((0, 2), np.int64)
        self.machine = self._runs.seats[0].state

    def until(self, ms):
        """The times and the keys of all its inputs so far."""
        self._inputs = np.concatenate([self._inputs, *self._runs.play_logged(ms)])
        return self._inputs.T

    def put(self, kind, x, y):
        ball = self.machine.falling[self.machine.fallers]
        ball.x, ball.y, ball.vx, ball.vy, ball.kind = x, y, 0, 0, kind
        self.machine.fallers += 1


def means(player, changes=None, runs=40):
    chosen = written().replace(STURDY | (changes or {}))
    return balance.simulate(chosen, bot=player, level=2, runs=runs).mean(numeric_only=True)


@pytest.mark.parametrize("player", [*map(steady, SKILLS), steady(reaction_seconds=0.8)], ids=repr)
@pytest.mark.parametrize(("kind", "x"), [(CHERRY, MIDDLE + 150), (Kind.ROCK, MIDDLE)])
def test_a_ball_is_answered_a_reaction_time_after_the_next_look(player, kind, x):
    reaction, look = 1000 * player.limits.reaction_seconds, 1000 / player.limits.taps_per_second
    for appears in range(1000, 1400, 70):
        watched = Watched(design(), player)
        watched.until(appears)
        watched.put(kind, x, FLOOR - 400)
        times, _ = watched.until(5000)
        assert reaction <= times[0] - appears <= reaction + look + 1
        assert (watched.machine.health, watched.machine.score > 0) == (5, kind == CHERRY)


@pytest.mark.parametrize("taps", [1, 3, 7])
def test_a_bot_presses_a_direction_at_most_once_a_tap(taps):
    times, keys = Watched(written().replace(STURDY), steady(taps_per_second=taps), 3).until(60_000)
    presses = times[np.isin(keys, [Key.LEFT, Key.RIGHT])]
    assert np.diff(presses).min() == round(1000 / taps)
    assert (keys != Key.STOP).sum() <= taps * 60  # with jumps and equips. STOP is a release


@pytest.mark.parametrize(
    "limit",
    [
        {"timing_error_seconds": 0.2},
        {"reaction_seconds": 0.9},
        {"taps_per_second": 1},
        {"slip_chance": 0.4},
    ],
    ids=str,
)
def test_each_limit_costs_hits_and_fruit(limit):
    good, bad = means(steady()), means(steady(**limit))
    assert bad.hits > 1.3 * good.hits
    assert bad.caught < good.caught


def test_greed_trades_fruit_against_danger():
    dodger, timid, bold, greedy = (means(bot(greed=greed), runs=100) for greed in (0, 0.3, 3, 20))
    assert 2 * dodger.caught < timid.caught < bold.caught < greedy.caught
    assert max(dodger.hits, timid.hits) < bold.hits < greedy.hits


def test_a_bot_cannot_know_a_bounce():
    """A peg in the ball's way changes nothing until the bot has had time to see the bounce."""
    logs, paths, moments = [], [], range(10, 3000, 10)
    for column in 30, 5:
        watched = Watched(design(pegs=drawing([(8, column)])), steady())
        watched.until(1)
        watched.put(CHERRY, 607, 100)
        paths.append([])
        for ms in moments:
            watched.until(ms)
            paths[-1].append(watched.machine.falling[0].x)
        logs.append(watched.until(6000).T)
    bounce_ms = moments[np.argmax(np.not_equal(*paths)) - 1]
    before = [log[log[:, 0] < bounce_ms + 290].tolist() for log in logs]
    assert before[0] == before[1] != []
    assert logs[0].tolist() != logs[1].tolist()


def test_a_bot_jumps_boulders():
    rolling = {"levels.2.fruit_rate": 0, "levels.2.rock_rate": 0.3, "levels.2.roll_chance": 1}
    assert means(steady(), rolling).rolling_hits < means(bot("still"), rolling).rolling_hits / 4


def test_skill_orders_the_results():
    results = [means(bot(name)) for name in ["random", *SKILLS]]
    assert np.all(np.diff([one.score for one in results]) > 0)
    assert np.all(np.diff([one.hits for one in results]) < 0)


@pytest.mark.parametrize("name", ["still", "average"])
def test_a_bot_with_nothing_to_do_waits_at_home(name):
    watched = Watched(design(), bot(name, home=0.25))
    times, _ = watched.until(30_000)
    assert watched.machine.x == pytest.approx(200, abs=8)
    assert times.max() < 5000


def test_a_bot_equips_what_it_has_but_keeps_armor_while_it_wears_some():
    watched = Watched(design({"power_ups.speed_boost.owned": 1, "power_ups.armor.owned": 2}), bot())
    times, keys = watched.until(60_000)
    _, first, second = times[keys == Key.EQUIP]
    assert second - first > 1000 * written()["power_ups.armor.seconds"]


def purchases(coins, **habits):
    """What a bot buys in each of the two shops."""
    _, keys = Watched(design({"coins": coins, "round_seconds": 1}), bot(**habits)).until(10_000)
    shops = np.split(keys, np.flatnonzero(keys == Key.NEXT))[:2]
    return [(shop[shop >= Key.BUY] - Key.BUY).tolist() for shop in shops]


@pytest.mark.parametrize(
    ("shopping", "item"),
    [
        ("health_first", Item.HEALTH),
        ("speed_first", Item.RUN_SPEED),
        ("value_first", Item.FRUIT_VALUE),
    ],
)
def test_a_strategy_buys_its_favourite_then_other_upgrades_then_power_ups(shopping, item):
    first, _ = purchases(200 + 300 + 450 + 3 * 200 + 100, shopping=shopping)
    others = [other for other in range(UPGRADES) if other != item]
    assert first == [item] * 3 + others + [Item.SPEED_BOOST]


def test_the_other_strategies_and_saving_for_a_later_shop():
    assert purchases(5000, shopping="save") == [[], []]
    assert purchases(400, shopping="power_ups_only") == [list(Item)[UPGRADES:], []]
    assert purchases(200, first_shop=2) == [[], [Item.HEALTH]]
