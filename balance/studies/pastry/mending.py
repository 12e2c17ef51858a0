"""A design's mended version: what changes, and whether it meets the aims."""

import math
from dataclasses import replace
from functools import cached_property

import pandas as pd
from matplotlib.axes import Axes

from balance import plots
from balance.findings import Finding
from balance.stats import estimate
from balance.studies.pastry import aims, clock
from balance.studies.pastry.study import WIN_RATE, Study
from balance.studies.tables import SKILLS, changes_in_words, row
from balance.wording import counted, points, rate
from labgames.catalog import load
from labgames.core.design import Design

_LUCK = 0.05  # a lead of expert over novice that is smaller than this leaves the game to luck
_UNSURE = "too close to call"


class MendingStudy(Study):
    @cached_property
    def mended(self) -> Design:
        """The preset balanced for as_written; else a new pace where an aim is clearly missed."""
        if self.design == load("pastry", "as_written"):
            preset = load("pastry", "balanced")
            if preset.kinds.keys() == self.design.kinds.keys():  # a user's own preset may not
                return preset
        return self._paced(self.design, self.levels)

    def changes(self) -> Finding:
        """What `balance.changes` finds between the design and its mended version."""
        table = changes_in_words(self.design, self.mended)
        if table.empty:
            return Finding(f"The search changes nothing in {self.design.name}")
        before, after = self._designs
        return Finding(
            f"From {before} to {after}, {counted(len(table), 'number changes', 'numbers change')}",
            table=table,
        )

    def more_time(self) -> Finding:
        """The last level put on its aim by its time limit alone: does skill still count?"""
        level = self.levels[-1]
        target, lifted = aims.aim(self.design, level), clock.without_clock(self.design, level)
        times = aims.winning_times(lifted, level, self._bot, self._runs, self._seed)
        needed = clock.limit_for(times, target)
        if needed is None:
            longest = lifted[f"levels.{level}.time_limit"]
            title = f"Time alone cannot mend level {level}"
            text = f"Even with {longest:g} s, {self._who} wins {rate(estimate(times < math.inf))}."
            return Finding(title, text, source=self._source())
        timed = clock.with_limit(self.design, level, needed)
        designs = {f"time limit alone: {needed} s": timed, list(self._designs)[-1]: self.mended}
        data = pd.DataFrame(
            row({"design": name, "bot": bot}, self._win_rate(design, level, bot, fresh=True))
            for name, design in designs.items()
            for bot in SKILLS
        )
        gap = self._skill_gap(timed, level)
        text = (
            f"With a limit of {needed} s and no other change, expert's lead over novice is "
            f"{points(gap)}. In {list(designs)[-1]} it is "
            f"{points(self._skill_gap(self.mended, level))}."
        )
        if max(-gap.low, gap.high) < _LUCK:
            title = f"Time alone leaves level {level} to luck: skill hardly counts"
            text += " For skill to count, the kitchen has to outpace slow hands."
        else:
            lead = round(100 * gap.estimate)
            title = (
                f"With time alone, expert's lead over novice on level {level} is "
                f"{lead} percentage points"
            )
        return self._against_aims(title, text, data, "design", [level, level])

    def aims(self) -> Finding:
        """The mended design against each aim, on a seed that the search never saw."""
        mended, last = self.mended, self.levels[-1]
        checks = []
        for level in self.levels:
            found, (low, high) = (
                self._win_rate(mended, level, fresh=True),
                aims.aim_band(mended, level),
            )
            wanted = f"{self._bot} wins {100 * low:.0f}–{high:.0%} of level {level}"
            hit, off = (
                aims.on_aim(mended, level, found.estimate),
                aims.clearly_off_aim(mended, level, found),
            )
            checks.append((wanted, rate(found), _met(hit, off)))
        gap = self._skill_gap(mended, last)
        lead = f"{100 * aims.SKILL_GAP:.0f} percentage points"
        wanted = f"expert leads novice by {lead} or more on level {last}"
        checks.append(
            (wanted, points(gap), _met(gap.estimate >= aims.SKILL_GAP, gap.high < aims.SKILL_GAP))
        )
        longest = max(mended[f"levels.{level}.time_limit"] for level in self.levels)
        checks.append(
            (
                f"no level is over {aims.LONGEST_LEVEL} s",
                f"{longest:g} s",
                "yes" if longest <= aims.LONGEST_LEVEL else "no",
            )
        )
        table = pd.DataFrame(checks, columns=["aim", "found", "met"])
        data = pd.DataFrame(
            row({"level": level, "bot": bot}, self._win_rate(mended, level, bot, fresh=True))
            for level in self.levels
            for bot in dict.fromkeys([*SKILLS, self._bot])
        )
        met = sum(check[2] == "yes" for check in checks)
        title = f"On a fresh seed, {list(self._designs)[-1]} meets {met} of its {len(checks)} aims"
        if unsure := sum(check[2] == _UNSURE for check in checks):
            title += f", with {unsure} {_UNSURE}"
        return replace(self._against_aims(title, "", data, "level", list(self.levels)), table=table)

    def recommendation(self) -> Finding:
        """The mended design."""
        return self._recommend(self.mended, self.levels, "time limits and spawn intervals")

    @cached_property
    def _designs(self) -> dict[str, Design]:
        if self.mended == self.design:
            return {self.design.name: self.design}
        name = (
            "balanced"
            if self.mended.name == "balanced" != self.design.name
            else f"{self.design.name}, mended"
        )
        return {self.design.name: self.design, name: self.mended}

    def _against_aims(
        self, title: str, text: str, data: pd.DataFrame, x: str, levels: list[int]
    ) -> Finding:
        def draw(ax: Axes) -> None:
            plots.bars(data, x, "bot", WIN_RATE, self._bot_colours, ax)
            bands = [aims.aim_band(self.design, level) for level in levels]
            plots.mark_groups(bands, f"aim for {self._bot}", ax)

        source = self._source(list(data["bot"].unique()), fresh=True)
        return Finding(title, text, source=source, data=data, _draw=draw)


def _met(by_estimate: bool, clearly_missed: bool) -> str:
    return "yes" if by_estimate else "no" if clearly_missed else _UNSURE
