"""Who finishes a game, and where the rest give up."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from balance.audiences.mixes import MAX_PATIENCE, Audience, as_audience
from balance.audiences.travel import MAX_PLAYERS, Travels, travel
from balance.estimates.stats import Estimate, estimate, paired_difference
from balance.presentation import plot_style, plots, wording
from balance.presentation.findings import Finding
from balance.running.experiment import check_seed
from balance.running.workers import Workers
from labgames.catalog import AnyDesign, as_design
from labgames.designs.parameters import Count
from labgames.engine import engine_for

WALL = 0.2  # of those who reach a level. One that clearly loses more is a wall

_FEWEST_TO_COMPARE, _MOST_TO_COMPARE = 100, 1500  # players, under each other assumption


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Journey(Finding):
    """`assumptions` has the change in who `finishes`, with other learning or patience."""

    attempts: pd.DataFrame
    finishes: Estimate
    walls: list[int]
    assumptions: pd.DataFrame


def journey(
    design: AnyDesign,
    audience: Any = None,
    *,
    players: int | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Journey:
    """Send `players` of `audience` through the game. They improve, retry and quit.

    In the result's `data`, `reached`, `quit` and `passed` are shares of all players, and `low` and
    `high` bound the last.
    """
    design, audience, seed = as_design(design), as_audience(audience), check_seed(seed)
    usual = max(design.game.usual_runs // 10, 300)
    players = Count("Players", 2, MAX_PLAYERS).check(
        "players", usual if players is None else players
    )
    few = min(max(players // 4, _FEWEST_TO_COMPARE), _MOST_TO_COMPARE, players)
    others = _other_assumptions(audience)
    with Workers(workers, players + few * len(others)) as team:
        found = travel(design, audience, players, seed, team)
        moved = {
            words: paired_difference(
                found.finished[:few], travel(design, one, few, seed, team).finished
            )
            for words, one in others.items()
        }
    levels, finishes = range(1, found.levels + 1), estimate(found.finished)
    lost = {level: estimate(found.quit_on(level, of_those_there=True)) for level in levels}
    walls = [level for level in levels if lost[level].low > WALL]
    data = _funnel(found).assign(players=players, seed=seed)

    title = f"{finishes.estimate:.0%} of the audience finishes"
    if len(walls) > 3:
        title += f"; {len(walls)} levels are walls"
    elif walls:
        title += f"; {wording.levels_named(walls)} {'are walls' if walls[1:] else 'is a wall'}"
    text = f"With its interval, that is {wording.rate(finishes)}."
    if not found.finished.all():
        worst = max(levels, key=lambda level: np.nan_to_num(lost[level].low))
        text += f" Level {worst} loses {wording.rate(lost[worst])} of those who reach it."
    text += f" The players are bots, and two things are assumed: {audience._assumptions()}."
    if found.levels > 1 and (retry := engine_for(design.game).assumed_retry):
        text += f" {retry}"
    changes = [f"{wording.points(change)} with {words}" for words, change in moved.items()]
    text += f" The share who finish moves by {wording.listed(changes)}, among {few:,} players."
    table = pd.DataFrame(
        {
            "level": row["level"],
            "reach it": wording.percent(row["reached"]),
            "of those, quit": wording.rate(lost[row["level"]]),
            "attempts each": f"{row['attempts']:.1f}",
            "minutes each": f"{row['minutes']:,.1f}",
        }
        for row in data[data["reached"] > 0].to_dict("records")
    )
    names = [repr(design.game.bots.find(bot)) for bot in audience.bots]
    left = pd.DataFrame(index=range(found.levels + 1))
    for kind, name in enumerate(names):
        left[name] = [((found.kinds == kind) & (found.passed >= at)).mean() for at in left.index]
    return Journey(
        title,
        text,
        table if data["minutes"].any() else table.drop(columns="minutes each"),
        f"95% intervals; {players:,} players; seed {seed}; {audience._assumptions()}.",
        data,
        _draw=partial(_draw, data, left),
        _height=6.2,
        attempts=found.attempts,
        finishes=finishes,
        walls=walls,
        assumptions=pd.DataFrame(moved.values())
        .assign(players=few)
        .set_axis(pd.Index(moved, name="with")),
    )


def _other_assumptions(audience: Audience) -> dict[str, Audience]:
    (slow, quick), (soon, late) = audience.learning, audience.patience
    faster = (min(2 * slow, 1), min(2 * quick, 1)) if quick else (0.05, 0.05)
    others = {
        "no learning": replace(audience, learning=(0, 0)),
        "twice the learning" if quick else "a learning of 0.05": replace(audience, learning=faster),
        "half the patience": replace(audience, patience=(-(-soon // 2), -(-late // 2))),
        "twice the patience": replace(
            audience, patience=(min(2 * soon, MAX_PATIENCE), min(2 * late, MAX_PATIENCE))
        ),
    }
    return {words: other for words, other in others.items() if other != audience}


def _funnel(found: Travels) -> pd.DataFrame:
    """Attempts and minutes are for each player who reaches the level, with any replays of it."""
    spent, rows = found.attempts.groupby("level")["seconds"].agg(["size", "sum"]), []
    for level in range(1, found.levels + 1):
        there, (passed, low, high) = found.passed >= level - 1, estimate(found.passed >= level)
        count, seconds = (
            spent.loc[level] / there.sum() if level in spent.index else (np.nan, np.nan)
        )
        shares = {"reached": there.mean(), "quit": found.quit_on(level).mean(), "passed": passed}
        effort = {"attempts": count, "minutes": seconds / 60}
        rows.append({"level": level, **shares, "low": low, "high": high, **effort})
    return pd.DataFrame(rows)


def _short_name(label: str) -> str:
    """A bot's name and its first changed limit, since a fitted bot's label lists them all."""
    name, _, limits = label.removesuffix(")").partition("(")
    first = limits.partition(",")[0].replace("_", " ").replace("=", " ")
    return f"{name} with {first}" if first else name


def _draw(data: pd.DataFrame, left: pd.DataFrame, ax: plot_style.Axes) -> None:
    from matplotlib import colormaps
    from matplotlib.ticker import MaxNLocator

    panels = ["attempts", "minutes"] if data["minutes"].any() else ["attempts"]
    funnel = plot_style.axes(ax.inset_axes((0.08, 0.44, 0.92, 0.56)))
    colours = list(map(plot_style.bot_colour, left))
    if len(set(colours)) < len(colours):
        colours = list(colormaps["viridis"](np.linspace(0, 0.9, len(colours))))
    below = np.zeros(len(left))
    for name, colour in reversed(list(zip(left, colours, strict=True))):
        funnel.bar(left.index, left[name], 0.8, below, color=colour)
        below += left[name]
    for name, colour in zip(left, colours, strict=True):
        ax.plot([], [], "s", color=colour, label=plot_style.key(_short_name(str(name))))
    reach = np.abs([data["passed"] - data["low"], data["high"] - data["passed"]])
    funnel.errorbar(
        data["level"], data["passed"], reach, fmt="none", ecolor=plot_style.INK, elinewidth=1
    )
    funnel.set(ylabel="still playing (%)", xlabel="after level", ylim=(0, 1.02))
    plots.in_percent(funnel.yaxis)
    funnel.xaxis.set_major_locator(MaxNLocator(20, integer=True))
    funnel.xaxis.set_major_formatter(lambda level, _: f"{level:.0f}" if level else "start")
    funnel.set_xlim(-0.6, len(left) - 0.4)
    for index, name in enumerate(panels):
        width = 1 / len(panels)
        panel = plot_style.axes(ax.inset_axes((0.08 + index * width, 0.09, width - 0.08, 0.22)))
        panel.bar(data["level"], data[name], color=plot_style.GREY)
        panel.set(ylabel=f"{name} each", xlabel="level", xlim=(0.4, len(data) + 0.6))
        panel.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    ax.spines[:].set_visible(False)
    ax.set(xticks=[], yticks=[])
