"""Charts of estimates. Each takes rows with `estimate` and, unless exact, `low` and `high`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from balance.estimates.stats import BLANK, Estimate
from balance.presentation.plot_style import (
    AIM,
    GIVEN,
    GREY,
    INK,
    Axes,
    key,
    literal,
    shortened,
    wrapped,
)
from balance.presentation.wording import Band, setting

if TYPE_CHECKING:  # Matplotlib is slow to import, and a verdict does without it
    from matplotlib.axis import Axis

_MOST_BAR_LABELS, _MOST_LABEL_LETTERS = 18, 60

Colours = Mapping[str, str]


def bars(rows: pd.DataFrame, x: str, series: str, y: str, colours: Colours, ax: Axes) -> None:
    """A group of bars for each `x`. If the label `y` ends in (%), the values are shares."""
    groups, names = list(rows[x].unique()), list(rows[series].unique())
    width = min(0.8 / len(names), 0.5, 0.15 * len(groups))
    longest = max(len(_figure(one, y).removesuffix("%")) for one in rows["estimate"])
    has_labels = len(rows) <= _MOST_BAR_LABELS and len(rows) * longest <= _MOST_LABEL_LETTERS
    for index, name in enumerate(names):
        own = rows[rows[series] == name]
        middles = own[x].map(groups.index).to_numpy(float) + (index - (len(names) - 1) / 2) * width
        values = own["estimate"].to_numpy(float)
        # An end that cut-off runs leave open cannot be drawn, so the label has a ≥.
        tops = own.get("high", own["estimate"]).to_numpy(float)
        is_open, tops = np.isinf(tops), np.where(np.isfinite(tops), tops, values)
        ax.bar(middles, values, 0.92 * width, color=colours[name], label=key(name))
        if "low" in own:
            reach = np.abs([values - own["low"].to_numpy(float), tops - values])
            ax.errorbar(middles, values, reach, fmt="none", ecolor=INK, elinewidth=1, capsize=2.5)
        if has_labels:
            for middle, value, top, at_least in zip(middles, values, tops, is_open, strict=True):
                words = _figure(value, y).removesuffix("%" if len(rows) > 12 else "")
                words = f"≥ {words}" if at_least else "cut off" if np.isnan(value) else words
                if value < 0:
                    _write_above(ax, words, (middle, 2 * value - top), -13)
                else:
                    _write_above(ax, words, (middle, np.fmax(top, 0)), 3)
    name_ticks(groups, ax)
    ax.set_xlim(-0.55, len(groups) - 0.45)
    ax.margins(y=0.12)
    if rows["estimate"].min() >= 0:
        ax.set_ylim(0, None if rows["estimate"].any() else 1)
    _label(ax, x, y)


def sections(
    rows: pd.DataFrame, section: str, x: str, series: str, y: str, colours: Colours, ax: Axes
) -> None:
    """`bars` for each `section`, side by side under its name. All have the same values of `x`."""
    groups, names = list(rows[x].unique()), list(rows[section].unique())
    places = rows[section].map(names.index) * len(groups) + rows[x].map(groups.index)
    bars(rows.assign(**{x: places}), x, series, y, colours, ax)
    name_ticks(groups * len(names), ax)
    headings = ax.secondary_xaxis("top")
    middles = (np.arange(len(names)) + 0.5) * len(groups) - 0.5
    headings.set_xticks(middles, [wrapped(name, 72 // len(names)) for name in names], size=11)
    headings.tick_params(length=0)
    headings.spines[:].set_visible(False)
    for index in range(1, len(names)):
        ax.axvline(index * len(groups) - 0.5, color=GREY, lw=1)


def lines(rows: pd.DataFrame, x: str, series: str, y: str, colours: Colours, ax: Axes) -> None:
    """A line for each of `series`, within a band for its interval."""
    names = list(rows[series].unique())
    for index, name in enumerate(names):
        own = rows[rows[series] == name]
        # Earlier lines are wider, so that lines which coincide can all be seen.
        width = 1.5 + 1.3 * (len(names) - 1 - index) * (len(names) <= 4)
        ax.fill_between(own[x], own["low"], own["high"], color=colours[name], alpha=0.22, lw=0)
        ax.plot(own[x], own["estimate"], color=colours[name], lw=width, label=key(name))
    if x.endswith("(%)"):
        in_percent(ax.xaxis, decimals=None)
    ax.margins(x=0.02)
    _label(ax, x, y)


def heat_map(
    rows: pd.DataFrame,
    x: str,
    y: str,
    given: tuple[float, float],
    aim: Band | None,
    is_share: bool,
    ax: Axes,
) -> None:
    """A figure in each cell, ± its wider margin. The `given` cell and those on `aim` are framed."""
    grid = rows.pivot(index=y, columns=x, values="estimate")
    # A few huge amounts would leave all the others one shade.
    top = 1.0 if is_share else min(rows["estimate"].max(), 3 * rows["estimate"].median()) or 1.0
    ax.imshow(grid, cmap="Blues", vmin=0, vmax=1.1 * top, origin="lower", aspect="auto")
    cells = {(cell[x], cell[y]): Estimate.of(cell) for cell in rows.to_dict("records")}
    keys = {GIVEN: "this design"}
    for (across, value_x), (up, value_y) in product(enumerate(grid.columns), enumerate(grid.index)):
        middle, low, high = found = cells.get((value_x, value_y), BLANK)
        margin = max(middle - low, high - middle)
        words = f"{middle:.0%} ±{100 * margin:.1f}" if is_share else _with_margin(middle, margin)
        if np.isnan(middle):
            words = "cut off" if (value_x, value_y) in cells else "not allowed"
        ink = "white" if middle > 0.65 * top else INK
        ax.text(across, up, words, ha="center", va="center", size=8, color=ink)
        if (value_x, value_y) == given:
            _frame(ax, (across, up), 0.49, GIVEN)
        if aim and aim.low <= found.estimate <= aim.high:
            _frame(ax, (across, up), 0.42, AIM)
            keys[AIM] = f"aim: {aim}"
    for colour, label in keys.items():
        ax.plot([], [], "s", ms=10, mfc="none", mew=2, color=colour, label=label)
    for axis, values, label in (ax.xaxis, grid.columns, x), (ax.yaxis, grid.index, y):
        axis.set_ticks(range(len(values)), [setting(float(value), label, "") for value in values])
        axis.set_label_text(literal(label))
    ax.spines[:].set_visible(False)


def _with_margin(middle: float, margin: float) -> str:
    return f"{middle:,.0f} ±{margin:.0f}" if middle >= 100 else f"{middle:.1f} ±{margin + 0.05:.1f}"


def differences(
    rows: pd.DataFrame, name: str, series: str, x: str, colours: Colours, ax: Axes
) -> None:
    """A dot and its interval for each row, from the top down, beside a line at no change."""
    # In the order of `colours`, so that the legend is the same however the rows are ranked.
    order = list(colours)
    placed = enumerate(rows.to_dict("records"))
    for place, one in sorted(placed, key=lambda pair: order.index(pair[1][series])):
        colour = colours[one[series]]
        ax.plot([one["low"], one["high"]], [place, place], color=colour, lw=2)
        label = key(one[series]) if rows[series].nunique() > 1 else None
        ax.plot(one["estimate"], place, "o", color=colour, label=label)
        _write_above(ax, _figure(one["estimate"], x), (one["estimate"], place), 5)
    ax.axvline(0, color=GIVEN, lw=1, ls=":")
    ax.set_yticks(range(len(rows)), [wrapped(label, 30) for label in rows[name]])
    ax.set(xlabel=literal(x), ylim=(len(rows) - 0.5, -0.5))
    ax.grid(axis="x", color="#E8E8E8")


def mark(given: float, aim: Band | None, ax: Axes, words: str = "this design") -> None:
    """Mark the design's own value along x, and the band that is aimed at."""
    ax.axvline(given, color=GIVEN, lw=1.2, ls=":", label=key(words))
    mark_aim(aim, ax)


