"""Targets, held against a design: checking their names, and measuring them."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any

from balance.analyses.waits import longest_waits
from balance.audiences.mixes import Audience, as_audience
from balance.audiences.travel import Travels, travel
from balance.estimates.stats import Estimate, estimate
from balance.running.experiment import Experiment
from balance.running.shared_luck import RunCache, SharedLuck
from balance.running.study_modules import study_module
from balance.running.workers import Workers
from balance.targets.evidence import from_runs, sample_of
from balance.targets.verdicts import Measured
from labgames.bots.finding import AnyBot
from labgames.contract.errors import InputError
from labgames.contract.game import Game
from labgames.designs.design import Design
from labgames.designs.targets import (
    MINUS,
    OF_AN_AUDIENCE,
    QUITS_THERE,
    Quantity,
    Target,
    read_target,
)
from labgames.designs.targets.checks import checked_targets
from labgames.designs.targets.curves import for_each_level
from labgames.designs.targets.intent import read_intent

Targets = str | Sequence[str] | None
# What no column of a run can tell, such as how many items are not worth their price.
Measure = Callable[[SharedLuck, int | None], Measured]

USUAL_BOT = "average"
LONGEST_WAIT = "longest wait"  # a measure of any game, which the report aims at


def measures_of(game: Game) -> Mapping[str, Measure]:
    """With the `MEASURES` in the `measures` module of the game's study, if it has one."""
    return {LONGEST_WAIT: _longest_wait, **getattr(study_module(game, "measures"), "MEASURES", {})}


def _longest_wait(plays: SharedLuck, level: int | None) -> Measured:
    plan = Experiment(plays.design, plays.bot, plays.runs, plays.seed, level, None)
    waits = longest_waits(plan)
    return Measured(estimate(waits), f"in {len(waits):,} of the runs" * (len(waits) < plan.runs))


def read_targets(
    design: Design, targets: Targets = None, bot: AnyBot = USUAL_BOT, audience: Any = None
) -> list[Target]:
    """`targets`, or the design's own, with every name checked and every * spelt out.

    `bot` plays wherever they have average, and `audience` wherever they have that.
    """
    stand_in = repr(design.game.bots.find(bot))
    sentences = design.targets
    if targets is not None:
        sentences = read_intent({"targets": targets}, design.origin).get("targets", [])
    read = []
    for sentence in dict.fromkeys(sentences):
        try:
            for target in checked_targets(design, sentence):
                if is_of_an_audience(target):
                    side = replace(target.quantities[0], audience=as_audience(audience))
                    target = replace(target, quantities=(side,))
                elif not is_parameter(design, target):
                    target = _played_by(stand_in, target)
                read.append(target)
        except ValueError as error:
            raise InputError(f"{design.origin}: target “{sentence}”: {error}") from None
    return read


def held(design: Design, targets: Sequence[Target]) -> list[Target]:
    """`targets`, with each learning bot frozen at the policy that it learnt on `design`."""
    bots = design.game.bots

    def fixed(side: Quantity) -> Quantity:
        if side.audience and any(bot.learns for bot in map(bots.find, side.audience.bots)):
            members = tuple(repr(bots.held(bots.find(bot), design)) for bot in side.audience.bots)
            return replace(side, audience=replace(side.audience, bots=members))
        if side.audience:
            return side
        bot = bots.find(side.bot or USUAL_BOT)
        return replace(side, bot=repr(bots.held(bot, design))) if bot.learns else side

    return [
        one
        if is_parameter(design, one)
        else replace(one, quantities=tuple(map(fixed, one.quantities)))
        for one in targets
    ]


