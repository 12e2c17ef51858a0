"""Changes to a design's numbers that mend its problems, each confirmed on a fresh seed."""

import math
import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from balance.analyses.differences import changes_in_words
from balance.presentation import labels
from balance.presentation.wording import listed
from balance.reporting.effects import Effects, effects
from balance.reporting.examining import Announce
from balance.reporting.inquiry import Inquiry
from balance.reporting.problems import Aim, Problem
from balance.running.deadlines import OutOfTimeError, seconds_left, time_limit
from balance.running.experiment import fresh_seed, in_play
from balance.running.odds import replace_keeping_odds
from balance.running.shared_luck import RunCache
from balance.targets.judging import FEWEST_RUNS, decide, look
from balance.targets.measuring import held, is_of_an_audience, is_parameter, is_studied
from balance.targets.verdicts import Outcome, Verdict
from balance.tuning.knobs import MAX_KNOBS, Knob, knob_names, read_knobs
from balance.tuning.parts import independent_parts, reaches
from balance.tuning.tuner import search_parts
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.names import level_of
from labgames.designs.parameters import Number
from labgames.designs.targets import DIVIDED_BY, Quantity, Target

# How many numbers may move, and how many designs each search with them tries. A search that runs
# out of time yields nothing, so a short one goes before a long one.
_STAGES = {1: [10], 3: [30, 60], 8: [160]}
_SHARE = 0.6  # of the time that is left, for a problem that is not the last
_FOR_SEARCHING = 0.85  # of that. The rest is for the side effects
_NO_WORSE = 0.02  # of a figure
_SECONDS = "\N{NO-BREAK SPACE}s"
_FEWEST_TO_CONFIRM = 600  # runs
_MOST_NAMED = 3
_SELDOM = 0.2  # a win rate
_UPSET = 3  # losing every win weighs as much as multiplying a number by 20


class Mend(NamedTuple):
    words: str
    changes: dict[str, float]
    outcomes: Sequence[Outcome] = ()  # of its aims, on the fresh seed. Empty unless it is confirmed
    side_effects: Effects | None = None
    is_whole: bool = False  # whether it meets all of the problem's aims, and not just the first


_LATE = Mend(
    "The time ran out before a change was found. Allow more seconds, or list a few knobs.", {}
)


class Mender:
    """Each change builds on the earlier ones, and undoes neither their aims nor a target."""

    def __init__(self, inquiry: Inquiry, announce: Announce) -> None:
        self._first = self._current = inquiry
        self._announce = announce
        self.mends: dict[Problem, Mend] = {}

    @property
    def design(self) -> Design:
        return self._current.design

    def mend(self) -> None:
        """Those of the inquiry's problems that have not been tried, or that ran out of time."""
        waiting = self._waiting()
        # The designer's own targets say where the numbers should end up, so they come early.
        waiting.sort(key=lambda one: one.kind not in {"impossible", "endless", "target"})
        for index, problem in enumerate(waiting):
            self._announce(f"Mending: {problem.title}")
            is_last = not any(one.aims for one in waiting[index + 1 :])
            with time_limit(seconds_left() * (1 if is_last else _SHARE)):
                self.mends[problem] = self._applied(problem)

    def _applied(self, problem: Problem) -> Mend:
        before, targets = self._current, self._kept()
        # Levels are mended one by one, so a target that compares two can only hold after both.
        kept = [one for one in targets if not self._awaited(problem, one)]
        try:
            with time_limit(seconds_left() * _FOR_SEARCHING):
                mend = _mend(before, problem, kept, is_changed=before is not self._first)
        except OutOfTimeError:
            return _LATE
        if not mend.changes:
            return mend
        if awaited := sorted({level for one in targets for level in self._awaited(problem, one)}):
            levels = listed(f"level {level}" for level in awaited)
            words = f"{mend.words} A target ties this level to {levels}, which must change too."
            mend = mend._replace(words=words)
        design, _ = replace_keeping_odds(before.design, mend.changes)
        design.name = before.design.marked_name("tuned")
        self._current = replace(before, design=design, problems=[], outcomes={})
        aims = [one.target for one in mend.outcomes]
        return mend._replace(side_effects=effects(before, self._current, aims))

    def _awaited(self, problem: Problem, target: Target) -> set[int]:
        """The other levels that `target` compares with the problem's, and that await a mend."""
        levels = {one.level for one in target.quantities}
        waiting = {one.level for one in self._waiting() if one.aims} - {problem.level}
        return {one for one in levels & waiting if one and problem.level in levels}

    def _waiting(self) -> list[Problem]:
        return [one for one in self._first.problems if self.mends.get(one, _LATE) is _LATE]

    def _kept(self) -> list[Target]:
        stated = [
            one.target if one.verdict == Verdict.MET else _no_worse(one)
            for one in self._first.outcomes.values()
            if not is_studied(self.design, one.target) and all(map(math.isfinite, one.found))
        ]
        return stated + [one.target for mend in self.mends.values() for one in mend.outcomes]


