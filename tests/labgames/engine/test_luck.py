import numpy as np
import pytest
from scipy import stats

from labgames.contract.luck import Luck, pick, reseed, streak, uniform, wobble
from labgames.contract.records import snapshot


def seeded(seed=1, run=0, stream=1):
    luck = snapshot(Luck.new())  # on which the rules run many times faster, uncompiled
    reseed(luck, seed, run, stream)
    return luck


def test_it_is_sfc32():
    """Checked against the algorithm in NumPy's wrapping 32-bit arithmetic."""
    a, b, c, counter = np.array([[2**32 - 1], [7], [3], [1]], np.uint32)
    words = []
    for _ in range(15 + 50):
        word = a + b + counter
        a, b, c, counter = b ^ (b >> 9), c + (c << 3), ((c << 21) | (c >> 11)) + word, counter + 1
        words.append(word[0] / 2**32)
    luck = seeded(2**32 - 1, 7, 3)
    assert [uniform(luck) for _ in range(50)] == words[15:]


@pytest.mark.parametrize("varied", ["seed", "run", "stream"])
def test_neighbours_start_evenly_and_unrelated(varied):
    firsts = np.array([uniform(seeded(**{varied: number})) for number in range(4000)])
    assert stats.kstest(firsts, "uniform").pvalue > 0.001
    assert abs(np.corrcoef(firsts[1:], firsts[:-1])[0, 1]) < 0.05


def test_wobble_has_the_deviation_asked_for():
    luck = seeded()
    draws = np.array([wobble(luck, 50) for _ in range(20_000)])
    assert draws.mean() == pytest.approx(0, abs=1)
    assert draws.std() == pytest.approx(50, abs=1)


def test_streaks_are_geometric():
    luck = seeded()
    assert np.mean([streak(luck, 0.04) for _ in range(20_000)]) == pytest.approx(24, abs=0.6)
    assert streak(luck, 1.0) == 0
    assert streak(luck, 0.0) > 10**12


def test_picks_follow_the_odds_and_take_one_draw_each():
    luck, twin = seeded(), seeded()
    picks = [pick(luck, np.array([0, 0.25, 0, 0.75, 0])) for _ in range(500)]
    assert picks == [1 if uniform(twin) < 0.25 else 3 for _ in range(500)]


def test_odds_that_fall_short_of_1_never_pick_an_entry_with_none():
    luck = seeded()
    assert {pick(luck, np.array([0.1, 0.1, 0.0])) for _ in range(200)} == {0, 1}
