"""Where the ratings should begin, who gets them, and how much of one is luck."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes

from balance.analyses.general import Axis, Cells, Metric
from balance.estimates.stats import estimate
from balance.presentation.findings import Finding
from balance.presentation.plot_style import GIVEN, MUTED
from balance.presentation.wording import listed
from balance.running.shared_luck import SharedLuck
from balance.studies.tailoring.cut_offs import SHARES_BELOW, estimated_cut_offs
from balance.studies.tailoring.plays import median_rating
from labgames.bots.limits import SKILLS
from labgames.games.tailoring.records import RATINGS

_OUTCOMES = {"rated higher": np.greater, "rated the same": np.equal, "rated lower": np.less}


def cut_offs(plays: SharedLuck) -> Finding:
    found = {
        (at, name): one
        for at in plays.levels
        for name, one in estimated_cut_offs(plays, at).items()
    }
    data = Cells(found, Metric("", ""), ["level", "rating"], "").data
    data["design"] = [plays.design[f"levels.{level}.ratings.{rating}"] for level, rating in found]

    def draw(ax: Axes) -> None:
        for index, rating in reversed(list(enumerate(SHARES_BELOW))):
            own = data[data["rating"] == rating]
            places = own["level"] + 0.12 * (index - 2)
            ax.vlines(places, own["low"], own["high"], MUTED[index])
            ax.plot(places, own["estimate"], "o", c=MUTED[index], label=rating)
            ax.plot(places, own["design"], "_", c=GIVEN, ms=11, label="this design")
        ax.set(xlabel="level", ylabel="cut-off (points a minute)", xticks=plays.levels)

    agreeing = data["design"].between(data["low"], data["high"]).sum()
    title = f"{agreeing} of the design's {len(data)} cut-offs lie where the bots would put them"
    text = (
        "That is, within the interval. The three skills play equally often, and the cut-offs leave "
        f"{listed(f'{part:.0%}' for part in SHARES_BELOW.values())} of their games below."
    )
    return Finding(title, text, source=plays.source(SKILLS), data=data, _draw=draw)


def ratings(plays: SharedLuck) -> Finding:
    played = {bot: plays.play(bot=bot) for bot in SKILLS}
    found = {
        (rating, bot): estimate(runs["rating"].to_numpy() == index)
        for index, rating in enumerate(RATINGS)
        for bot, runs in played.items()
    }
    medians = listed(f"{median_rating(runs)} for {bot}" for bot, runs in played.items())
    cells = Cells(found, Metric("games", "", "%"), ["rating", "bot"], plays.source(SKILLS))
    return replace(cells.bars(f"The median rating is {medians}"), table=None)


def skill_or_luck(plays: SharedLuck, ranks: Axis) -> Finding:
    half, found = plays.runs // 2, {}
    for (worse, better), (rank, variant) in product(pairwise(SKILLS), ranks.variants.items()):
        low, high = (
            variant.of(plays).play(bot=bot)["rating"].to_numpy() for bot in (worse, better)
        )
        for name, compare in _OUTCOMES.items():  # of different runs, so that the two share no luck
            found[f"{better} against {worse}", rank, name] = estimate(
                compare(high[-half:], low[:half])
            )
    metric = Metric("pairs of games", "", "%")
    cells = Cells(found, metric, ["pair", "rank", "rated"], plays.source(SKILLS, half))
    title = f"One game rates average above novice {cells.brief(next(iter(cells)))} of the time"
    return cells.bars(title, "If a rating were all luck, higher and lower would be equally likely.")
