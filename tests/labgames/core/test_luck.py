import numpy as np
import pytest
from scipy import stats

from labgames.core.luck import Luck, reseed, streak, uniform, wobble


def seeded(seed=1, run=0, stream=1):
    luck = Luck.new()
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
