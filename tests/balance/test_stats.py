import io

import numpy as np
import pandas as pd
import pytest

import balance
import labgames
from balance.stats import estimate, paired_difference


def test_intervals_match_textbook_values():
    assert estimate(np.arange(263) < 81) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert estimate(np.zeros(20, bool)) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert estimate(np.array([1.0, 2, 3, 4, 5])) == pytest.approx((3, 1.0368, 4.9632), abs=1e-4)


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
