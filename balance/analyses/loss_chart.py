"""The chart of what each cause of losing costs."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import pandas as pd

from balance.estimates.stats import Estimate
from balance.presentation import plot_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUPPLY, LUCK, HANDS, CHOICES = "impossible supply", "bad luck", "slow hands", "poor choices"
DESIGN, CUT_OFF, LIMITED_SUPPLY = "design or strategy", "cut off", "limited supply"

_COLOURS = {
    SUPPLY: "#882255",
    LIMITED_SUPPLY: "#882255",
    LUCK: "#DDCC77",
    HANDS: "#332288",
    CHOICES: "#44AA99",
    DESIGN: "#CC6677",
    CUT_OFF: plot_style.GREY,
}


def draw_causes(data: pd.DataFrame, scale: float, label: str, ax: Axes) -> None:
    for place, row in enumerate(data.to_dict("records")):
        middle, low, high = (scale * row[end] for end in Estimate._fields)
        high = high if math.isfinite(high) else middle
        ax.barh(place, middle, 0.62, color=_COLOURS[row["cause"]])
        ax.hlines(place, low, high, color="white", lw=3)
        ax.hlines(place, low, high, color=plot_style.INK, lw=1.2)
        ax.annotate(
            f"{middle:.1f}" if row["applies"] else "does not apply",
            (high, place),
            (5, 0),
            textcoords="offset points",
            va="center",
            color=plot_style.INK if row["applies"] else "#5A5A5A",
            size=9.5,
        )
    ax.set_yticks(range(len(data)), list(data["cause"]))
    widest = max(ax.dataLim.xmax, 1)
    ax.set(xlabel=label, xlim=(0, 1.12 * widest), ylim=(len(data) - 0.45, -0.55))
    ax.grid(axis="x", color="#E8E8E8")
