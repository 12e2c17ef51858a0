"""When in a round each skill is knocked out. A run that lasts the round is censored there."""

from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from balance.estimates.stats import Estimate, estimate, survival_curve
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import AIM, BOT_COLOURS
from balance.presentation.wording import listed, rate
from balance.studies.pachinko.study import Study
from balance.studies.tables import SKILLS, row
from labgames.games.pachinko.params import pack
from labgames.games.pachinko.records import STEPS_A_SECOND

_POINTS, _PARTS = 41, 4  # of a round, for its curve and its hazard
_PANEL = 1.2  # the width that a round takes on the chart, in rounds
_TIME = "time into the round (s)"


class SurvivalStudy(Study):
    def survival_curves(self) -> Finding:
        """The share of runs still standing through each round of the campaign, by skill."""
        length = self._length
        times = np.linspace(0, length, _POINTS)
        data = pd.DataFrame(
            row({"round": level, "bot": bot, _TIME: time}, found)
            for level in self.levels
            for bot in SKILLS
            for time, found in zip(
                times, survival_curve(*self._ends(bot, level), times), strict=True
            )
        )
        ends = data[data[_TIME] == length]
        last = ends[ends["round"] == self.levels[-1]]
        table = pd.DataFrame(
            {"bot": bot}
            | {
                f"survives round {end['round']}": rate(
                    Estimate(end["estimate"], end["low"], end["high"])
                )
                for end in own.to_dict("records")
            }
            for bot, own in ends.groupby("bot", sort=False)
        )

        def draw(ax: Axes) -> None:
            starts, ticks = _PANEL * length * np.arange(len(self.levels)), times[:: _POINTS // 2]
            for level, start in zip(self.levels, starts, strict=True):
                own = data[data["round"] == level]
                own = own.assign(**{_TIME: own[_TIME] + start})
                plots.lines(own, _TIME, "bot", "still standing (%)", BOT_COLOURS, ax)
                if band := self._band(f"survived_{level}", "average"):
                    edge, label = [start + 1.03 * length] * 2, "aim for average"
                    ax.plot(edge, band, color=AIM, lw=5, solid_capstyle="butt", label=label)
                ax.text(start + length / 2, 1.04, f"round {level}", ha="center", size=10)
            labels = [f"{tick:g}" for tick in ticks] * len(starts)
            ax.set_xticks(np.add.outer(starts, ticks).ravel(), labels)

        each = listed(f"{end.estimate:.0%} of {end.bot}" for end in last.itertuples())
        return Finding(
            f"The last round is survived in {each} runs",
            table=table,
            source=self._plays.source(SKILLS),
            data=data,
            _draw=draw,
        )

    def hazard(self) -> Finding:
        """Of the runs that begin each quarter of a round, the share knocked out in it."""
        edges, rows = np.linspace(0, self._length, _PARTS + 1), []
        x, y = "quarter of the round", "knocked out, of those left (%)"
        late = total = 0
        for level in self.levels:
            for bot in SKILLS:
                seconds, fell = self._ends(bot, level)
                for part, (start, end) in enumerate(pairwise(edges), 1):
                    at_risk = (fell & (seconds <= end))[seconds > start]
                    found = estimate(at_risk) if len(at_risk) else Estimate(*[np.nan] * 3)
                    rows.append(row({"round": f"round {level}", x: part, "bot": bot}, found))
                if bot == "average":
                    late, total = late + (seconds[fell] > edges[-1] / 2).sum(), total + fell.sum()
        data = pd.DataFrame(rows)
        return Finding(
            f"{late / total:.0%} of the average bot's knock-outs come in the second half of a round"
            if total
            else "The average bot is never knocked out",
            f"That is {late:,} of {total:,}. Rocks come at a steady rate, so a rising hazard is "
            "health wearing down. A quarter that no run reached has no bar.",
            source=self._plays.source(SKILLS),
            data=data,
            _draw=lambda ax: plots.sections(data, "round", x, "bot", y, BOT_COLOURS, ax),
        )

    def _ends(self, bot: str, level: int) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        runs = self._plays.play(bot=bot)
        return runs[f"seconds_{level}"].to_numpy(), ~runs[f"survived_{level}"].to_numpy()

    @property
    def _length(self) -> float:
        """A round as the engine plays it, in whole steps."""
        return int(pack(self.design.values, None, {}).round_steps) / STEPS_A_SECOND
