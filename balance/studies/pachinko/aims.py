"""What a balanced Project Pachinko should be, and how far some runs show that a design is."""

from itertools import pairwise, permutations
from statistics import NormalDist

import numpy as np

from balance.stats import CONFIDENCE, Estimate, estimate
from balance.studies.pachinko import measures
from balance.studies.pachinko.plays import Plays
from balance.studies.pachinko.prices import name_of, opening_prices
from balance.studies.plays import change
from balance.studies.verdicts import Aim, Verdict, judge, shortfall
from balance.wording import listed, points, rate

FIRST_AIM, LAST_AIM = 0.9, 0.5  # rates of survival; the rounds between them fall evenly
TOLERANCE = 0.05
SKILL_GAP = 0.40  # in the last round, between expert and novice
STILL_SHARE = 1 / 3  # of the score
TWO_BOULDERS = 0.10  # of a round
FIRST_SHOP = (1, 3)  # items
MOST_RUNS = 0.95
RESPECTS = ("rounds_survived", "score")


def judge_item(effects: list[Estimate], comparisons: int) -> Verdict:
    """One clear gain is enough, unless there is also a clear loss.

    Among many comparisons, some would look clear by luck, so the intervals widen (Bonferroni).
    """
    tail, quantile = (1 - CONFIDENCE) / 2, NormalDist().inv_cdf
    wider = quantile(tail / comparisons) / quantile(tail)
    wide = [
        Estimate(mean, mean - wider * (mean - low), mean + wider * (high - mean))
        for mean, low, high in effects
    ]
    return Verdict.MISSED if any(one.high < 0 for one in wide) else max(map(judge, wide))


def survival_aim(plays: Plays, level: int) -> float:
    return float(np.linspace(FIRST_AIM, LAST_AIM, len(plays.levels))[level - 1].round(2))


def survival_band(plays: Plays, level: int) -> tuple[float, float]:
    aim = survival_aim(plays, level)
    return round(aim - TOLERANCE, 2), round(aim + TOLERANCE, 2)


def odds_aims(plays: Plays) -> list[Aim]:
    rounds = [survives(plays, level) for level in plays.levels]
    harder = [_each_level_is_harder(plays)] if len(plays.levels) > 1 else []
    return [*rounds, *harder, _skill_matters(plays), _standing_fails(plays), _few_boulders(plays)]


def shop_aims(plays: Plays) -> list[Aim]:
    return [first_shop(plays), _every_item_helps(plays), _no_item_is_outclassed(plays)]


def moved_aims(plays: Plays) -> list[Aim]:
    """The aims, of either study, that rock rates and a scaling of prices move most directly."""
    shop = [first_shop(plays)] if len(plays.levels) > 1 else []
    return [*(survives(plays, level) for level in plays.levels), _few_boulders(plays), *shop]


def survives(plays: Plays, level: int) -> Aim:
    found, (low, high) = measures.survival(plays, level), survival_band(plays, level)
    name = f"round {level} is survived in {100 * low:.0f}–{high:.0%} of runs"
    return Aim(name, rate(found), judge(found, low, high), shortfall(found, low, high))


def first_shop(plays: Plays) -> Aim:
    (fewest, most), counts = FIRST_SHOP, measures.affordable(plays, 1)
    found = estimate((fewest <= counts) & (counts <= most))
    name = f"the first shop affords {fewest} to {most} items in {MOST_RUNS:.0%} of runs"
    return Aim(name, rate(found), judge(found, MOST_RUNS), shortfall(found, MOST_RUNS))


def _each_level_is_harder(plays: Plays) -> Aim:
    alone = [plays.play(level=level) for level in plays.levels]
    return Aim(
        "each level, played alone, is survived less often than the last",
        "; ".join(rate(estimate(runs["won"].to_numpy())) for runs in alone),
        min(judge(change(later, earlier, "won")) for earlier, later in pairwise(alone)),
    )


def _skill_matters(plays: Plays) -> Aim:
    gap = change(plays.play(bot="novice"), plays.play(bot="expert"), f"survived_{plays.levels[-1]}")
    name = f"expert survives the last round {100 * SKILL_GAP:.0f} points more often than novice"
    return Aim(name, points(gap), judge(gap, SKILL_GAP), shortfall(gap, SKILL_GAP))


def _standing_fails(plays: Plays) -> Aim:
    bots = map(measures.standing_at, measures.STANDING_PLACES)
    shares = [measures.share_of_score(plays, bot) for bot in bots]
    return Aim(
        f"standing still anywhere earns under {STILL_SHARE:.0%} of the score",
        f"at best {rate(max(shares))}",
        min(judge(share, 0, STILL_SHARE) for share in shares),
        shortfall(max(shares), 0, STILL_SHARE),
    )


def _few_boulders(plays: Plays) -> Aim:
    shares = [measures.two_boulders(plays, level) for level in plays.levels]
    return Aim(
        f"two boulders are on the floor for under {TWO_BOULDERS:.0%} of any round",
        f"at worst {rate(max(shares))}",
        min(judge(share, 0, TWO_BOULDERS) for share in shares),
        shortfall(max(shares), 0, TWO_BOULDERS),
    )


def _every_item_helps(plays: Plays) -> Aim:
    """Over the campaign or on the last level. Round 1 alone is no test: no shop comes before it."""
    effects = [measures.worth(plays, column) for column in RESPECTS]
    effects += [measures.worth(plays, column, plays.levels[-1]) for column in ("won", "score")]
    comparisons = sum(map(len, effects))
    verdicts = {
        name_of(item): judge_item([effect[item] for effect in effects], comparisons)
        for item in effects[0]
    }
    doubtful = [name for name, verdict in verdicts.items() if verdict < Verdict.MET]
    measured = f"{len(verdicts) - len(doubtful)} of {len(verdicts)} clearly do"
    worst = min(verdicts.values(), default=Verdict.MISSED)
    return Aim(
        "every item raises survival or score, and lowers neither, in the campaign or last level",
        measured + (f"; not {listed(doubtful)}" if doubtful else ""),
        # Of an item's four effects, one is likely to lean upward by luck, so leaning is no pass.
        Verdict.PROBABLY_MISSED if worst == Verdict.PROBABLY_MET else worst,
    )


def _no_item_is_outclassed(plays: Plays) -> Aim:
    prices, runs = opening_prices(plays.design), measures.with_each_item(plays)
    verdicts = {
        (cheap, dear): max(judge(change(runs[cheap], runs[dear], column)) for column in RESPECTS)
        for cheap, dear in permutations(prices, 2)
        if prices[cheap] < prices[dear]
    }
    beaten = [pair for pair, verdict in verdicts.items() if verdict < Verdict.PROBABLY_MET]
    names = dict.fromkeys(name_of(dear) for _, dear in sorted(beaten, key=lambda pair: pair[1]))
    measured = f"{len(beaten)} of {len(verdicts)} pairs"
    return Aim(
        "no item is beaten in both survival and score by a cheaper one",
        measured + (f"; beaten: {listed(names)}" if names else ""),
        min(verdicts.values(), default=Verdict.MET),
    )