def _no_worse(outcome: Outcome) -> Target:
    """A target that is not met, widened to take in its present figure with room for chance."""
    target, (middle, low, high) = outcome.target, outcome.found
    room = 2 * (high - low) + _NO_WORSE * abs(middle)
    least, most = min(target.low, low - room), max(target.high, high + room)
    return replace(target, text=f"no worse: {target.text}", low=least, high=most)


def _mend(inquiry: Inquiry, problem: Problem, kept: list[Target], is_changed: bool) -> Mend:
    design = inquiry.design
    if not problem.aims:
        return Mend(problem.advice, {})
    if is_changed:
        aim, seed = problem.aims[0], fresh_seed(inquiry.seed)
        now = list(decide(design, aim, _most_runs(inquiry, aim), seed, inquiry.cache))
        if all(one.verdict == Verdict.MET for one in now):
            return Mend("The other changes mend this too.", {}, now, is_whole=True)
    knobs, playable = _knobs(design, problem), _playable(inquiry, problem)
    is_late = False
    for aim in problem.aims:
        try:
            with time_limit(seconds_left() * (1 if aim is problem.aims[-1] else _SHARE)):
                mend = next(_answers(inquiry, knobs, aim, kept, playable), None)
        except OutOfTimeError:
            mend, is_late = None, True
        if mend:
            return mend._replace(is_whole=aim is problem.aims[0])
    if is_late:
        raise OutOfTimeError
    keeping = ", while keeping to the other targets" * bool(kept)
    tried = [labels.parameter(knob.name) for knob in knobs]
    numbers = " or ".join(tried) if 0 < len(tried) <= _MOST_NAMED else "the numbers"
    return Mend(
        f"No change to {numbers} was found to mend it{keeping}. {problem.advice}".strip(), {}
    )


def _answers(
    inquiry: Inquiry, knobs: list[Knob], aim: Aim, kept: list[Target], playable: list[Target]
) -> Iterator[Mend]:
    """With one number first, since that is the easiest change to understand, and then with more."""
    design, seed = inquiry.design, inquiry.seed
    began = seconds_left()
    promising, can_reach = _screened(inquiry, knobs, aim, playable)
    a_trial = (began - seconds_left()) / (2 * len(knobs) + 1)  # at the least
    stages = {min(count, len(promising)): sizes for count, sizes in reversed(_STAGES.items())}
    for count, trials in sorted((count, one) for count, sizes in stages.items() for one in sizes):
        if not count or (count == 1 and not can_reach):
            continue
        if trials * a_trial > seconds_left():  # leave the time to a lesser aim, or another problem
            raise OutOfTimeError
        moving = promising[:count]
        guards = [one for one in kept + playable if any(reaches(design, k, one) for k in moving)]
        parts = independent_parts(
            design, moving, [*aim, *(one for one in guards if one not in aim)]
        )
        searched = search_parts(
            design, parts, trials, _most_runs(inquiry, [*aim, *guards]), seed, inquiry.team
        )
        answers = [own[0] for own in searched.answers]
        changes = dict(ChainMap(*(one.changes for one in answers)))
        if changes and all(one.confirmed for one in answers):
            outcomes = [one for answer in answers for one in answer.outcomes if one.target in aim]
            yield Mend(
                f"Change {in_words(design, replace_keeping_odds(design, changes)[0])}.",
                changes,
                outcomes,
            )


