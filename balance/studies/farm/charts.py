"""The charts that only this game needs. A fruit keeps its colour in all of them."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, to_rgba
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, NullFormatter, PercentFormatter

from balance.presentation.plot_style import AIM, GIVEN, GREY, INK, key, literal
from balance.studies.farm.study import Band, band_in_words, upgrade_name

TIME = "time played (minutes)"
_FRUIT_COLOURS = ("#AA3377", "#EE7733", "#B5A020", "#332288", "#44AA99")  # Paul Tol's, darkened
_LEVEL_COLOURS = {"lifetime earnings": "#332288", "wallet": "#44AA99", "income": "#332288"}


def bands(rows: pd.DataFrame, y: str, ax: Axes) -> None:
    """For each series the median player, within a band from `low` to `high`, on a log axis."""
    for name, own in rows.groupby("series", sort=False):
        colour = _LEVEL_COLOURS[str(name)]
        ax.fill_between(own["minutes"], own["low"], own["high"], color=colour, alpha=0.25, lw=0)
        ax.plot(own["minutes"], own["estimate"], color=colour, lw=1.5, label=name)
    _frame(ax, TIME, y, log="y")
    ax.set_xlim(left=0)


def mark_locks(minutes: Mapping[str, float], fruits: Sequence[str], ax: Axes) -> None:
    for name, when in minutes.items():
        colour = _FRUIT_COLOURS[fruits.index(name)]
        ax.axvline(when, color=colour, lw=1.4, ls="--", label=key(f"{name} opens"))


def mark_events(events: pd.DataFrame, ax: Axes) -> None:
    for kind, marker in ("trophy", "^"), ("bonus", "*"):
        own = events[events["kind"] == kind]
        if len(own):
            size = 11 if kind == "bonus" else 7
            ax.plot(own["minutes"], own["y"], marker, ms=size, mfc="white", color=INK, label=kind)


def mark_level(y: float, words: str, ax: Axes, style: str = ":") -> None:
    ax.axhline(y, color=GIVEN, lw=1.2, ls=style, label=key(words))


def mark_aim(aim: Band | None, unit: str, ax: Axes) -> None:
    if aim:
        low, high = aim
        top = high if math.isfinite(high) else max(ax.get_ylim()[1], low)
        label = f"aim: {band_in_words(aim, unit)}"
        ax.axhspan(low, top, color=AIM, alpha=0.15, lw=0, zorder=0, label=label)


def mark_cut_off(rows: pd.DataFrame, ax: Axes) -> None:
    """Say so where a bar is missing."""
    for place in np.flatnonzero(rows["estimate"].isna()):
        ax.annotate("cut off", (place, 0.03), xycoords=("data", "axes fraction"), ha="center")


def shares(rows: pd.DataFrame, fruits: Sequence[str], ax: Axes) -> None:
    """Stack the columns, which are named by a fruit and a source."""
    colours = [
        to_rgba(_FRUIT_COLOURS[fruits.index(fruit)], 1 if source == "clicks" else 0.45)
        for fruit, source in map(tuple, rows.columns)
    ]
    labels = [key(" ".join(name)) for name in rows.columns]
    ax.stackplot(rows.index, rows.to_numpy().T, colors=colours, labels=labels, lw=0)
    _frame(ax, TIME, "share of income (%)")
    ax.yaxis.set_major_formatter(PercentFormatter(1, symbol=""))
    ax.margins(0)


def by_upgrade(
    rows: pd.DataFrame, x: str, y: str, fruits: Sequence[str], ax: Axes, log: str = ""
) -> None:
    """A point for each purchase, in a line for each upgrade."""
    for index, fruit in enumerate(fruits):
        for kind, style, face in ("arrow", "^-", None), ("hand", "o--", "white"):
            own = rows[(rows["fruit"] == fruit) & (rows["step"] == kind)]
            if len(own):
                colour, label = _FRUIT_COLOURS[index], key(upgrade_name(fruit, kind))
                ax.plot(own[x], own[y], style, color=colour, mfc=face, ms=4, lw=1, label=label)
    _frame(ax, x, y, log)
    if not log:
        ax.set_ylim(bottom=0)


def against_optimum(rows: pd.DataFrame, x: str, y: str, bot: str, colour: str, ax: Axes) -> None:
    reach = [rows["estimate"] - rows["low"], rows["high"] - rows["estimate"]]
    ax.errorbar(rows[x], rows["estimate"], reach, fmt="o-", color=colour, ms=4, label=key(bot))
    ax.plot(rows[x], rows["best plan"], "s-", color=INK, ms=4, label="best plan found")
    ax.plot(rows[x], rows["bound"], "v--", color=GREY, ms=4, label="proven lower bound")
    _frame(ax, x, y)
    ax.set_ylim(bottom=0)


def time_map(rows: pd.DataFrame, x: str, y: str, aim: Band | None, ax: Axes) -> None:
    """Minutes in each cell, ± its margin. The design's own cell and those on `aim` are framed."""
    grid = rows.pivot(index=y, columns=x, values="estimate")
    middle = rows["estimate"].median() if rows["estimate"].notna().any() else 1
    scale = LogNorm(middle / 6, middle * 7, clip=True)
    ax.imshow(grid, cmap="Blues", norm=scale, origin="lower", aspect="auto")
    for cell in rows.to_dict("records"):
        across, up = list(grid.columns).index(cell[x]), list(grid.index).index(cell[y])
        value, margin = cell["estimate"], np.ceil(10 * (cell["high"] - cell["estimate"])) / 10
        words = "cut off" if np.isnan(value) else f"{value:,.1f} ±{margin:.1f}"
        ink = "white" if value > 2 * middle else INK
        ax.text(across, up, words, ha="center", va="center", size=9, color=ink)
        for half, colour, framed in (
            (0.42, AIM, aim and aim[0] <= value <= aim[1]),
            (0.48, GIVEN, cell["own"]),
        ):
            if framed:
                corner = (across - half, up - half)
                ax.add_patch(Rectangle(corner, 2 * half, 2 * half, fill=False, ec=colour, lw=2))
    keys = {GIVEN: "this design"} | ({AIM: f"aim: {band_in_words(aim, 'minutes')}"} if aim else {})
    for colour, label in keys.items():
        ax.plot([], [], "s", ms=10, mfc="none", mew=2, color=colour, label=label)
    ax.set_xticks(range(grid.shape[1]), [f"{step:g}".replace("-", "−") for step in grid.columns])
    ax.set_yticks(range(grid.shape[0]), [f"×{factor:g}" for factor in grid.index])
    ax.set(xlabel=x, ylabel=y)
    ax.spines[:].set_visible(False)


def _frame(ax: Axes, x: str, y: str, log: str = "") -> None:
    ax.set(xlabel=literal(x), ylabel=literal(y))
    ax.grid(axis="y", color="#E8E8E8")
    for name in log:
        ax.set(**{f"{name}scale": "log"})
        axis = ax.xaxis if name == "x" else ax.yaxis
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.12g}"))
        low, high = axis.get_view_interval()
        if high > 10 * low:  # a narrower axis may hold no power of ten to label
            axis.set_minor_formatter(NullFormatter())
