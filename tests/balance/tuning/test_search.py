"""The search and its confirmation, on responses whose truth is known."""

import math

import numpy as np
import pytest

from balance.estimates.stats import Estimate
from balance.targets.verdicts import Verdict
from balance.tuning.confirming import RETRIES
from labgames.designs.parameters import Count
from tests.balance.tuning.problems import RUNS, Problem, Response, knob, times_the_smallest


def straight(slopes, is_rate=True):
    """A rate of 50% or a mean of 100 at the start."""
    count = len(slopes)
    return Response(is_rate, 0, np.array(slopes), np.full(count, 1e-9), np.zeros((count, count)))


def speed_problem(target, kind=Problem):
    """The score is equal to the speed."""
    return kind([knob("speed", 100)], {target: straight([3], is_rate=False)})


def test_it_solves_nearly_all_random_problems_within_a_quarter_of_the_smallest_change():
    ratios = [times_the_smallest(seed) for seed in range(1000, 1010)]  # the benchmark has 200
    assert sum(ratio <= 1.25 for ratio in ratios) >= 9
    assert min(ratios) > 0.97  # or the brute force would be no measure


@pytest.mark.parametrize(
    ("target", "speeds"),
    [
        ("score is between 245 and 290", [250]),
        ("score is between 215 and 228", [220]),
        ("score is between 222 and 228", [224, 225, 226]),
        ("score is at least 205", range(207, 221)),  # 250 is round, but much too far
    ],
)
def test_a_value_is_as_round_as_the_target_allows(target, speeds):
    (answer,) = speed_problem(target).solve()
    assert answer.confirmed
    assert answer.changes["speed"] in speeds


@pytest.mark.parametrize("seed", range(4))
def test_health_alone_is_raised_when_no_round_health_will_do(seed):
    names = {"health": 20, "enemy_health": 30, "hand_size": 5}
    knobs = [knob(name, start, kind=Count) for name, start in names.items()]
    answer, *_ = Problem(knobs, {"won is between 72% and 78%": straight([8, -2, 0])}).solve(seed)
    assert (answer.confirmed, answer.changes) == (True, {"health": 23})


def test_no_knob_moves_only_for_room_to_spare():
    knobs = [knob("lives", 2, kind=Count), knob("time", 100)]
    problem = Problem(knobs, {"won is at least 50%": straight([2, 0.5])})
    (target,) = problem.targets
    _, low, _ = problem.look(problem.shifts({"lives": 3}), target, RUNS, 1).found
    barely = Problem(knobs, {f"won is at least {low - 0.0005:.5f}": straight([2, 0.5])})
    barely.check = lambda shifts, seed: Problem.check(barely, shifts, 1)
    assert barely.solve()[0].changes == {"lives": 3}


def test_a_knob_crosses_zero():
    problem = Problem([knob("bonus", 2, (-10, 10))], {"won is between 8% and 14%": straight([0.5])})
    (answer,) = problem.solve()
    assert answer.confirmed
    assert answer.changes["bonus"] < 0


class Unlucky(Problem):
    """On the fresh seed, every design plays as if it were 1.5% slower."""

    def check(self, shifts, seed):
        self.checks = getattr(self, "checks", 0) + 1
        return super().check(shifts - 0.015, seed)


def test_it_searches_on_after_a_failed_confirmation():
    problem = speed_problem("score is at least 127.5", Unlucky)
    (answer,) = problem.solve()
    assert problem.checks > 1
    assert answer.confirmed
    assert 130 < answer.changes["speed"] <= 140


class Borderline(Problem):
    """The first confirmation fails, and the rest pass on a 95% interval but not on a 99% one."""

    checks = 0

    def check(self, shifts, seed):
        self.checks += 1
        verdict, low = (Verdict.MET, 150.1) if self.checks > 1 else (Verdict.UNDECIDED, 149.9)
        (outcome,) = super().check(shifts, seed)
        yield outcome._replace(verdict=verdict, found=Estimate(low + 1, low, low + 2), runs=RUNS)


def test_trying_again_and_again_cannot_scrape_a_pass():
    problem = speed_problem("score is at least 150", Borderline)
    (answer,) = problem.solve()
    assert not answer.confirmed
    assert problem.checks == 1 + RETRIES


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (Estimate(math.nan, math.nan, math.nan), Verdict.MISSED),
        (Estimate(math.inf, 500, math.inf), Verdict.MISSED),
        (Estimate(42, 41, math.inf), Verdict.UNDECIDED),  # cut off, at a figure within the band
    ],
)
def test_it_finds_its_way_out_of_figures_that_are_not_finite(found, verdict):
    class Unfinished(Problem):
        def look(self, shifts, target, runs, seed):
            outcome = super().look(shifts, target, runs, seed)
            return outcome._replace(found=found, verdict=verdict) if shifts[0] > -0.75 else outcome

    (answer,) = speed_problem("score is between 38 and 43", Unfinished).solve()
    assert answer.confirmed
    assert 40 <= answer.changes["speed"] <= 42


def test_an_infinite_figure_may_be_the_answer():
    class OverZero(Problem):
        def look(self, shifts, target, runs, seed):
            outcome = super().look(shifts, target, runs, seed)
            endless = outcome._replace(found=Estimate(math.inf, 950, math.inf), verdict=Verdict.MET)
            return endless if shifts[0] > math.log(1.49) else outcome

    (answer,) = speed_problem("score is at least 900", OverZero).solve()
    assert answer.confirmed
    assert 150 <= answer.changes["speed"] <= 180


@pytest.mark.parametrize("target", ["won is at least 99%", "won is at least 100%"])
def test_with_no_answer_the_nearest_miss_moves_only_what_helps(target):
    problem = Problem([knob("speed", 100), knob("colour", 7)], {target: straight([1, 0])})
    (answer,) = problem.solve(trials=30)
    assert (answer.confirmed, answer.changes) == (False, {"speed": 400})
