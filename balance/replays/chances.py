"""How a game stood at each moment: what bots go on to do from there."""

from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.estimates.samples import Sample, cut_off_note
from balance.estimates.stats import Estimate
from balance.presentation import plot_style, plots, wording
from balance.presentation.findings import Finding
from balance.replays.branches import Branch
from balance.replays.rows import Chosen, Source, choose
from balance.running.experiment import check_runs
from balance.running.workers import Order, Workers
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign
from labgames.contract.errors import InputError
from labgames.contract.game import Game
from labgames.designs.parameters import Count
from labgames.sessions.session import Session
from labgames.storage.play_files import PERSON
from labgames.storage.plays import Play
from labgames.words import clock

_STRETCH = 0.1  # the longest window, as a share of the game, in which to look for the worst drop


def chances(
    source: Source,
    run: int | str | None = None,
    *,
    design: AnyDesign | None = None,
    bot: AnyBot | None = None,
    metric: str | None = None,
    moments: int = 30,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Finding:
    """The chance of a win, or the mean of `metric`, if `bot` played on from each of `moments`.

    The game is chosen as for `watch`. Those runs draw fresh luck, so they do not know its future.
    """
    play, original = chosen = choose(source, run, design)
    if play.fault:
        raise InputError(play.fault)
    game = play.design.game
    replay, bot = play._replay(), bot or usual_bot(chosen)
    runs = check_runs(runs, few_runs(game))
    count = Count("Moments", 2, 1000).check("moments", moments)
    branches, playing = [], original and original.start(range(play.run, play.run + 1))
    for ms in (times := _moments(game, replay.end_ms, count)).tolist():
        replay.seek(ms)
        branches.append(branch := Branch(play, replay.session, bot, runs, seed))
        if original and playing and game.is_timed and branch.bot == original.bot:
            playing.play(ms)
            branch.carry_on_from(playing)
    metric = branches[0].choose_one_metric(metric)
    with Workers(workers, runs * len(branches)) as team:
        played = team.play_each(Order(one, [metric, "cut_off"], range(runs)) for one in branches)
        samples = [Sample.of(metric, columns) for columns in played]
    axis = "seconds" if game.is_timed else "moves"
    is_rate = samples[0].values.dtype == bool
    data = pd.DataFrame([one.mean() for one in samples]).assign(**{axis: times / 1000})
    if play.finished:  # its result is then known, and no estimate
        data.loc[data.index[-1], ["low", "high"]] = data["estimate"].iloc[-1]
    # The worst short stretch: a fall or, where less is better, a rise.
    sign = 1 if game.higher_is_better(metric) else -1
    heights, reach = sign * data["estimate"].to_numpy(), max(round(_STRETCH * len(data)), 1)
    stretches = [
        (a, b) for a in range(len(data)) for b in range(a + 1, min(a + reach + 1, len(data)))
    ]
    start, end = min(stretches, key=lambda at: heights[at[1]] - heights[at[0]], default=(0, 0))
    change = samples[end].minus(samples[start])
    is_clear = (change.high < 0 if sign > 0 else change.low > 0) and start != end
    span = (times[start], times[end]) if is_clear else None
    label = "chance of a win" if metric == "won" else f"expected {metric}"
    first, before, after = (
        wording.figure(Estimate.of(data.iloc[at]), is_rate) for at in (0, start, end)
    )
    text = f"At the start, the {label} was {first}."
    if is_rate and data["estimate"].iloc[0] in {0, 1}:
        text += " Every try ended alike. What was already dealt, seen or not, stays as it was."
    if span:
        text += (
            f" At {game.moment(span[0])} it was {before}, and at {game.moment(span[1])}, {after}."
        )
    unknown = sum(one.unknown for one in samples)
    text += f" {cut_off_note(unknown, runs * len(samples))}." * bool(unknown)
    is_open = bool(np.isinf(data["high"]).any()) or unknown > runs
    return Finding(
        "Undecided: runs were cut off" if is_open and not span else _headline(play, span, metric),
        text,
        source=f"{wording.source(runs, seed, [branches[0].bot])} Fresh luck at each moment.",
        data=data[[axis, *Estimate._fields]],
        _draw=partial(_draw, data, label + " (%)" * is_rate, repr(branches[0].bot), span),
    )


def _moments(game: Game, end_ms: int, count: int) -> NDArray[np.int64]:
    """In a game of turns, each is just after a move."""
    step = 1 if game.is_timed else 1000
    return step * np.unique(np.linspace(0, end_ms // step, count).astype(np.int64))


def usual_bot(chosen: Chosen) -> AnyBot:
    """The one that played the game or, for a person's, average."""
    if chosen.experiment:
        return chosen.experiment.bot
    player = chosen.play.player
    is_known = player.partition("(")[0] in chosen.play.design.game.bots
    return player if is_known and player != PERSON else "average"


def few_runs(game: Game) -> int:
    """A number of runs that is small enough to play almost at once."""
    return max(game.usual_runs // 32, 2)


def chance_in_words(play: Play, bot: AnyBot, session: Session) -> str:
    """Two lines for the bar under a replay."""
    if session.state.done:
        return "This game is over."
    branch = Branch(play, session, bot, few_runs(play.design.game), 1)
    metric = branch.game.primary_metric
    with Workers(None, None, progress=False) as team:
        found = Sample.of(metric, team.play(branch, [metric, "cut_off"])).mean()
    if metric == "won":
        words = f"{wording.rate(found)} to win"
    elif metric == "seconds" and np.isinf(found.high):
        words = f"it ends after {clock(found.low // 1)}: runs were cut off"
    elif metric == "seconds":
        words = f"it ends at {clock(found.estimate)} ({clock(found.low // 1)}–{clock(found.high)})"
    else:
        words = wording.amount(found, metric.replace("_", " "))
    return (
        f"From here, {words}\n{wording.source(branch.runs, 1, [branch.bot]).replace(' each', '')}"
    )


def _headline(play: Play, span: tuple[float, float] | None, metric: str) -> str:
    if span is None:
        return "No moment of this game was a clear setback"
    when = "between {} and {}".format(*map(play.design.game.moment, span))
    if metric == "won" and play.finished and not play.won:
        return f"This game was lost most of all {when}"
    return f"The worst setback came {when}"


def _draw(
    data: pd.DataFrame, y: str, bot: str, span: tuple[float, float] | None, ax: plot_style.Axes
) -> None:
    from matplotlib.ticker import FuncFormatter, MultipleLocator

    x = "time played (minutes:seconds)" if "seconds" in data else "moves"
    rows = data.rename(columns={"seconds": x}).assign(bot=f"{bot} plays on")
    plots.lines(rows, x, "bot", y, {f"{bot} plays on": plot_style.bot_colour(bot)}, ax)
    steps = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 14_400, 86_400, 864_000)
    if "seconds" in data:
        step = next((one for one in steps if one >= ax.get_xlim()[1] / 9), ax.get_xlim()[1] / 9)
        ax.xaxis.set_major_locator(MultipleLocator(step))
        ax.xaxis.set_major_formatter(FuncFormatter(lambda seconds, _: clock(max(seconds, 0))))
    if span:
        start, end = (ms / 1000 for ms in span)
        ax.axvspan(start, end, color="#882255", alpha=0.13, lw=0, label="the worst stretch")