def _most_runs(inquiry: Inquiry, targets: Sequence[Target]) -> int:
    """No more than it takes to confirm the narrowest, since every trial may need as many."""
    needed = _FEWEST_TO_CONFIRM
    for one in targets:
        if is_of_an_audience(one):  # each player makes many attempts
            return inquiry.runs
        if one.unit == "%" and one.relation != DIVIDED_BY:
            floor, spread = (-1, 2) if one.relation else (0, 1)
            width = max(min(one.high, 1) - max(one.low, floor), 1e-3)
            needed = max(
                needed, spread * _FEWEST_TO_CONFIRM, math.ceil((spread * 4.9 / width) ** 2)
            )
        elif not is_parameter(inquiry.design, one):
            return inquiry.most
    return min(needed, inquiry.most)


def in_words(design: Design, other: Design) -> str:
    """The numbers that differ, as in "goal from 12 to 14"."""
    return listed(
        f"{labels.parameter(name)} from {old} to {new}{_SECONDS * (unit == 's')}"
        for name, old, new, unit in changes_in_words(design, other).to_numpy()
    )


def _playable(inquiry: Inquiry, problem: Problem) -> list[Target]:
    """A guard against a change that removes the problem by making the game unwinnable."""
    if not inquiry.game.can_be_won or inquiry.game.seats > 1:
        return []
    # A target's own bot is quicker to ask than one that has to learn each change.
    bot = (problem.kind == "target" and problem.bot) or "expert"
    wins = inquiry.figure("won", bot, problem.level).estimate
    won = Quantity("won", bot, problem.level)
    return [Target("it is still won", (won,), "", wins / 4, math.inf, "%")] * (wins > _SELDOM)


def _knobs(design: Design, problem: Problem) -> list[Knob]:
    """The numbers named after the moves at fault, or else the design's knobs, or else any."""
    stated = read_knobs(design) if design.knobs and knob_names(design) else []
    numbers = [name for name, kind in design.kinds.items() if isinstance(kind, Number)]
    named = [name for name in numbers if any(_mentions(name, one) for one in problem.named)]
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


def _screened(
    inquiry: Inquiry, knobs: list[Knob], aim: Aim, playable: list[Target]
) -> tuple[list[Knob], bool]:
    """The knobs, the most promising first, and whether that one may meet the aim alone.

    Each is tried at both ends of its range, and ranked by how much of the gap to the aim that
    closes. Among those that close it all, a small move comes first, unless it upsets the win rate
    or the length of a game.
    """
    if len(knobs) <= 1:
        return knobs, True
    clock, first = "seconds" if inquiry.game.is_timed else "moves", aim[0].quantities[0]
    lengths = Quantity(clock, first.bot, first.level)
    length = Target("length", (lengths,), "", 0, math.inf, "")
    design, targets = inquiry.design, held(inquiry.design, [*aim, *playable, length])
    runs = max(inquiry.runs // 5, FEWEST_RUNS)

    def figures(changed: Design) -> list[float]:
        cache = RunCache(inquiry.team)
        return [look(changed, one, runs, inquiry.seed, cache, 1).found.estimate for one in targets]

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
    return order, promise[order[0]][0] == 1


def _gap_closed(target: Target, before: float, after: float) -> float:
    """1 if the figure has just reached the target's bounds, and more if it has gone further."""
    if not math.isfinite(after):
        return 0
    if not math.isfinite(before):
        return 1
    gap = min(max(before, target.low), target.high) - before
    return max((after - before) / gap, 0) if gap else 1
