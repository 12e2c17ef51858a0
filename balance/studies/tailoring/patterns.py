"""How hard each pattern is, beside its picture and its label."""

from itertools import permutations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from balance.analyses import general
from balance.analyses.general import Axis, Metric, Variant
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import INK
from balance.presentation.wording import listed
from balance.running.shared_luck import SharedLuck
from labgames.games.tailoring import geometry
from labgames.games.tailoring.patterns.drawings import DIFFICULTIES, Entry
from labgames.games.tailoring.regions import COLUMNS, ROWS

_LABEL_COLOURS = dict(zip(DIFFICULTIES, ("#DDCC77", "#CC6677", "#332288"), strict=True))
_UNHURRIED = {"windows": 1, "hangers": 4, "seconds_per_triangle": 600}
_PICTURE_HEIGHT = 0.2  # of the chart
_MOST_NAMED = 4


def pattern_times(plays: SharedLuck, per_triangle: bool) -> Finding:
    """Each pattern ordered alone, with the table of the level of `plays` and no hurry."""
    library = {one.name: one for one in plays.design.values.library()}
    alone = {
        name: Variant({f"levels.{plays.level}.{key}": one for key, one in settings.items()})
        for name in library
        for settings in [_UNHURRIED | {"patterns": name}]
    }
    metric = Metric(
        "", lambda runs: runs["seconds"] / (runs["completed"] + runs["canceled"]).clip(1)
    )
    times = general.measured(plays, metric, Axis("pattern", alone), may_skip=True)
    for name in times if per_triangle else ():
        times[name] = times[name].scaled(1 / len(library[name].whole))
    data = times.ranked(highest_first=False).data
    data["label"] = [library[name].label for name in data["pattern"]]
    data["triangles"] = [len(library[name].whole) for name in data["pattern"]]
    unit = "s a triangle" if per_triangle else "s"
    quickest, slowest = data.iloc[[0, -1]].itertuples()
    title = f"An order takes from {quickest.estimate:.1f} {unit} ({quickest.pattern}) to "
    title += f"{slowest.estimate:.1f} ({slowest.pattern})"
    text = "" if per_triangle else _crossed_labels(data)
    if left_out := [name for name in library if name not in times]:
        text += f" Left out, as this rank cannot tile them: {listed(left_out)}."

    def draw(ax: Axes) -> None:
        for label, colour in _LABEL_COLOURS.items():
            if len(own := data[data["label"] == label]):
                ax.bar(own.index, own["estimate"], color=colour, label=f"labelled {label}")
        ax.vlines(data.index, data["low"], data["high"], INK)
        top = data["high"].max() / (0.97 - _PICTURE_HEIGHT)
        for place, (name, high) in enumerate(zip(data["pattern"], data["high"], strict=True)):
            box = (place - 0.46, high + 0.02 * top, 0.92, _PICTURE_HEIGHT * top)
            _picture(library[name], ax.inset_axes(box, transform=ax.transData))
        plots.name_ticks(list(data["pattern"]), ax)
        ax.set(
            xlabel="pattern",
            ylabel=f"time to fill it ({unit})",
            xlim=(-0.6, len(data) - 0.4),
            ylim=(0, top),
        )

    source = f"{plays.source()} One window, with the first rank's table."
    return Finding(title, text.strip(), source=source, data=data, _draw=draw)


def _crossed_labels(data: pd.DataFrame) -> str:
    order = data["label"].map(DIFFICULTIES.index)
    pairs = [(a, b) for a, b in permutations(data.index, 2) if order[a] < order[b]]
    names = data["pattern"] + " (" + data["label"] + ")"
    crossed = [
        f"{names[a]} takes longer than {names[b]}"
        for a, b in pairs
        if data["low"][a] > data["high"][b]
    ]
    some = f", such as: {listed(crossed[:_MOST_NAMED])}" if crossed else ""
    return (
        f"The labels are clearly the wrong way round in {len(crossed)} of {len(pairs)} pairs{some}."
    )


def _picture(pattern: Entry, ax: Axes) -> None:
    """All are drawn to one scale, and stand on the foot of `ax`."""
    for shape, fill in (pattern.whole, "#F2F2F2"), (pattern.dark, "#8C8C8C"):
        loops = [Path(np.array([*loop, loop[0]]), closed=True) for loop in geometry.outlines(shape)]
        ax.add_patch(PathPatch(Path.make_compound_path(*loops), fc=fill, ec=INK, lw=0.5))
    width, height = geometry.size(pattern.whole)
    left = (width - COLUMNS) / 2
    ax.set(xlim=(left - 0.1, left + COLUMNS + 0.1), ylim=(height + 0.1, height - ROWS - 0.1))
    ax.set_aspect("equal", anchor="S")
    ax.set_axis_off()
