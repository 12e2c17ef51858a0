"""How real players did on each level, beside the bots."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from balance.analyses.sweeps import sweep
from balance.estimates.stats import Estimate, clustered_rate
from balance.players.attempts import as_log, compared, is_a_test_of_designs, played_design, plays_in
from balance.players.logs import read_log
from balance.presentation import plots, wording
from balance.presentation.findings import Finding
from balance.presentation.plot_style import INK, Axes, bot_colour, wrapped
from labgames import folders
from labgames.bots.limits import SKILLS
from labgames.catalog import AnyDesign, as_design
from labgames.designs.design import Design

_MOST_ROWS_SHOWN = 30


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Playtests(Finding):
    """`odd` counts the rows that were left out, and `odd_rows` has those of a log."""

    odd: int
    odd_rows: pd.DataFrame
    _rows: pd.DataFrame  # as in a Log
    _tested: Design | None


def playtests(
    source: Any,
    *,
    player: str | None = None,
    level: str | None = None,
    won: str | None = None,
    attempts: str | None = None,
    seconds: str | None = None,
    design: AnyDesign | None = None,
    seed: int = 1,
) -> Finding:
    """The wins per attempt on each level, from a log or from a folder of recorded plays.

    A log is a CSV or xlsx file or a DataFrame, with a row for each attempt or with counts of
    `attempts` and wins. The arguments name its columns, where its headings do not. With the
    `design` that was played, the bots' rates stand beside the players'.
    Files from a shared page with several designs give a comparison of those designs.
    """
    place = folders.expanded(source) if isinstance(source, str | os.PathLike) else None
    if (place and (place.is_dir() or place.suffix == ".json")) or isinstance(source, list):
        found = plays_in(source)
        if design is None and is_a_test_of_designs(found):
            return compared(found)
        tested: Design | None
        log, tested = as_log(found, None if design is None else played_design(found, design))
    else:
        tested = None if design is None else as_design(design)
        levels = tested.game.count_levels(tested.values) if tested else None
        log = read_log(
            source, levels, player=player, level=level, won=won, attempts=attempts, seconds=seconds
        )
    counts = log.rows.groupby(["level", "player"], observed=True)[["attempts", "wins"]].sum()
    with_times = log.rows.dropna(subset="seconds")
    timed = with_times.groupby("level", observed=True)[["seconds", "attempts"]].sum()
    data = pd.DataFrame(
        {"level": name, "players": len(own), "attempts": int(own["attempts"].sum())}
        | clustered_rate(own["wins"].to_numpy(), own["attempts"].to_numpy())._asdict()
        for name, own in counts.groupby("level", observed=True)
    )
    if timed["seconds"].any():
        data["seconds"] = data["level"].map(dict(timed["seconds"] / timed["attempts"]))
    bots, footnote = _bots(tested, list(data["level"]), seed) if tested else (pd.DataFrame(), "")
    data = data.join(bots, on="level") if len(bots) else data

    names = list(map(str, bots))
    firsts = counts.reset_index().groupby("player")["level"].min()
    late = int((firsts > firsts.min()).sum()) if log.names_players else 0
    reasons = wording.listed(f"{count:,} with {reason}" for reason, count in log.odd.items())
    sentences = {
        f"{wording.counted(len(firsts), 'player')} made {data['attempts'].sum():,} attempts.": True,
        f"Left out {wording.counted(log.odd.total(), 'odd row')}: {reasons}.": log.odd,
        f"{wording.counted(late, 'player')} began after the first level, and were kept.": late,
        "With one player, the intervals say nothing of other people.": len(firsts) == 1,
        "Those who reach a late level are the better players, so it is harder than it looks.": (
            len(data) > 1
        ),
        "The design has none of these levels, so no bot is shown.": tested and not len(bots),
    }
    table = data[["level", "players", "attempts"]].copy()
    table["wins per attempt"] = [wording.rate(Estimate.of(row)) for row in data.to_dict("records")]
    for bot in names:
        table[bot] = data[bot].map("{:.0%}".format, na_action="ignore").fillna("")
    return Playtests(
        _headline(data, tested),
        " ".join([*(words for words, applies in sentences.items() if applies), *log.notes]),
        table if len(table) <= _MOST_ROWS_SHOWN else None,
        f"95% intervals, which allow for differences between players.{footnote}",
        data,
        _draw=partial(_draw, data, names),
        odd=log.odd.total(),
        odd_rows=log.odd_rows,
        _rows=log.rows,
        _tested=tested,
    )


def _headline(data: pd.DataFrame, tested: Design | None) -> str:
    if tested and not tested.game.can_be_won:
        return f"{tested.game.title} cannot be won, so its plays have no pass rate"
    hardest, *others = data.sort_values("high", kind="stable").to_dict("records")
    won = f"{wording.rate(Estimate.of(hardest))} of attempts won"
    if not others:
        return f"Level {hardest['level']} has {won}"
    if all(hardest["high"] < other["low"] for other in others):
        return f"Level {hardest['level']} is hardest, with {won}"
    return f"Level {hardest['level']} is hardest so far, with {won}, but the order is undecided"


def _bots(design: Design, levels: Sequence[Any], seed: int) -> tuple[pd.DataFrame, str]:
    own = range(1, design.game.count_levels(design.values) + 1)
    if not (shared := [level for level in levels if level in own]):
        return pd.DataFrame(), ""
    runs = max(design.game.usual_runs // 20, 100)
    found = sweep(
        design, {"level": shared, "bot": list(SKILLS)}, metric="won", runs=runs, seed=seed
    )
    rates = found.pivot_table(index="level", columns="bot", values="estimate")[list(SKILLS)]
    return rates, f" Each bot plays each level alone {runs:,} times, on seed {seed}."


def _draw(data: pd.DataFrame, bots: list[str], ax: Axes) -> None:
    from matplotlib.ticker import MaxNLocator

    places, names = np.arange(len(data)), list(data["level"])
    for bot in bots:
        ax.plot(places, data[bot], ".-", color=bot_colour(bot), lw=1.2, label=f"{bot} bot")
    reach = np.abs([data["estimate"] - data["low"], data["high"] - data["estimate"]])
    size = 6 if len(data) < 60 else 2
    ax.errorbar(places, data["estimate"], reach, fmt="o", ms=size, color=INK, label="players")
    ax.set(
        xlabel="level",
        ylabel="wins per attempt (%)",
        ylim=(-0.02, 1.04),
        xlim=(-0.5, len(data) - 0.5),
    )
    longest = max(len(str(name)) for name in names)
    ax.xaxis.set_major_locator(
        MaxNLocator(min(70 // (min(longest, 12) + 2), 20), integer=True, min_n_ticks=1)
    )
    ax.xaxis.set_major_formatter(
        lambda at, _: wrapped(names[int(at)], 12) if 0 <= at < len(names) else ""
    )
    plots.in_percent(ax.yaxis)
    ax.grid(axis="y", color="#E8E8E8")
