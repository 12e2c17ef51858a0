"""Rating cut-offs, from the points a minute of a population of bots."""

import numpy as np
import scipy
from numpy.typing import NDArray

import labgames
from balance.estimates.stats import CONFIDENCE, Estimate
from balance.running.shared_luck import SharedLuck
from balance.studies.base import design_of
from labgames.bots.limits import SKILLS
from labgames.designs.design import Design
from labgames.games.tailoring.records import RATINGS

# The share of the population that falls short of each rating. Each third is a quality of work, and
# no cut-off lies in the middle of a third, where it would leave a bot's median rating to chance.
SHARES_BELOW = dict(zip(RATINGS[1:], (0.05, 1 / 3, 0.45, 2 / 3, 0.9), strict=True))

_STEP = 10  # points a minute


def rating_cut_offs(
    design: Design | str, level: int, *, runs: int = 500, seed: int = 1
) -> dict[str, int]:
    """The table for `levels.N.ratings`, from `runs` games by each of novice, average and expert."""
    plays = SharedLuck(design_of("tailoring", design), labgames.bot("tailoring"), runs, seed)
    population = _population(plays, level)
    return {
        rating: _STEP * round(np.quantile(population, share) / _STEP)
        for rating, share in SHARES_BELOW.items()
    }


def estimated_cut_offs(plays: SharedLuck, level: int) -> dict[str, Estimate]:
    """Unrounded, each with the interval that the order of the scores gives."""
    population, found = _population(plays, level), {}
    for rating, share in SHARES_BELOW.items():
        low, high = scipy.stats.quantile_test(population, p=share).confidence_interval(CONFIDENCE)
        found[rating] = Estimate(float(np.quantile(population, share)), float(low), float(high))
    return found


def _population(plays: SharedLuck, level: int) -> NDArray[np.float64]:
    played = (plays.play(bot=bot, level=level) for bot in SKILLS)
    return np.concatenate([runs["points_a_minute"].to_numpy() for runs in played])
