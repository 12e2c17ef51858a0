"""Why players lose: the same seeds, played again with one limit lifted at a time."""

import math
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.estimates.leaders import clear_leader
from balance.estimates.stats import BLANK, Estimate, estimate
from balance.presentation import plot_style, wording
from balance.presentation.findings import Finding, Findings
from balance.running.experiment import Experiment, check_runs
from balance.running.workers import Order, Workers
from labgames.bots.bot import Bot
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design

SUPPLY, LUCK, HANDS, CHOICES = "impossible supply", "bad luck", "slow hands", "poor choices"
DESIGN, CUT_OFF, LIMITED_SUPPLY = "design or strategy", "cut off", "limited supply"

# Well beyond any person's, and yet not so quick that a run takes long to simulate.
QUICK_HANDS = {
    "reaction_seconds": 0.02,
    "taps_per_second": 20,
    "timing_error_seconds": 0,
    "pointing_seconds": 0.05,
    "think_seconds": 0.05,
}
SURE_CHOICES = {"slip_chance": 0}

_METHOD = (
    "The same runs are played with quick hands, with sure choices, and with both. Each gets the "
    "mean of what it saves alone and what it adds to the other."
)
_COLUMNS = ["won", "cut_off", "seconds"]
_COLOURS = {
    SUPPLY: "#882255",
    LIMITED_SUPPLY: "#882255",
    LUCK: "#DDCC77",
    HANDS: "#332288",
    CHOICES: "#44AA99",
    DESIGN: "#CC6677",
    CUT_OFF: plot_style.GREY,
}

# A row for each way of playing the runs: as usual, with quick hands, with sure choices, with both.
Plays = NDArray[Any]
Lifts = dict[str, dict[str, Any]]  # the limits that are changed for hands, and for choices


class Cause(NamedTuple):
    name: str
    note: str
    cost: Estimate | None = None  # None if it does not apply


