"""Random tuning problems whose responses are formulas, so that the best answer is known.

Only the game is made up. Its runs are sampled, and go through the real intervals and search.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import special

from balance.estimates.stats import estimate
from balance.targets.judging import looks
from balance.targets.verdicts import EARLY_MARGIN, Outcome, Verdict, judge
from balance.tuning.confirming import find_answers
from balance.tuning.grid import Grid
from balance.tuning.knobs import make_knob
from balance.tuning.search import Search
from balance.tuning.trials import race
from balance.tuning.tuner import TRIALS_A_KNOB
from labgames.designs.parameters import Count, Number
from labgames.designs.targets import read_target

RUNS = 20_000  # what a game allows by default


@dataclass
class Response:
    """A win rate or a mean, as a function of each knob's shift."""

    is_rate: bool
    base: float
    slopes: np.ndarray
    bends: np.ndarray  # above 0 a knob's effect grows as it rises, and below 0 it fades
    interactions: np.ndarray

    def truth(self, shifts):
        effects = np.expm1(self.bends * shifts) / self.bends
        total = self.base + effects @ self.slopes + ((shifts @ self.interactions) * shifts).sum(-1)
        return special.expit(total) if self.is_rate else 100 * np.exp(total / 3)

    def sample(self, shifts, luck):
        truth = self.truth(shifts)
        return luck < truth if self.is_rate else truth * (0.3 + 1.4 * luck)


@dataclass
class Problem:
    knobs: list
    responses: dict  # by the text of each one's target
    shared_luck: bool = True  # or else each design that plays differently has luck of its own
    known: np.ndarray | None = None  # the shifts of some design that meets the targets

    def __post_init__(self):
        self.targets = [read_target(text) for text in self.responses]

    def shifts(self, changes):
        return np.array([knob.shift(changes.get(knob.name, knob.start)) for knob in self.knobs])

    def is_met(self, shifts):
        truths = [(one, self.responses[one.text].truth(shifts)) for one in self.targets]
        return np.all([(one.low <= truth) & (truth <= one.high) for one, truth in truths], axis=0)

    def look(self, shifts, target, runs, seed):
        response = self.responses[target.text]
        own = 0 if self.shared_luck else round(1e9 * response.truth(shifts))
        found = estimate(response.sample(shifts, _luck(seed, own)[:runs]))
        verdict = judge(found, target.low, target.high, EARLY_MARGIN if runs < RUNS else 1)
        return Outcome(target, verdict, found, runs, "")

    def check(self, shifts, seed):
        for target in self.targets:
            stops = looks(RUNS) if self.responses[target.text].is_rate else [RUNS]
            outcomes = (self.look(shifts, target, runs, seed) for runs in stops)
            yield next(
                one for one in outcomes if one.verdict != Verdict.UNDECIDED or one.runs == RUNS
            )

    def solve(self, seed=1, trials=None):
        grid = Grid(self.knobs)

        def play(point):
            def look(target, runs):
                return self.look(grid.places(point), target, runs, seed)

            return race(self.targets, RUNS, look, lambda *_: True, [False] * len(self.targets))

        rates = [(target, self.responses[target.text].is_rate) for target in self.targets]
        self.search = Search(grid, rates, play, seed)
        return find_answers(
            self.search,
            trials or TRIALS_A_KNOB * len(self.knobs),
            RUNS,
            lambda changes: list(self.check(self.shifts(changes), seed + 1)),
        )

    def smallest_change(self):
        """By brute force on the formulas: no noise, room to spare or liking for round values."""
        luck, shape = np.random.default_rng(0), (20_000, len(self.knobs))
        best, size = self.known, np.abs(self.known).sum()
        for width in 1, 1, 0.5, 0.3, 0.1, 0.03, 0.01:
            steps = width * luck.normal(size=shape) * (luck.random(shape) < 0.7)
            shifts = _allowed(self.knobs, (best * (width < 1) + steps) * (luck.random(shape) < 0.8))
            sizes = np.where(self.is_met(shifts), np.abs(shifts).sum(axis=1), math.inf)
            if sizes.min() < size:
                best, size = shifts[sizes.argmin()], sizes.min()
        return size


