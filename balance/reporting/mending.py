"""Changes to a design's numbers that mend its problems, each confirmed on a fresh seed."""

import math
from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from balance.analyses.differences import changes_in_words
from balance.presentation import labels
from balance.presentation.wording import levels_named, listed
from balance.reporting.effects import Effects, effects
from balance.reporting.examining import Announce
from balance.reporting.guards import Guard, runs_behind, stated_guards, still_won
from balance.reporting.inquiry import Inquiry
from balance.reporting.problems import Aim, Problem
from balance.reporting.screening import knobs_for, screened
from balance.running.deadlines import OutOfTimeError, seconds_left, time_limit
from balance.running.experiment import fresh_seed
from balance.running.odds import replace_keeping_odds
from balance.running.shared_luck import RunCache
from balance.targets.judging import decide
from balance.targets.measuring import is_of_an_audience, is_parameter
from balance.targets.verdicts import Outcome, Verdict
from balance.tuning.knobs import Knob
from balance.tuning.parts import independent_parts, reaches
from balance.tuning.tuner import search_parts
from labgames.designs.design import Design
from labgames.designs.targets import DIVIDED_BY, Target

# How many numbers may move, and how many designs each search with them tries. A search that runs
# out of time yields nothing, so a short one goes before a long one.
_STAGES = {3: [30, 60], 8: [160]}
_TRIED_ALONE, _TRIALS_ALONE = 2, 10  # numbers, before any of those, and designs for each
_SHARE = 0.6  # of the time that is left, for a problem that is not the last
_FOR_SEARCHING = 0.85  # of that. The rest is for the side effects
_SECONDS = "\N{NO-BREAK SPACE}s"
_FEWEST_TO_CONFIRM = 600  # runs
_TO_CONFIRM_SEATS = 5000  # with fewer runs, even fair seats could not be shown to be so
_MOST_NAMED = 3


class Mend(NamedTuple):
    words: str
    changes: dict[str, float]
    outcomes: Sequence[Outcome] = ()  # of its aims, on the fresh seed. Empty unless it is confirmed
    side_effects: Effects | None = None
    is_whole: bool = False  # whether it meets all of the problem's aims, and not just the first
    upsets: Sequence[str] = ()  # targets that were not met before, and may now be further off


_LATE = Mend(
    "The time ran out before a change was found. Allow more seconds, or list a few knobs.", {}
)


def still_there(mend: Mend) -> Mend:
    """For a problem whose aims were met, but which the changed design still shows."""
    words = mend.words if mend.changes else "The other changes help."
    return mend._replace(words=f"{words} Even so, the problem is still there.", is_whole=False)


class Mender:
    """Each change builds on the earlier ones, and undoes neither their aims nor a met target."""

    def __init__(self, inquiry: Inquiry, announce: Announce) -> None:
        self._first = self._current = inquiry
        self._announce = announce
        self.mends: dict[Problem, Mend] = {}

    @property
    def changed(self) -> Inquiry | None:
        """For the design with every change so far, if there is one."""
        return None if self._current is self._first else self._current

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
        before, guards = self._current, self._guards()
        # Levels are mended one by one, so a target that compares two can only hold after both.
        kept = [one for one in guards if not self._awaited(problem, one.target)]
        try:
            with time_limit(seconds_left() * _FOR_SEARCHING):
                mend = _mend(before, problem, kept, self._first.design)
        except OutOfTimeError:
            return _LATE
        if not mend.changes:
            return mend
        awaited = sorted({at for one in guards for at in self._awaited(problem, one.target)})
        mend = mend._replace(words=" ".join([mend.words, *_caveats(mend, awaited)]))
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

    def _guards(self) -> list[Guard]:
        mended = [Guard(one.target, True) for mend in self.mends.values() for one in mend.outcomes]
        given_up = {text for mend in self.mends.values() for text in mend.upsets}
        stated = [one for one in stated_guards(self._first) if one.target.text not in given_up]
        return stated + mended


def _caveats(mend: Mend, awaited: list[int]) -> Iterator[str]:
    if not mend.is_whole:
        yield "That mends only a part of it."
    if mend.upsets:
        yield f"It may miss {listed(f'“{one}”' for one in mend.upsets)} by more than before."
    if awaited:
        yield f"A target ties this level to {levels_named(awaited)}, which must change too."


def _mend(inquiry: Inquiry, problem: Problem, guards: list[Guard], first: Design) -> Mend:
    design = inquiry.design
    if not problem.aims:
        return Mend(problem.advice, {})
    if design is not first:
        aim, seed = problem.aims[0], fresh_seed(inquiry.seed)
        now = list(decide(design, aim, _most_runs(inquiry, aim), seed, inquiry.cache))
        if all(one.verdict == Verdict.MET for one in now):
            words = "The other changes mend this too."
            if len(changes_in_words(first, design)) == 1:
                words = f"Changing {in_words(first, design)} mends this too."
            return Mend(words, {}, now, is_whole=True)
    knobs, playable = knobs_for(design, problem), still_won(inquiry, problem)
    is_late = False
    for aim in problem.aims:
        found = []
        try:
            with time_limit(seconds_left() * (1 if aim is problem.aims[-1] else _SHARE)):
                for one in _answers(inquiry, knobs, aim, guards, playable):
                    found.append(one)
        except OutOfTimeError:
            is_late = True
        if found:
            mend = min(found, key=lambda one: len(one.upsets))
            return mend._replace(is_whole=aim is problem.aims[0])
    if is_late:
        raise OutOfTimeError
    keeping = ", while keeping to the other targets" * bool(guards)
    tried = [labels.parameter(knob.name) for knob in knobs]
    numbers = " or ".join(tried) if 0 < len(tried) <= _MOST_NAMED else "the numbers"
    return Mend(
        f"No change to {numbers} was found to mend it{keeping}. {problem.advice}".strip(), {}
    )


