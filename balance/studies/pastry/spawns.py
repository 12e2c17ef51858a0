"""Spawn odds: which food holds a level up, and which odds would suit its goals."""

import math
from dataclasses import replace
from functools import cached_property

import pandas as pd

from balance.analyses import general
from balance.analyses.general import WINS, Axis, Cells, Metric
from balance.estimates.leaders import clear_leader
from balance.estimates.stats import Estimate
from balance.presentation.findings import Finding
from balance.presentation.labels import plain
from balance.presentation.wording import capital, listed, points, rate
from balance.studies.pastry.counting import blockers_in_words
from balance.studies.pastry.fitting import fitted_odds
from balance.studies.pastry.study import LevelStudy
from balance.studies.pastry.supply import counted_bars
from labgames.games.pastry.design import Food

_MODES = Axis.values("spawn mode", "spawn_mode", ["single_draw", "per_station", "bag"])


class SpawnStudy(LevelStudy):
    """Whether the odds of one level's foods suit its goals."""

    def answer(self) -> Finding:
        """Whether the odds suit the goals, and the worst mismatch of every level."""
        best, blocked = self.best_odds(), blockers_in_words(self.design, [self.level])
        verdict = blocked or best.title[0].lower() + best.title[1:]
        title = f"{'No' if blocked or self._gain.low > 0 else 'Yes'}: {verdict}"
        return Finding(
            self._never_won(self._fitted) or title,
            f"{best.text} A level's worst mismatch is the food whose odds fall furthest short of "
            "its share of the goals, in proportion.",
            pd.DataFrame(map(self._worst_mismatch, self.levels)),
            self._plays.source(),
        )

    def bottleneck(self) -> Finding:
        """How often each food is the one that a run waits for."""
        shares = self._by_food(Metric("runs that wait for it", "bottleneck", "%"))
        title = f"No one food is clearly the bottleneck of level {self.level}"
        if food := clear_leader(shares):
            title = f"Level {self.level} waits for {food} more often than for any other food"
        return shares.bars(title, "To ease the level, raise that food's odds or lower its goal.")

    def droughts(self) -> Finding:
        """The longest wait in a run for a good batch of each food, under each spawn mode."""
        waits = self._by_food(Metric("mean longest drought", "drought", "s"), _MODES)
        own = waits.where(_MODES.name, mode := self.design["spawn_mode"])
        driest = max(own, key=own.__getitem__)
        title = (
            f"On level {self.level}, a run's longest wait for {driest} averages {own.brief(driest)}"
        )
        return waits.bars(title, f"This design's mode is {plain(mode)}.")

    def best_odds(self) -> Finding:
        """The odds that best fit the goals, and what they are worth. `.design` has them."""
        foods = self._foods(self.level)
        fitted = dict(zip(foods, self._fitted.values(), strict=True))
        shares = {
            "share of the goals": _shares_of_the_goals(foods),
            "odds in this design": {name: food.odds for name, food in foods.items()},
            "fitted odds": fitted,
        }
        gain, wins = self._gain, WINS.of(self._plays.play(self._fitted))
        title = f"Fitting the odds brings no clear gain in wins on level {self.level}"
        if gain.low > 0:
            title = (
                f"Fitted odds raise the win rate of level {self.level} by {WINS.brief(gain, True)}"
            )
        odds = listed(f"{name} {share:.0%}" for name, share in fitted.items())
        text = f"The fitted odds are {odds}. {capital(self._who)} then wins {rate(wins)}, "
        text += f"a change of {points(gain)}."
        title, source = self._never_won(self._fitted) or title, self._plays.source()
        found = counted_bars(
            title, text, shares, "food", "share", "share of the rolls or goals (%)"
        )
        design = self.design.replace(self._fitted)
        return replace(found, source=f"The bars are exact. Win rates: {source}", design=design)

    def spawn_modes(self) -> Finding:
        """The win rate of every level under each of the three spawn modes."""
        rates = general.measured(self._plays, WINS, Axis.levels(self.levels), _MODES)
        title = self._never_won(*({"spawn_mode": mode} for mode in _MODES.variants))
        if best := clear_leader(own := rates.where("level", self.level)):
            title = (
                f"Level {self.level} is easiest in the mode {plain(best)}, at {own.brief(best)} won"
            )
        return rates.bars(
            title or f"No spawn mode is clearly the easiest on level {self.level}",
            "Settle the mode before tuning other numbers, since they are tuned for one mode.",
            [WINS.aim(self._plays.varied(level=level)) for level in self.levels],
        )

    @cached_property
    def _fitted(self) -> dict[str, float]:
        return fitted_odds(self.design, self.level)

    @cached_property
    def _gain(self) -> Estimate:
        return WINS.change(self._plays.play(), self._plays.play(self._fitted))

    def _foods(self, level: int) -> dict[str, Food]:
        return dict(self.design.values.levels[str(level)].foods)

    def _by_food(self, metric: Metric, *more: Axis) -> Cells:
        foods = {food: f"{metric.column}_{food}" for food in self._foods(self.level)}
        return general.measured(self._plays, metric, Axis.columns("food", foods), *more)

    def _worst_mismatch(self, level: int) -> dict[str, object]:
        foods = {name: food for name, food in self._foods(level).items() if food.goal}
        shares = _shares_of_the_goals(foods)
        strain = {
            name: shares[name] / one.odds if one.odds else math.inf for name, one in foods.items()
        }
        is_short = round(strain[name := max(strain, key=strain.__getitem__)], 6) > 1
        return {
            "level": level,
            "worst mismatch": name if is_short else "none",
            "its share of the goals": f"{shares[name]:.0%}" * is_short,
            "its odds": f"{foods[name].odds:.0%}" * is_short,
        }


def _shares_of_the_goals(foods: dict[str, Food]) -> dict[str, float]:
    total = sum(food.goal for food in foods.values())
    return {name: food.goal / total for name, food in foods.items()}
