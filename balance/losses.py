"""Why players lose: the same seeds, played again with one limit lifted at a time."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from balance import plot_style, wording
from balance.experiment import Experiment
from balance.findings import Finding, Findings
from balance.stats import Estimate, estimate
from balance.workers import Order, Workers
from labgames.catalog import as_design
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.finding_bots import AnyBot
from labgames.core.parameters import Count

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUPPLY, LUCK, HANDS, CHOICES = "impossible supply", "bad luck", "slow hands", "poor choices"
# Well beyond any person's, and yet not so quick that a run takes long to simulate.
QUICK_HANDS = {
    "reaction_seconds": 0.02,
    "taps_per_second": 20,
    "timing_error_seconds": 0,
    "pointing_seconds": 0.05,
    "think_seconds": 0.05,
}
SURE_CHOICES = {"slip_chance": 0}

_COLOURS = {SUPPLY: "#882255", LUCK: "#DDCC77", HANDS: "#332288", CHOICES: "#44AA99"}
_METHOD = (
    "The same runs are played with quick hands, with sure choices, and with both. Each gets the "
    "mean of what it saves alone and what it adds to the other, and the rest is supply or luck."
)


def losses(
    design: Design | str,
    *,
    bot: AnyBot = "average",
    level: int | None = None,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Findings:
    """A finding for `level`, or for each, played alone: how its losses split among four causes.

    In a game that ranks by time, it is the time taken that is split.
    """
    design = as_design(design)
    game, count = design.game, design.game.count_levels(design.values)
    runs = Count("Runs", 2, 10**6).check("runs", game.most_runs // 10 if runs is None else runs)
    own = Experiment(design, bot, runs, seed, level, None).bot
    hands = _lifted(own, {**QUICK_HANDS, **game.quick_hands})
    choices = _lifted(own, {**SURE_CHOICES, **game.sure_choices})
    players = [own.with_limits(lift) for lift in ({}, hands, choices, hands | choices)]
    levels = [level] if level or count == 1 else list(range(1, count + 1))
    found = Findings()
    with Workers(workers, len(players) * len(levels) * runs) as team:
        for number in levels:
            plans = [Experiment(design, player, runs, seed, number, None) for player in players]
            played = team.play_each(Order(one, ["won", "seconds"], range(runs)) for one in plans)
            costs = [one["seconds"] / 60 if game.ranks_by_time else ~one["won"] for one in played]
            found.append(_split(plans[0], costs, hands, choices))
    return found


def _lifted(bot: Bot, best: dict[str, Any]) -> dict[str, Any]:
    """Those of the changes that this bot has a limit for, and that would change it."""
    limits = dict(bot.limits)
    return {name: value for name, value in best.items() if limits.get(name, value) != value}


def _split(
    plan: Experiment, costs: list[Any], hands: dict[str, Any], choices: dict[str, Any]
) -> Finding:
    usual, quick, sure, both = (cost.astype(float) for cost in costs)
    by_time = plan.game.ranks_by_time
    proofs = [
        one.words
        for one in plan.game.proofs(plan.design.values)
        if one.lost_level == (plan.level or 1)
    ]
    rest = SUPPLY if proofs or by_time or both.all() else LUCK
    # Over all runs, and not the lost ones alone: a change also loses some that were won by chance.
    shares = {
        HANDS: estimate((usual - quick + sure - both) / 2),
        CHOICES: estimate((usual - sure + quick - both) / 2),
        rest: estimate(costs[3]),
    }
    notes = {
        SUPPLY: "does not apply: the level can be won",
        LUCK: "does not apply: even the best luck falls short",
        HANDS: f"lifted to {_settings(hands)}" if hands else "does not apply: it has no such limit",
        CHOICES: f"lifted to {_settings(choices)}"
        if choices
        else "does not apply: it has no such limit",
    }
    if by_time:
        notes[SUPPLY] = "what the economy itself takes, with both lifted"
        notes[LUCK] = "does not apply: nobody loses, and luck evens out in a mean time"
    elif rest == LUCK:
        notes[LUCK] = "lost even with both lifted, though other luck wins"
    else:
        notes[SUPPLY] = (
            " ".join(proofs) or "no run was won with both lifted, though no count proves it"
        )
        notes[LUCK] = notes[LUCK] if proofs else "does not apply: none of the luck tried was enough"
    names = {cause: cause for cause in _COLOURS} | ({SUPPLY: "limited supply"} if by_time else {})
    applies = {cause: not notes[cause].startswith("does not apply") for cause in _COLOURS}
    data = pd.DataFrame(
        {
            "cause": names[cause],
            **(shares[cause] if applies[cause] else Estimate(0, 0, 0))._asdict(),
        }
        | {"applies": applies[cause], "note": notes[cause]}
        for cause in _COLOURS
    )
    scale = 1 if by_time else 100

    def shown(found: Estimate) -> str:
        if by_time:
            return wording.amount(found, "minutes")
        return wording.points(found).replace("+", "").replace(" points", "% of runs")

    table = pd.DataFrame(
        {
            "cause": names[cause],
            "costs": shown(shares[cause]) if applies[cause] else "",
            "note": notes[cause],
        }
        for cause in _COLOURS
    )
    total, chief = estimate(costs[0]), max(shares, key=lambda cause: shares[cause].estimate)
    where = f"Level {plan.level}: {plan.bot}" if plan.level else f"The {plan.bot} bot"
    if by_time:
        title = f"{where} takes {total.estimate:.1f} minutes"
        title += f", of which the economy itself takes {shares[SUPPLY].estimate:.1f}"
    elif total.estimate:
        title = f"{where} loses {total.estimate:.0%} of runs, mostly to {chief}"
    else:
        title = f"{where} never lost"
    return Finding(
        title,
        f"In all: {shown(total)}. {_METHOD}",
        table,
        wording.source(plan.runs, plan.seed, [plan.bot]),
        data,
        _draw=partial(
            _draw, data, scale, "minutes taken" if by_time else "runs lost (% of all runs)"
        ),
        _height=3.1,
    )


def _settings(limits: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in limits.items())


def _draw(data: pd.DataFrame, scale: float, label: str, ax: Axes) -> None:
    for place, (row, colour) in enumerate(
        zip(data.to_dict("records"), _COLOURS.values(), strict=True)
    ):
        middle, low, high = (scale * row[end] for end in Estimate._fields)
        ax.barh(place, middle, 0.62, color=colour)
        ax.hlines(place, low, high, color="white", lw=3)
        ax.hlines(place, low, high, color=plot_style.INK, lw=1.2)
        words = f"{middle:.1f}".replace("-", "−") if row["applies"] else "does not apply"
        ink = plot_style.INK if row["applies"] else "#5A5A5A"
        ax.annotate(
            words,
            (max(high, 0), place),
            (5, 0),
            textcoords="offset points",
            va="center",
            color=ink,
            size=9.5,
        )
    ax.set_yticks(range(len(data)), list(data["cause"]))
    widest = max(scale * float(np.nan_to_num(data["high"]).max()), 1)
    ax.set(
        xlabel=label, xlim=(min(scale * data["low"].min(), 0), 1.12 * widest), ylim=(3.55, -0.55)
    )
    ax.grid(axis="x", color="#E8E8E8")
