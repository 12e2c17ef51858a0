"""Trying one design against the targets, with no more runs than it takes to tell."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from balance.running.shared_luck import RunCache
from balance.targets.judging import can_stop_early, look, looks, margin_at
from balance.targets.measuring import experiments, is_parameter, is_studied
from balance.targets.verdicts import Outcome, Verdict
from labgames.designs.design import Design
from labgames.designs.targets import Target

_MOST_SPARE = 0.4  # of a band's width, at each end


class Score(NamedTuple):
    """How a design did on one target. Plain data, so that a checkpoint can keep it."""

    met: bool
    estimate: float
    low: float
    high: float
    share: float  # of the runs allowed, that it took

    @property
    def is_finite(self) -> bool:
        return all(map(math.isfinite, (self.estimate, self.low, self.high)))

    def aim(self, target: Target, margin: float) -> tuple[float, float]:
        """The target's bounds, drawn in by `margin` times the interval that all runs would give."""
        below, above = (
            min(margin * arm * math.sqrt(self.share), _MOST_SPARE * (target.high - target.low))
            if math.isfinite(arm)
            else 0
            for arm in (self.estimate - self.low, self.high - self.estimate)
        )
        return target.low + below, target.high - above

    def miss(self, target: Target, margin: float) -> float:
        """0 if it is met with `margin` to spare, and up to 1 when it is far off."""
        low, high = self.aim(target, margin)
        if self.met and not (self.estimate < low or self.estimate > high):
            return 0
        if not math.isfinite(self.estimate):
            return 1
        gap = max(low - self.estimate, self.estimate - high, 0)
        scale = min(abs(target.low), abs(target.high)) / 2 or 1
        # The least penalty: tiny if met without the margin, large if the interval is unbounded.
        least = 0.001 if self.met else 0.01 if self.is_finite else 0.5
        return least + (1 - least) * gap / (gap + scale)


# A score for each target, or None for one that was not reached. All are None for a design whose
# numbers do not go together.
Trial = Sequence[Score | None]


def fewest_runs(design: Design, target: Target, most: int, seed: int, run_cache: RunCache) -> int:
    """How soon a trial may judge a mean: once the runs have shown most of its spread.

    With a rare jackpot, the first few hundred look far steadier than they are.
    """
    if can_stop_early(design, target):
        return 0
    found = {runs: look(design, target, runs, seed, run_cache, 1).found for runs in looks(most)}
    spread = {runs: (one.high - one.low) * math.sqrt(runs) for runs, one in found.items()}
    too_few = [later for runs, later in pairwise(spread) if spread[runs] < 0.7 * spread[most]]
    return max(too_few, default=0)


def try_design(
    design: Design,
    targets: Sequence[Target],
    fewest: Mapping[str, int],  # by each target's text
    most: int,
    seed: int,
    run_cache: RunCache,
) -> Trial:
    def is_free(target: Target, runs: int) -> bool:
        runs = max(runs, fewest[target.text])
        if is_parameter(design, target) or is_studied(design, target):
            return is_parameter(design, target)
        return all(run_cache.has(plan) >= runs for plan in experiments(design, target, runs, seed))

    def look_at(target: Target, runs: int) -> Outcome:
        runs = max(runs, fewest[target.text])
        return look(design, target, runs, seed, run_cache, margin_at(runs, most))

    # A study's measure may cost many times the runs of any other target, so it waits for them.
    return race(targets, most, look_at, is_free, [is_studied(design, one) for one in targets])


def race(
    targets: Sequence[Target],
    most: int,
    look_at: Callable[[Target, int], Outcome],
    is_free: Callable[[Target, int], bool],
    waits: Sequence[bool],
) -> Trial:
    """Doubles the runs until every target is met. Once one is lost, it plays no more."""
    scores: list[Score | None] = [None] * len(targets)
    lost = False
    for waiting in False, True:
        for runs in looks(most):
            for index, target in enumerate(targets):
                if waits[index] != waiting or ((score := scores[index]) and score.met):
                    continue
                if not lost or is_free(target, runs):
                    outcome = look_at(target, runs)
                    middle, low, high = map(float, outcome.found)
                    met = outcome.verdict == Verdict.MET
                    scores[index] = Score(met, middle, low, high, outcome.runs / most)
                    lost |= outcome.verdict == Verdict.MISSED or (outcome.runs == most and not met)
            if lost:
                break
    return scores
