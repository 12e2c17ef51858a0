"""The optimiser against outside values, a brute force, the engine and the bots."""

import itertools
import math
import random
from dataclasses import replace
from functools import cache

import pytest

import balance
import labgames
from balance.studies.farm import fastest_finish, replay, search
from balance.studies.farm.bound import Relaxation
from balance.studies.farm.model import Model

BALANCED = labgames.load("farm", "balanced")
READINGS = {"progress_basis": "lifetime", "hand_pays": "flat_money", "unlock_spends": False}
ALL_READINGS = [
    dict(chosen) for size in range(4) for chosen in itertools.combinations(READINGS.items(), size)
]


def upgrade(base_cost, growth, gain):
    return {"base_cost": base_cost, "growth": growth, "gain": gain}


def economy(goal, bonuses=(), **fruits):
    fruits = {name: {"unlock_cost": 0, "value": 1, **own} for name, own in fruits.items()}
    return BALANCED.replace({"goal": goal, "bonuses": list(bonuses), "fruits": fruits})


def small_economy(seed):
    luck = random.Random(seed)

    def fruit(scale, lock):
        own = {"unlock_cost": lock, "value": scale}
        for kind in luck.choice([["arrow", "hand"], ["arrow", "hand"], ["arrow"], ["hand"]]):
            gain = luck.uniform(0.5, 2) * (scale if kind == "arrow" else 1)
            own[kind] = upgrade(scale * luck.randint(8, 25), luck.uniform(3, 5), round(gain, 2))
        return own

    design = economy(luck.randint(150, 300), a=fruit(1, 0), b=fruit(3, luck.randint(10, 80)))
    return design.replace(ALL_READINGS[seed % 8])


def brute_force(design, rate):
    """Try every order of purchases, with no bound and no merging of positions."""
    rules = design.values
    fruits = list(rules.fruits.values())

    def best(owned, unlocked, wallet, lifetime):
        clicks, hands, offers = 0, 0, []
        for index, fruit in enumerate(fruits[:unlocked]):
            value = fruit.value
            if fruit.arrow:
                value += fruit.arrow.gain * owned.count((index, "arrow"))
            if fruit.hand:
                pay = value if rules.hand_pays == "clicks" else 1
                hands += pay * fruit.hand.gain * owned.count((index, "hand"))
            clicks = max(clicks, rate * value)
            for kind in "arrow", "hand":
                if sold := getattr(fruit, kind):
                    price = sold.base_cost * sold.growth ** owned.count((index, kind))
                    offers.append((price, price, [*owned, (index, kind)], unlocked))
        if unlocked < len(fruits):
            lock = fruits[unlocked].unlock_cost
            offers.append((lock, lock * rules.unlock_spends, owned, unlocked + 1))
        left = rules.goal - (wallet if rules.progress_basis == "wallet" else lifetime)
        times = [left / (clicks + hands)]
        for need, paid, *after in offers:
            if (saved := max(need - wallet, 0)) < left:
                rest = best(*after, wallet + saved - paid, lifetime + saved)
                times.append(saved / (clicks + hands) + rest)
        return min(times)

    return best([], 1, 0, 0)


@cache
def full_game():
    return fastest_finish(BALANCED, 4.5)


@pytest.fixture
def little_work(monkeypatch):
    """A plan need not be the best to be checked against the engine."""
    monkeypatch.setattr(search, "_WORK", 150_000)
    monkeypatch.setattr(search, "_POLISHING", 0)


@pytest.mark.parametrize(
    ("price", "gain", "goal", "seconds", "hands"),
    [(30, 2, 100, 39.1666667, 2), (500, 4, 2000, 526.1904762, 3)],
)
def test_the_outside_values(price, gain, goal, seconds, hands):
    found = fastest_finish(economy(goal, apple={"hand": upgrade(price, 1, gain)}), 2)
    assert found.seconds == pytest.approx(seconds, abs=1e-7)
    assert (found.exact, found.lower_bound) == (True, found.seconds)
    assert found.plan["step"].tolist() == ["lock", *["hand"] * hands]
    assert replay(found) == pytest.approx(seconds, abs=1 / 2)


@pytest.mark.parametrize("seed", range(24))
def test_a_small_economy_matches_brute_force_and_its_bound_holds(seed):
    design = small_economy(seed)
    found, fastest = fastest_finish(design, 2), brute_force(design, 2)
    assert found.exact
    assert found.seconds == pytest.approx(fastest, rel=1e-9)
    assert fastest / 2 < Relaxation(Model(design, 2)).lower_bound() <= fastest * (1 + 1e-9)


