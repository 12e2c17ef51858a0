import itertools
import math

import pytest

import balance
import labgames
from balance.running.shared_luck import RunCache
from balance.studies.pastry import exact_win_chance
from balance.targets.measuring import read_targets
from balance.tuning import tuner
from balance.tuning.trials import fewest_runs

DESIGN = labgames.load("pastry", "as_written").replace({"levels.3": None, "levels.2": None})
LIMIT, INTERVAL = "levels.1.time_limit", "levels.1.spawn_interval"
KNOBS = {LIMIT: (200, 300, 10), INTERVAL: (2, 4, 0.25)}
TARGET = "perfect wins level 1 between 45% and 60%"


@pytest.fixture(scope="module")
def tuned():
    return balance.tune(DESIGN, KNOBS, TARGET, runs=6400, trials=60, seed=3)


def test_it_finds_what_the_exact_model_says_is_the_smallest_change(tuned):
    grid = itertools.product(range(200, 301, 10), [2 + step / 4 for step in range(9)])
    by_size = sorted(grid, key=lambda at: abs(math.log(at[0] / 300)) + abs(math.log(at[1] / 3)))
    designs = (DESIGN.replace({LIMIT: limit, INTERVAL: interval}) for limit, interval in by_size)
    smallest = next(one for one in designs if 0.45 < exact_win_chance(one, 1) < 0.6)
    found = [balance.tune(DESIGN, KNOBS, TARGET, runs=6400, trials=40, seed=n) for n in range(4)]
    # It lies near a bound, so an unlucky seed may drop it.
    assert [one.design for one in found].count(smallest) >= 3
    assert all(0.45 < exact_win_chance(one.design, 1) < 0.6 for one in found)
    assert tuned.distance == pytest.approx(
        sum(abs(math.log(tuned.design[name] / DESIGN[name])) for name in KNOBS)
    )


def test_the_answer_is_confirmed_on_another_seed_and_carries_its_targets(tuned):
    assert tuned.confirmation.passed
    assert tuned.confirmation.data.equals(balance.check(tuned.design, runs=6400, seed=4).data)
    assert tuned.design.targets == [TARGET]
    assert "of the design's own went unchecked" in tuned.text


def test_alternatives_move_other_knobs_and_meet_the_target_too(tuned):
    designs = [tuned.design, *tuned.alternatives]
    moved = [frozenset(balance.changes(DESIGN, design).index) for design in designs]
    assert len(set(moved)) == len(moved) > 1
    assert all(0.45 < exact_win_chance(design, 1) < 0.6 for design in designs)


def test_clear_losers_get_few_runs(monkeypatch):
    scores, try_design = [], tuner.try_design
    monkeypatch.setattr(
        tuner, "try_design", lambda *given: scores.extend(try_design(*given)) or scores[-1:]
    )
    balance.tune(DESIGN, KNOBS, TARGET, runs=6400, trials=20)
    assert (scores[0].met, scores[0].share) == (False, 100 / 6400)  # the design itself, at 90%
    assert max(score.share for score in scores if score.met) > 400 / 6400


def test_a_mean_with_a_rare_jackpot_is_not_judged_before_one_has_come():
    class Jackpots(RunCache):
        def columns(self, experiment, runs=0):
            played = super().columns(experiment, runs)
            return played | {"score": played["score"] + 10**6 * (played["run"] % 1000 == 700)}

    (target,) = read_targets(DESIGN, "score on level 1 is at least 2000")
    assert fewest_runs(DESIGN, target, 3200, 1, RunCache()) <= 200
    assert fewest_runs(DESIGN, target, 3200, 1, Jackpots()) == 800


def test_it_finds_an_answer_that_is_not_round():
    target = "perfect wins level 1 between 25% and 45%"
    for interval in 3.5, 4:
        assert not 0.25 < exact_win_chance(DESIGN.replace({INTERVAL: interval}), 1) < 0.45
    result = balance.tune(DESIGN, INTERVAL, target, runs=3200)
    assert 0.25 < exact_win_chance(result.design, 1) < 0.45
    assert 3.5 < result.design[INTERVAL] < 4


def test_a_knob_at_zero_moves_within_its_bounds():
    target = "novice wins level 1 at least 95%"
    result = balance.tune(DESIGN, "burn_delay from 0 to 8", target, runs=1600, trials=15)
    assert 0 < result.design["burn_delay"] <= 8
    assert 0 < result.distance <= 1 + math.log(4)


def test_the_headline_says_what_was_met_and_what_is_still_impossible():
    written = labgames.load("pastry", "as_written").replace({"lives": 4})
    target = "average wins level 2 at least 50%"
    result = balance.tune(written, "levels.2.spawn_interval", target, runs=400, trials=12)
    assert result.title == (
        "Change 1 number to meet every target given, but level 3 still cannot be won"
    )
    assert result.design.name == "as_written (tuned)"


def test_designs_that_the_game_refuses_are_no_answer():
    odds = {f"levels.1.foods.{food}.odds": (0.6, 0.9) for food in ("cakes", "cookies")}
    result = balance.tune(DESIGN, odds, TARGET, runs=400, trials=8)
    assert (result.design, result.nearest) == (None, DESIGN)
    assert "No change that was tried came any nearer" in result.text


def test_it_says_when_no_answer_lies_within_the_bounds():
    result = balance.tune(DESIGN, {LIMIT: (280, 300)}, TARGET, runs=400, trials=10)
    assert result.design is None
    assert result.nearest[LIMIT] == 280
    assert result.title == "No answer was found within the bounds"
    assert f"At a bound: {LIMIT} (280)" in result.text
    assert "nearest miss is in .nearest" in result.text


def test_it_says_when_no_knob_reaches_a_target():
    result = balance.tune(DESIGN, LIMIT, "lives is at least 9")
    assert result.design is None
    assert "No knob affects “lives is at least 9”" in result.text


def test_a_design_that_meets_its_targets_is_left_alone():
    result = balance.tune(DESIGN, KNOBS, "perfect wins level 1 at least 50%")
    assert (result.design, result.distance, result.alternatives) == (DESIGN, 0, [])
    assert result.source.startswith("1 design tried")


def test_a_start_outside_the_bounds_is_brought_within_them():
    result = balance.tune(DESIGN, {"lives": (7, 9)}, "average wins at least 5%")
    assert result.design["lives"] == 7


def test_odds_that_it_moves_keep_summing_to_one():
    cakes = "levels.1.foods.cakes.odds"
    result = balance.tune(DESIGN, cakes, TARGET, runs=1600, trials=25)
    assert result.design[cakes] != DESIGN[cakes]
    assert "rescaled to sum to 1" in result.text


def test_an_interrupted_search_resumes_and_ends_the_same(monkeypatch, tuned):
    calls, try_design = [], tuner.try_design

    def counted(*given):
        calls.append(given[0].id)
        if len(calls) == 9:
            raise KeyboardInterrupt
        return try_design(*given)

    monkeypatch.setattr(tuner, "try_design", counted)
    with pytest.raises(KeyboardInterrupt, match="8 finished points are kept"):
        balance.tune(DESIGN, KNOBS, TARGET, runs=6400, trials=60, seed=3)
    assert repr(balance.tune(DESIGN, KNOBS, TARGET, runs=6400, trials=60, seed=3)) == repr(tuned)
    assert len(calls) == len(set(calls)) + 1  # only the one that was cut short is played again
