"""A player's result among those of the bots."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from balance.estimates.samples import Sample, cut_off_note
from balance.estimates.stats import Estimate
from balance.presentation import plot_style, wording
from balance.presentation.findings import Finding
from balance.replays.branches import Branch
from balance.replays.rows import one_play
from balance.running.experiment import check_runs
from balance.running.workers import Order, Workers
from labgames.bots.finding import AnyBot
from labgames.bots.limits import SKILLS
from labgames.catalog import game_name
from labgames.contract.errors import InputError
from labgames.sessions.session import Session
from labgames.storage.play_files import PERSON
from labgames.storage.plays import Play, plays
from labgames.words import clock

ANY_LUCK, YOUR_LUCK = "any luck", "your luck"

_QUANTILES = {"p5": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}


def standing(
    play: Play | str | None = None,
    *,
    bots: Sequence[AnyBot] = tuple(SKILLS),
    metric: str | None = None,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Finding:
    """Where `play` lies among each bot's results: on any luck, and on the luck that it had.

    By default it is your latest play or, given a game's name, your latest of that game. If you took
    over a replay, the bots take over at the same moment.
    """
    if play is None or game_name(play):
        if not (own := plays(game_name(play))):
            return Finding("No play is recorded yet", "Play a game, and run this cell again.")
        # One that was opened and left at once says nothing about the player.
        play = ([one for one in own if one.finished or one.inputs] or own)[-1]
    play = one_play(play)
    if play.fault:
        raise InputError(play.fault)
    game, replay = play.design.game, play._replay()
    runs = check_runs(runs, game.usual_runs // 10)
    if not play.finished and game.ranks_by_time and metric is None:
        return Finding("That game is not finished", "It ranks by time, so finish it first.")
    if not play.finished and not game.is_timed:
        return Finding("That game is not finished", "It goes by turns, so finish it first.")
    # One that was left unfinished is compared with the bots at the same moment.
    cap = None if play.finished else max(play.seconds, 0.001)
    taken_ms = play._file.taken_over_ms or 0
    start = Session(replay.session.engine, replay.session.packed, play.seed, play.run)
    if taken_ms:
        replay.seek(taken_ms)
        start = replay.session
    if not isinstance(bots, list | tuple) or not bots:
        raise InputError('bots: give a list of one or more, such as ["average"].')
    branches = {}
    for bot, luck in itertools.product(bots, (ANY_LUCK, YOUR_LUCK)):
        fresh_luck = luck == ANY_LUCK and taken_ms > 0
        branch = Branch(play, start, bot, runs, seed, max_seconds=cap, fresh_luck=fresh_luck)
        if luck == ANY_LUCK and not taken_ms:
            branch.start_afresh()
        branches[repr(branch.bot), luck] = branch
    first = next(iter(branches.values()))
    metric = first.choose_one_metric(metric or game.result_metric)
    yours = first.measure_one(replay.ending)[metric]
    sign = 1 if game.higher_is_better(metric) else -1
    rows, unknown = [], 0
    with Workers(workers, runs * len(branches)) as team:
        played = team.play_each(
            Order(one, [metric, "won", "cut_off"], range(runs)) for one in branches.values()
        )
        for (bot, luck), columns in zip(branches, played, strict=True):
            sample = Sample.of(metric, columns) if play.finished else Sample.known(columns[metric])
            values, unknown = sample.values.astype(float), unknown + sample.unknown
            spread = zip(_QUANTILES, np.nanquantile(values, list(_QUANTILES.values())), strict=True)
            so_far, *ends = (sign * own.astype(float) < sign * yours for own in sample)
            beaten = Sample(so_far, ends[0] & ends[1], ends[0] | ends[1]).mean()
            tied = float((values == yours).mean())
            row = {"bot": bot, "luck": luck, **beaten._asdict(), "tied": tied, **dict(spread)}
            rows.append(row | {"wins": wording.rate(Sample.of("won", columns).mean())})
    found = _describe(play, pd.DataFrame(rows), metric, yours, runs, seed)
    note = f" {cut_off_note(unknown, runs * len(rows))}. The chart shows how far they got."
    return replace(found, text=found.text + note * bool(unknown))


def _describe(
    play: Play, data: pd.DataFrame, metric: str, yours: float, runs: int, seed: int
) -> Finding:
    def shown(value: float) -> str:
        if metric == "seconds":
            return clock(value // 1)
        return f"{value:,.6g}" if abs(value) < 100 else f"{value:,.0f}"

    table = pd.DataFrame(
        {
            "bot": row["bot"],
            "on": row["luck"],
            "you beat": wording.rate(Estimate.of(row)),
            "you tie": wording.percent(row["tied"]),
            f"its median {metric}": shown(row["median"]),
            **({"it wins": row["wins"]} if play.finished else {}),
        }
        for row in data.to_dict("records")
    )
    general = data[data["luck"] == ANY_LUCK]
    nearest: Any = general.iloc[(general["estimate"] + general["tied"] / 2 - 0.5).abs().argmin()]
    file, where = play._file, f"{play.design.game.title}, {play.design.name}"
    where += f", level {play.level}" * bool(play.level)
    taken = file.taken_over_ms
    who = "You" if play.player == PERSON else f"The {play.player} bot"
    result = "won" if play.won else "lost" if play.finished else "stopped"
    own = f"{'time' if metric == 'seconds' else metric} of {shown(yours)}"
    rank = f"beats {nearest['estimate']:.0%}"
    rank += f" and ties {nearest['tied']:.0%}" * bool(nearest["tied"] >= 0.05)
    whose = "your" if play.player == PERSON else "this run's"
    title = f"{where}: {whose} {own} {rank} of {nearest['bot']}'s games"
    if metric == "won" and play.finished:
        rival = f"{nearest['bot']} wins {nearest['wins']} of such games"
        title = f"{where}: {who.lower()} {result}, and {rival}"
    elif taken:
        title = (
            f"{where}: after you took over at {play.design.game.moment(taken)}, the final {own} "
            f"{rank} of {nearest['bot']}'s tries from there"
        )
    sentences = {
        f"{who} {result} at {play.design.game.moment(file.outcome.ms)}, on seed {play.seed}.": True,
        "All before the take-over came from the replay, for you and the bots alike.": taken,
        "You could watch this game's luck beforehand, and the bots could not.": taken is not None,
        f"The clock ran at {file.speed:g} times its speed, but not for the bots.": file.speed != 1,
        "The bots stop at the same moment.": not play.finished,
        "On your luck, the bots meet the very draws that you met.": True,
        "They are uncalibrated models, and not people.": True,
    }
    return Finding(
        title,
        " ".join(sentence for sentence, applies in sentences.items() if applies),
        table,
        wording.source(runs, seed, data["bot"]) + " Bars: the middle half and 90% of runs.",
        data.drop(columns="wins"),
        _draw=partial(_draw, data, metric, yours),
        _height=1.5 + 0.42 * len(data),
    )


def _draw(data: pd.DataFrame, metric: str, yours: float, ax: plot_style.Axes) -> None:
    places = [index - 0.25 * (index % 2) for index in range(len(data))]
    for place, row in zip(places, data.to_dict("records"), strict=True):
        colour, alpha = plot_style.bot_colour(row["bot"]), 1 if row["luck"] == ANY_LUCK else 0.55
        ax.plot([row["p5"], row["p95"]], [place, place], color=colour, lw=2, alpha=alpha)
        ax.barh(place, row["p75"] - row["p25"], 0.5, row["p25"], color=colour, alpha=alpha)
        ax.plot(row["median"], place, "o", color="white", mec=plot_style.INK, label="median")
    ax.axvline(yours, color=plot_style.AIM, lw=2, label="you")
    labels = (plot_style.wrapped(name, 36) for name in data["bot"] + ", " + data["luck"])
    ax.set_yticks(places, list(labels))
    ax.use_sticky_edges = False
    ax.set(xlabel=plot_style.literal(metric), ylim=(len(data) - 0.6, -0.6))
    ax.grid(axis="x", color="#E8E8E8")
