"""What a target may ask of the tailoring puzzle that no column of one run can tell."""

from itertools import pairwise

from balance.estimates.leaders import extreme
from balance.estimates.stats import estimate
from balance.running.shared_luck import SharedLuck
from balance.studies.tailoring import tactics
from balance.studies.tailoring.plays import median_rating, name_of, ranks_of
from balance.targets.measuring import Measure
from balance.targets.verdicts import Measured
from labgames.bots.limits import SKILLS
from labgames.games.tailoring.records import RATINGS


def best_exploit_gain(plays: SharedLuck, level: int | None) -> Measured:
    """Points a minute over honest play. With no level, at the rank where that is most."""
    gains = {
        (name, rank, exploit.runs): tactics.gain(plays, rank, exploit)
        for rank in _ranks(plays, level)
        for name, exploit in tactics.exploits(plays, rank).items()
    }
    name, rank, runs = max(gains, key=gains.__getitem__)
    fewer = f", in {runs:,} of the runs" if runs != plays.runs else ""
    return Measured(extreme(max, gains.values()), f"{name}{_where(plays, rank, level)}{fewer}")


def rated_apart(plays: SharedLuck, level: int | None) -> Measured:
    """The share of games in which one skill misses a rating, and the next skill up reaches it.

    It is for the two that are hardest to tell apart. Above a half, the median ratings rise.
    """
    parted = {}
    for rank in _ranks(plays, level):
        for skills in pairwise(SKILLS):
            worse, better = (plays.play(bot=bot, level=rank)["rating"].to_numpy() for bot in skills)
            at_each_rating = (
                extreme(min, [estimate(worse < rating), estimate(better >= rating)])
                for rating in range(1, len(RATINGS))
            )
            parted[rank, skills] = extreme(max, at_each_rating)
    rank, _ = min(parted, key=parted.__getitem__)
    medians = (f"{bot} {median_rating(plays.play(bot=bot, level=rank))}" for bot in SKILLS)
    note = f"median ratings{_where(plays, rank, level)}: {', '.join(medians)}"
    return Measured(extreme(min, parted.values()), note)


def _ranks(plays: SharedLuck, level: int | None) -> list[int]:
    return [level] if level else ranks_of(plays.design) or plays.levels


def _where(plays: SharedLuck, rank: int, level: int | None) -> str:
    return "" if level else f" at {name_of(plays.design, rank)}"


MEASURES: dict[str, Measure] = {
    "best_exploit_gain": best_exploit_gain,
    "rated_apart": rated_apart,
}
