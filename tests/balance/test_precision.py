"""Playing until an interval is narrow enough, and time to a goal that not every run reaches."""

import math

import numpy as np
import pandas as pd
import pytest

import balance
import labgames
from balance.studies import pastry


def half_width(runs, metric):
    row = balance.summarize(runs, metric).iloc[0]
    return (row.high - row.low) / 2


@pytest.mark.parametrize(("metric", "precision"), [(None, 0.01), ("score", 4)])
def test_it_plays_enough_runs_and_not_many_more(as_written, metric, precision):
    runs = balance.simulate(as_written, level=1, metric=metric, precision=precision)
    assert 0.9 * precision < half_width(runs, metric or "won") <= precision
    same = balance.simulate(as_written, level=1, metric=metric, runs=len(runs), workers=1)
    pd.testing.assert_frame_equal(runs, same)


def test_it_warns_at_the_cap(as_written):
    with pytest.warns(UserWarning, match="the most runs allowed, 1,500, the interval of won"):
        assert len(balance.simulate(as_written, level=1, precision=0.001, runs=1500)) == 1500


@pytest.mark.parametrize("precision", [0, -1, "tight"])
def test_a_bad_precision_is_refused(precision):
    with pytest.raises(labgames.InputError, match="precision: "):
        balance.simulate("pastry", precision=precision)


def test_the_intervals_cover_the_exact_model(as_written):
    truth = pastry.exact_win_chance(as_written, 1)
    options = {"bot": "perfect", "level": 1, "metric": "won", "precision": 0.02, "workers": 1}
    rows = [
        balance.summarize(balance.simulate(as_written, seed=seed, **options)).iloc[0]
        for seed in range(200)
    ]
    assert 0.91 <= np.mean([row.low <= truth <= row.high for row in rows]) <= 0.99


def test_the_time_to_a_goal_allows_for_runs_that_were_cut_off():
    whole = balance.simulate("farm", runs=400)
    cut = balance.simulate("farm", runs=400, max_seconds=whole.seconds.quantile(0.7))
    before, after = (balance.summarize(one, ["seconds", "seconds_to_win"]) for one in (whole, cut))
    assert after.estimate["seconds"] < before.estimate["seconds"]
    assert after.loc["seconds_to_win", "estimate":"high"].equals(
        before.loc["seconds_to_win", "estimate":"high"]
    )
    assert before.estimate["seconds_to_win"] == whole.seconds.quantile(0.5, "lower")


def test_a_goal_that_most_runs_never_reach_has_no_median(as_written):
    summary = balance.summarize(balance.simulate(as_written, level=2, runs=50))
    assert summary.estimate["seconds_to_win"] == math.inf


def test_the_time_to_win_is_finite_only_if_half_of_all_runs_win():
    for level, finite in (2, True), (3, False):  # 61% and 45% win
        runs = balance.simulate("pastry", level=level, runs=2000)
        summary, winners = balance.summarize(runs), runs.seconds[runs.won]
        by_half = runs.seconds.where(runs.won, math.inf).sort_values().iloc[999]
        assert summary.estimate["seconds_to_win"] == by_half
        assert math.isfinite(by_half) == finite
        beside = summary.iloc[summary.index.get_loc("seconds_to_win") + 1]
        assert beside.name == "winners_median_seconds"
        assert (beside.estimate, beside.runs) == (winners.quantile(0.5, "lower"), len(winners))


def test_early_losses_do_not_shorten_the_time_to_win():
    runs = balance.simulate("pastry", level=1, runs=1000)
    runs["won"] = runs.run < 290
    runs["seconds"] = np.where(runs.won, 100.0, 10.0)
    summary = balance.summarize(runs)
    assert summary.estimate[["seconds_to_win", "winners_median_seconds"]].tolist() == [
        math.inf,
        100,
    ]


def test_nearly_equal_runs_are_not_taken_for_precision():
    options = {"bot": "expert", "level": 2, "metric": "rolls_missed", "precision": 0.01}
    runs = balance.simulate("pastry", seed=2, **options)
    found = balance.summarize(runs).loc["rolls_missed"]
    assert len(runs) == 20_000
    assert 0.001 < found.low < 0.0025 < found.high


def test_no_precision_is_claimed_for_runs_that_were_cut_off():
    with pytest.warns(UserWarning, match="1,000 of 1,000 runs were cut off"):
        balance.simulate("farm", precision=1, max_seconds=60)
