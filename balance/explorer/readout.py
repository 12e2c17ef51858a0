"""What the explorer says: the metric against its target and the pinned design, and the verdicts."""

from typing import Any

from balance.estimates.samples import Sample, cut_off_note
from balance.estimates.stats import Estimate
from balance.explorer import charts
from balance.explorer.estimating import Progress
from balance.explorer.markup import render
from balance.explorer.targets import Targets
from balance.presentation import wording
from balance.presentation.labels import metric_label
from balance.running.experiment import Experiment
from balance.targets import checking
from balance.targets.judging import FEWEST_RUNS
from balance.targets.measuring import find_target
from balance.targets.verdicts import Verdict
from labgames.contract.game import Proof
from labgames.designs.targets import Target

_MEASURING = "measuring"  # in place of undecided, while more runs are on their way
_URGENCY: dict[str, int] = {Verdict.MISSED: 2, Verdict.UNDECIDED: 1}


def answer(progress: Progress) -> str:
    """As HTML."""
    before, plan, metric, _ = progress.question
    pinned, now = (Sample.of(metric, columns) for columns in (progress.pinned, progress.now))
    is_rate, aim = now.values.dtype == bool, _aim(progress)
    unit, scale = ("%", 0.01) if is_rate else _unit(progress, metric)

    def scaled(found: Estimate) -> Estimate:
        return Estimate(*(value / scale for value in found))

    def amount(found: Estimate) -> str:
        return wording.amount(scaled(found), unit).replace(" %", "%")

    def signed(found: Estimate) -> str:
        return "+" * (found.estimate > 0 and amount(found)[0].isdigit()) + amount(found)

    value, change = (wording.rate, wording.points) if is_rate else (amount, signed)
    means, comparison = {"now": now.mean()}, []
    if before.design != plan.design:
        means["pinned"] = pinned.mean()
        comparison = [f"Change: {change(now.minus(pinned))}.", f"Pinned: {value(means['pinned'])}."]
    figure, _, interval = value(means["now"]).removesuffix(")").partition(" (")
    where = f"on level {plan.level}" if plan.level else "in the whole game"
    what = "" if metric == "won" else " (share of runs)" if is_rate else " (mean)"
    return render(
        "answer",
        title=f"{metric_label(metric)}{what} {where}, {_who(plan)} bot",
        figure=figure.removesuffix(f" {unit}"),
        figure_unit=unit if figure.endswith(f" {unit}") else "",
        interval=interval,
        is_lost=any(proof.lost_level for proof in _proofs(progress)),
        aim=aim and _judged(progress, aim),
        comparison=comparison,
        cut_off=cut_off_note(now.unknown, progress.runs),
        intervals=charts.intervals(
            {name: scaled(mean) for name, mean in means.items()},
            [aim.low / scale, aim.high / scale] if aim else [],
            is_rate,
        ),
        unit=unit,
        histogram=_histogram(progress, "seconds" if is_rate else metric, list(means)),
        source=wording.source(progress.runs, plan.seed, [_who(plan)])
        + wording.HELD * plan.bot.is_held,
        finished=progress.finished,
    )


def verdicts(progress: Progress, targets: Targets) -> str:
    """As HTML. The metric's own target stands with the answer, so it is not listed again."""
    level, aim = progress.question.now.level, _aim(progress)
    judged = [_judged(progress, target) for target in progress.question.targets]
    found = [one["verdict"] for one in judged]
    tally = [f"{found.count(word)} {word}" for word in (*Verdict, _MEASURING) if word in found]
    left_to_check = [target.text for target in targets.left_to_check(level)]
    tally += [f"{len(left_to_check)} not judged"] * bool(left_to_check)
    urgent_first = sorted(judged, key=lambda one: _URGENCY.get(one["verdict"], 0), reverse=True)
    return render(
        "verdicts",
        title=f"Targets of level {level}" if level else "Targets",
        tally=", ".join(tally) or "none stated",
        proofs=[proof.words for proof in _proofs(progress)],
        judged=[one for one in urgent_first if not aim or one["text"] != aim.text],
        left_to_check=left_to_check,
        elsewhere=targets.elsewhere(level),
        faults=targets.faults,
    )


def _proofs(progress: Progress) -> list[Proof]:
    plan = progress.question.now
    return [
        proof
        for proof in plan.game.proofs(plan.design.values)
        if plan.level is None or proof.lost_level in {None, plan.level}
    ]


def _aim(progress: Progress) -> Target | None:
    _, plan, metric, targets = progress.question
    aim = find_target(plan.design, metric, plan.level, _who(plan))
    return aim if aim in targets else None


def _unit(progress: Progress, metric: str) -> tuple[str, float]:
    """The unit of the metric's target, such as minutes, and its size in the column's units."""
    plan = progress.question.now
    if (aim := find_target(plan.design, metric, plan.level)) and aim.unit:
        return aim.unit, aim.scale
    return "s" * (metric == "seconds"), 1


def _judged(progress: Progress, target: Target) -> dict[str, str]:
    outcome = progress.outcomes.get(target.text)
    verdict: str = outcome.verdict if outcome else Verdict.UNDECIDED
    if verdict == Verdict.UNDECIDED and not progress.finished:
        verdict = _MEASURING
    if outcome:
        words = checking.with_runs(outcome)
    else:
        words = f"a verdict takes at least {FEWEST_RUNS} runs" * progress.finished
    return {"text": target.text, "verdict": verdict, "measured": words}


def _histogram(progress: Progress, column: str, sides: list[str]) -> dict[str, Any]:
    unit, scale = _unit(progress, column)
    samples = {side: getattr(progress, side)[column] / scale for side in sides}
    whole = progress.now[column].dtype.kind == "i" and scale == 1
    title = metric_label(column) + f" ({unit})" * bool(unit)
    return {"title": title, **charts.histogram(samples, whole)}


def _who(plan: Experiment) -> str:
    label, bot = repr(plan.bot), plan.bot
    return label.replace(bot.name, bot.plain_name) if bot.is_held else label
