"""Ways of playing that both a finding and a measure try: standing still, and owning one item."""

import pandas as pd

from balance.estimates.stats import Estimate, estimate
from balance.running.shared_luck import SharedLuck
from balance.studies.pachinko.prices import opening_prices, table_of
from balance.studies.plays import change
from labgames.bots.bot import Bot
from labgames.games.pachinko.records import Item

STANDING_PLACES = tuple(tenth / 10 for tenth in range(11))  # from the left wall to the right


def standing_at(place: float) -> str:
    return f"still(home={place:g})"


def share_of_score(plays: SharedLuck, bot: Bot | str, runs: int, level: int | None) -> Estimate:
    """The mean score of `bot`, as a share of that of the usual bot, which may score nothing."""
    usual, own = (
        plays.play(bot=one, level=level, runs=runs)["score"].to_numpy() for one in ("", bot)
    )
    mean = max(usual.mean(), 1.0)
    share = own.mean() / mean
    error = estimate((own - share * usual) / mean)  # the delta method: both means are estimates
    return Estimate(share, max(share + error.low, 0.0), share + error.high)


def saver(plays: SharedLuck) -> Bot:
    return plays.bot.with_limits({"shopping": "save"})


def owning(plays: SharedLuck, item: Item | None, level: int | None, runs: int = 0) -> pd.DataFrame:
    """Runs that start with one more of `item`, if any. Nothing is bought, so no more differs."""
    names = [] if item is None else [f"{table_of(item)}.owned"]
    more = {name: plays.design[name] + 1 for name in names}
    return plays.play(more, bot=saver(plays), level=level, runs=runs)


def worth(plays: SharedLuck, column: str, level: int | None = None) -> dict[Item, Estimate]:
    """What each item adds to `column`, over the campaign or in one level played alone."""
    without = owning(plays, None, level)
    return {
        item: change(without, owning(plays, item, level), column)
        for item in opening_prices(plays.design)
    }
