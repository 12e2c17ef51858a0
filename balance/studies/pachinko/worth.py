"""What each item adds, from the same runs with and without it."""

import pandas as pd

from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import amount, listed, points
from balance.studies.pachinko import trials
from balance.studies.pachinko.prices import name_of, opening_prices
from balance.studies.pachinko.study import Study
from balance.studies.plays import change, scaled, whole
from balance.studies.tables import row
from labgames.games.pachinko.records import UPGRADES

_COLOURS = {"upgrade": "#332288", "power-up": "#44AA99"}
_COINS = 100


class WorthStudy(Study):
    def survival_per_coin(self) -> Finding:
        """The survival that each item adds to a level that follows a shop, for its price."""
        return self._per_coin("rounds_survived", "survival", "rounds survived")

    def score_per_coin(self) -> Finding:
        """The score that each item adds to a level that follows a shop, for its price."""
        return self._per_coin("score", "score", "points of score")

    def armor_and_basket(self) -> Finding:
        """What each shield adds on the last level, alone and on top of the other."""
        plays, level = self._plays, self.levels[-1]
        empty = {f"power_ups.{name}.owned": 0 for name in self.design["power_ups"]}
        empty["inventory_slots"] = max(self.design["inventory_slots"], 2)
        armor, basket = {"power_ups.armor.owned": 1}, {"power_ups.basket.owned": 1}
        neither, armored, basketed, both = (
            plays.play(empty | owned, bot=trials.saver(plays), level=level)
            for owned in ({}, armor, basket, armor | basket)
        )
        effects = {
            "Armor": change(neither, armored, "won"),
            "Basket": change(neither, basketed, "won"),
            "Armor, on top of a Basket": change(basketed, both, "won"),
            "Basket, on top of Armor": (extra := change(armored, both, "won")),
        }
        data = pd.DataFrame(
            row({"item": name, "kind": "power-up"}, scaled(found, 100))
            for name, found in effects.items()
        )
        verdict = "Armor does not make" if extra.low > 0 else "Armor may make"
        x = f"change in survival of level {level}, played alone (points)"
        return Finding(
            f"{verdict} the Basket pointless: on top of it, a Basket adds "
            f"{100 * extra.estimate:.0f} points of survival",
            f"Armor costs {self.design['power_ups.armor.price']:,} and stops any rock, but only "
            f"for {self.design['power_ups.armor.seconds']:g} s. A Basket costs "
            f"{self.design['power_ups.basket.price']:,} and waits for a rock from above. Taking "
            f"it instead of Armor changes survival by {points(change(armored, basketed, 'won'))}.",
            source=plays.source([trials.saver(plays)]),
            data=data,
            _draw=lambda ax: plots.differences(data, "item", "kind", x, _COLOURS, ax),
        )

    def _telling_level(self) -> int:
        """The level after a shop that, played alone, is survived nearest half the time.

        An item has the most room to show there. Of two such levels, it is the later.
        """

        def from_half(level: int) -> float:
            return abs(float(trials.owning(self._plays, None, level)["won"].mean()) - 0.5)

        return min(reversed(self.levels[1:]), key=from_half)

    def _per_coin(self, column: str, noun: str, unit: str) -> Finding:
        prices, worth = opening_prices(self._plays.design), trials.worth(self._plays, column)
        if not prices:
            return Finding("The first shop has nothing on sale")
        is_score, level = column == "score", self._telling_level()
        alone = trials.worth(self._plays, "score" if is_score else "won", level)
        scale = _COINS * (1 if is_score else 100)
        # A free item counts as costing one coin.
        value = {item: scaled(alone[item], scale / max(prices[item], 1)) for item in prices}
        ranked = sorted(value, key=lambda item: -value[item].estimate)
        data = pd.DataFrame(
            row(
                {"item": name_of(item), "kind": "upgrade" if item < UPGRADES else "power-up"},
                value[item],
            )
            for item in ranked
        )
        best, *rest = (value[item] for item in ranked)
        if best.low <= 0:
            title = f"No item clearly buys {noun} on level {level}"
        else:
            hedge = "probably " * any(rival.high >= best.low for rival in rest)
            title = (
                f"{name_of(ranked[0])} {hedge}buys the most {noun} on level {level} for its price"
            )
        if harmful := [name_of(item) for item in ranked if alone[item].high < 0]:
            title += f", and {listed(harmful)} {'lowers' if len(harmful) == 1 else 'lower'} it"
        table = pd.DataFrame(
            {
                "item": name_of(item),
                "price": f"{prices[item]:,}",
                f"{noun} on level {level} alone": (whole if is_score else points)(alone[item]),
                f"{unit} in a campaign, owned from round 1": (whole if is_score else amount)(
                    worth[item]
                ),
            }
            for item in ranked
        )
        x = f"points of {noun} gained on level {level}, played alone, per {_COINS} coins"
        return Finding(
            title,
            f"Of the levels that follow a shop, level {level} is survived nearest half the time. "
            "The chart counts that one round, though an upgrade works in any later ones too. The "
            "last column understates a power-up, which the bot there uses up from round 1.",
            table=table,
            source=self._plays.source([trials.saver(self._plays)]),
            data=data,
            _draw=lambda ax: plots.differences(data, "item", "kind", x, _COLOURS, ax),
        )
