import numpy as np
import pytest

from labgames.contract.records import snapshot
from labgames.engine import engine_for
from labgames.games.pachinko import layout
from labgames.games.pachinko.records import UPGRADES, Item, Key, Kind
from labgames.games.pachinko.rules import spawner
from tests.labgames.games.pachinko.helpers import Player, design, written

STRAIGHT = "100,100 700,100"
STURDY = {"health": 999}


@pytest.fixture(scope="module")
def many():
    changes = {"gold_ball.chance": 0.1, "power_up_ball.chance": 0.2, "power_ups.rush.gain": 0}
    changes |= {"round_seconds": 300, "physics.bounce": 0, "physics.gravity": 2000}
    chosen = design(STURDY | changes, fruit_rate=10, rock_rate=4, roll_chance=0.25, spline=STRAIGHT)
    return Player(chosen, engine=engine_for).spawns(200)


def near(counts, odds):
    """Whether counts are within four standard deviations of their odds."""
    expected = np.sum(counts) * np.array(odds)
    return (abs(counts - expected) <= 4 * np.sqrt(expected * (1 - np.array(odds)))).all()


def test_each_period_of_a_rate_holds_one_spawn_at_a_random_moment(many):
    rocks = many["kind"] >= Kind.ROCK
    for steps, period in (many["born_step"][~rocks], 6), (many["born_step"][rocks], 15):
        periods, moments = divmod(np.sort(steps) - 1, period)
        assert periods.tolist() == list(range(200 * 60 // period))
        assert near(np.bincount(moments), [1 / period] * period)


def test_kinds_and_gifts_come_by_their_odds(many):
    counts = np.bincount(many["kind"])
    fruits = [fruit["odds"] * 0.7 for fruit in written()["fruits"].values()]
    assert near(counts[: Kind.ROCK], [*fruits, 0, 0, 0.1, 0.2])
    assert near(counts[Kind.ROCK :], [0.75, 0.25])
    gifts = np.bincount(many["gift"][many["kind"] == Kind.POWER], minlength=len(Item))
    assert near(gifts, [0] * UPGRADES + [0.25] * 4)


def test_the_spawner_shuttles_from_the_middle(many):
    leg = 600 / written()["spawner.speed"] * 60
    turns = (np.arange(100) - 0.5) * leg
    assert many["start"] == pytest.approx(np.interp(many["born_step"], turns, [0, 600] * 50))


def test_a_ball_rides_at_its_speed_to_anywhere_on_the_spline(many):
    steps = abs(many["end"] - many["start"]) / written()["spawner.ride_speed"] * 60
    assert many["drop_step"] - many["born_step"] == pytest.approx(steps + 0.5, abs=0.5)
    scatter = written()["spawner.scatter"]
    for values, span in (many["end"], (0, 600)), (many["vx"], (-scatter, scatter)):
        counts = np.histogram(values, 6, span)[0]
        assert (counts.sum(), near(counts, [1 / 6] * 6)) == (len(many), True)


@pytest.mark.parametrize("seed", range(3))
def test_a_ball_drops_from_where_its_ride_ends(seed):
    player = Player(design(fruit_rate=0.1, spline="100,80 700,140"), seed)
    while not player.step().riders:
        pass
    rider = snapshot(player.machine.riding[0])
    ends = [spawner.rider_distance(rider, step) for step in (rider.born_step, 10**6)]
    assert ends == pytest.approx([rider.start, rider.end])
    assert player.step(rider.drop_step - rider.born_step - 1).fallers == 0
    ball, share = player.step().falling[0], rider.end / np.hypot(600, 60)
    assert (player.machine.riders, ball.kind, ball.vx) == (0, rider.kind, rider.vx)
    assert ball.x - ball.vx / 60 == pytest.approx(100 + 600 * share, abs=0.02)
    assert ball.y - ball.vy / 60 == pytest.approx(80 + 60 * share, abs=0.02)


@pytest.mark.parametrize("number", "123")
def test_a_spline_passes_through_its_points_at_an_even_pace(number):
    text = written()[f"levels.{number}.spline"]
    rail, length = layout.read_spline(text)
    pace = length / (len(rail) - 1)
    assert np.hypot(*np.diff(rail, axis=0).T) == pytest.approx(pace, rel=0.03)
    for point in text.split():
        assert np.hypot(*(np.array(rail) - np.array(point.split(","), float)).T).min() < 0.6 * pace


def test_the_same_balls_come_whatever_the_player_does():
    chosen = written().replace(STURDY | {"power_ups.rush.owned": 2, "power_ups.rush.seconds": 10})
    luck = np.random.default_rng(1)

    def fidget(player):
        player.press(luck.integers(Key.LEFT, Key.EQUIP))

    def rush_from(step):
        def keys(player):
            fidget(player)
            player.press(Key.EQUIP if player.machine.step >= step else Key.NONE)

        return set(Player(chosen).spawns(20, keys).tolist())

    idle, early, late = set(Player(chosen).spawns(20).tolist()), rush_from(0), rush_from(600)
    assert set(Player(chosen).spawns(20, fidget).tolist()) == idle
    assert idle < late < early
    assert not idle & set(Player(chosen, seed=2).spawns(20).tolist())


def test_a_level_has_the_same_balls_however_it_is_reached_and_a_retry_has_new_ones():
    chosen = design({"on_death": "retry", "health": 1}, fruit_rate=0.5)
    onward, retrying = Player(chosen), Player(chosen)
    first_attempt = retrying.spawns(4).tolist()
    retrying.knock_out()
    retrying.press(Key.NEXT)
    assert retrying.spawns(4).tolist() != first_attempt
    alone = Player(chosen, level=2).spawns(4).tolist()
    for player in onward, retrying:
        player.finish_round()
        player.press(Key.NEXT)
        assert player.spawns(4).tolist() == alone != first_attempt
