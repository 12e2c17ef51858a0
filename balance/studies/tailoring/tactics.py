"""Ways of playing other than a bot's own: exploits, and waiting for the right colour."""

from statistics import median_low
from typing import NamedTuple

import pandas as pd

from balance.estimates.stats import Estimate
from balance.studies.plays import change
from balance.studies.tailoring.plays import PACE, Plays
from labgames.bots.bot import Bot

COLOUR_BLIND, PATIENT = "expert(greed=0)", "expert(greed=5)"
BONUSES = {
    "half_time": "half time",
    "quarter_time": "quarter time",
    "one_colour": "one colour",
    "two_tone": "two-tone",
}
IGNORE_LARGEST, DO_NOTHING = "ignore the largest orders", "do nothing"


class Exploit(NamedTuple):
    bot: Bot
    runs: int


def exploits(plays: Plays, level: int) -> dict[str, Exploit]:
    """Only ignoring the largest orders comes near honest play, so only it needs every run."""
    values = plays.design.values
    library, ordered = values.library(), values.patterns_of(values.levels[str(level)])
    sizes = sorted({len(library[index].whole) for index in ordered})
    limits = {"trash single triangles": {"trash_under": 2}}
    if len(sizes) > 1:
        limits[IGNORE_LARGEST] = {"lapse_over": sizes[-2]}
    if len(sizes) > 3:
        limits["ignore the larger half"] = {"lapse_over": median_low(sizes)}
    limits[DO_NOTHING] = {"lapse_over": 0}
    return {
        name: Exploit(
            plays.bot.with_limits(own), plays.runs if name == IGNORE_LARGEST else plays.few_runs
        )
        for name, own in limits.items()
    }


def gain(plays: Plays, level: int, exploit: Exploit, reading: str = "") -> Estimate:
    """Points a minute over honest play, on the same luck and reading of `canceled_orders`."""

    def played(bot: Bot) -> pd.DataFrame:
        changes = {"canceled_orders": reading} if reading else None
        return plays.play(changes, bot=bot, level=level, runs=exploit.runs)

    return change(played(plays.bot), played(exploit.bot), PACE)
