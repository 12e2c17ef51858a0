"""The design's own targets. Those that one level misses make one problem."""

import math
import re
from collections.abc import Iterator, Sequence

from balance.presentation import labels
from balance.presentation.wording import capital, counted
from balance.reporting.charts import Bars
from balance.reporting.examinations.reach import level_of_target
from balance.reporting.inquiry import Inquiry, place
from balance.reporting.problems import Example, Note, Problem, Status
from balance.running.deadlines import OutOfTimeError
from balance.targets.checking import in_words
from balance.targets.judging import decide, look
from balance.targets.measuring import experiments, is_parameter, is_studied
from balance.targets.verdicts import Outcome, Verdict
from labgames.designs.targets import Target

_MOST_NAMED = 3


def quick_targets(inquiry: Inquiry) -> Iterator[Problem]:
    wanted = [one for one in inquiry.targets if not is_studied(inquiry.design, one)]
    return _examined(inquiry, wanted, inquiry.runs)


def slow_targets(inquiry: Inquiry) -> Iterator[Problem]:
    """Those that need an audience, or many simulations of a study's own."""
    return _examined(
        inquiry, [one for one in inquiry.targets if is_studied(inquiry.design, one)], 0
    )


def summary(inquiry: Inquiry) -> Iterator[Note]:
    verdicts = [one.verdict for one in inquiry.outcomes.values()]
    if not inquiry.targets:
        yield Note(Status.NOT_EXAMINED, "Targets: the design states none.")
    if met := verdicts.count(Verdict.MET):
        yield Note(Status.SOUND, f"It meets {met} of {counted(len(inquiry.targets), 'target')}.")
    for one in inquiry.outcomes.values():
        if one.verdict == Verdict.UNDECIDED:
            yield Note(Status.UNDECIDED, f"The target “{one.target.text}”: {in_words(one)}.")


def _examined(inquiry: Inquiry, targets: Sequence[Target], fewest: int) -> Iterator[Problem]:
    design, seed, cache = inquiry.design, inquiry.seed, inquiry.cache
    waiting = [one for one in targets if one.text not in inquiry.outcomes]
    try:
        for one in decide(design, waiting, inquiry.asked_runs or inquiry.most, seed, cache, fewest):
            inquiry.outcomes[one.target.text] = one
    except OutOfTimeError:
        yield from _problems(inquiry, targets)
        raise
    # One target may have played more of another's runs, and then both speak of all of them.
    for target in targets if fewest else ():
        if used := inquiry.outcomes[target.text].runs:
            runs = min(map(cache.has, experiments(design, target, 1, seed)))
            if runs > used:
                inquiry.outcomes[target.text] = look(design, target, runs, seed, cache, 1)
    yield from _problems(inquiry, targets)


def _problems(inquiry: Inquiry, targets: Sequence[Target]) -> Iterator[Problem]:
    missed: dict[int | None, list[Outcome]] = {}
    for one in inquiry.outcomes.values():
        if one.verdict == Verdict.MISSED and one.target in targets:
            missed.setdefault(level_of_target(inquiry, one.target), []).append(one)
    for level, outcomes in missed.items():
        if level not in inquiry.lost_levels:  # which is the problem, and is mended to its targets
            yield _problem(inquiry, level, outcomes)


def _problem(inquiry: Inquiry, level: int | None, outcomes: list[Outcome]) -> Problem:
    # A plain figure says more to a reader than a difference of two does.
    outcomes = sorted(outcomes, key=lambda one: (bool(one.target.relation), not one.runs))
    (first, *rest), target = outcomes, outcomes[0].target
    text = f"The aim is “{target.text}”, and the figure is {in_words(first)}."
    if rest:
        others = [f"“{one.target.text}”, at {_figure(one)}" for one in rest[:_MOST_NAMED]]
        others += [f"{len(rest) - _MOST_NAMED} more"] * (len(rest) > _MOST_NAMED)
        text += f" It also misses {'; and '.join(others)}."
    scale = 1 if target.unit == "%" else 1 / target.scale
    chart = Bars(
        labels.sentence(target.text),
        {"this design": first.found.scaled(scale)},
        target.unit == "%",
        ["this design"],
        (scale * target.low, scale * target.high),
    )
    is_slow = is_studied(inquiry.design, target)
    return Problem(
        "target",
        _title(level, outcomes),
        text,
        first.found,
        first.runs,
        (target.quantities[0].bot or "average") * bool(first.runs),
        chart,
        None if is_parameter(inquiry.design, target) else _example(inquiry, target),
        level,
        subject="slow" * is_slow,
        aims=[[one.target for one in outcomes], *[[target]] * bool(rest)],
    )


def _title(level: int | None, outcomes: list[Outcome]) -> str:
    (first, *rest), side = outcomes, outcomes[0].target.quantities[0]
    title = f"{capital(place(level))} misses {f'{len(outcomes)} targets' if rest else 'a target'}"
    reads_as_words = side.what.replace("_", "").isalpha()  # unlike survived_1, or a condition
    if first.target.relation or not reads_as_words or math.isnan(first.found.estimate):
        return title
    figure = _figure(first)
    if side.what == "won":
        return f"{title}: {(side.bot or 'average').partition('(')[0]} wins {figure}"
    what = "a game takes" if side.what == "seconds" else f"{labels.plain(side.what)} is"
    return f"{title}: {what} {figure}" if side.is_plain_mean and not side.changes else title


def _figure(outcome: Outcome) -> str:
    """Without its interval, which the list of every target gives."""
    return re.split(r" \(|;", in_words(outcome))[0]


def _example(inquiry: Inquiry, target: Target) -> Example:
    plan = experiments(inquiry.design, target, 1, inquiry.seed)[0]
    return Example(plan, 0, f"a game by {plan.bot.plain_name}")
