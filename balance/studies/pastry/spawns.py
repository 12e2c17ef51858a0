"""Spawn odds: which food holds a level up, and which odds would suit its goals."""

import math
from functools import cached_property

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from balance.estimates.leaders import clear_leader
from balance.estimates.stats import Estimate, estimate, paired_difference
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import amount, listed, points, rate
from balance.studies.pastry import aims
from balance.studies.pastry.counting import blockers_in_words
from balance.studies.pastry.fitting import with_fitted_odds
from balance.studies.pastry.study import WIN_RATE, LevelStudy
from balance.studies.pastry.supply import ASKED, SUPPLIED
from balance.studies.tables import row
from labgames.designs.design import Design
from labgames.games.pastry.design import Food

_MODES = {"single_draw": "#332288", "per_station": "#44AA99", "bag": "#DDCC77"}


class SpawnStudy(LevelStudy):
    """Whether the odds of one level's foods suit its goals."""

    def answer(self) -> Finding:
        """Whether the odds suit the goals, and the worst mismatch of every level."""
        if blocked := blockers_in_words(self.design, [self.level]):
            title = f"No: {blocked[0]}"
        elif self._gain.low > 0:
            title = (
                f"No: on level {self.level}, other odds would raise the win rate by "
                f"{100 * self._gain.estimate:.1f} percentage points"
            )
        else:
            title = f"Yes: on level {self.level}, odds fitted to the goals bring no clear gain"
        return Finding(
            self._never_won(self._fitted) or title,
            f"{self._gain_in_words()} A level's worst mismatch is the food whose odds fall "
            "furthest short of its share of the goals, in proportion.",
            pd.DataFrame(map(self._worst_mismatch, self.levels)),
            self._source(),
        )

    def bottleneck(self) -> Finding:
        """How often each food is the one that a run waits for."""
        data = pd.DataFrame(
            row({"food": food, "bot": self._bot}, share)
            for food, share in self._bottlenecks(self.level).items()
        )
        rows = []
        for level in self.levels:
            shares = self._bottlenecks(level)
            name = max(shares, key=shares.__getitem__)
            foods = self.design.values.levels[str(level)].foods
            batches = sum(food.goal for food in foods.values())
            rows.append(
                {
                    "level": level,
                    "most often the bottleneck": name,
                    "in this share of runs": rate(shares[name]),
                    "its share of the goals": f"{foods[name].goal / batches:.0%}",
                    "its odds": f"{foods[name].odds:.0%}",
                }
            )
        y = "runs that wait for it (%)"
        return Finding(
            self._bottleneck_title(),
            "To ease a level, raise the odds or lower the goal of its bottleneck first.",
            pd.DataFrame(rows),
            self._source(),
            data,
            _draw=lambda ax: plots.bars(data, "food", "bot", y, self._bot_colours, ax),
        )

    def droughts(self) -> Finding:
        """The longest wait in a run for a good batch of each food, under each spawn mode."""
        waits = {}
        for mode in _MODES:
            runs = self._play(self.design.replace({"spawn_mode": mode}), self.level)
            waits[mode] = {
                food: estimate(runs[f"drought_{food}"].to_numpy()) for food in self._foods
            }
        data = pd.DataFrame(
            row({"food": food, "spawn mode": mode}, wait)
            for mode in _MODES
            for food, wait in waits[mode].items()
        )
        own = waits[self.design["spawn_mode"]]
        driest = max(own, key=own.__getitem__)
        by_mode = [f"{amount(waits[mode][driest], 's')} under {mode}" for mode in _MODES]
        y = "mean longest drought (s)"
        return Finding(
            f"On level {self.level}, a run's longest wait for {driest} averages "
            f"{own[driest].estimate:.0f} s",
            f"This design uses {self.design['spawn_mode']}. The wait for {driest} is "
            f"{listed(by_mode)}.",
            source=self._source(),
            data=data,
            _draw=lambda ax: plots.bars(data, "food", "spawn mode", y, _MODES, ax),
        )

    def best_odds(self) -> Finding:
        """The odds that best fit the goals, and what they are worth. `.design` has them."""
        foods, fitted = self._foods, self._fitted.values.levels[str(self.level)].foods
        total = sum(food.goal for food in foods.values())
        colours = {
            "share of the goals": ASKED,
            "odds in this design": SUPPLIED,
            "fitted odds": "#332288",
        }
        data = pd.DataFrame(
            {"food": name, "share": label, "estimate": share}
            for name, food in foods.items()
            for label, share in zip(
                colours, (food.goal / total, food.odds, fitted[name].odds), strict=True
            )
        )
        gain = self._gain
        if gain.low > 0:
            title = (
                f"Fitted odds raise the win rate of level {self.level} by "
                f"{100 * gain.estimate:.1f} percentage points"
            )
        else:
            title = self._never_won(self._fitted) or (
                f"Fitting the odds brings no clear gain in wins on level {self.level}"
            )

        def draw(ax: Axes) -> None:
            plots.bars(data, "food", "share", "share of the rolls or goals (%)", colours, ax)
            ax.set_ylim(0, 1.15 * data["estimate"].max())
            ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))

        source = f"The bars are exact. Win rates: {self._source()}"
        return Finding(
            title, self._gain_in_words(), source=source, data=data, design=self._fitted, _draw=draw
        )

    def spawn_modes(self) -> Finding:
        """The win rate of every level under each of the three spawn modes."""
        designs = {mode: self.design.replace({"spawn_mode": mode}) for mode in _MODES}
        rates = {
            level: {mode: self._win_rate(design, level) for mode, design in designs.items()}
            for level in self.levels
        }
        data = pd.DataFrame(
            row({"level": level, "spawn mode": mode}, found)
            for level in self.levels
            for mode, found in rates[level].items()
        )
        if best := clear_leader(rates[self.level]):
            won = rates[self.level][best].estimate
            title = f"Level {self.level} is easiest under {best}, where {self._who} wins {won:.0%}"
        else:
            title = self._never_won(*designs.values()) or (
                f"No spawn mode is clearly the easiest on level {self.level}"
            )

        def draw(ax: Axes) -> None:
            plots.bars(data, "level", "spawn mode", WIN_RATE, _MODES, ax)
            aims.mark_groups(list(map(self._band, self.levels)), "aim", ax)

        return Finding(
            title,
            "Settle the mode before tuning other numbers, since they are tuned for one mode.",
            pd.DataFrame(
                {"level": level} | {mode: rate(found) for mode, found in own.items()}
                for level, own in rates.items()
            ),
            self._source(),
            data,
            _draw=draw,
        )

    @property
    def _foods(self) -> dict[str, Food]:
        return dict(self.design.values.levels[str(self.level)].foods)

    @cached_property
    def _fitted(self) -> Design:
        return with_fitted_odds(self.design, self.level)

    @property
    def _gain(self) -> Estimate:
        wins = (self._wins(one, self.level) for one in (self.design, self._fitted))
        return paired_difference(*wins)

    def _gain_in_words(self) -> str:
        foods = self._fitted.values.levels[str(self.level)].foods
        odds = listed(f"{name} {food.odds:.0%}" for name, food in foods.items())
        before, after = (self._win_rate(one, self.level) for one in (self.design, self._fitted))
        if self._never_won(self._fitted):
            return (
                f"Even with fitted odds ({odds}), {self._who} wins {rate(after)}, so wins cannot "
                "tell good odds from bad. GoalStudy shows what stands in the way."
            )
        return (
            f"The fitted odds are {odds}. They take {self._who}'s win rate from {rate(before)} to "
            f"{rate(after)}, a change of {points(self._gain)}."
        )

    def _worst_mismatch(self, level: int) -> dict[str, object]:
        foods = self.design.values.levels[str(level)].foods
        batches = sum(food.goal for food in foods.values())
        strain = {
            name: food.goal / batches / food.odds if food.odds else math.inf
            for name, food in foods.items()
            if food.goal
        }
        name = max(strain, key=strain.__getitem__)
        short = round(strain[name], 6) > 1
        return {
            "level": level,
            "worst mismatch": name if short else "none",
            "its share of the goals": f"{foods[name].goal / batches:.0%}" if short else "",
            "its odds": f"{foods[name].odds:.0%}" if short else "",
        }

    def _bottlenecks(self, level: int) -> dict[str, Estimate]:
        runs = self._play(self.design, level)
        foods = self.design.values.levels[str(level)].foods
        return {food: estimate(runs[f"bottleneck_{food}"].to_numpy()) for food in foods}

    def _bottleneck_title(self) -> str:
        if food := clear_leader(self._bottlenecks(self.level)):
            return f"Level {self.level} waits for {food} more often than for any other food"
        return f"No one food is clearly the bottleneck of level {self.level}"
