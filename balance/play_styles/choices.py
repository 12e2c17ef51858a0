"""What each move, card or item is worth, and how much of a result is skill."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.estimates.stats import Estimate, estimate
from balance.play_styles.contests import Contest, Results, Tally
from balance.presentation import plot_style, plots, wording
from balance.presentation.findings import Finding
from balance.running.experiment import Experiment, check_runs
from balance.running.workers import Workers
from labgames.bots.finding import AnyBot
from labgames.bots.habits import Habit
from labgames.bots.limits import SKILLS
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.notices import progress_bar

MAX_CHOICES = 60  # the most often offered
DEAD, COMPULSORY, USEFUL, UNDECIDED = "dead", "compulsory", "useful", "undecided"
OPTIONAL = "optional"

_SELDOM, _NEARLY_ALWAYS = 0.05, 0.85  # of the times that it is on offer
_SMALL_LOSS, _GREAT_LOSS = 0.03, 0.5  # of the bot's own result
_RESAMPLES = 400
_COLOURS = {
    COMPULSORY: plot_style.AIM,
    USEFUL: "#0072B2",
    OPTIONAL: "#009E73",
    DEAD: plot_style.INK,
    UNDECIDED: plot_style.GREY,
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Choices(Finding):
    """`skill` is the share of the spread in results that comes from who plays. The rest is luck."""

    dead: list[str]
    compulsory: list[str]
    skill: Estimate


def choices(
    design: AnyDesign,
    *,
    bot: AnyBot = "expert",
    runs: int | None = None,
    seed: int = 1,
    level: int | None = None,
    workers: int | None = None,
) -> Choices:
    """For each move, card or item: how often `bot` picks it, and what it loses without it.

    In the result's `data`, `estimate`, `low` and `high` are that loss.
    """
    design = as_design(design)
    runs = check_runs(runs, max(design.game.usual_runs // 20, 100), fewest=20)
    base = Experiment(design, bot, runs, seed, level, None)
    with Workers(workers, None, progress=False) as team:
        contest = Contest(base, team)
        tally = contest.tally(contest.bot, runs)
        if not (offered := contest.choices_in(tally)):
            raise InputError(f"{design.game.title} never offers a choice between moves.")
        own = contest.play(contest.bot, runs, seed)
        measure, rows = telling_measure(contest, own), []
        with progress_bar(min(len(offered), MAX_CHOICES), "choices") as bar:
            for choice in offered[:MAX_CHOICES]:
                rows.append(weigh(contest, tally, choice, own))
                bar.update()
        ladder = [contest.variant(design.game.bots[name], Habit()) for name in ("random", *SKILLS)]
        skill = _skill_share(
            np.array([contest.play(one, runs, seed)[measure] for one in ladder], float)
        )
    data = pd.DataFrame(rows).sort_values("estimate", ascending=False, ignore_index=True)
    data = data.assign(metric=measure, runs=runs, seed=seed, bot=repr(base.bot))
    dead, compulsory = (list(data["choice"][data["verdict"] == one]) for one in (DEAD, COMPULSORY))
    undecided = int((data["verdict"] == UNDECIDED).sum())
    sentences = {
        f"Dead: {wording.listed(dead)}.": dead,
        f"Compulsory: {wording.listed(compulsory)}.": compulsory,
        f"Among random, novice, average and expert, skill explains {wording.rate(skill)} of the "
        f"spread in {'wins' if measure == 'won' else measure}, and luck the rest.": True,
        "The bot does not learn to do without a choice, so a player who does may lose less.": True,
        f"Only the {MAX_CHOICES} most often offered were tried.": len(offered) > MAX_CHOICES,
    }
    table = pd.DataFrame(
        {
            "choice": row["choice"],
            "picked when offered": f"{row['picked']:.0%}",
            "times a game": f"{row['picks_a_game']:,.1f}",
            "lost without it": wording.change(Estimate.of(row), is_rate=measure == "won"),
            "verdict": "; ".join(filter(None, [row["verdict"], row["note"]])),
        }
        for row in data.to_dict("records")
    )
    return Choices(
        f"Of {wording.counted(len(data), 'choice')}, {_are(len(dead))} dead and "
        f"{_are(len(compulsory))} compulsory" + f"; {_are(undecided)} undecided" * bool(undecided),
        " ".join(words for words, applies in sentences.items() if applies),
        table,
        f"{wording.source(runs, seed, [base.bot])} Picks are from {len(tally.made):,} runs.",
        data,
        _draw=partial(_draw, data.head(25), measure),
        _height=1.9 + 0.4 * min(len(data), 25),
        dead=dead,
        compulsory=compulsory,
        skill=skill,
    )


def telling_measure(contest: Contest, own: Results) -> str:
    """Where the bot never wins, only the score can show a loss."""
    return contest.measures[-1 if own["won"].mean() < _SELDOM else 0]


def weigh(contest: Contest, tally: Tally, choice: Hashable, own: Results) -> dict[str, Any]:
    """A row of the result's `data`. `own` is how the bot does with every choice open to it."""
    base, measure = contest.base, telling_measure(contest, own)
    without = contest.play(contest.variant(base.bot, Habit(never=choice)), base.runs, base.seed)
    offers, picks = (np.array([run[choice] for run in side]) for side in tally)
    picked, loss = picks.sum() / offers.sum(), contest.gain(without, own, measure)
    # By runs, since the offers of one run go together.
    _, least, most = estimate(picks[offers > 0] / offers[offers > 0])
    size = abs(float(np.nanmean(own[measure]))) or 1
    stuck = float(without["cut_off"].mean() - own["cut_off"].mean())
    changes_nothing = all(np.array_equal(own[name], without[name]) for name in own)
    if stuck > _SELDOM:
        verdict = UNDECIDED
    elif loss.low > _GREAT_LOSS * size or (
        loss.low > _SMALL_LOSS * size and least > _NEARLY_ALWAYS
    ):
        verdict = COMPULSORY
    elif loss.low > 0:
        verdict = USEFUL
    elif (most < _SELDOM and picks.mean() < 1) or (changes_nothing and not picks.any()):
        verdict = DEAD
    else:
        verdict = OPTIONAL if loss.high < _SMALL_LOSS * size else UNDECIDED
    return {
        "choice": contest.name(choice),
        "picked": picked,
        "picks_a_game": picks.mean() / contest.game.seats,
        **loss._asdict(),
        "verdict": verdict,
        "note": f"without it, {stuck:.0%} more runs are cut off" * (stuck > _SELDOM),
    }


def _skill_share(results: NDArray[Any]) -> Estimate:
    """The variance between the bots' means over all variance. Axes: bot, seat and run."""

    def share(runs: NDArray[Any]) -> float:
        own = results[..., runs]
        return float(np.nanmean(own, (1, 2)).var() / (np.nanvar(own) or 1))

    count = results.shape[-1]
    resampled = np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))
    middle = share(np.arange(count))
    low, high = np.quantile(list(map(share, resampled)), [0.025, 0.975])
    return Estimate(middle, min(float(low), middle), max(float(high), middle))


def _are(count: int) -> str:
    return "none is" if not count else f"{count} {'is' if count == 1 else 'are'}"


def _draw(data: pd.DataFrame, measure: str, ax: plot_style.Axes) -> None:
    scale, label = 1, f"{measure}: the cost of doing without it"
    if measure == "won":
        scale, label = 100, "wins lost without it (points)"
    rows = data.assign(**{end: scale * data[end] for end in Estimate._fields})
    rows["choice"] += [f" (picked {share:.0%})" for share in data["picked"]]
    plots.differences(rows, "choice", "verdict", label, _COLOURS, ax)
