"""The study of the shop: what a player can afford, and what is worth buying."""

import operator
import re
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from balance.analyses import general
from balance.analyses.general import WINS, Axis, Cells, Metric, Variant
from balance.estimates.stats import estimate, slope
from balance.presentation.findings import Finding
from balance.presentation.plot_style import AIM
from balance.presentation.wording import listed, points, rate
from balance.studies.pachinko import trials
from balance.studies.pachinko.odds import ROUNDS, SURVIVAL, Study
from balance.studies.pachinko.prices import most_affordable, name_of, opening_prices
from labgames.bots.limits import SKILLS
from labgames.contract.errors import InputError
from labgames.games.pachinko.bots.shopping import STRATEGIES
from labgames.games.pachinko.records import UPGRADES

_SCORE = Metric("score", "score")
_FLOWS = {"earned": "earned", "lost to hits": "lost", "spent after it": "spent"}
_MOST_COUNTED, _COINS = 8, 100
_ALLOWS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_SHOP_LIMIT = re.compile(r"first_shop_items ?([<>]=?) ?(\d+)(?=.* in at least )")


class ShopStudy(Study):
    """The economy, the items, saving and the readings. Each public method is a finding."""

    def _set_up(self) -> None:
        super()._set_up()
        if len(self.levels) < 2:
            raise InputError("design: the shop opens between levels, so give two or more.")
        self._saving, self._prices = trials.saving(self._plays), opening_prices(self.design)

    def answer(self) -> Finding:
        """What the first shop affords, and which items do harm."""
        title = (
            f"At the first shop, the median wallet of {self._who} affords "
            f"{np.median(self._affordable(1)):g} items"
        )
        if harmful := self._worth(ROUNDS).clearly(-1):
            title += f", and it survives less often with {listed(harmful)}"
        return Finding(title, source=self._plays.source([self._bot, self._saving.bot]))

    def coins(self) -> Finding:
        """What each round earns, loses to hits and then spends."""
        runs, metric = self._plays.play(), Metric("coins", "", "mean per run")
        found = {
            (level, flow): metric.of_column(f"{column}_{level}").of(runs)
            for level in self.levels
            for flow, column in _FLOWS.items()
        }
        taken = runs["lost"].mean() / (runs["earned"].mean() or 1)
        title = f"Hits take {taken:.0%} as many coins as are earned"
        text = "No shop follows the last round, so its coins buy nothing."
        cells = Cells(found, metric, ["round", "flow"], self._plays.source())
        return replace(cells.bars(title, text), table=None)

    def affordable(self) -> Finding:
        """The most items that the wallet could buy at each shop."""
        labels = [*map(str, range(_MOST_COUNTED)), f"{_MOST_COUNTED}+"]
        counts = {shop: self._affordable(shop) for shop in self.levels[:-1]}
        found = {
            (label, f"shop {shop}"): estimate(own.clip(max=_MOST_COUNTED) == count)
            for shop, own in counts.items()
            for count, label in enumerate(labels)
        }
        limits = _SHOP_LIMIT.findall("\n".join(self.design.targets))
        aimed = [
            at
            for at in range(len(labels))
            if all(_ALLOWS[sign](at, int(end)) for sign, end in limits)
        ]

        def draw(ax: Axes) -> None:
            if limits and aimed:
                left, right = aimed[0] - 0.5, aimed[-1] + 0.5
                ax.axvspan(left, right, color=AIM, alpha=0.2, lw=0, label="aim for shop 1")

        everything = sum(self._prices.values())
        rich = rate(estimate(self._plays.play()["wallet_1"].to_numpy() >= everything))
        names = ["items affordable, cheapest first", "shop"]
        cells = Cells(found, Metric("runs", "", "%"), names, self._plays.source())
        title = f"At the first shop, the median wallet affords {np.median(counts[1]):g} items"
        text = f"One of everything costs {everything:,} coins, which {rich} of runs have by then."
        return replace(cells.bars(title, text, extra=draw), table=None)

    def spiral(self) -> Finding:
        """Whether coins lost to hits cost later rounds: the correlation, and two experiments."""
        plays, columns = self._plays, [f"survived_{level}" for level in self.levels[1:]]
        later = Metric("survival of later rounds", lambda runs: runs[columns].mean(axis=1), "%")
        own, everyone = plays.play(), pd.concat(plays.play(bot=bot) for bot in SKILLS)
        cost = round(own["lost_1"].sum() / max(own["hits_1"].sum(), 1))
        mixed, alike = (
            slope(runs["hits_1"].to_numpy(), runs[columns].mean(axis=1).to_numpy())
            for runs in (everyone, own)
        )
        one_hit = later.change(plays.play({"coins": self.design["coins"] + cost}), own)
        free = plays.play({"hit_penalty": 0, "hit_penalty_share": 0})
        effects = {
            ("one more hit in round 1, among all skills", "a correlation"): mixed,
            ("one more hit in round 1, at one skill", "a correlation"): alike,
            (f"one hit's coins ({cost:,}) fewer at the start", "an experiment"): one_hit,
            ("the whole coin penalty, against none", "an experiment"): later.change(free, own),
        }
        cost_in_words = f"cost {later.brief(one_hit, True)} of later survival"
        return Cells(
            effects, later, ["cause", "kind"], plays.source([plays.bot, *SKILLS]), True
        ).dots(
            "The coins lost to an early hit "
            f"{cost_in_words if one_hit.high < 0 else 'start no clear spiral'}",
            f"Such a hit goes with {points(mixed)} of later survival, but weak players are hit "
            "early and late alike. The experiments change only coins, on the same luck.",
        )

    def survival_per_coin(self) -> Finding:
        """The survival that each item adds to a level that follows a shop, for its price."""
        return self._per_coin(SURVIVAL, ROUNDS)

    def score_per_coin(self) -> Finding:
        """The score that each item adds to a level that follows a shop, for its price."""
        return self._per_coin(_SCORE, _SCORE)

    def armor_and_basket(self) -> Finding:
        """What each shield adds on the last level, alone and on top of the other."""
        empty = {f"power_ups.{name}.owned": 0 for name in self.design["power_ups"]}
        empty["inventory_slots"] = max(self.design["inventory_slots"], 2)
        plays = self._saving.varied(empty, level=self.levels[-1])
        armor, basket = {"power_ups.armor.owned": 1}, {"power_ups.basket.owned": 1}
        steps: dict[str, tuple[dict[str, int], dict[str, int]]] = {
            "Armor": ({}, armor),
            "Basket": ({}, basket),
            "Armor, on top of a Basket": (basket, armor),
            "Basket, on top of Armor": (armor, basket),
        }
        effects = {
            name: WINS.change(plays.play(had), plays.play(had | new))
            for name, (had, new) in steps.items()
        }
        extra = effects["Basket, on top of Armor"]
        return Cells(effects, SURVIVAL, ["item"], plays.source(), is_change=True).dots(
            f"Armor {'does not' if extra.low > 0 else 'may'} make the Basket pointless",
            f"On level {plays.level}, played alone, a Basket adds {points(extra)} to it. Armor "
            f"stops any rock for {self.design['power_ups.armor.seconds']:g} s, and a Basket waits "
            "for one from above.",
        )

    def saving(self) -> Finding:
        """Each way of shopping against the bot's own, and whether saving for a shop pays."""
        habits: dict[str, dict[str, object]] = {name: {"shopping": name} for name in STRATEGIES}
        habits |= {"save until shop 2": {"first_shop": 2}} if len(self.levels) > 2 else {}
        bots = {name: self._plays.bot.with_limits(limits) for name, limits in habits.items()}
        ways = Axis.bots(
            {name: bot for name, bot in bots.items() if bot.limits != self._plays.bot.limits}, "way"
        )
        found = general.compared(self._plays, WINS, ways, [_SCORE])
        gains = general.measured(
            self._plays, WINS, Axis.bots(bots, "way"), against=Variant(bot=self._bot)
        )
        saved = max(gains[name] for name in gains if name.startswith("save"))
        verdict = "pays" if saved.low > 0 else "loses" if saved.high < 0 else "makes no clear gain"
        title = f"Saving {verdict}: at best it changes wins by {points(saved).partition(' (')[0]}"
        return replace(
            found, title=title, text=f"{found.title}. {found.text} “Save” buys nothing at all."
        )

    def readings(self) -> Finding:
        """Each other reading of a knock-out and of a hit's penalty, against the design's own."""
        plays = replace(self._plays, design=self.design, note="")
        also = [
            Metric("length", "seconds", "minutes", 1 / 60),
            _SCORE,
            Metric("coins lost", "lost"),
        ]
        found = general.readings(plays, WINS, also)
        return replace(
            found,
            text=f"{found.text} Under retry, score and coins count each level's last attempt.",
        )

    def _affordable(self, shop: int) -> NDArray[np.int64]:
        wallets = self._plays.play()[f"wallet_{shop}"].to_numpy()
        return most_affordable(self.design, wallets, trials.tiers_in(self._plays, shop))

    def _worth(self, metric: Metric, level: int | None = None) -> Cells:
        """What each item adds, over the campaign or in one level played alone."""
        plays = self._saving.varied(level=level)
        items = {name_of(item): trials.owning(plays, item) for item in self._prices}
        return general.changes_to(plays, metric, Axis("item", items))

    def _per_coin(self, metric: Metric, in_all: Metric) -> Finding:
        if not self._prices:
            return Finding("The first shop has nothing on sale")
        # An item has the most room to show on a level that is survived about half the time.
        level = min(
            self.levels[:0:-1], key=lambda at: abs(self._saving.play(level=at)["won"].mean() - 0.5)
        )
        alone, value = self._worth(metric, level), {}
        for item, price in self._prices.items():  # a free item counts as costing one coin
            key = name_of(item), "upgrade" if item < UPGRADES else "power-up"
            value[key] = alone[name_of(item)].scaled(_COINS / max(price, 1))
        per_coin = replace(metric, name=f"{metric.name} on level {level}, per {_COINS} coins")
        cells = Cells(value, per_coin, ["item", "kind"], alone.source, is_change=True).ranked()
        name, _ = cells.highest()
        best, *rivals = cells.values()
        title = f"No item clearly buys {metric.name} on level {level}"
        if best.low > 0:
            hedge = "probably " * any(rival.high >= best.low for rival in rivals)
            title = f"{name} {hedge}buys the most {metric.name} on level {level} for its price"
        harmful = alone.clearly(-1)
        text = f"It is clearly lowered by {listed(harmful)}. " if harmful else ""
        text += (
            "The chart counts one round. The campaign's column understates a power-up, which is "
            "used up early."
        )
        campaign = self._worth(in_all)
        table = alone.table.assign(price=list(self._prices.values()))
        table[f"{campaign.label} in a campaign"] = list(map(campaign.words, campaign))
        return replace(cells.dots(title, text), table=table)
