"""How hard each pattern is, beside its picture and its label."""

from contextlib import suppress
from functools import cached_property
from itertools import permutations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from balance.estimates.stats import estimate
from balance.presentation.findings import Finding
from balance.presentation.plot_style import INK, literal
from balance.presentation.wording import listed
from balance.studies.tables import row
from balance.studies.tailoring.study import Study
from labgames.contract.errors import InputError
from labgames.games.tailoring import geometry
from labgames.games.tailoring.patterns.drawings import DIFFICULTIES, Entry
from labgames.games.tailoring.regions import COLUMNS, ROWS

_LABEL_COLOURS = dict(zip(DIFFICULTIES, ("#DDCC77", "#CC6677", "#332288"), strict=True))
_UNHURRIED = {"windows": 1, "hangers": 4, "seconds_per_triangle": 600}
_PICTURE_HEIGHT = 0.2  # of the chart
_MOST_NAMED = 4


class PatternStudy(Study):
    def pattern_work(self) -> Finding:
        """The seconds that each pattern takes alone, with the first rank's table and no hurry."""
        data = self._ranked(per_triangle=False)
        order = data["label"].map(DIFFICULTIES.index)
        pairs = [(a, b) for a, b in permutations(data.index, 2) if order[a] < order[b]]
        crossed = [
            f"{data['pattern'][a]} ({data['label'][a]}) takes longer than "
            f"{data['pattern'][b]} ({data['label'][b]})"
            for a, b in pairs
            if data["low"][a] > data["high"][b]
        ]
        text = f"The labels are clearly the wrong way round in {len(crossed)} of {len(pairs)} pairs"
        if crossed:
            text += (": " if len(crossed) <= _MOST_NAMED else ". Among them, ") + listed(
                crossed[:_MOST_NAMED]
            )
        quickest, slowest = data.iloc[0], data.iloc[-1]
        return self._pattern_finding(
            f"An order takes from {quickest['estimate']:.0f} s ({quickest['pattern']}) to "
            f"{slowest['estimate']:.0f} s ({slowest['pattern']})",
            f"{text}.",
            data,
            "time to fill it (s)",
        )

    def pattern_pressure(self) -> Finding:
        """The same for each triangle, which is how an order's time is given."""
        data = self._ranked(per_triangle=True)
        kindest, hardest = data.iloc[0], data.iloc[-1]
        return self._pattern_finding(
            f"The clock is hardest on {hardest['pattern']} ({hardest['label']}): "
            f"{hardest['estimate']:.1f} s a triangle, against {kindest['estimate']:.1f} s for "
            f"{kindest['pattern']} ({kindest['label']})",
            f"They have {hardest['triangles']} and {kindest['triangles']} triangles.",
            data,
            "time to fill it (s a triangle)",
        )

    @cached_property
    def _seconds(self) -> dict[Entry, pd.Series]:
        """For each pattern, the seconds that an order took in each run."""
        plays, found = self._plays, {}
        for pattern in self.design.values.library():
            with suppress(InputError):  # the first rank's patches cannot tile it
                settings = {**_UNHURRIED, "patterns": pattern.name}
                runs = plays.first_rank(settings, runs=plays.few_runs)
                found[pattern] = runs["seconds"] / (runs["completed"] + runs["canceled"]).clip(1)
        return found

    def _ranked(self, *, per_triangle: bool) -> pd.DataFrame:
        data = pd.DataFrame(
            row(
                {"pattern": pattern.name, "label": pattern.label, "triangles": len(pattern.whole)},
                estimate(seconds.to_numpy() / (len(pattern.whole) if per_triangle else 1)),
            )
            for pattern, seconds in self._seconds.items()
        )
        return data.sort_values("estimate", ignore_index=True)

    def _pattern_finding(self, title: str, text: str, data: pd.DataFrame, y: str) -> Finding:
        plays, library = self._plays, {one.name: one for one in self.design.values.library()}
        if left_out := [name for name, pattern in library.items() if pattern not in self._seconds]:
            text += f" Left out, as {plays.name()} cannot tile them: {listed(left_out)}."

        def draw(ax: Axes) -> None:
            for label, colour in _LABEL_COLOURS.items():
                own = data[data["label"] == label]
                if len(own):
                    ax.bar(own.index, own["estimate"], color=colour, label=f"labelled {label}")
            reach = [data["estimate"] - data["low"], data["high"] - data["estimate"]]
            ax.errorbar(data.index, data["estimate"], reach, fmt="none", ecolor=INK, capsize=2.5)
            top = data["high"].max() / (0.97 - _PICTURE_HEIGHT)
            for place, (name, high) in enumerate(zip(data["pattern"], data["high"], strict=True)):
                box = (place - 0.46, high + 0.02 * top, 0.92, _PICTURE_HEIGHT * top)
                _picture(library[name], ax.inset_axes(box, transform=ax.transData))
            names = [literal(name) for name in data["pattern"]]
            ax.set_xticks(data.index, names, rotation=45, ha="right", rotation_mode="anchor")
            ax.set(xlabel="pattern", ylabel=y, xlim=(-0.6, len(data) - 0.4), ylim=(0, top))

        source = (
            f"{plays.source(runs=plays.few_runs)} One window, with the table of {plays.name()}."
        )
        return Finding(title, text, source=source, data=data, _draw=draw)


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
