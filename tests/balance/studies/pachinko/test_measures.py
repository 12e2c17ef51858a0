"""The study's measures, on short designs whose answers are known in advance."""

import math

import pytest

import balance
import labgames
from balance.estimates.stats import Estimate
from balance.running.shared_luck import SharedLuck
from balance.studies.pachinko import measures

SHORT = labgames.load("pachinko", "as_written").replace(
    {"round_seconds": 12, "health": 1, "levels.3": None}
)


def measured(name, changes, runs=100):
    plays = SharedLuck(SHORT.replace(changes), labgames.bot("pachinko"), runs, seed=1)
    return measures.MEASURES[name](plays, None)


def test_a_useless_item_gains_nothing():
    found, note, *_ = measured("least_item_gain", {"upgrades.catch_width.gain": 0})
    assert found.estimate == 0
    assert note == "least for Catch Width"


def test_an_item_that_makes_the_player_too_fast_to_steer_is_harmful():
    found, note, *_ = measured("harmful_items", {"upgrades.run_speed.gain": 5, "round_seconds": 8})
    assert found.low == 1
    assert note.startswith("Run Speed, in 400 runs")


@pytest.mark.parametrize(("price", "verdict"), [(900, "missed"), (10, "met")])
def test_a_useless_item_must_not_be_dearer_than_armor(price, verdict):
    changes = {f"upgrades.{name}.tiers": 0 for name in ("health", "run_speed", "fruit_value")}
    changes |= {f"power_ups.{name}.price": price for name in ("speed_boost", "rush", "basket")}
    changes |= {"upgrades.catch_width.gain": 0, "upgrades.catch_width.price": price}
    changes |= {"levels.1.rock_rate": 2}
    check = balance.check(SHORT.replace(changes), "dearer_item_lead is above 0%", runs=200)
    assert check.data["verdict"].tolist() == [verdict]


def test_one_price_for_everything_is_no_way_to_meet_the_lead():
    prices = {f"power_ups.{name}.price": 200 for name in SHORT["power_ups"]}
    found, note, *_ = measured("dearer_item_lead", prices)
    assert math.isnan(found.estimate)
    assert note == "no item is dearer than another"


def test_only_a_rival_that_may_be_the_least_gets_more_runs():
    truth, asked = {"far": 50, "close": 3, "closest": 2}, {}

    def measure(rival, runs):
        asked[rival], margin = runs, 40 / math.sqrt(runs)
        return Estimate(truth[rival], truth[rival] - margin, truth[rival] + margin)

    assert measures._least(list(truth), measure, 1600) == ("closest", (2, 1, 3))
    assert asked == {"far": 100, "close": 800, "closest": 1600}


def test_standing_earns_it_all_where_every_ball_falls_into_the_players_hands():
    changes = {"player.catch_width": 400, "spawner.scatter": 0, "round_seconds": 6}
    for level in 1, 2:
        narrow = {"pegs": "." * 41, "spline": "350,100 450,100", "rock_rate": 0}
        changes |= {f"levels.{level}.{name}": value for name, value in narrow.items()}
    assert measured("standing_still_share", changes).found.estimate == pytest.approx(1, abs=0.05)
    assert measured("standing_still_share", {}).found.high < 0.5
