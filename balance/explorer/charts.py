"""Where the marks of the explorer's two charts go, in percent of the plot.

The browser draws them from parts.html, so they fit any width and take the theme's colours.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from balance.estimates.stats import Estimate

_BINS = 30
_SUFFIXES = {1: "", 1e6: "M", 1e9: "B", 1e12: "T"}


class Axis(NamedTuple):
    low: float
    high: float

    def place(self, value: float) -> float:
        """What lies beyond an end is put at that end."""
        return round(100 * min(max((value - self.low) / (self.high - self.low), 0), 1), 2)

    def ticks(self, most: int = 5, integer: bool = False) -> list[tuple[float, str]]:
        values = MaxNLocator(most, steps=[1, 2, 5, 10], integer=integer).tick_values(*self)
        return [
            (self.place(value), _short(value))
            for value in np.round(values, 12).tolist()
            if self.low <= value <= self.high
        ]


def intervals(
    estimates: Mapping[str, Estimate], bounds: Sequence[float], is_rate: bool
) -> dict[str, Any]:
    """Each estimate on a line of its own, over the band between a target's `bounds`."""
    marks = [mark for one in (*estimates.values(), bounds) for mark in one if math.isfinite(mark)]
    low, high = 1.15 * min([0, *marks]), 1.15 * max([0, *marks])
    axis = Axis(0, 100) if is_rate else Axis(low, high if high > low else 1)
    return {
        "ticks": axis.ticks(),
        "band": [axis.place(bound) for bound in bounds],
        "lines": {
            name: Estimate(*map(axis.place, found))
            for name, found in estimates.items()
            if not any(map(math.isnan, found))
        },
    }


def histogram(samples: Mapping[str, NDArray[Any]], whole: bool) -> dict[str, Any]:
    """The outline of each sample. With `whole`, each bin holds as many whole numbers."""
    known = {name: np.extract(np.isfinite(values), values) for name, values in samples.items()}
    edges: Any = np.histogram_bin_edges(np.concatenate(list(known.values())), _BINS)
    if whole:
        width = np.ceil((edges[-1] - edges[0] + 1) / _BINS)
        edges = np.arange(np.floor(edges[0]), edges[-1] + width + 1, width) - 0.5
    shares = {
        name: 100 * np.histogram(values, edges)[0] / len(samples[name])
        for name, values in known.items()
    }
    across = Axis(edges[0], edges[-1])
    up = Axis(0, 1.05 * max(own.max() for own in shares.values()) or 100)
    outlines = {}
    for name, own in shares.items():
        corners = zip(np.repeat(edges, 2), [0, *np.repeat(own, 2), 0], strict=True)
        outlines[name] = " ".join(f"{across.place(x)},{100 - up.place(y):.2f}" for x, y in corners)
    return {"across": across.ticks(6, whole), "up": up.ticks(), "outlines": outlines}


def _short(value: float) -> str:
    """Such as 2.5M, so that the labels of an axis do not run together."""
    size = max((one for one in _SUFFIXES if abs(value) >= one), default=1)
    return f"{value / size + 0.0:,.10g}{_SUFFIXES[size]}".replace("-", "−")
