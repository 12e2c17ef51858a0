"""The presets keep the given numbers, and `balanced` meets its aims on fresh seeds."""

import pytest

import balance
import labgames
from balance.studies.farm.aims import bot_aims

BALANCED = labgames.load("farm", "balanced")
FRUITS = ["apple", "orange", "banana"]


@pytest.mark.parametrize("preset", ["as_written", "balanced"])
def test_the_given_numbers_hold(preset):
    economy = labgames.load("farm", preset).values
    assert economy.goal == 5_000_000
    assert list(economy.fruits) == FRUITS
    assert economy.fruits["apple"].unlock_cost == 0
    assert [trophy.amount for trophy in economy.trophies.values()] == [10, 100, 1_000, 10_000]
    assert [bonus.amount for bonus in economy.bonuses] == [100_000, 500_000, 1_000_000]


@pytest.mark.parametrize("seed", [101, 202])
def test_balanced_meets_the_aims_for_bots(seed):
    runs = balance.simulate(BALANCED, runs=2_000, seed=seed)
    plain = balance.simulate(BALANCED.replace({"bonuses": []}), runs=2_000, seed=seed)
    apple, orange, banana = (runs[f"seconds_in_{name}"] for name in FRUITS)
    assert runs["won"].all()
    assert runs["seconds"].between(15 * 60, 25 * 60).all()
    assert ((apple < orange) & (orange < banana)).all()
    assert (runs["first_purchase"] <= 15).all()
    assert runs["longest_wait"].quantile(0.9) <= 90
    assert 0.05 <= 1 - runs["seconds"].mean() / plain["seconds"].mean() <= 0.15
    assert runs["purchases"].between(70, 110).all()
    assert runs["bonus_3_won"].mean() > 0.8
    assert [aim.miss for aim in bot_aims(BALANCED, "average", 500, seed)] == [0] * 6


def test_the_banana_opens_before_100_000_is_earned():
    samples = balance.trace(BALANCED, runs=20, every=20, seed=303, max_seconds=700)
    first_open = samples.dropna(subset="opened_banana").groupby("run")["lifetime"].first()
    assert len(first_open) == 20
    assert first_open.max() < 100_000