def find_target(
    design: Design, what: str, level: int | None = None, bot: object = USUAL_BOT
) -> Target | None:
    """The design's target on just this quantity, if it states one."""
    stated: list[Target] = []
    levels = design.game.count_levels(design.values)
    for sentence in design.targets:
        with suppress(ValueError):  # `check` reports it, and a chart is still worth drawing
            stated += map(read_target, for_each_level(sentence, levels))
    for target in stated:
        first = target.quantities[0]
        if not target.relation and not first.changes and first.is_plain_mean:  # noqa: SIM102
            if (first.what, first.level, first.bot or USUAL_BOT) == (what, level, str(bot)):
                return target
    return None


def is_parameter(design: Design, target: Target) -> bool:
    return target.quantities[0].what in design.kinds


def is_studied(design: Design, target: Target) -> bool:
    """Whether it needs more than the columns of some runs."""
    return target.quantities[0].what in (*design.game.measures, LONGEST_WAIT, *OF_AN_AUDIENCE)


def is_of_an_audience(target: Target) -> bool:
    return target.quantities[0].what in OF_AN_AUDIENCE


def is_rate(design: Design, target: Target) -> bool:
    """Whether it bounds the share of runs in which something is true."""
    if target.relation or is_parameter(design, target) or is_studied(design, target):
        return False
    return counts_runs(design, target)


def counts_runs(design: Design, target: Target) -> bool:
    """Whether each side is something that is true or false in a run."""
    sides = zip(target.quantities, experiments(design, target), strict=True)
    return all(sample_of(one.what, plan.no_runs).values.dtype == bool for one, plan in sides)


def experiments(design: Design, target: Target, runs: int = 1, seed: int = 1) -> list[Experiment]:
    """One for each side of the target."""
    return [
        Experiment(
            _changed(design, one), one.bot or USUAL_BOT, runs, seed, one.level, one.at_seconds
        )
        for one in target.quantities
    ]


def measure(design: Design, target: Target, runs: int, seed: int, run_cache: RunCache) -> Measured:
    if is_parameter(design, target):
        first, *second = (float(_changed(design, one)[one.what]) for one in target.quantities)
        if target.relation == MINUS:
            first -= second[0]
        elif second:
            first /= second[0] or math.nan
        return Measured(Estimate.exact(first))
    if is_of_an_audience(target):
        return _of_an_audience(design, target.quantities[0], runs, seed, run_cache)
    plans = experiments(design, target, runs, seed)
    if is_studied(design, target):
        plays = SharedLuck(plans[0].design, plans[0].bot, runs, seed, run_cache)
        return measures_of(design.game)[target.quantities[0].what](plays, plans[0].level)
    return from_runs(target, plans, [run_cache.columns(plan) for plan in plans])


def travelled(
    design: Design, audience: Audience, players: int, seed: int, run_cache: RunCache
) -> Travels:
    """Of at least that many players."""
    key = design.id, audience, seed
    if key not in run_cache.journeys or len(run_cache.journeys[key].passed) < players:
        with nullcontext(run_cache.team) if run_cache.team else Workers(None, None) as team:
            run_cache.journeys[key] = travel(design, audience, players, seed, team)
    found: Travels = run_cache.journeys[key]
    return found


def _of_an_audience(
    design: Design, side: Quantity, players: int, seed: int, run_cache: RunCache
) -> Measured:
    design = _changed(design, side)
    found = travelled(design, side.audience, players, seed, run_cache).first(players)
    if side.level is None:
        return Measured(estimate(found.finished), "each run is a player")
    if not len(quits := found.quit_on(side.level, side.what == QUITS_THERE)):
        return Measured(Estimate(math.nan, 0, 1), "no player has got there")
    return Measured(estimate(quits), "each run is a player")


def _changed(design: Design, quantity: Quantity) -> Design:
    return design.replace(quantity.changes) if quantity.changes else design


def _played_by(bot: str, target: Target) -> Target:
    if bot == USUAL_BOT:
        return target
    sides = (
        replace(one, bot=bot) if one.bot in {None, USUAL_BOT} else one for one in target.quantities
    )
    return replace(target, quantities=tuple(sides))