@lru_cache(maxsize=4)
def _luck(*seeds):
    return np.random.default_rng(seeds).random(RUNS)


def _allowed(knobs, shifts):
    offered = [knob.shift(knob.values) for knob in knobs]
    columns = zip(offered, shifts.T, strict=True)
    return np.transpose(
        [own[np.searchsorted(own, wanted).clip(max=len(own) - 1)] for own, wanted in columns]
    )


def knob(name, start, bounds=None, kind=Number):
    return make_knob(name, kind(name, -1e6, 1e6), start, bounds, name)


def random_problem(seed):
    """1 to 4 knobs, and one or two targets that some design meets and the start clearly misses."""
    luck = np.random.default_rng([seed, 13])
    knobs = [_random_knob(f"knob_{index}", luck) for index in range(1 + seed % 4)]
    count = len(knobs)
    while True:
        # A design that meets the targets, so that there is an answer.
        (answer,) = _allowed(knobs, luck.uniform(-1, 1, (1, count)))
        acts = luck.random(count) < 0.8
        targets = 2 if count > 1 and luck.random() < 0.35 else 1
        responses = [_random_response(acts, luck) for _ in range(targets)]
        texts = [_random_target(one, one.truth(answer), luck) for one in responses]
        first, target = responses[0], read_target(texts[0])
        start = first.truth(np.zeros(count))
        gap = max(target.low - start, start - target.high) / (1 if first.is_rate else start)
        rates = [one.truth(answer) for one in responses if one.is_rate]
        if gap > 0.1 and all(0.1 < rate < 0.9 for rate in rates):
            by_text = dict(zip(texts, responses, strict=True))
            return Problem(knobs, by_text, luck.random() < 0.5, answer)


def _random_knob(name, luck):
    match luck.choice(["amount", "amount", "whole", "whole", "zero", "signed"]):
        case "amount":
            return knob(name, float(f"{10 ** luck.uniform(-1, 3):.2g}"))
        case "whole":
            return knob(name, int(luck.integers(3, 60)), kind=Count)
        case "zero":
            return knob(name, 0, (0, int(luck.integers(8, 60))), luck.choice([Number, Count]))
    return knob(name, int(luck.integers(0, 4)), (-10, 10))


def _random_response(acts, luck):
    count = len(acts)
    slopes = acts * luck.choice([-1, 1], count) * luck.uniform(0.5, 4, count)
    pairs = np.triu(np.outer(acts, acts) * luck.normal(0, 1, (count, count)), 1)
    interactions = pairs * (luck.random() < 0.5)
    bends = luck.uniform(-0.8, 0.8, count)
    return Response(luck.random() < 0.6, luck.uniform(-4, 4), slopes, bends, interactions)


def _random_target(response, truth, luck):
    """One bound, a wide band, or a band that is about twice as wide as the interval of RUNS."""
    name = "won" if response.is_rate else "score"
    half = luck.choice([0.05, 0.015] if response.is_rate else [0.08 * truth, 0.012 * truth])
    if luck.random() < 0.7:
        return f"{name} is between {truth - half:.5f} and {truth + half:.5f}"
    if truth > response.truth(np.zeros(len(response.slopes))):
        return f"{name} is at least {truth - half:.5f}"
    return f"{name} is at most {truth + half:.5f}"


def times_the_smallest(seed):
    """The tuner's change over the smallest. Infinite unless it truly meets the targets."""
    problem = random_problem(seed)
    answer, *_ = problem.solve(2 * seed)
    if not (answer.confirmed and problem.is_met(problem.shifts(answer.changes))):
        return math.inf
    return answer.distance / problem.smallest_change()
