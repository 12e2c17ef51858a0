"""Ways of playing other than a bot's own: exploits, and waiting for the right colour."""

from statistics import median_low

from balance.analyses.general import Variant
from balance.estimates.stats import Estimate
from balance.running.shared_luck import SharedLuck
from balance.studies.tailoring.plays import FEWER, FEWEST_RUNS, PACE

COLOUR_BLIND, PATIENT = "expert(greed=0)", "expert(greed=5)"
BONUSES = {
    "half_time": "half time",
    "quarter_time": "quarter time",
    "one_colour": "one colour",
    "two_tone": "two-tone",
}
IGNORE_LARGEST, DO_NOTHING = "ignore the largest orders", "do nothing"


def exploits(plays: SharedLuck, level: int) -> dict[str, Variant]:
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
    few = max(plays.runs // FEWER, FEWEST_RUNS)
    return {
        name: Variant(
            bot=plays.bot.with_limits(own), runs=plays.runs if name == IGNORE_LARGEST else few
        )
        for name, own in limits.items()
    }


def gain(plays: SharedLuck, level: int, exploit: Variant) -> Estimate:
    """Points a minute over honest play, on the same luck."""
    cheating = exploit.of(plays.varied(level=level))
    return PACE.change(cheating.play(bot=plays.bot), cheating.play())
