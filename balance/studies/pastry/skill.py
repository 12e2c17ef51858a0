"""Whether skill counts, with each level played alone."""

import math

import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import listed, points, rate
from balance.studies.pastry import aims, clock
from balance.studies.pastry.study import WIN_RATE, Study
from balance.studies.tables import SKILLS, row

_LUCK = 0.05  # a lead of expert over novice that is smaller than this leaves the game to luck


class SkillStudy(Study):
    def win_rates(self) -> Finding:
        """How often each skill wins each level, in one attempt with full lives."""
        bots = list(dict.fromkeys([*SKILLS, self._bot]))
        data = pd.DataFrame(
            row({"level": level, "bot": bot}, self._win_rate(self.design, level, bot))
            for level in self.levels
            for bot in bots
        )
        rates = listed(
            f"{self._win_rate(self.design, level).estimate:.0%}" for level in self.levels
        )
        leads = listed(
            f"{points(self._skill_gap(self.design, level, fresh=False))} on level {level}"
            for level in self.levels
        )

        def draw(ax: Axes) -> None:
            plots.bars(data, "level", "bot", WIN_RATE, self._bot_colours, ax)
            aims.mark_groups(list(map(self._band, self.levels)), f"aim for {self._bot}", ax)

        return Finding(
            f"In {self.design.name}, {self._who} wins {rates}, level by level",
            f"Expert's lead over novice is {leads}.",
            source=self._source(bots),
            data=data,
            _draw=draw,
        )

    def more_time(self) -> Finding:
        """The last level brought to its aim by its time limit alone: does skill still count?"""
        level = self.levels[-1]
        wanted, lifted = self._rate_to_reach(level), clock.without_clock(self.design, level)
        times = clock.winning_times(lifted, level, self._bot, self._runs, self._seed)
        needed = clock.limit_for(times, wanted)
        if needed is None:
            longest = lifted[f"levels.{level}.time_limit"]
            title = f"Time alone cannot mend level {level}"
            text = f"Even with {longest:g} s, {self._who} wins {rate(estimate(times < math.inf))}."
            return Finding(title, text, source=self._source())
        timed, x = clock.with_limit(self.design, level, needed), f"time limit of level {level}"
        data = pd.DataFrame(
            row({x: f"{needed} s", "bot": bot}, self._win_rate(timed, level, bot, fresh=True))
            for bot in SKILLS
        )
        gap = self._skill_gap(timed, level)
        text = (
            f"To win {wanted:.0%}, {self._who} needs {needed} s. With that limit and no other "
            f"change, expert's lead over novice is {points(gap)}."
        )
        if max(-gap.low, gap.high) < _LUCK:
            title = f"Time alone leaves level {level} to luck: skill hardly counts"
            text += " For skill to count, the kitchen has to outpace slow hands."
        else:
            title = (
                f"With time alone, expert's lead over novice on level {level} is "
                f"{round(100 * gap.estimate)} percentage points"
            )

        def draw(ax: Axes) -> None:
            plots.bars(data, x, "bot", WIN_RATE, self._bot_colours, ax)
            aims.mark_groups([self._band(level)], f"aim for {self._bot}", ax)

        return Finding(title, text, source=self._source(SKILLS, fresh=True), data=data, _draw=draw)