def _answers(
    inquiry: Inquiry, knobs: list[Knob], aim: Aim, guards: list[Guard], playable: list[Target]
) -> Iterator[Mend]:
    """Checking every guard in every trial would be slow.

    So a search heeds only those that need no runs of their own, and those that an earlier answer
    broke. The rest are checked on its answer.
    """
    design, aimed = inquiry.design, {one.text for one in aim}
    guards = [one for one in guards if one.target.text not in aimed]
    played = runs_behind(design, [*aim, *playable])
    heeded = [one for one in guards if one.is_firm and runs_behind(design, [one.target]) <= played]
    for moving, trials in _stages(inquiry, knobs, aim, playable):
        while mend := _searched(inquiry, moving, trials, aim, [*playable, *_targets(heeded)]):
            moved = [knob for knob in moving if knob.name in mend.changes]
            changed = replace_keeping_odds(design, mend.changes)[0]
            at_risk = [
                one
                for one in guards
                if one not in heeded and any(reaches(design, knob, one.target) for knob in moved)
            ]
            broken = _broken(inquiry, changed, at_risk)
            if not any(one.is_firm for one in broken):
                yield mend._replace(upsets=[one.text for one in _targets(broken)])
            if not broken:
                return
            heeded += broken


def _stages(
    inquiry: Inquiry, knobs: list[Knob], aim: Aim, playable: list[Target]
) -> Iterator[tuple[list[Knob], int]]:
    """One number first, since that is the easiest change to understand, and then more."""
    began = seconds_left()
    promising, enough_alone = screened(inquiry, knobs, aim, playable)
    # Screening the same knobs again takes no time, since its runs are cached.
    took, known = (began - seconds_left()) / (2 * len(knobs) + 1), inquiry.trial_seconds
    a_trial = known[tuple(knobs)] = max(took, known.get(tuple(knobs), 0))  # at the least
    stages = [([knob], _TRIALS_ALONE) for knob in enough_alone[:_TRIED_ALONE]]
    several = {min(count, len(promising)): sizes for count, sizes in reversed(_STAGES.items())}
    for count, sizes in sorted(several.items()):
        stages += [(promising[:count], trials) for trials in sizes if count > 1]
    for moving, trials in stages:
        if trials * a_trial > seconds_left():  # leave the time to a lesser aim or problem
            raise OutOfTimeError
        yield moving, trials


def _searched(
    inquiry: Inquiry, knobs: list[Knob], trials: int, aim: Aim, kept: list[Target]
) -> Mend | None:
    design = inquiry.design
    kept = [one for one in kept if one not in aim and any(reaches(design, k, one) for k in knobs)]
    parts = independent_parts(design, knobs, [*aim, *kept])
    most = _most_runs(inquiry, [*aim, *kept])
    searched = search_parts(design, parts, trials, most, inquiry.seed, inquiry.team)
    answers = [own[0] for own in searched.answers]
    changes = dict(ChainMap(*(one.changes for one in answers)))
    if not (changes and all(one.confirmed for one in answers)):
        return None
    outcomes = [one for answer in answers for one in answer.outcomes if one.target in aim]
    words = in_words(design, replace_keeping_odds(design, changes)[0])
    return Mend(f"Change {words}.", changes, outcomes)


def _broken(inquiry: Inquiry, changed: Design, guards: list[Guard]) -> list[Guard]:
    """On the fresh seed. One firm guard is enough to rule the change out."""
    broken, seed, cache = [], fresh_seed(inquiry.seed), RunCache(inquiry.team)
    for guard in sorted(guards, key=lambda one: not one.is_firm):
        wanted = [guard.target]
        (outcome,) = decide(changed, wanted, _most_runs(inquiry, wanted), seed, cache)
        if outcome.verdict != Verdict.MET:
            broken.append(guard)
            if guard.is_firm:
                break
    return broken


def _targets(guards: list[Guard]) -> list[Target]:
    return [one.target for one in guards]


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
    return min(needed, max(inquiry.most, _TO_CONFIRM_SEATS * (inquiry.game.seats > 1)))


def in_words(design: Design, other: Design) -> str:
    """The numbers that differ, as in "goal from 12 to 14"."""
    return listed(
        f"{labels.parameter(name)} from {old} to {new}{_SECONDS * (unit == 's')}"
        for name, old, new, unit in changes_in_words(design, other).to_numpy()
    )
