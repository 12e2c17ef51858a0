"""A cut-off run is only a lower bound, in every tool."""

import math

import numpy as np
import pytest
from matplotlib.figure import Figure

import balance
import labgames
from balance.estimates.samples import Sample
from balance.presentation import plots

ENDLESS = labgames.load("farm").replace({"goal": 1e12})
ORANGE = "fruits.orange.value"


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ("seconds is at most 1500 minutes", "undecided"),
        ("seconds is at least 1000 minutes", "met"),
        ("seconds is at most 1000 minutes", "missed"),
        ("median seconds is at most 1500 minutes", "undecided"),
        ("seconds for winners is at most 1500 minutes", "undecided"),
        ("purchases is at most 100000", "undecided"),
        ("average wins at most 50%", "undecided"),
        ("seconds <= 1500 in at least 50% of runs", "missed"),
        ("seconds <= 90000 in at least 50% of runs", "undecided"),
        ("cut_off in at most 1% of runs", "missed"),
        ("seconds for expert minus seconds for novice is at most 5", "undecided"),
        ("seconds for expert divided by seconds for novice is at most 2", "undecided"),
        ("wallet at 10 minutes is at least $100", "met"),
        ("average wins within 10 minutes in at most 10% of runs", "met"),
    ],
)
def test_check(target, verdict):
    assert balance.check(ENDLESS, target, runs=100).data["verdict"].tolist() == [verdict]


def test_check_says_why_and_draws_an_open_end():
    result = balance.check(ENDLESS, "seconds is at most 1500 minutes", runs=100)
    assert result.table.loc[0, "measured"].startswith("at least 1,")
    assert "100 of 100 runs were cut off" in repr(result)
    assert "More runs will not decide" in result.text
    assert max(max(line.get_xdata()) for line in result.plot().lines[1:]) == 1


def test_compare():
    row = balance.compare(ENDLESS, ENDLESS.replace({ORANGE: 8}), runs=10).loc["seconds"]
    assert math.isnan(row.estimate)
    assert (row.low, row.high) == (-math.inf, math.inf)
    assert "10 of 10 runs were cut off" in row.note
    longer = balance.compare("farm", ENDLESS, runs=50, metric="seconds").loc["seconds"]
    assert 70_000 < longer.low < longer.high == math.inf


@pytest.mark.parametrize("metric", [None, "seconds"])
def test_sweep_and_summarize(metric):
    (row,) = balance.sweep(ENDLESS, {ORANGE: [10]}, runs=10).itertuples()
    summary = balance.summarize(balance.simulate(ENDLESS, runs=10, metric=metric)).loc["seconds"]
    assert (row.low, row.high, row.note) == (summary.low, math.inf, summary.note)
    assert summary.high == math.inf


def test_a_chosen_cap_gives_values_so_far_but_no_time_to_win():
    options = {"runs": 50, "max_seconds": 60, "metric": ["wallet", "seconds"]}
    wallet, seconds = balance.sweep("farm", {ORANGE: [10]}, **options).itertuples()
    assert math.isfinite(wallet.high)
    assert seconds.high == math.inf


def test_sensitivity():
    study = balance.sensitivity(ENDLESS, ORANGE, runs=8, samples=16)
    for finding in study.tornado(), study.curves(), study.sobol():
        assert (
            finding.title == "Undecided: runs were cut off before the length in seconds was known"
        )


def test_a_tornado_keeps_what_is_clear_beside_what_is_open():
    found = balance.sensitivity("farm", {"goal": (1e6, 1e12)}, runs=50).tornado()
    assert "at 1e+12 the change is at least" in found.text
    assert "Cut-off runs leave the effect of 1 number open" in found.text
    assert np.isfinite(found.plot().get_xlim()).all()


def test_explore():
    design = ENDLESS.replace({"targets": ["seconds is at least 1 hour", "score is at most 1e12"]})
    explorer = balance.explore(design, ORANGE, runs=100)
    explorer._estimator.wait()
    assert '"figure">at least' in explorer._answer.value
    assert "100 of 100 runs were cut off" in explorer._answer.value
    assert "? undecided" in explorer._verdicts.value


def test_chances():
    runs = balance.simulate(ENDLESS, runs=1, max_seconds=60)
    assert balance.chances(runs, 0, runs=4, moments=2).title == "Undecided: runs were cut off"


def test_a_number_that_may_fall_has_no_floor_at_its_value_so_far():
    columns = {"health": np.full(100, 5), "cut_off": np.arange(100) < 50}
    _, low, high = Sample.of("health", columns).mean()
    assert low < 2.5
    assert high == math.inf


def test_a_bar_with_an_open_end_says_at_least():
    rows = balance.sweep(ENDLESS, {"bot": ["average"]}, runs=10)
    ax = Figure().subplots()
    plots.bars(rows, "level", "bot", "seconds", {"average": "red"}, ax)
    assert [text.get_text() for text in ax.texts] == ["≥ 86,400"]
