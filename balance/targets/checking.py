"""A design against its targets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd

from balance.estimates.stats import CONFIDENCE, Estimate
from balance.presentation import wording
from balance.presentation.findings import Finding
from balance.running.experiment import check_seed
from balance.running.shared_luck import RunCache
from balance.running.workers import Workers
from balance.targets import charts
from balance.targets.campaigns import campaign_warnings
from balance.targets.judging import decide, most_runs
from balance.targets.measuring import USUAL_BOT, Targets, read_targets
from balance.targets.verdicts import Outcome, Verdict
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.contract.game import Proof
from labgames.designs.design import Design
from labgames.designs.targets import HOW_TO_WRITE, MINUS, Target


@dataclass(frozen=True, eq=False, repr=False)
class Check(Finding):
    """`passed` only if every target is met and nothing is `impossible`."""

    passed: bool = False
    impossible: Sequence[str] = ()
    _outcomes: Sequence[Outcome] = ()
    _warnings: Sequence[str] = ()

    def __repr__(self) -> str:
        lines = [f"impossible {proof}" for proof in self.impossible]
        lines += [
            f"{one.verdict:<10} {one.target.text}: {with_runs(one)}" for one in self._outcomes
        ]
        summary = f"{self.title}. {_advice(self._outcomes)}".rstrip()
        return "\n".join([*lines, *self._warnings, summary, self.source])


def check(
    design: AnyDesign,
    targets: Targets = None,
    *,
    bot: AnyBot = USUAL_BOT,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
    audience: Any = None,
) -> Check:
    """Whether each of `targets`, by default the design's own, is met, missed or undecided.

    A target is met only if its whole 95% interval is within its bounds. A rate gets as many runs
    as that takes, up to `runs`, and any other target all of them. `bot` plays wherever a target
    has average, and `audience` wherever it has that.
    """
    design = as_design(design)
    seed, wanted = check_seed(seed), read_targets(design, targets, bot, audience)
    most = most_runs(design, runs, wanted)
    if not wanted and not list(design.game.proofs(design.values)):
        raise no_targets(design)
    with Workers(workers, None) as team:
        run_cache = RunCache(team)
        found = as_check(design, list(decide(design, wanted, most, seed, run_cache)), seed, bot)
        doubts = campaign_warnings(design, wanted, seed, run_cache)
    return replace(found, text=" ".join([found.text, *doubts]).strip(), _warnings=doubts)


def no_targets(design: Design) -> InputError:
    return InputError(
        f'{design.origin}: there are no targets. Add targets = ["..."] to its class or above the '
        f"first [table] of its file, or give some. {HOW_TO_WRITE}"
    )


def as_check(
    design: Design, outcomes: Sequence[Outcome], seed: int, bot: AnyBot = USUAL_BOT
) -> Check:
    player = repr(design.game.bots.find(bot))
    who = (
        f"{player} unless one is named" if player == USUAL_BOT else f"{player} in place of average"
    )
    proofs = list(design.game.proofs(design.values))
    impossible = [proof.words for proof in proofs]
    counts = {verdict: sum(one.verdict == verdict for one in outcomes) for verdict in Verdict}
    met, missed, undecided = counts.values()
    title = f"{design.name} meets {met} of {wording.counted(len(outcomes), 'target')}"
    title += f" and misses {missed}" * bool(missed)
    title += f"; {undecided} {'is' if undecided == 1 else 'are'} undecided" * bool(undecided)
    if proofs:
        tally = f"{title}{', but' if met == len(outcomes) else ', and'}" if outcomes else ""
        title = f"{tally or f'In {design.name},'} {_ruled_out(proofs)}"
    table = pd.DataFrame(
        [
            (one.verdict.value, one.target.text, in_words(one), f"{one.runs:,}" * bool(one.runs))
            for one in outcomes
        ],
        columns=["verdict", "target", "measured", "runs"],
    )
    rows = [
        (aim.text, verdict.value, *found, aim.low, aim.high, runs, seed, _bots(aim, runs))
        for aim, verdict, found, runs, *_ in outcomes
    ]
    columns = ["target", "verdict", *Estimate._fields, "at_least", "at_most", "runs", "seed", "bot"]
    return Check(
        title,
        " ".join([*impossible, _advice(outcomes)]).strip(),
        table if outcomes else None,
        f"{CONFIDENCE:.0%} intervals; seed {seed}; bot {who}.",
        pd.DataFrame(rows, columns=columns),
        _draw=partial(charts.against_bounds, outcomes) if outcomes else None,
        _height=charts.height(len(outcomes)),
        passed=met == len(outcomes) and not impossible,
        impossible=impossible,
        _outcomes=outcomes,
    )


def in_words(outcome: Outcome) -> str:
    """What was measured, in the unit of the target's bounds."""
    target, found = outcome.target, outcome.found
    scaled = Estimate(*(value / target.scale for value in found))
    if all(map(math.isnan, found)):
        return outcome.note
    if found.low == found.high:
        words = f"{scaled.estimate:,.6g} {target.unit}".replace(" %", "%").rstrip()
    elif target.unit != "%" or not all(map(math.isfinite, found)):
        words = wording.amount(scaled, target.unit).replace(" %", "%")
    else:
        words = wording.points(found) if target.relation == MINUS else wording.rate(found)
    low, high = (f"{end / target.scale:,.3g}" for end in (target.low, target.high))
    about = f"about is taken as {low} to {high} {target.unit}".replace(" %", "%").rstrip()
    return "; ".join(filter(None, [words, about * target.is_about, outcome.note]))


def with_runs(outcome: Outcome) -> str:
    return in_words(outcome) + f"; {outcome.runs:,} runs" * bool(outcome.runs)


def lost_levels(proofs: Sequence[Proof]) -> list[int]:
    return sorted({proof.lost_level for proof in proofs if proof.lost_level})


def _ruled_out(proofs: Sequence[Proof]) -> str:
    if lost := lost_levels(proofs):
        return f"{wording.levels_named(lost)} cannot be won"
    return "some of what it asks is impossible"


def _bots(target: Target, runs: int) -> str:
    if audience := target.quantities[0].audience:
        return repr(audience)
    return " and ".join(dict.fromkeys(one.bot or USUAL_BOT for one in target.quantities if runs))


def _advice(outcomes: Sequence[Outcome]) -> str:
    advice = (
        "More runs will not decide what cut-off runs leave open. Make the game end sooner, or "
        'bound a value at a given time, as in "score at 10 minutes".'
        if one.cut_off
        else "An undecided target needs more runs, or lies too near a bound to tell."
        for one in outcomes
        if one.verdict == Verdict.UNDECIDED
    )
    return " ".join(dict.fromkeys(advice))
