"""Against known truths, `check` gives a wrong verdict in at most 5% of trials.

The runs are drawn from distributions, and then judged by the very code that judges a game's. Each
bound lies at the truth, where a wrong verdict is likeliest, unless the case says how far off it is.
"""

import math
from typing import NamedTuple

import numpy as np
import pytest
from scipy import stats

import labgames
from balance.targets.judging import decide
from balance.targets.measuring import read_targets

DESIGN = labgames.load("pastry")
TRIALS, RUNS = 200, 3200


class Case(NamedTuple):
    subject: str
    truth: float
    draw: object  # (generator, runs) -> columns, or a pair of them for expert and novice
    runs: int = RUNS


class DrawnRuns:
    def __init__(self, case, seed):
        drawn = case.draw(np.random.default_rng(seed), case.runs)
        sides = drawn if isinstance(drawn, tuple) else (drawn, drawn)
        usual = {"run": np.arange(case.runs), "cut_off": np.zeros(case.runs, bool)}
        self.sides = [usual | side for side in sides]

    def columns(self, plan):
        side = self.sides[plan.bot.name == "novice"]
        return {name: values[: plan.runs] for name, values in side.items()}


def wins(chance):
    return lambda luck, runs: {"won": luck.random(runs) < chance}


def scores(draw):
    return lambda luck, runs: {"score": draw(luck, runs)}


def jackpot(chance, usual=lambda luck, runs: 0):
    return scores(lambda luck, runs: usual(luck, runs) + 1000 * (luck.random(runs) < chance))


def both(first, second):
    return lambda luck, runs: (first(luck, runs), second(luck, runs))


def shared(first, second):
    def draw(luck, runs):
        dice = luck.random(runs)
        return {"won": dice < first}, {"won": dice < second}

    return draw


def timed(mean, cap):
    def draw(luck, runs):
        seconds = luck.exponential(mean, runs)
        won = (seconds < cap) & (luck.random(runs) < 0.6)
        return {"seconds": np.minimum(seconds, cap), "cut_off": seconds >= cap, "won": won}

    return draw


def sometimes(share):
    def draw(luck, runs):
        return {"score": np.where(luck.random(runs) < share, luck.exponential(5, runs), np.nan)}

    return draw


ordinary = scores(lambda luck, runs: luck.normal(50, 10, runs))
counts = {mean: scores(lambda luck, runs, m=mean: luck.poisson(m, runs)) for mean in (0.0025, 0.01)}
lognormal = scores(lambda luck, runs: luck.lognormal(0, 2, runs))
WINS, SCORES = (
    {how: f"{what} for expert {how} {what} for novice" for how in ("minus", "divided by")}
    for what in ("won", "score")
)
CASES = {
    "rate": Case("won", 0.6, wins(0.6)),
    "rare rate": Case("won", 0.002, wins(0.002)),
    "a rate of one hit": Case("won", 0.00005, wins(0.00005)),
    "near certain rate": Case("won", 0.999, wins(0.999)),
    "difference of rates": Case(WINS["minus"], 0.05, shared(0.55, 0.5)),
    "rare difference of rates": Case(WINS["minus"], 0.002, shared(0.502, 0.5)),
    "mean": Case("score", 50, ordinary),
    "rare count": Case("score", 0.0025, counts[0.0025]),
    "rare count, few runs": Case("score", 0.0025, counts[0.0025], 312),
    "jackpot": Case("score", 1, jackpot(0.001)),
    "jackpot, few runs": Case("score", 1, jackpot(0.001), 312),
    "jackpot over small prizes": Case(
        "score", 11, jackpot(0.001, lambda luck, runs: luck.poisson(10, runs)), 20_000
    ),
    "lognormal": Case("score", math.exp(2), lognormal),
    "Pareto": Case("score", 3, scores(lambda luck, runs: 1 + luck.pareto(1.5, runs))),
    "difference of jackpots": Case(SCORES["minus"], 1, both(jackpot(0.002), jackpot(0.001))),
    "difference with blanks": Case(SCORES["minus"], 0, both(sometimes(0.3), sometimes(0.9))),
    "ratio of rates": Case(WINS["divided by"], 1.5, shared(0.6, 0.4)),
    "ratio over a rare rate": Case(WINS["divided by"], 2000, shared(0.6, 0.0003)),
    "ratio of a rare rate": Case(WINS["divided by"], 0.0005, shared(0.0003, 0.6)),
    "ratio of rare counts": Case(SCORES["divided by"], 4, both(counts[0.01], counts[0.0025])),
    "ratio of a heavy tail": Case(
        SCORES["divided by"], math.exp(2) / 50, both(lognormal, ordinary)
    ),
    "median": Case("median score", 1, lognormal),
    "percentile": Case("99th percentile of score", stats.lognorm.ppf(0.99, 2), lognormal),
    "mean with cut-offs": Case("seconds", 100, timed(100, 300)),
    "rate with cut-offs": Case("won", 0.6, timed(100, 300)),
    "median with cut-offs": Case("median seconds", 100 * math.log(2), timed(100, 300)),
    "median beyond the cut-off": Case("median seconds", 100 * math.log(2), timed(100, 50)),
    "winners with cut-offs": Case("median seconds of winners", 100 * math.log(2), timed(100, 300)),
    "difference with cut-offs": Case(
        "seconds for expert minus seconds for novice", 50, both(timed(150, 300), timed(100, 300))
    ),
}


def verdicts(case, sentences, trials):
    targets = read_targets(DESIGN, [f"{case.subject} is {one}" for one in sentences])
    played = (
        decide(DESIGN, targets, case.runs, 1, DrawnRuns(case, seed)) for seed in range(trials)
    )
    return np.array([[outcome.verdict for outcome in outcomes] for outcomes in played]).T


@pytest.mark.parametrize("name", CASES)
def test_a_verdict_is_seldom_wrong(name):
    case = CASES[name]
    (found,) = verdicts(case, [f"at most {case.truth:.12f}"], TRIALS)
    assert (found == "missed").mean() <= 0.05  # which is wrong here
    assert (found == "met").mean() <= 0.05  # which would be wrong for a bound a hair lower


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("rate", 0.55, 0.65),
        ("mean", 49, 51),
        ("rare count", 0.0001, 0.02),
        ("jackpot over small prizes", 10.1, 13),
        ("lognormal", 5, 30),
        ("ratio of rates", 1.3, 1.7),
        ("ratio over a rare rate", 100, math.inf),
        ("median with cut-offs", 60, 80),
        ("mean with cut-offs", 85, math.inf),
    ],
)
def test_caution_does_not_leave_a_clear_case_undecided(name, low, high):
    bounds = f"between {low} and {high}" if math.isfinite(high) else f"at least {low}"
    assert (verdicts(CASES[name], [bounds], 20) == "met").mean() >= 0.8
