"""A player that has learnt a game from its rules, and how far to trust it."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from balance.estimates.stats import estimate, paired_difference
from balance.presentation import plots, wording
from balance.presentation.findings import Finding
from balance.presentation.plot_style import BOT_COLOURS, Axes
from balance.running.experiment import check_seed
from labgames.bots.bot import Bot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.designs.parameters import Count
from labgames.learning.lessons import Lesson

MAX_GAMES = 100_000_000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Learning(Finding):
    """`bot` goes wherever a bot does. It plays any other numbers as it learnt to play these."""

    bot: Bot
    beats_random: bool
    levelled_off: bool


def learn(design: AnyDesign, *, games: int | None = None, seed: int = 1) -> Learning:
    """Let a player learn `design` from `games`, by default as many as take about 40 seconds.

    With neither `games` nor a `seed`, it is the `expert` of a class game. The result's `data` is
    its learning curve, on luck that it did not learn from.
    """
    design = as_design(design)
    game = design.game
    if not (game.controls or game.bots.learners):
        raise InputError(
            f"{game.title} has nothing to learn: that takes moves to choose from, and a way to win "
            "or a score."
        )
    if games is not None:
        games = Count("Games", 1, MAX_GAMES).check("games", games)
    lesson = Lesson(design, check_seed(seed), games)
    record = lesson.learnt().record
    results = [np.array(test.results) for test in record.tests]
    is_rate = record.metric == "won"
    if is_rate and np.isin(results, (0, 1)).all():
        results = [one.astype(bool) for one in results]
    found = [estimate(one) for one in results]
    data = pd.DataFrame(found).assign(runs=len(results[0]), seed=seed)
    data.insert(0, "games", [test.games for test in record.tests])

    shown = partial(wording.figure, is_rate=is_rate)
    late_gain = paired_difference(results[record.tests.index(record.earlier)], results[-1])
    count = wording.counted(record.tests[-1].games, "game")
    if game.seats > 1:
        label = "wins against the final player (%)"
        text = f"Against it, random wins {shown(found[0])} over all seats, with a draw split."
    else:
        label = "wins (%)" if is_rate else "score"
        verb = "wins" if is_rate else "scores"
        text = f"It {verb} {shown(found[record.kept])}, and random {shown(found[0])}."
        text += " It hardly ever wins." * (game.primary_metric == "won" and not is_rate)
        if record.kept < len(found) - 1:
            text += f" That is as it was at its best, after {data['games'][record.kept]:,} games."
    text += f" The last stretch of learning brought {wording.change(late_gain, is_rate)}."
    if not record.beats_random:
        title = f"After {count} of {game.title}, it is no better than random"
        text += " Either no choice matters, or a win is too rare to learn from. A score that "
        text += "rises on the way to a win helps it."
    elif record.has_levelled_off:
        title = f"After {count} of {game.title}, its learning had levelled off"
        text += " That does not prove that nobody plays better."
    else:
        title = f"After {count} of {game.title}, it was still improving"
        text += f" People may well do better. Try games={3 * record.tests[-1].games}."
    return Learning(
        title,
        text,
        source=wording.source(len(results[0]), seed, ["as it was at each stage"]),
        data=data,
        _draw=partial(_draw, data, label),
        bot=game.bots.by_policy(game, f"learnt_{lesson.key[:6]}", lesson, None),
        beats_random=record.beats_random,
        levelled_off=record.has_levelled_off,
    )


def _draw(data: pd.DataFrame, y: str, ax: Axes) -> None:
    rows = data.rename(columns={"games": "games learnt from"}).assign(bot="the learner")
    colours = {"the learner": BOT_COLOURS["expert"]}
    plots.lines(rows, "games learnt from", "bot", y, colours, ax)
    ax.axhline(data["estimate"].iloc[0], color=BOT_COLOURS["random"], ls=":", label="random")
