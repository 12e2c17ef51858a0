"""The presets keep the given numbers, and `balanced` moves only knobs."""

import pytest

import balance
import labgames
from balance.tuning.knobs import knob_names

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


def test_the_presets_share_their_intent_and_differ_only_in_knobs():
    written = labgames.load("farm", "as_written")
    assert (written.targets, written.knobs) == (BALANCED.targets, BALANCED.knobs)
    assert set(balance.changes(written, BALANCED).index) <= set(knob_names(written))


def test_the_earnings_before_a_lock_lie_between_those_of_the_samples_around_it():
    samples = balance.trace(BALANCED, runs=20, every=20, seed=303, max_seconds=1_200)
    is_open = samples["opened_banana"].notna()
    before = samples[~is_open].groupby("run")["lifetime"].last()
    after = samples[is_open].groupby("run").first()
    assert samples.loc[~is_open, "earned_before_banana"].isna().all()
    assert after["earned_before_banana"].between(before, after["lifetime"]).tolist() == [True] * 20
