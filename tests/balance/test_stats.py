import io
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import balance
import labgames
from balance.estimates.stats import (
    Tally,
    _gamma_quantile,
    estimate,
    paired_difference,
    paired_ratio,
    quantile,
)


def test_intervals_match_textbook_values():
    assert estimate(np.arange(263) < 81) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert estimate(np.zeros(20, bool)) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert estimate(np.array([1.0, 2, 3, 4, 5])) == pytest.approx((3, 1.0368, 4.9632), abs=1e-4)


@pytest.mark.parametrize("hits", [0, 3, 30, 70, 97, 100])
def test_a_rates_interval_is_wilsons_but_exact_on_the_side_of_a_few(hits):
    test = stats.binomtest(hits, 100)
    wilson, exact = test.proportion_ci(method="wilson"), test.proportion_ci(method="exact")
    ends = (exact if hits == 3 else wilson).low, (exact if hits == 97 else wilson).high
    assert estimate(np.arange(100) < hits)[1:] == pytest.approx(ends)


@pytest.mark.parametrize("skew", [-2, -1e-4, 0, 1e-9, 0.3, 2])
def test_the_gamma_curve_is_scipys(skew):
    for share in 0.025, 0.975:
        assert _gamma_quantile(share, skew) == pytest.approx(stats.pearson3.ppf(share, skew))


def test_paired_intervals_cover_the_truth_and_never_shrink_to_a_point():
    luck = np.random.default_rng(1).random((1000, 300))
    found = [paired_difference(row < 0.5, row < 0.56) for row in luck]
    assert np.mean([one.low <= 0.06 <= one.high for one in found]) == pytest.approx(0.95, abs=0.025)
    same = paired_difference(luck[0] < 0.5, luck[0] < 0.5)
    assert same.low < same.estimate == 0 < same.high


def test_every_estimate_carries_its_interval_runs_seed_and_bot(as_written):
    runs = balance.simulate(as_written, bot="perfect", level=1, runs=20_000, seed=4)
    summary = balance.summarize(runs)
    won = summary.loc["won"]
    assert won.low < 0.904003 < won.high
    assert (won.runs, won.seed, won.bot, won.level) == (20_000, 4, "perfect", 1)
    assert summary.loc["score", "estimate"] == runs.score.mean()
    assert list(balance.summarize(runs, metric="seconds").index) == ["seconds"]


def test_mixed_rows_are_summarized_apart_even_after_csv():
    parts = {level: balance.simulate("pastry", level=level, runs=50) for level in (1, 3)}
    summary = balance.summarize(pd.read_csv(io.StringIO(pd.concat(parts.values()).to_csv())))
    for level, runs in parts.items():
        columns = ["estimate", "low", "high"]
        pd.testing.assert_frame_equal(
            summary.loc[level, columns].sort_index(), balance.summarize(runs)[columns].sort_index()
        )


def test_seeds_pool_but_repeated_runs_are_refused():
    one, two = (balance.simulate("pastry", runs=10, seed=seed) for seed in (1, 2))
    assert balance.summarize(pd.concat([one, two])).loc["won", ["runs", "seed"]].tolist() == [
        20,
        (1, 2),
    ]
    with pytest.raises(labgames.InputError, match="appear twice"):
        balance.summarize(pd.concat([one, one]))
    with pytest.raises(labgames.InputError, match="no rows"):
        balance.summarize(one[:0])
    with pytest.raises(labgames.InputError, match="frame from simulate"):
        balance.summarize(one[["won"]])


def test_equal_values_keep_a_width_and_rare_counts_get_poissons_interval():
    assert estimate(np.zeros(312, int)) == pytest.approx((0, 0, 3.69 / 312), rel=0.02)
    counts = (np.arange(10_000) < 40).astype(int)
    _, low, high = estimate(counts)
    assert low == pytest.approx(28.58 / 10_000, rel=0.01)
    assert 54.47 / 10_000 < high < 65 / 10_000


def test_many_ordinary_values_get_nearly_students_interval():
    values = np.random.default_rng(1).normal(50, 10, 10_000)
    middle, low, high = estimate(values)
    assert [middle - low, high - middle] == pytest.approx([0.196, 0.196], rel=0.04)


@given(st.lists(st.floats(0, 1, width=16), min_size=2, max_size=50), st.integers(1, 100))
def test_the_interval_of_a_share_stays_within_0_and_1(shares, copies):
    middle, low, high = estimate(np.tile(shares, copies))
    assert 0 <= low <= middle <= high <= 1
    assert low < high


def test_a_tally_is_the_same_in_any_batches():
    values = np.random.default_rng(1).lognormal(3, 1, 1000)
    tally = Tally().add(values[:10]).add(values[10:700]).add(values[700:])
    assert tally.estimate() == pytest.approx(estimate(values), rel=1e-9)


def test_a_ratio_with_nothing_on_one_side():
    half, none = np.arange(200) < 100, np.zeros(200, bool)
    middle, low, high = paired_ratio(half, none)
    assert 20 < low < middle == high == math.inf
    middle, low, high = paired_ratio(none, half)
    assert 0 == low == middle < high < 0.05
    assert paired_ratio(none, none)[1:] == (0, math.inf)


def test_quantiles_match_the_textbook_ranks():
    assert quantile(np.arange(1, 101), 0.5) == (50, 40, 61)
    assert quantile(np.arange(1, 101), 0.99).high == math.inf
