"""What a target may name beside the columns of a run. docs/pachinko-balance.md explains each."""

from collections.abc import Callable
from itertools import permutations
from typing import TypeVar

from balance.analyses.general import Metric
from balance.estimates.leaders import extreme
from balance.estimates.stats import BLANK, Estimate, widening
from balance.presentation.wording import listed
from balance.running.shared_luck import SharedLuck
from balance.studies.pachinko import trials
from balance.studies.pachinko.prices import name_of, opening_prices
from balance.targets.judging import looks
from balance.targets.measuring import Measure
from balance.targets.verdicts import EARLY_MARGIN, Measured
from labgames.games.pachinko.records import WIDTH, Item

Rival = TypeVar("Rival")

_RUNS_TO_SHOW_HARM = 400  # with fewer, finding none would say little


def standing_still_share(plays: SharedLuck, level: int | None) -> Measured:
    """The share of a player's score that standing earns, in the best place."""
    plays = trials.every_round_once(plays)
    shares = {
        place: trials.share_of_score(plays.varied(level=level), trials.standing_at(place))
        for place in trials.STANDING_PLACES
    }
    best = max(shares, key=shares.__getitem__)
    return Measured(extreme(max, shares.values()), f"best at {best * WIDTH:.0f} px")


def least_item_gain(plays: SharedLuck, level: int | None) -> Measured:
    """What the weakest item adds, in whichever respect it adds most."""
    plays = trials.every_round_once(plays)
    if not (items := list(opening_prices(plays.design))):
        return Measured(BLANK, "nothing is on sale")
    weakest, found = _least(
        items, lambda item, runs: extreme(max, _effects(plays, item, level, runs)), plays.runs
    )
    return Measured(found, f"least for {name_of(weakest)}")


def harmful_items(plays: SharedLuck, level: int | None) -> Measured:
    """How many items clearly lower survival or score."""
    plays, runs = trials.every_round_once(plays), max(plays.runs, _RUNS_TO_SHOW_HARM)
    harmful = [
        name_of(item)
        for item in opening_prices(plays.design)
        if any(effect.high < 0 for effect in _effects(plays, item, level, runs))
    ]
    note = f"{listed(harmful) if harmful else 'none is clear'}, in {runs:,} runs with each item"
    return Measured(Estimate.exact(len(harmful)), note)


def dearer_item_lead(plays: SharedLuck, level: int | None) -> Measured:
    """How far an item leads a cheaper one, in survival or else in score, for the closest pair."""
    plays, prices = trials.every_round_once(plays), opening_prices(plays.design)
    pairs = [
        (cheap, dear) for cheap, dear in permutations(prices, 2) if prices[cheap] < prices[dear]
    ]
    if not pairs:
        return Measured(BLANK, "no item is dearer than another")
    (cheap, dear), found = _least(
        pairs, lambda pair, runs: extreme(max, _gains(plays, *pair, level, runs)), plays.runs
    )
    return Measured(found, f"least for {name_of(dear)} over {name_of(cheap)}")


def _gains(
    plays: SharedLuck, before: Item | None, after: Item, level: int | None, runs: int
) -> list[Estimate]:
    """In the share of rounds survived, and in score as a share of that of `before`."""
    plays = trials.saving(plays.varied(level=level, runs=runs))
    old, new = (trials.owning(plays, item).of(plays).play() for item in (before, after))
    survival = (
        Metric("", "won") if level else Metric("", "rounds_survived", scale=1 / len(plays.levels))
    )
    score = Metric("", "score", scale=1 / max(old["score"].mean(), 1))
    return [survival.change(old, new), score.change(old, new)]


def _effects(plays: SharedLuck, item: Item, level: int | None, runs: int) -> list[Estimate]:
    """On `level`, or else over the campaign and on its last level, which follows a shop.

    Among all the items' effects some would look clear by luck, so they widen (Bonferroni).
    """
    places = [level] if level else [None, plays.levels[-1]]
    effects = [one for place in places for one in _gains(plays, None, item, place, runs)]
    wider = widening(len(effects) * len(opening_prices(plays.design)))
    return [effect.widened(wider) for effect in effects]


def _least(
    rivals: list[Rival], measure: Callable[[Rival, int], Estimate], most_runs: int
) -> tuple[Rival, Estimate]:
    """The least of some estimates. Only a rival that may yet be the least gets more runs."""
    first, *later = looks(most_runs) or [most_runs]
    found = {rival: measure(rival, first) for rival in rivals}
    waiting = {rival: list(later) for rival in rivals}
    while waiting[weakest := min(found, key=lambda one: found[one].widened(EARLY_MARGIN).low)]:
        found[weakest] = measure(weakest, waiting[weakest].pop(0))
    return min(found, key=found.__getitem__), extreme(min, found.values())


MEASURES: dict[str, Measure] = {
    measure.__name__: measure
    for measure in (standing_still_share, least_item_gain, harmful_items, dearer_item_lead)
}
