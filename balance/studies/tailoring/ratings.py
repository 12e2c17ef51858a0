"""Where the ratings should begin, who gets them, and how much of one is luck."""

from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import BOT_COLOURS, GIVEN
from balance.presentation.wording import listed
from balance.studies.tables import SKILLS, row
from balance.studies.tailoring.cut_offs import SHARES_BELOW, estimated_cut_offs
from balance.studies.tailoring.plays import median_rating
from balance.studies.tailoring.study import MUTED, Study
from labgames.games.tailoring.records import RATINGS


class RatingStudy(Study):
    def cut_offs(self) -> Finding:
        """Each level's cut-offs as the bots would set them, beside the design's own."""
        plays = self._plays
        data = pd.DataFrame(
            row({"level": level, "rating": rating}, found)
            | {"design": plays.setting(f"ratings.{rating}", level)}
            for level in plays.levels
            for rating, found in estimated_cut_offs(plays, level, plays.few_runs).items()
        )
        agreeing = data["design"].between(data["low"], data["high"]).sum()

        def draw(ax: Axes) -> None:
            for index, rating in reversed(list(enumerate(SHARES_BELOW))):
                own = data[data["rating"] == rating]
                places = own["level"] + 0.12 * (index - 2)
                reach = [own["estimate"] - own["low"], own["high"] - own["estimate"]]
                ax.errorbar(places, own["estimate"], reach, fmt="o", c=MUTED[index], label=rating)
                ax.plot(places, own["design"], "_", c=GIVEN, ms=11, zorder=3, label="this design")
            ax.set(xlabel="level", ylabel="cut-off (points a minute)", xticks=plays.levels)
            ax.grid(axis="y", color="#E8E8E8")

        return Finding(
            f"{agreeing} of the design's {len(data)} cut-offs lie where the bots would put them",
            "That is, within the interval. Novice, average and expert play equally often, and the "
            f"cut-offs leave {listed(f'{part:.0%}' for part in SHARES_BELOW.values())} of their "
            "games below.",
            source=plays.source(SKILLS, plays.few_runs),
            data=data,
            _draw=draw,
        )

    def ratings(self) -> Finding:
        """The ratings that each skill gets at the first rank."""
        plays = self._plays
        played = {bot: plays.first_rank(bot=bot) for bot in SKILLS}
        data = pd.DataFrame(
            row({"rating": rating, "bot": bot}, estimate(runs["rating"].to_numpy() == index))
            for index, rating in enumerate(RATINGS)
            for bot, runs in played.items()
        )
        medians = listed(f"{median_rating(runs)} for {bot}" for bot, runs in played.items())
        return Finding(
            f"At {plays.name()}, the median rating is {medians}",
            source=plays.source(SKILLS),
            data=data,
            _draw=lambda ax: plots.bars(data, "rating", "bot", "games (%)", BOT_COLOURS, ax),
        )

    def skill_or_luck(self) -> Finding:
        """How often one game each rates the better of two bots higher, the same or lower."""
        plays, half = self._plays, self._plays.runs // 2
        outcomes = {"higher": np.greater, "the same": np.equal, "lower": np.less}
        colours, y = dict(zip(outcomes, MUTED, strict=False)), "pairs of games (%)"
        rows = []
        for worse, better in pairwise(SKILLS):
            for level in dict.fromkeys([plays.ranks[0], plays.ranks[-1]]):
                low, high = (
                    plays.play(bot=bot, level=level)["rating"].to_numpy() for bot in (worse, better)
                )
                # Different runs, so that the two do not share their luck.
                rows += [
                    row(
                        {"pair": f"{better} against {worse}", "rank": plays.label(level)}
                        | {"rated": f"rated {name}"},
                        estimate(compare(high[-half:], low[:half])),
                    )
                    for name, compare in outcomes.items()
                ]
        data, colours = pd.DataFrame(rows), {f"rated {name}": colours[name] for name in colours}
        right = (
            data[data["rated"] == "rated higher"].groupby("pair", sort=False)["estimate"].first()
        )
        return Finding(
            f"At {plays.name()}, one game rates average above novice {right.iloc[0]:.0%} of the "
            f"time, and expert above average {right.iloc[1]:.0%}",
            "If a rating were all luck, higher and lower would be equally likely.",
            source=plays.source(SKILLS, half),
            data=data,
            _draw=lambda ax: plots.sections(data, "pair", "rank", "rated", y, colours, ax),
        )