def losses(
    design: AnyDesign,
    *,
    bot: AnyBot = "average",
    level: int | None = None,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Findings:
    """A finding for `level`, or for each, played alone: how its losses split among their causes.

    In a game that ranks by time, it is the time taken that is split.
    """
    design = as_design(design)
    game, count = design.game, design.game.count_levels(design.values)
    runs = check_runs(runs, game.usual_runs // 10)
    own = Experiment(design, bot, runs, seed, level, None).bot
    hands = _lifted(own, {**QUICK_HANDS, **game.quick_hands})
    choices = _lifted(own, {**SURE_CHOICES, **game.sure_choices})
    players = [own.with_limits(lift) for lift in ({}, hands, choices, hands | choices)]
    lifts = {HANDS: hands, CHOICES: choices}
    levels = [level] if level or count == 1 else list(range(1, count + 1))
    found = Findings()
    with Workers(workers, len(players) * len(levels) * runs) as team:
        for number in levels:
            plans = [Experiment(design, player, runs, seed, number, None) for player in players]
            played = list(team.play_each(Order(one, _COLUMNS, range(runs)) for one in plans))
            won, cut_off, seconds = (np.array([one[name] for one in played]) for name in _COLUMNS)
            # A lost run has no finishing time, so if some win and some lose, split the losses.
            if game.ranks_by_time and not (won.any() and (~won & ~cut_off).any()):
                found.append(_split_time(plans[0], seconds / 60, won, cut_off, lifts))
            else:
                found.append(_split_losses(plans[0], won, cut_off, lifts))
    for index, finding in enumerate(found):
        if finding.table is not None:  # the method is given once, with the first split
            found[index] = replace(finding, text=f"{finding.text} {_METHOD}")
            break
    return found


def _lifted(bot: Bot, best: dict[str, Any]) -> dict[str, Any]:
    """Those of the changes that this bot has a limit for, and that would change it."""
    limits = dict(bot.limits)
    return {name: value for name, value in best.items() if limits.get(name, value) != value}


def _split_losses(plan: Experiment, won: Plays, cut_off: Plays, lifts: Lifts) -> Finding:
    lost, unfinished = ~won & ~cut_off, np.asarray(cut_off.any(axis=0))
    limits, left = _savings(lost & ~unfinished, lifts, most=1)
    rest, proofs = estimate(left), _proofs(plan)
    supply, more = Cause(SUPPLY, "no count proves the level impossible"), []
    if proofs:
        supply, luck = Cause(SUPPLY, proofs, rest), Cause(LUCK, "even the best luck falls short")
    elif estimate(left | unfinished).high < 0.5:
        note = (
            "lost with limits lifted, though most runs are then won. Another strategy may save some"
        )
        luck = Cause(LUCK, note, rest)
    else:  # only luck that is worse than usual is bad luck
        luck = Cause(LUCK, "nothing shows that ordinary luck wins")
        note = "lost with limits lifted: the design is hard, or the bot's strategy does not suit it"
        more.append(Cause(DESIGN, note, rest))
    causes = [supply, luck, *limits, *more]
    costs = {cause.name: cause.cost for cause in causes if cause.cost is not None}
    chief = clear_leader(costs, margin=unfinished.mean())

    total = estimate(lost[0])
    title = f"{_who(plan)} loses {_rounded(total.estimate)} of runs"
    text = f"In all: {_of_runs(total)}."
    if not lost[0].any():
        title = f"{_who(plan)} never lost"
    elif (seats := plan.game.seats) > 1:
        text += f" With {seats} seats, to lose {1 - 1 / seats:.0%} is fair: see balance.matchups."
    elif chief == DESIGN and not any(lifts.values()):
        text += " It has no limit to lift, so look to its strategy, or to the design's numbers."
    elif chief == DESIGN:
        title += f", and {_rounded(rest.estimate)} even with its limits lifted"
        text += " Look to the design's numbers: balance.sensitivity shows which of them matter."
    elif chief:
        title += f", {'mostly' if costs[chief].estimate > total.estimate / 2 else 'above all'}"
        title += f" to {chief}"
    else:
        title += ", with no one cause clearly the largest"
    if plan.level and plan.level > 1:
        text += " The level is played alone, with nothing carried over."
    if cut_off[0].any():
        title += f"; {_rounded(cut_off[0].mean())} of runs are cut off, neither won nor lost"
    if unfinished.any():
        note = f"still going after {_cap(plan)}, as played or with a limit lifted, so not split"
        causes.append(Cause(CUT_OFF, note, estimate(unfinished)))
    return _finding(plan, title, text, causes, by_time=False)


def _split_time(
    plan: Experiment, minutes: Plays, won: Plays, cut_off: Plays, lifts: Lifts
) -> Finding:
    total = estimate(minutes[0])
    if cut_off.any():
        return _unsplit_time(plan, total, cut_off)
    limits, left = _savings(minutes, lifts, most=math.inf)
    rest = _within(estimate(left), math.inf)
    causes = [
        Cause(LIMITED_SUPPLY, "what the design takes with limits lifted, on this strategy", rest),
        Cause(LUCK, "luck evens out in a mean time"),
        *limits,
    ]
    title = f"{_who(plan)} takes {total.estimate:,.1f} minutes"
    title += f", and {rest.estimate:,.1f} even with its limits lifted"
    text = f"In all: {wording.amount(_within(total, math.inf), 'minutes')}."
    if not won.any():
        text += " No run was won, so this is the time until the game ends."
    return _finding(plan, title, text, causes, by_time=True)


def _unsplit_time(plan: Experiment, total: Estimate, cut_off: Plays) -> Finding:
    """The finding when runs were cut off: their times are unknown, so no split is possible."""
    usual, any_way = cut_off[0], np.asarray(cut_off.any(axis=0))
    if usual.any():
        title = f"takes more than {total.estimate:,.1f} minutes: {_rounded(usual.mean())} of runs"
    else:
        title = f"takes {total.estimate:,.1f} minutes, but with limits lifted some runs"
    text = (
        f"As played or with a limit lifted, {_of_runs(estimate(any_way))} are still going after "
        f"{_cap(plan)}. They are neither won nor lost, and their time is only a lower bound, so "
        f"the time is not split. {_proofs(plan)}"
    )
    causes = [
        Cause(name, "unknown, since runs were cut off", BLANK)
        for name in (LIMITED_SUPPLY, LUCK, HANDS, CHOICES)
    ]
    found = _finding(plan, f"{_who(plan)} {title} are cut off", text.strip(), causes, by_time=True)
    return replace(found, table=None, _draw=None)


def _savings(costs: Plays, lifts: Lifts, most: float) -> tuple[list[Cause], NDArray[Any]]:
    """What hands and choices cost, from 0 to `most`, and each run's cost with them lifted."""
    usual, quick, sure, both = costs.astype(float)
    # Over all runs, and not the lost ones alone: a change also loses some that were won by chance.
    saved = {HANDS: (usual - quick + sure - both) / 2, CHOICES: (usual - sure + quick - both) / 2}
    helpful, left = list(saved), costs[3]
    if min(one.mean() for one in saved.values()) < 0:
        # A lift can do harm, as when slips happen to help. It is then left out, so that no share
        # is negative and the shares still add up.
        name, alone = (HANDS, 1) if quick.mean() <= sure.mean() else (CHOICES, 2)
        helpful, left = [], costs[0]
        if costs[alone].mean() < usual.mean():
            helpful, left, saved[name] = [name], costs[alone], usual - costs[alone]
    causes = []
    for name, lift in lifts.items():
        settings = ", ".join(f"{limit} = {value}" for limit, value in lift.items())
        cost = _within(estimate(saved[name]), most)
        if not lift:
            causes.append(Cause(name, "it has no such limit"))
        elif name in helpful:
            causes.append(Cause(name, f"lifted to {settings}", cost))
        else:
            nothing = Estimate(0, 0, cost.high)
            causes.append(Cause(name, f"left as it is, since {settings} saves nothing", nothing))
    return causes, left


def _within(found: Estimate, most: float) -> Estimate:
    return Estimate(*(min(max(end, 0.0), most) for end in found))


def _proofs(plan: Experiment) -> str:
    proofs = plan.game.proofs(plan.design.values)
    return " ".join(one.words for one in proofs if one.lost_level == (plan.level or 1))


def _who(plan: Experiment) -> str:
    return f"Level {plan.level}: {plan.bot}" if plan.level else f"The {plan.bot} bot"


def _cap(plan: Experiment) -> str:
    return f"{plan.cap_ms / 60_000:,.6g} minutes"


def _rounded(share: float) -> str:
    """In whole percent, with decimals for a share within 1% of 0% or 100%."""
    return wording.percent(share) if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def _of_runs(found: Estimate) -> str:
    return wording.rate(found).replace(" (", " of runs (")


def _finding(
    plan: Experiment, title: str, text: str, causes: list[Cause], *, by_time: bool
) -> Finding:
    data = pd.DataFrame(
        {"cause": name, **(cost or Estimate(0, 0, 0))._asdict(), "applies": cost is not None}
        | {"note": note if cost else f"does not apply: {note}"}
        for name, note, cost in causes
    )
    shown = partial(wording.amount, unit="minutes") if by_time else _of_runs
    table = data[["cause", "note"]].copy()
    table.insert(1, "costs", [shown(cause.cost) if cause.cost else "" for cause in causes])
    scale, label = (1, "minutes taken") if by_time else (100, "share of all runs (%)")
    return Finding(
        title,
        text,
        table,
        wording.source(plan.runs, plan.seed, [plan.bot]),
        data,
        _draw=partial(_draw, data, scale, label),
        _height=1.5 + 0.4 * len(causes),
    )


def _draw(data: pd.DataFrame, scale: float, label: str, ax: plot_style.Axes) -> None:
    for place, row in enumerate(data.to_dict("records")):
        middle, low, high = (scale * row[end] for end in Estimate._fields)
        high = high if math.isfinite(high) else middle
        ax.barh(place, middle, 0.62, color=_COLOURS[row["cause"]])
        ax.hlines(place, low, high, color="white", lw=3)
        ax.hlines(place, low, high, color=plot_style.INK, lw=1.2)
        ax.annotate(
            f"{middle:.1f}" if row["applies"] else "does not apply",
            (high, place),
            (5, 0),
            textcoords="offset points",
            va="center",
            color=plot_style.INK if row["applies"] else "#5A5A5A",
            size=9.5,
        )
    ax.set_yticks(range(len(data)), list(data["cause"]))
    widest = max(ax.dataLim.xmax, 1)
    ax.set(xlabel=label, xlim=(0, 1.12 * widest), ylim=(len(data) - 0.45, -0.55))
    ax.grid(axis="x", color="#E8E8E8")
