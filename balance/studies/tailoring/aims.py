"""What a balanced tailoring puzzle should be, and how far some runs show that a design is."""

import math
from itertools import pairwise

import numpy as np
import pandas as pd

from balance.stats import estimate
from balance.studies.plays import change, whole
from balance.studies.tables import SKILLS
from balance.studies.tailoring import tactics
from balance.studies.tailoring.plays import Plays, mean, minutes, share
from balance.studies.verdicts import Aim, judge
from balance.wording import amount, rate
from labgames.games.tailoring.records import RATINGS

MINUTES = (5, 10)  # at the first rank
COMPLETION = (0.8, 0.9)
TRAINING_PASSED = 0.9
TOP_WON, TOP_MINUTES = 0.5, 15
TRASH_SHARE = 0.1  # of the points for completed orders
BONUS_GAMES = 0.4


def time_aims(plays: Plays) -> list[Aim]:
    taught = [_training_is_gentle(plays)] if len(plays.ranks) < len(plays.levels) else []
    harder = [_each_rank_is_harder(plays)] if len(plays.ranks) > 1 else []
    first = [_lasts(plays), completes(plays), _trash_is_bearable(plays)]
    return [*taught, *first, *harder, _top_can_be_won(plays)]


def score_aims(plays: Plays) -> list[Aim]:
    honest = [honesty_pays(plays, level) for level in plays.ranks]
    return [bonuses_are_reached(plays), *honest, *(ratings_differ(plays, n) for n in plays.ranks)]


def completes(plays: Plays) -> Aim:
    found, (low, high) = share(plays.first_rank(), "completion"), COMPLETION
    name = f"{100 * low:.0f}–{high:.0%} of orders are completed at {plays.name()}"
    return Aim(name, rate(found), judge(found, low, high))


def honesty_pays(plays: Plays, level: int) -> Aim:
    gains = {
        name: tactics.gain(plays, level, exploit)
        for name, exploit in tactics.exploits(plays, level).items()
    }
    best = max(gains, key=gains.__getitem__)
    return Aim(
        f"no exploit beats honest play at {plays.name(level)}",
        f"at best, {best}: {whole(gains[best])} points a minute",
        min(judge(found, -math.inf, 0) for found in gains.values()),
    )


def ratings_differ(plays: Plays, level: int) -> Aim:
    """Two medians differ if most games of one bot miss a rating that most of the other's reach."""
    ratings = [
        plays.play(bot=bot, level=level, runs=plays.few_runs)["rating"].to_numpy() for bot in SKILLS
    ]
    return Aim(
        f"novice, average and expert get rising median ratings at {plays.name(level)}",
        ", ".join(RATINGS[int(np.quantile(own, 0.5, method="lower"))] for own in ratings),
        min(
            max(
                min(judge(estimate(worse < rating), 0.5), judge(estimate(better >= rating), 0.5))
                for rating in range(1, len(RATINGS))
            )
            for worse, better in pairwise(ratings)
        ),
    )


def bonuses_are_reached(plays: Plays) -> Aim:
    tries = [
        plays.first_rank(bot=bot, runs=plays.few_runs)
        for bot in (tactics.COLOUR_BLIND, tactics.PATIENT)
    ]
    earned = {
        name: max(estimate(runs[bonus].to_numpy() > 0) for runs in tries)
        for bonus, name in tactics.BONUSES.items()
    }
    rarest = min(earned, key=earned.__getitem__)
    return Aim(
        f"an expert who plays for a bonus earns it in {BONUS_GAMES:.0%} of games at {plays.name()}",
        f"at worst, {rarest}: {rate(earned[rarest])}",
        min(judge(found, BONUS_GAMES) for found in earned.values()),
    )


def _training_is_gentle(plays: Plays) -> Aim:
    passed = [
        mean(plays.play(bot="novice", level=level), "won")
        for level in plays.levels
        if level not in plays.ranks
    ]
    return Aim(
        f"novice passes each training stage in {TRAINING_PASSED:.0%} of games",
        f"at worst {rate(min(passed))}",
        min(judge(found, TRAINING_PASSED) for found in passed),
    )


def _lasts(plays: Plays) -> Aim:
    found = minutes(plays.first_rank())
    name = f"a game at {plays.name()} takes {MINUTES[0]} to {MINUTES[1]} minutes"
    return Aim(name, amount(found, "minutes"), judge(found, *MINUTES))


def _trash_is_bearable(plays: Plays) -> Aim:
    def lost_to(runs: pd.DataFrame, name: str) -> pd.Series:
        free = plays.play({f"score.{name}": 0}, level=plays.ranks[0], runs=len(runs))
        return (runs["score"] - free["score"]).abs()

    runs = plays.first_rank()
    found = estimate((lost_to(runs, "trash") / lost_to(runs, "order").clip(1)).to_numpy())
    name = f"trash costs under {TRASH_SHARE:.0%} of what orders earn at {plays.name()}"
    return Aim(name, rate(found), judge(found, 0, TRASH_SHARE))


def _each_rank_is_harder(plays: Plays) -> Aim:
    played = [plays.play(level=level) for level in plays.ranks]
    return Aim(
        "completion falls with every rank",
        "; ".join(rate(share(runs, "completion")) for runs in played),
        min(judge(change(later, earlier, "completion")) for earlier, later in pairwise(played)),
    )


def _top_can_be_won(plays: Plays) -> Aim:
    runs = plays.play(bot="expert", level=plays.ranks[-1], runs=plays.few_runs)
    found = estimate((runs["won"] & (runs["seconds"] < 60 * TOP_MINUTES)).to_numpy())
    top = plays.name(plays.ranks[-1])
    name = f"expert wins {top} within {TOP_MINUTES} minutes in {TOP_WON:.0%} of games"
    return Aim(name, rate(found), judge(found, TOP_WON))
