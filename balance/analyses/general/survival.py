"""When runs are lost. One that is won or cut off counts only for as long as it lasted."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from balance.analyses.general.cells import Cells
from balance.analyses.general.metrics import Metric
from balance.estimates.stats import Estimate, survival_curve
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import AIM, BOT_COLOURS, Axes
from balance.presentation.wording import Band
from balance.running.shared_luck import SharedLuck
from labgames.bots.limits import SKILLS

_STANDING = Metric("still standing", "", "%")
_POINTS = 41
_PANEL = 1.2  # the width that a stage takes on the chart, in stages


def survival(
    plays: SharedLuck,
    names: tuple[str, str],
    stages: Mapping[Any, tuple[str, str]],
    aims: Mapping[Any, Band | None] | None = None,
) -> Finding:
    """Kaplan–Meier curves by skill, side by side for `stages`.

    Each stage has a column for how long a run lasted in it, and one for whether it got through.
    `names` are those of a stage and of the time.
    """
    played = {bot: plays.play(bot=bot) for bot in SKILLS}
    longest = max(runs[length].max() for runs in played.values() for length, _ in stages.values())
    times, found = np.linspace(0, longest or 1, _POINTS), dict[Any, Estimate]()
    for stage, (length, through) in stages.items():
        for bot, runs in played.items():
            fell = ~runs[through] & ~(runs["cut_off"] & (through == "won"))
            shares = survival_curve(runs[length].to_numpy(float), fell.to_numpy(), times)
            found |= {(stage, bot, time): one for time, one in zip(times, shares, strict=True)}
    cells = Cells(found, _STANDING, [names[0], "bot", names[1]], plays.source(SKILLS))
    data, ends, last = cells.data, cells.where(names[1], times[-1]), list(stages)[-1]

    def draw(ax: Axes) -> None:
        starts = _PANEL * times[-1] * np.arange(len(stages))
        for stage, start in zip(stages, starts, strict=True):
            own = data[data[names[0]] == stage]
            own = own.assign(**{names[1]: own[names[1]] + start})
            plots.lines(own, names[1], "bot", _STANDING.label, BOT_COLOURS, ax)
            if aim := (aims or {}).get(stage):
                edge, label = [start + 1.03 * times[-1]] * 2, "aim for average"
                ax.plot(edge, aim[:2], color=AIM, lw=5, solid_capstyle="butt", label=label)
            if len(stages) > 1:
                heading = f"{names[0]} {stage}" if len(stages) <= 6 else str(stage)
                ax.text(start + times[-1] / 2, 1.04, heading, ha="center", size=10)
        if len(stages) > 1:
            ticks = times[:: _POINTS // 2] if len(stages) <= 4 else times[-1:]
            ax.set_xticks(
                np.add.outer(starts, ticks).ravel(), [f"{t:.3g}" for t in ticks] * len(stages)
            )

    where = f"of {names[0]} {last}" if len(stages) > 1 else "of the longest game"
    title = f"By the end {where}, {ends.brief((last, 'average'))} of average's runs still stand"
    return Finding(title, "", ends.table, cells.source, data, _draw=draw)
