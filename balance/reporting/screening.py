"""Which numbers are worth moving to mend a problem."""

import math
import re
from contextlib import suppress

from balance.reporting.inquiry import Inquiry
from balance.reporting.problems import Aim, Problem
from balance.running.experiment import in_play
from balance.running.odds import replace_keeping_odds
from balance.targets.judging import FEWEST_RUNS, look
from balance.targets.measuring import held
from balance.tuning.knobs import MAX_KNOBS, Knob, knob_names, read_knobs
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.names import level_of
from labgames.designs.parameters import Number
from labgames.designs.targets import Quantity, Target

_UPSET = 3  # losing every win weighs as much as multiplying a number by 20


def knobs_for(design: Design, problem: Problem) -> list[Knob]:
    """The numbers named after the moves at fault, or else the design's knobs, or else any."""
    stated = read_knobs(design) if design.knobs and knob_names(design) else []
    numbers = [name for name, kind in design.kinds.items() if isinstance(kind, Number)]
    moves = [*problem.named, *problem.rivals]
    named = [name for name in numbers if any(_mentions(name, one) for one in moves)]
    by_name = {knob.name: knob for knob in stated}
    names = [one for one in named or by_name if in_play(one, problem.level)]
    names = names or [one for one in numbers if in_play(one, problem.level)]
    # A level's own numbers cannot upset the other levels.
    own = [name for name in names if problem.level and level_of(name) == problem.level]
    knobs = []
    for name in (own or names)[:MAX_KNOBS]:
        with suppress(InputError):  # such as a 0 that has no range
            knobs += [by_name[name]] if name in by_name else read_knobs(design, {name: None})
    return knobs


def _mentions(parameter: str, move: str) -> bool:
    words = re.findall(r"[^\W_]+", move.lower())
    return bool(words) and set(words) <= set(re.findall(r"[^\W_]+", parameter.lower()))


def screened(
    inquiry: Inquiry, knobs: list[Knob], aim: Aim, playable: list[Target]
) -> tuple[list[Knob], list[Knob]]:
    """The knobs, the most promising first, and those of them that may meet the aim alone.

    Each is tried at both ends of its range, and ranked by how much of the gap to the aim that
    closes. Among those that close it all, a small move comes first, unless it upsets the win rate
    or the length of a game.
    """
    if len(knobs) <= 1:
        return knobs, knobs
    clock, first = "seconds" if inquiry.game.is_timed else "moves", aim[0].quantities[0]
    lengths = Quantity(clock, first.bot, first.level)
    length = Target("length", (lengths,), "", 0, math.inf, "")
    design, targets = inquiry.design, held(inquiry.design, [*aim, *playable, length])
    runs = max(inquiry.runs // 5, FEWEST_RUNS)

    def figures(changed: Design) -> list[float]:
        plan = runs, inquiry.seed, inquiry.cache
        return [look(changed, one, *plan, 1).found.estimate for one in targets]

    start, promise = figures(design), dict.fromkeys(knobs, (0.0, -math.inf))
    for knob in knobs:
        for value in {knob.values[0], knob.values[-1]} - {knob.start}:
            with suppress(InputError):  # numbers that do not go together, or that break the rules
                moved = figures(replace_keeping_odds(design, {knob.name: value})[0])
                closed = list(map(_gap_closed, aim, start, moved))
                share = sum(min(one, 1) for one in closed) / len(closed)
                upset = abs(math.log1p(moved[-1]) - math.log1p(start[-1]))
                upset += _UPSET * abs(moved[-2] - start[-2]) if playable else 0
                cost = (abs(float(knob.shift(value))) + upset) / max(min(closed), 1)
                promise[knob] = max(promise[knob], (share, -cost))
    order = sorted(knobs, key=promise.__getitem__, reverse=True)
    return order, [knob for knob in order if promise[knob][0] == 1]


def _gap_closed(target: Target, before: float, after: float) -> float:
    """1 if the figure has just reached the target's bounds, and more if it has gone further."""
    if not math.isfinite(after):
        return 0
    if not math.isfinite(before):
        return 1
    gap = min(max(before, target.low), target.high) - before
    return max((after - before) / gap, 0) if gap else 1
