"""Coins across the campaign: what comes in, what hits take, and what the shops afford."""

import operator
import re

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from balance.estimates.stats import CONFIDENCE, Estimate, estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import AIM, GREY
from balance.presentation.wording import listed, points, rate
from balance.studies.pachinko.prices import most_affordable, opening_prices
from balance.studies.pachinko.study import Study, shares
from balance.studies.plays import change, scaled
from balance.studies.tables import SKILLS, row

_FLOWS = {"earned": "earned", "lost": "lost to hits", "spent": "spent after it"}
_FLOW_COLOURS = dict(zip(_FLOWS.values(), ("#DDCC77", "#882255", "#88CCEE"), strict=True))
_SHOP_COLOURS = ("#332288", "#88CCEE", "#44AA99", "#999933", "#CC6677", "#AA4499", GREY)
_SEEN, _CAUSED = "a correlation", "an experiment"
_MOST_COUNTED = 8  # items
_ALLOWS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_SHOP_LIMIT = re.compile(r"first_shop_items ?([<>]=?) ?(\d+)(?=.* in at least )")


class EconomyStudy(Study):
    def coins(self) -> Finding:
        """What each round earns, loses to hits and then spends."""
        runs = self._plays.play()
        data = pd.DataFrame(
            row({"round": level, "flow": words}, estimate(runs[f"{name}_{level}"].to_numpy()))
            for level in self.levels
            for name, words in _FLOWS.items()
            if name != "spent" or level < self.levels[-1]
        )
        earned = [runs[f"earned_{level}"].mean() for level in self.levels]
        taken = (runs[f"lost_{at}"].mean() / (earned[at - 1] or 1) for at in self.levels)
        return Finding(
            f"Round by round, hits take {shares(taken)} as many coins as are earned",
            f"The rounds earn {listed(f'{coins:,.0f}' for coins in earned)} coins. No shop follows "
            "the last, so its coins buy nothing.",
            source=self._plays.source(),
            data=data,
            _draw=lambda ax: plots.bars(
                data, "round", "flow", "coins (mean per run)", _FLOW_COLOURS, ax
            ),
        )

    def affordable(self) -> Finding:
        """The most items that the wallet could buy at each shop."""
        counts = {f"shop {shop}": self._affordable(shop) for shop in self.levels[:-1]}
        x, aimed = "items affordable, cheapest first", self._first_shop_aim()
        labels = [*map(str, range(_MOST_COUNTED)), f"{_MOST_COUNTED}+"]
        data = pd.DataFrame(
            row({"shop": shop, x: label}, estimate(own.clip(max=_MOST_COUNTED) == count))
            for shop, own in counts.items()
            for count, label in enumerate(labels)
        )
        everything = sum(opening_prices(self._plays.design).values())
        rich = estimate(self._plays.play()["wallet_1"].to_numpy() >= everything)
        colours = dict(zip(counts, 2 * _SHOP_COLOURS, strict=False))

        def draw(ax: Axes) -> None:
            plots.bars(data, x, "shop", "runs (%)", colours, ax)
            if aimed:
                band = (min(aimed) - 0.5, max(aimed) + 0.5)
                ax.axvspan(*band, color=AIM, alpha=0.2, lw=0, zorder=0, label="aim for shop 1")

        return Finding(
            "Shop by shop, the median wallet affords "
            f"{listed(f'{np.median(own):g}' for own in counts.values())} items",
            f"One of everything costs {everything:,} coins, which {rate(rich)} of runs have at the "
            "first shop.",
            source=self._plays.source(),
            data=data,
            _draw=draw,
        )

    def spiral(self) -> Finding:
        """Whether coins lost to hits cost later rounds: the correlation, and two experiments."""
        plays = self._plays
        own, start = self._with_later(plays.play()), self.design["coins"]
        everyone = self._with_later(pd.concat(plays.play(bot=bot) for bot in SKILLS))
        cost = round(own["lost_1"].sum() / max(own["hits_1"].sum(), 1))
        richer = self._with_later(plays.play({"coins": start + cost}))
        free = self._with_later(plays.play({"hit_penalty": 0, "hit_penalty_share": 0}))
        mixed, one_hit = _slope(everyone), change(richer, own, "later")
        effects = [
            ("one more hit in round 1, among all skills", _SEEN, mixed),
            ("one more hit in round 1, at one skill", _SEEN, _slope(own)),
            (f"one hit's coins ({cost:,}) fewer at the start", _CAUSED, one_hit),
            ("the whole coin penalty, against none", _CAUSED, change(free, own, "later")),
        ]
        data = pd.DataFrame(
            row({"cause": cause, "kind": kind}, scaled(found, 100))
            for cause, kind, found in effects
        )
        x = "change in survival of later rounds (points)"
        if one_hit.high < 0:
            caused = f"and its coins alone cost {-100 * one_hit.estimate:.1f}"
        else:
            caused = "but its coins start no clear spiral"
        seen = f"{100 * mixed.estimate:+.0f}".replace("-", "−")
        return Finding(
            f"An early hit goes with {seen} points of later survival, {caused}",
            "Weak players are hit early and late alike, so the correlation mixes skill with any "
            "spiral. The experiments change only coins, on the same luck.",
            pd.DataFrame(
                {"cause": cause, "later survival": points(found)} for cause, _, found in effects
            ),
            plays.source([plays.bot, *SKILLS]),
            data,
            _draw=lambda ax: plots.differences(
                data, "cause", "kind", x, {_SEEN: GREY, _CAUSED: "#332288"}, ax
            ),
        )

    def _affordable(self, shop: int) -> NDArray[np.int64]:
        """The most items that each run could buy after round `shop`."""
        wallets = self._plays.play()[f"wallet_{shop}"].to_numpy()
        return most_affordable(self.design, wallets, self._plays.tiers_in(shop))

    def _first_shop_aim(self) -> list[int]:
        """The counts on the chart that the design's targets allow. Empty if they say nothing."""
        limits = _SHOP_LIMIT.findall("\n".join(self.design.targets))
        return [
            count
            for count in range(_MOST_COUNTED + 1)
            if limits and all(_ALLOWS[sign](count, int(limit)) for sign, limit in limits)
        ]

    def _with_later(self, runs: pd.DataFrame) -> pd.DataFrame:
        """`later` is the share of the rounds after the first that a run survived."""
        return runs.assign(later=runs[[f"survived_{at}" for at in self.levels[1:]]].mean(axis=1))


def _slope(runs: pd.DataFrame) -> Estimate:
    """Of later survival on the hits of round 1. It is 0 if either never varies."""
    from scipy import stats

    if runs["hits_1"].nunique() < 2 or runs["later"].nunique() < 2:
        return Estimate(0.0, 0.0, 0.0)
    line = stats.linregress(runs["hits_1"], runs["later"])
    margin = float(line.stderr * stats.t.ppf((1 + CONFIDENCE) / 2, len(runs) - 2))
    return Estimate(float(line.slope), line.slope - margin, line.slope + margin)
