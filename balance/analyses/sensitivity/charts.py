"""The three charts of sensitivity."""

import math

import numpy as np
import pandas as pd

from balance.presentation import labels
from balance.presentation.plot_style import AIM, GIVEN, GREY, INK, Axes, literal, shortened, wrapped
from labgames.designs.targets import Target

_COLOURS = {"lower": "#332288", "higher": "#88CCEE", "alone": "#332288", "in all": "#88CCEE"}
PANELS_ACROSS, _LABEL_WIDTH = 3, 44


def tornado(data: pd.DataFrame, label: str, scale: float, ax: Axes) -> None:
    names = list(data["parameter"].unique())
    _paired_bars(data, "side", scale, ax)
    ends = data.groupby("parameter", sort=False)["value"]
    spans = (f"{low:,.9g} to {high:,.9g}" for low, high in zip(ends.min(), ends.max(), strict=True))
    words = (shortened(one, _LABEL_WIDTH) for one in labels.parameters(names).values())
    ticks = [literal(f"{name}\n{span}") for name, span in zip(words, spans, strict=True)]
    ax.set_yticks(range(len(names)), ticks, size=8.5)
    ax.axvline(0, color=GIVEN, lw=1)
    ax.set_xlabel(literal(label))


def shares(data: pd.DataFrame, label: str, ax: Axes) -> None:
    names = list(data["parameter"].unique())
    _paired_bars(data, "index", 100, ax)
    ax.set_yticks(
        range(len(names)), [wrapped(one, 36) for one in labels.parameters(names).values()], size=9
    )
    ax.set(xlabel=literal(label), xlim=(0, None))


def curves(
    data: pd.DataFrame, label: str, scale: float, colour: str, aim: Target | None, ax: Axes
) -> None:
    """A small panel for each parameter, all on one scale."""
    names = list(data["parameter"].unique())
    across, down = min(len(names), PANELS_ACROSS), math.ceil(len(names) / PANELS_ACROSS)
    least, most = scale * data["low"].min(), scale * data["high"].max()
    room = 0.06 * (most - least) or 1
    for index, name in enumerate(names):
        own, (row, column) = data[data["parameter"] == name], divmod(index, across)
        corner = (0.07 + 0.95 * column / across, 1 - (row + 0.76) / down)
        panel = ax.inset_axes((*corner, 0.95 / across - 0.04, 0.74 / down))
        panel.fill_between(
            own["value"], scale * own["low"], scale * own["high"], color=colour, alpha=0.22, lw=0
        )
        panel.plot(own["value"], scale * own["estimate"], ".-", color=colour, ms=5)
        panel.axvline(own["own"].iloc[0], color=GIVEN, lw=1.2, ls=":")
        if aim:
            band = np.clip([scale * aim.low, scale * aim.high], least - room, most + room)
            panel.axhspan(*band, color=AIM, alpha=0.2, lw=0, zorder=0)
        unit = own["unit"].iloc[0]
        panel.set_xlabel(wrapped(labels.parameter(name) + f" ({unit})" * bool(unit), 32), size=8.5)
        panel.set_ylim(least - room, most + room)
        panel.locator_params(nbins=4)
        panel.tick_params(color=GREY, labelsize=8.5, labelleft=column == 0)
        panel.spines[["top", "right"]].set_visible(False)
        panel.spines[["left", "bottom"]].set_color(GREY)
        panel.grid(axis="y", color="#E8E8E8")
    ax.plot([], [], color=GIVEN, lw=1.2, ls=":", label="this design")
    if aim:
        ax.fill_between([], [], color=AIM, alpha=0.2, lw=0, label="target")
    ax.set(xticks=[], yticks=[], ylabel=literal(label))
    ax.spines[:].set_visible(False)


def _paired_bars(data: pd.DataFrame, series: str, scale: float, ax: Axes) -> None:
    names = list(data["parameter"].unique())
    for kind, offset in zip(data[series].unique(), (-0.19, 0.19), strict=True):
        own = data[data[series] == kind]
        places = own["parameter"].map(names.index).to_numpy(float) + offset
        middle, low, high = (scale * own[end].to_numpy() for end in ("estimate", "low", "high"))
        # An end that cut-off runs leave open is drawn at the estimate.
        low, high = (np.where(np.isinf(end), middle, end) for end in (low, high))
        ax.barh(places, middle, 0.36, color=_COLOURS[kind], label=kind)
        ax.hlines(places, low, high, color="white", lw=2.6)
        ax.hlines(places, low, high, color=INK, lw=1)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(axis="x", color="#E8E8E8")
