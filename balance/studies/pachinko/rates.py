"""Survival and income over a grid of fruit rates and rock rates."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise, product

import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import Estimate, estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import INK
from balance.presentation.wording import listed, rate
from balance.studies.pachinko.study import Study
from balance.studies.tables import row
from labgames.contract.errors import InputError
from labgames.designs.parameters import Count

ROCKS, FRUIT = "rock rate (a second)", "fruit rate (a second)"

_ROCK_FACTORS, _FRUIT_FACTORS = (0.5, 1.5, 2, 2.5), (2 / 3, 4 / 3)
_NO_BAND = (1.0, 0.0)  # no cell lies within it


class RateStudy(Study):
    def survival_map(self, level: int) -> Finding:
        """How often `level` is survived at each pair of rates."""
        data, given = self._map(level, "won"), self._rates(level)
        own = data[data[FRUIT] == given[1]].set_index(ROCKS)["estimate"]
        band = self._band(f"survived_{level}")
        advice = where_the_aim_lies(data, given, sum(band) / 2) if band else ""
        return Finding(
            f"Level {level}: survival goes from {own.iloc[0]:.0%} to {own.iloc[-1]:.0%} as rocks "
            f"rise from {own.index[0]:g} to {own.index[-1]:g} a second",
            f"{advice}{_blanks_in_words(data, given)} {self._kit_in_words(level)}".strip(),
            source=self._plays.source(runs=self._plays.few_runs),
            data=data,
            _draw=lambda ax: _label_blanks(
                data, plots.rate_map(data, ROCKS, FRUIT, given, band or _NO_BAND, ax)
            ),
        )

    def income_map(self, level: int) -> Finding:
        """The coins that a round of `level` leaves, after hits, at each pair of rates."""
        data, given = self._map(level, "net"), self._rates(level)
        by_fruit = data[data[ROCKS] == given[0]].set_index(FRUIT)["estimate"]
        by_rocks = data[data[FRUIT] == given[1]].set_index(ROCKS)["estimate"]
        return Finding(
            f"Level {level}: income goes from {by_fruit.iloc[0]:,.0f} to {by_fruit.iloc[-1]:,.0f} "
            f"coins as fruit rises, and from {by_rocks.iloc[0]:,.0f} to {by_rocks.iloc[-1]:,.0f} "
            "as rocks do",
            f"At its own rates, a round leaves {by_fruit[given[1]]:,.0f} coins after hits."
            + _blanks_in_words(data, given),
            source=self._plays.source(runs=self._plays.few_runs),
            data=data,
            _draw=lambda ax: _label_blanks(data, plots.amount_map(data, ROCKS, FRUIT, given, ax)),
        )

    def _rates(self, level: int) -> tuple[float, float]:
        return self.design[f"levels.{level}.rock_rate"], self.design[f"levels.{level}.fruit_rate"]

    def _kit(self, level: int) -> dict[str, int]:
        """The upgrades most often owned by then, so that a map speaks for the campaign."""
        tiers = self._plays.tiers_in(level)
        kit = Counter(tiers.itertuples(index=False)).most_common(1)[0][0]
        return {name: int(count) for name, count in zip(tiers.columns, kit, strict=True)}

    def _kit_in_words(self, level: int) -> str:
        kit = [f"{name} × {count}" for name, count in self._kit(level).items() if count]
        return f"The bot has its usual upgrades by then: {listed(kit)}." if kit else ""

    def _map(self, level: int, column: str) -> pd.DataFrame:
        Count("Level", 1, len(self.levels)).check("level", level)
        kit = {f"upgrades.{name}.owned": count for name, count in self._kit(level).items()}
        (own_rocks, own_fruit), rows = self._rates(level), []
        for fruit in _around(own_fruit, _FRUIT_FACTORS):
            for rocks in _around(own_rocks, _ROCK_FACTORS):
                rates = {f"levels.{level}.fruit_rate": fruit, f"levels.{level}.rock_rate": rocks}
                with suppress(InputError):  # a cell beyond the engine's capacity is left blank
                    runs = self._plays.play(kit | rates, level=level, runs=self._plays.few_runs)
                    values = runs.assign(net=runs["earned"] - runs["lost"])[column]
                    rows.append(row({ROCKS: rocks, FRUIT: fruit}, estimate(values.to_numpy())))
        return pd.DataFrame(rows)


def where_the_aim_lies(cells: pd.DataFrame, given: tuple[float, float], aim: float) -> str:
    """The two neighbouring cells that straddle `aim`, in the design's own row if it has any."""
    own = dict(zip((ROCKS, FRUIT), given, strict=True))
    nouns = {ROCKS: "rock rate", FRUIT: "fruit rate"}
    lines = [(held, value) for held in (FRUIT, ROCKS) for value in cells[held].unique()]
    for held, value in sorted(lines, key=lambda line: abs(line[1] - own[line[0]])):
        moved = ROCKS if held == FRUIT else FRUIT
        line = cells[cells[held] == value].sort_values(moved).to_dict("records")
        for pair in pairwise(line):
            least, most = sorted(cell["estimate"] for cell in pair)
            if least <= aim <= most:
                first, second = (
                    f"{cell[moved]:g}, with "
                    + rate(Estimate(cell["estimate"], cell["low"], cell["high"]))
                    for cell in pair
                )
                start = "At this fruit rate,"
                if (held, value) != (FRUIT, own[FRUIT]):
                    start = (
                        "At this fruit rate, no rock rate shown reaches the aim. "
                        f"At a {nouns[held]} of {value:g},"
                    )
                return (
                    f"{start} the aim of {aim:.0%} lies between a {nouns[moved]} of {first} "
                    f"surviving, and {second}."
                )
    side = "above" if cells["estimate"].min() > aim else "below"
    return f"Every cell is {side} the aim of {aim:.0%}, so it lies beyond the rates shown."


def _blanks_in_words(cells: pd.DataFrame, given: tuple[float, float]) -> str:
    tried = len(_around(given[0], _ROCK_FACTORS)) * len(_around(given[1], _FRUIT_FACTORS))
    if len(cells) == tried:
        return ""
    return (
        f" The map leaves out {tried - len(cells)} of its {tried} cells, whose rates would drop "
        "more than the engine can hold."
    )


def _label_blanks(cells: pd.DataFrame, ax: Axes) -> None:
    played = set(zip(cells[ROCKS], cells[FRUIT], strict=True))
    columns, rows = (enumerate(sorted(cells[name].unique())) for name in (ROCKS, FRUIT))
    for (across, rocks), (up, fruit) in product(columns, rows):
        if (rocks, fruit) not in played:
            words = "more than the\nengine can hold"
            ax.text(across, up, words, ha="center", va="center", size=8, color=INK, style="italic")


def _around(own: float, factors: tuple[float, ...]) -> list[float]:
    return sorted({own, *(round(factor * (own or 0.5), 2) for factor in factors)})