def mark_aim(aim: Band | None, ax: Axes) -> None:
    if aim:
        top = aim.high if np.isfinite(aim.high) else max(ax.get_ylim()[1], aim.low)
        ax.axhspan(aim.low, top, color=AIM, alpha=0.2, lw=0, zorder=0, label=f"aim: {aim}")


def mark_groups(aims: Sequence[Band | None], words: str, ax: Axes) -> None:
    """Mark the band of rates aimed at behind each group of bars."""
    lows, highs = np.array([aim[:2] if aim else (np.nan, np.nan) for aim in aims]).T
    highs = np.where(np.isinf(highs), np.maximum(ax.get_ylim()[1], lows), highs)
    ax.bar(range(len(aims)), highs - lows, 0.96, lows, color=AIM, alpha=0.2, zorder=0, label=words)
    # Its edges go in front, since tall bars hide the rest.
    middles = np.tile(np.arange(len(aims)), 2)
    ax.hlines([*lows, *highs], middles - 0.48, middles + 0.48, AIM, lw=0.9, zorder=1.5)


def name_ticks(names: Sequence[object], ax: Axes) -> None:
    """Along x. Names are slanted if even their words are too wide to stand side by side."""
    room, texts = max(66 // len(names), 2), list(map(str, names))
    fits = all(
        len(word) <= room and len(text) <= 3 * room for text in texts for word in text.split()
    )
    slanted: Any = {} if fits else {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    shown = [wrapped(text, room) if fits else literal(shortened(text, 28)) for text in texts]
    ax.set_xticks(range(len(names)), shown, **slanted)


def in_percent(axis: Axis, decimals: int | None = 0) -> None:
    """For shares, under a label that ends in (%)."""
    from matplotlib.ticker import PercentFormatter

    axis.set_major_formatter(PercentFormatter(1, decimals, symbol=""))


def _write_above(ax: Axes, words: str, point: tuple[float, float], gap: int) -> None:
    ax.annotate(
        words,
        point,
        (0, gap),
        textcoords="offset points",
        ha="center",
        va="bottom",
        size=8.5,
        bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5},
    )


def _label(ax: Axes, x: str, y: str) -> None:
    ax.set(xlabel=literal(x), ylabel=literal(y))
    ax.grid(axis="y", color="#E8E8E8")
    if y.endswith("(%)"):
        ax.set_ylim(0, 1.09)
        ax.set_yticks(np.linspace(0, 1, 6))
        in_percent(ax.yaxis)


def _frame(ax: Axes, cell: tuple[int, int], half: float, colour: str) -> None:
    from matplotlib.patches import Rectangle
    from matplotlib.patheffects import withStroke

    wide = (half + 0.5) / 2  # cells are wider than they are high
    corner = (cell[0] - wide, cell[1] - half)
    frame = Rectangle(corner, 2 * wide, 2 * half, fill=False, ec=colour, lw=2)
    frame.set_path_effects([withStroke(linewidth=4.5, foreground="white")])  # for dark cells
    ax.add_patch(frame).set_clip_on(False)


def _figure(value: float, y: str) -> str:
    if y.endswith("(%)"):
        return f"{value:.0%}"
    words = f"{value:,.0f}" if abs(value) >= 20 else f"{round(value, 1) + 0.0:g}"
    return words.replace("-", "−")
