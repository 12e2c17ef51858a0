"""The search for prices and rock rates that bring a design nearer to its aims."""

from bisect import bisect_left

import numpy as np

from balance.studies.pachinko import aims
from balance.studies.pachinko.plays import Plays
from balance.studies.pachinko.prices import most_affordable, table_of
from balance.studies.verdicts import Verdict
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.games.pachinko.records import Item

_PRICE_FACTORS = (1, 1.25, 0.8, 1.5, 0.65, 2, 0.5, 2.5, 0.4, 3, 0.3, 4, 0.25, 5, 0.2, 10, 0.1)
_ROCK_RATES = tuple(twentieth / 20 for twentieth in range(1, 101))


def nearer_design(plays: Plays) -> Design:
    """The design with its rock rates and prices moved, where it clearly misses an aim.

    In the order of play: round 1 fills the wallet, and what that buys changes the later rounds.
    """
    for level in plays.levels:
        if aims.survives(plays, level).verdict == Verdict.MISSED:
            plays = Plays(_with_rocks_on_aim(plays, level), plays.bot, plays.runs, plays.seed)
        has_shop = level == 1 < len(plays.levels)
        if has_shop and aims.first_shop(plays).verdict == Verdict.MISSED:
            plays = Plays(_with_prices_on_aim(plays), plays.bot, plays.runs, plays.seed)
    return plays.design


def _with_rocks_on_aim(plays: Plays, level: int) -> Design:
    name, aim = f"levels.{level}.rock_rate", aims.survival_aim(plays, level)
    unplayed = {f"levels.{later}": None for later in plays.levels[level:]}

    def shortfall(rocks: float) -> float:
        try:
            runs = plays.play({name: rocks, **unplayed}, runs=plays.many_runs)
        except InputError:  # more rocks than the engine can hold
            return np.inf
        return aim - float(runs[f"survived_{level}"].mean())

    first_too_hard = bisect_left(_ROCK_RATES, 0.0, key=shortfall)
    either_side = _ROCK_RATES[max(first_too_hard - 1, 0) : first_too_hard + 1]
    nearest = min(either_side, key=lambda rocks: abs(shortfall(rocks)))
    return plays.design.replace({name: nearest}) if shortfall(nearest) < np.inf else plays.design


def _with_prices_on_aim(plays: Plays) -> Design:
    """All prices scaled alike, and by as little as will do. The first wallet is unaffected."""
    wallets, tiers = plays.play()["wallet_1"].to_numpy(), plays.tiers_in(1)
    prices = {name: plays.design[name] for name in (f"{table_of(item)}.price" for item in Item)}
    best, best_share, (fewest, most) = plays.design, 0.0, aims.FIRST_SHOP
    for factor in _PRICE_FACTORS:
        try:
            trial = plays.design.replace({name: round(factor * prices[name]) for name in prices})
        except InputError:  # above the highest price
            continue
        counts = most_affordable(trial, wallets, tiers)
        share = min(float(np.mean((fewest <= counts) & (counts <= most))), aims.MOST_RUNS)
        if share > best_share:
            best, best_share = trial, share
    return best
