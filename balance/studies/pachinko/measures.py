"""The measurements that both a finding and an aim rest on."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.experiment import Experiment
from balance.stats import Estimate, estimate
from balance.studies.pachinko.plays import Plays
from balance.studies.pachinko.prices import most_affordable, opening_prices, table_of
from balance.studies.plays import change
from labgames.core.bots import Bot
from labgames.games.pachinko.records import MAX_GROUNDED, Item, Kind

STANDING_PLACES = tuple(tenth / 10 for tenth in range(11))  # from the left wall to the right

_BOULDER_LOOKS = 20  # in a round


def survival(plays: Plays, level: int) -> Estimate:
    return estimate(plays.play(runs=plays.many_runs)[f"survived_{level}"].to_numpy())


def standing_at(place: float) -> str:
    return f"still(home={place:g})"


def share_of_score(plays: Plays, bot: Bot | str) -> Estimate:
    """The mean score of `bot`, as a share of that of the study's own bot."""
    usual, own = (plays.play(bot=one, runs=plays.few_runs)["score"].to_numpy() for one in ("", bot))
    mean = max(usual.mean(), 1.0)
    share = own.mean() / mean
    error = estimate((own - share * usual) / mean)  # the delta method: both means are estimates
    return Estimate(share, max(share + error.low, 0.0), share + error.high)


def two_boulders(plays: Plays, level: int) -> Estimate:
    """The share of a round for which two or more boulders are on the floor."""
    if level not in plays.crowding:
        plays.crowding[level] = _two_boulders(plays, level)
    return plays.crowding[level]


def _two_boulders(plays: Plays, level: int) -> Estimate:
    tireless = plays.design.replace({"health": 999})  # so that every run sees the whole round
    experiment = Experiment(tireless, plays.bot, plays.few_runs, plays.seed, level, None)
    seats, crowded = experiment.seat(range(plays.few_runs)), []
    for look in range(_BOULDER_LOOKS):
        experiment.play(
            seats, round(1000 * tireless["round_seconds"] * (look + 0.5) / _BOULDER_LOOKS)
        )
        state = seats["state"]
        lying = np.arange(MAX_GROUNDED) < state["grounders"][:, None]
        crowded.append((lying & (state["grounded"]["kind"] == Kind.BOULDER)).sum(axis=1) > 1)
    found = estimate(np.mean(crowded, axis=0))
    return found._replace(low=max(found.low, 0.0))


def affordable(plays: Plays, shop: int) -> NDArray[np.int64]:
    """The most items that each run could buy after round `shop`."""
    wallets = plays.play()[f"wallet_{shop}"].to_numpy()
    return most_affordable(plays.design, wallets, plays.tiers_in(shop))


def saver(plays: Plays) -> Bot:
    return plays.bot.with_limits({"shopping": "save"})


def telling_level(plays: Plays) -> int:
    """The level after a shop that, played alone, is survived nearest half the time.

    An item has the most room to show there. Of two such levels, it is the later.
    """

    def from_half(level: int) -> float:
        return abs(float(plays.play(bot=saver(plays), level=level)["won"].mean()) - 0.5)

    return min(reversed(plays.levels[1:]), key=from_half)


def with_each_item(plays: Plays, level: int | None = None) -> dict[Item, pd.DataFrame]:
    """Runs that start with one more of an item. Nothing is bought, so nothing else differs."""
    owned = {item: f"{table_of(item)}.owned" for item in opening_prices(plays.design)}
    return {
        item: plays.play({name: plays.design[name] + 1}, bot=saver(plays), level=level)
        for item, name in owned.items()
    }


def worth(plays: Plays, column: str, level: int | None = None) -> dict[Item, Estimate]:
    """What each item adds to `column`, over the campaign or in one level played alone."""
    without = plays.play(bot=saver(plays), level=level)
    return {
        item: change(without, runs, column) for item, runs in with_each_item(plays, level).items()
    }