@pytest.mark.parametrize("seed", range(16))
def test_the_bound_holds_with_bonuses(seed):
    bonuses = [
        {"amount": amount, "reward": 10 * seed, "length": 1, "time_limit": 5} for amount in (20, 90)
    ]
    design = small_economy(seed).replace({"bonuses": bonuses, "bonus_lead_in": 0})
    found = fastest_finish(design, 20)
    assert not found.exact
    assert 0 < found.lower_bound <= found.seconds


@pytest.mark.parametrize(("time_limit", "seconds"), [(5, 10 + 3.5 + 15), (1, 10 + 2.5 + 40)])
def test_a_pattern_costs_its_pause_and_pays_only_if_it_fits_its_time(time_limit, seconds):
    bonus = {"amount": 20, "reward": 50, "length": 4, "time_limit": time_limit}
    found = fastest_finish(economy(100, [bonus], apple={}), 2)
    assert found.seconds == pytest.approx(seconds)
    assert found.lower_bound == pytest.approx(25 if time_limit == 5 else 50)
    assert replay(found) == pytest.approx(seconds, abs=1 / 2)


def test_the_full_game_has_a_close_bound_and_uses_every_upgrade():
    found = full_game()
    assert found.seconds / 2 < found.lower_bound < found.seconds
    assert not found.exact
    bought = found.plan[found.plan["step"].isin(["arrow", "hand"])]
    assert bought.groupby(["fruit", "step"]).ngroups == 6
    assert replay(found) == pytest.approx(found.seconds, abs=1 / 4.5)


@pytest.mark.usefixtures("little_work")
@pytest.mark.parametrize("reading", [*ALL_READINGS[:4], READINGS], ids=str)
@pytest.mark.parametrize("preset", ["as_written", "balanced"])
def test_the_engine_plays_a_plan_in_its_time(preset, reading):
    found = fastest_finish(labgames.load("farm", preset).replace(reading), 4)
    assert found.seconds / 2 < found.lower_bound < found.seconds
    assert replay(found) == pytest.approx(found.seconds, abs=1 / 4)


def test_the_replay_tells_a_wrong_plan():
    found = fastest_finish(economy(100, apple={"hand": upgrade(30, 1, 2)}), 2)
    for gain, sign in (1.5, 1), (2.5, -1):
        other = found.design.replace({"fruits.apple.hand.gain": gain})
        assert sign * (replay(replace(found, design=other)) - found.seconds) > 1


@pytest.mark.usefixtures("little_work")
@pytest.mark.parametrize("bot", ["random", "novice", "average", "expert"])
def test_no_bot_beats_the_plan_at_its_own_click_rate(bot):
    found = fastest_finish(BALANCED, labgames.bot("farm", bot).limits.taps_per_second)
    assert balance.simulate(BALANCED, bot=bot, runs=300)["seconds"].min() > found.seconds


@pytest.mark.usefixtures("little_work")
def test_prices_that_never_rise_or_overflow_still_give_a_plan():
    design = economy(1e9, apple={"hand": upgrade(0.01, 1, 1), "arrow": upgrade(1, 1000, 1)})
    found = fastest_finish(design, 2)
    assert not found.exact
    assert 0 < found.lower_bound <= found.seconds < 1e9 / 2


def test_a_worthless_first_fruit_may_lead_to_a_free_second():
    assert fastest_finish(economy(100, apple={"value": 0}, pear={"value": 5}), 2).seconds == 10


@pytest.mark.parametrize("rate", [0, -1, math.nan, math.inf, "fast", None])
def test_a_bad_click_rate_is_refused(rate):
    with pytest.raises(labgames.InputError, match="clicks_per_second"):
        fastest_finish(BALANCED, rate)


def test_other_bad_input_is_refused():
    with pytest.raises(labgames.InputError, match="cannot be reached"):
        fastest_finish(BALANCED.replace({"fruits.apple.value": 0}), 4)
    with pytest.raises(labgames.InputError, match="Let's Farm"):
        fastest_finish("pastry", 4)
    with pytest.raises(labgames.InputError, match="too many to replay"):
        replay(fastest_finish(economy(1e9, apple={}), 2))
