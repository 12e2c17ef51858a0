"""What a change that mends one problem should not spoil."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from balance.reporting.inquiry import Inquiry
from balance.reporting.problems import Problem
from balance.running.shared_luck import run_key
from balance.targets.measuring import experiments, is_parameter, is_studied
from balance.targets.verdicts import Outcome, Verdict
from labgames.designs.design import Design
from labgames.designs.targets import Quantity, Target

_NO_WORSE = 0.02  # of a figure
_SELDOM = 0.2  # a win rate


class Guard(NamedTuple):
    target: Target
    is_firm: bool  # if not, a change may break it when no other is found, and must say so


def stated_guards(inquiry: Inquiry) -> list[Guard]:
    """A target that is met must stay met. Any other should go no further off."""
    return [
        Guard(one.target, True) if one.verdict == Verdict.MET else Guard(_no_worse(one), False)
        for one in inquiry.outcomes.values()
        if not is_studied(inquiry.design, one.target) and all(map(math.isfinite, one.found))
    ]


def _no_worse(outcome: Outcome) -> Target:
    """The target, widened to take in its present figure with room for chance."""
    target, (middle, low, high) = outcome.target, outcome.found
    room = 2 * (high - low) + _NO_WORSE * abs(middle)
    return replace(target, low=min(target.low, low - room), high=max(target.high, high + room))


def still_won(inquiry: Inquiry, problem: Problem) -> list[Target]:
    """Against a change that removes the problem by making the game unwinnable."""
    if not inquiry.game.can_be_won or inquiry.game.seats > 1:
        return []
    # A target's own bot is quicker to ask than one that has to learn each change.
    bot = (problem.kind == "target" and problem.bot) or "expert"
    wins = inquiry.figure("won", bot, problem.level).estimate
    won = Quantity("won", bot, problem.level)
    # The designer's own target may ask for far fewer wins.
    aims = [one for aim in problem.aims for one in aim if not one.relation]
    least = min([wins / 4, *(one.high / 4 for one in aims if one.quantities[0].what == "won")])
    return [Target("it is still won", (won,), "", least, math.inf, "%")] * (wins > _SELDOM)


def runs_behind(design: Design, targets: Iterable[Target]) -> set[tuple[object, ...]]:
    """The simulations that `targets` need."""
    simulated = (one for one in targets if not is_parameter(design, one))
    return {run_key(plan) for one in simulated for plan in experiments(design, one)}
