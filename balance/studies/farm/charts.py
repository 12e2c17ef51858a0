"""The charts that only this game needs. A fruit keeps its colour in all of them."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullFormatter

from balance.presentation.plot_style import INK, key, literal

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


def by_upgrade(
    rows: pd.DataFrame, x: str, y: str, fruits: Sequence[str], log: str, ax: Axes
) -> None:
    """A point for each purchase, in a line for each upgrade."""
    for index, fruit in enumerate(fruits):
        for kind, style, face in ("arrow", "^-", None), ("hand", "o--", "white"):
            own = rows[(rows["fruit"] == fruit) & (rows["step"] == kind)]
            if len(own):
                colour, label = _FRUIT_COLOURS[index], key(f"{fruit} {kind.title()}")
                ax.plot(own[x], own[y], style, color=colour, mfc=face, ms=4, lw=1, label=label)
    _frame(ax, x, y, log)
    if not log:
        ax.set_ylim(bottom=0)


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
