"""Trying one candidate design against the targets, as cheaply as will tell."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from balance.shared_luck import Stock
from balance.targets.judging import look, looks
from balance.targets.measuring import experiments, is_parameter, is_studied
from balance.targets.sentences import Target
from balance.targets.verdicts import EARLY_MARGIN, Outcome, Verdict, judge
from balance.workers import Workers
from labgames.core.design import Design


class Audition(NamedTuple):
    """Plain data, so that a checkpoint can keep it."""

    passed: bool
    runs: int  # reached before it was dropped
    miss: float  # 0 if it passed; about 1 for each target that is far off or was not tried
    estimates: Sequence[Sequence[float] | None]  # for each target that was tried


def audition(
    design: Design, targets: Sequence[Target], most: int, seed: int, team: Workers
) -> Audition:
    """To pass, it must meet each target with room to spare, so that it will on other seeds too."""
    stock = Stock(team)
    outcomes: dict[int, Outcome] = {}
    # A study's measure may cost many times the runs of any other target, so it waits for them.
    studied = [index for index, target in enumerate(targets) if is_studied(design, target)]
    plain = [index for index in range(len(targets)) if index not in studied]
    reached, lost = 0, False
    for indices in plain, studied:
        for runs in looks(most):
            for index in indices:
                target = targets[index]
                if index in outcomes and outcomes[index].verdict == Verdict.MET:
                    continue
                if not lost or _is_free(design, target, runs, seed, stock):
                    outcomes[index] = look(design, target, runs, seed, stock, EARLY_MARGIN)
                    lost = lost or _is_hopeless(outcomes[index], most)
                    reached = max(reached, runs)
            if lost:
                break
    tried = [outcomes.get(index) for index in range(len(targets))]
    return Audition(
        not lost,
        reached,
        round(sum(map(_miss, tried)), 9),
        [one.found if one and not math.isnan(one.found.estimate) else None for one in tried],
    )


def _is_free(design: Design, target: Target, runs: int, seed: int, stock: Stock) -> bool:
    if is_parameter(design, target) or is_studied(design, target):
        return is_parameter(design, target)
    return all(stock.has(plan) >= runs for plan in experiments(design, target, runs, seed))


def _is_hopeless(outcome: Outcome, most: int) -> bool:
    """Whether, even with luck, all the runs allowed would not show that it is met."""
    if outcome.verdict != Verdict.UNDECIDED or outcome.runs == most:
        return outcome.verdict != Verdict.MET
    target, found = outcome.target, outcome.found
    spare = EARLY_MARGIN * math.sqrt(outcome.runs / most) * (found.high - found.low) / 2
    return judge(found, target.low + spare, target.high - spare) == Verdict.MISSED


def _miss(outcome: Outcome | None) -> float:
    if outcome is None or math.isnan(outcome.found.estimate):
        return 1
    if outcome.verdict == Verdict.MET:
        return 0
    target, (middle, low, high) = outcome.target, outcome.found
    gap = max(target.low - middle, middle - target.high, 0)
    bound = min(abs(target.low), abs(target.high))
    return 0.01 + gap / (gap + bound / 2 + (high - low) + 1e-9) * 0.99
