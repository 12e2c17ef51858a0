"""Ways of playing that both a finding and a measure try: standing still, and owning one item."""

from dataclasses import replace

import pandas as pd

from balance.analyses.general import Variant
from balance.estimates.stats import Estimate, estimate
from balance.running.shared_luck import SharedLuck
from balance.studies.pachinko.prices import table_of
from labgames.bots.bot import Bot
from labgames.games.pachinko.records import Item

STANDING_PLACES = tuple(tenth / 10 for tenth in range(11))  # from the left wall to the right


def every_round_once(plays: SharedLuck) -> SharedLuck:
    note = 'Played with on_death = "advance".' * (plays.design["on_death"] != "advance")
    return replace(plays, design=plays.design.replace({"on_death": "advance"}), note=note)


def tiers_in(plays: SharedLuck, level: int) -> pd.DataFrame:
    """The upgrades that each run owns while it plays `level`."""
    played = plays.play({f"levels.{later}": None for later in plays.levels[level:]})
    return played.filter(like="tier_").rename(columns=lambda name: name.removeprefix("tier_"))


def standing_at(place: float) -> str:
    return f"still(home={place:g})"


def share_of_score(plays: SharedLuck, bot: Bot | str) -> Estimate:
    """The mean score of `bot`, as a share of that of the usual bot, which may score nothing."""
    usual, own = (plays.play(bot=one)["score"].to_numpy() for one in ("", bot))
    mean = max(usual.mean(), 1.0)
    share = own.mean() / mean
    error = estimate((own - share * usual) / mean)  # the delta method: both means are estimates
    return Estimate(share, max(share + error.low, 0.0), share + error.high)


def saving(plays: SharedLuck) -> SharedLuck:
    """Nothing is bought, so that runs differ only in what they start with."""
    return plays.varied(bot=plays.bot.with_limits({"shopping": "save"}))


def owning(plays: SharedLuck, item: Item | None) -> Variant:
    """One more of `item`, if any."""
    names = [] if item is None else [f"{table_of(item)}.owned"]
    return Variant({name: plays.design[name] + 1 for name in names})
