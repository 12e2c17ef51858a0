"""Goals versus time limits: can each level be won, and what stands in the way?"""

import math
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from balance.analyses import general
from balance.analyses.general import WINS, Axis, Cells, Metric, Variant
from balance.analyses.general.responses import as_map
from balance.estimates.leaders import clear_leader
from balance.estimates.stats import Estimate, estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import INK
from balance.presentation.wording import levels_named, listed, percent, rate
from balance.studies.base import check_level
from balance.studies.pastry import clock, supply
from balance.studies.pastry.counting import blockers_in_words, count_level
from balance.studies.pastry.exact import BeyondModelError, exact_bounds
from balance.studies.pastry.study import Study
from labgames.designs.design import Design
from labgames.designs.names import matching
from labgames.designs.parameters import Count

# Scales for the goals and for the time limit: a close map, and one for a level far out of reach.
_CLOSE = (0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3), (0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.4)
_WIDE = (0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1), (0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4)
_MOST_POINTS = 150  # on a curve


class GoalStudy(Study):
    """Whether the goals of each level fit its time limit."""

    def answer(self) -> Finding:
        """Which levels can be won, how often, and what holds each back most."""
        counts = {level: count_level(self.design, level) for level in self.levels}
        rates = general.measured(self._plays, WINS, Axis.levels(self.levels))
        short = [level for level, one in counts.items() if one.shortage and not one.blocker]
        unseen = [at for at, one in counts.items() if not (rates[at].estimate or one.impossible)]
        verdicts = [blockers_in_words(self.design, self.levels)]
        verdicts += [f"nobody can win {levels_named(short)}"] if short else []
        verdicts += [f"{self._who} never won {levels_named(unseen)}"] if unseen else []
        table = pd.DataFrame(
            {
                "level": level,
                "batches asked": count.batches,
                "rolls": count.rolls,
                "perfect bot wins (exact)": _exact_in_words(self.design, level),
                f"{self._bot} wins": rates.words(level),
                "aim": str(WINS.aim(self._plays.varied(level=level)) or "none"),
                "held back most by": self._binding(level),
            }
            for level, count in counts.items()
        )
        verdict = ", and ".join(filter(None, verdicts)) or "every level can be won"
        text = (
            "A roll is one of the kitchen's turns to bake. The perfect bot delivers in no time, "
            "but its figure is no ceiling: picking up a burnt batch frees its station early."
        )
        source = self._plays.source([self._bot, "perfect"])
        return Finding(f"In {self.design.name}, {verdict}", text, table, source)

    def counting_proof(self) -> Finding:
        """Rolls against goals, and the taps a second that each level needs."""
        return supply.counting_proof(self.design)

    def odd_goals(self) -> Finding:
        """Where a level asks for more of a rarer food."""
        return supply.odd_goals(self.design)

    def constraints(self) -> Finding:
        """The win rate that each level loses to supply, to the bot's hands and to burns."""
        bound: dict[str, list[int]] = {}
        for level in self.levels:
            bound.setdefault(self._binding(level), []).append(level)
        costs = {(at, name): one for at in self.levels for name, one in self._costs(at).items()}
        source = self._plays.source(["perfect", self._bot])
        worst = max(bound, key=lambda name: len(bound[name]))
        return Cells(costs, WINS, ["level", "constraint"], source, is_change=True).bars(
            f"What costs the most wins is {worst} on {levels_named(bound[worst])}",
            "Each bar is what lifting that constraint wins back. If supply takes every win, it "
            "hides the other two.",
        )

    def time_to_goal(self, level: int) -> Finding:
        """When the goals are met if the clock is lifted, with the exact model drawn on top."""
        plays = self._plays.varied(level=(level := check_level(self.design, level)))
        numbers, target = self.design.values.levels[str(level)], self._rate_to_reach(level)
        limit, longest = numbers.time_limit, clock.lifted(self.design, level)
        bots = dict.fromkeys(["perfect", self._bot])
        times = {bot: clock.winning_times(plays.varied(bot=bot), longest) for bot in bots}
        most = max(clock.limit_for(own, 0.995) or 0 for own in times.values())
        needed = clock.limit_for(times[self._bot], target)
        end = min(1.05 * max(most, needed or 0, limit), longest)
        rolls = np.arange(0, end, numbers.spawn_interval).round(3)
        rolls = rolls[:: math.ceil(len(rolls) / _MOST_POINTS)]
        met = {(bot, time): estimate(own <= time) for bot, own in times.items() for time in rolls}
        bounds = _bounds(self.design.replace(clock.with_limit(self.design, level, end)), level)

        def draw(ax: Axes) -> None:
            if bounds is not None:
                ax.plot(bounds, color=INK, lw=1.1, dashes=(4, 3), label=["perfect, computed"] * 2)
            plots.mark(limit, WINS.aim(plays), ax, f"time limit: {limit:g} s")

        title = (
            f"Level {level} allows {limit:g} s; {self._who} needs {needed} s to win {target:.0%}"
        )
        if needed is None:
            title = f"On level {level}, even {longest:g} s do not bring {self._who} to {target:.0%}"
        in_time = listed(f"{bot} wins {rate(estimate(own < limit))}" for bot, own in times.items())
        text = f"Within the limit, {in_time}."
        if bounds is None:
            text += " The exact model does not cover this level."
        metric = Metric("runs with every goal met", "", "%")
        cells = Cells(met, metric, ["bot", "time played (s)"], plays.source(bots))
        return cells.lines(title, text, draw)

    def goal_time_map(self, level: int) -> Finding:
        """The win rate with every goal scaled alike, under shorter and longer time limits."""
        plays = self._few.varied(level=(level := check_level(self.design, level)))
        own, aim = self.design[f"levels.{level}.time_limit"], WINS.aim(plays)
        goal_scales, time_scales = _CLOSE if plays.play()["won"].mean() > 0.05 else _WIDE
        wanted = (own if scale == 1 else round(own * scale) for scale in time_scales)
        limits = sorted({clock.allowed(self.design, level, one) for one in wanted})
        found: dict[Any, Estimate] = {}
        names = [
            name for name in matching(self.design, f"levels.{level}.*.goal") if self.design[name]
        ]
        most = cast(Count, self.design.kinds[names[0]]).high
        for scale in goal_scales:
            goals = {name: min(max(round(self.design[name] * scale), 1), most) for name in names}
            times = clock.winning_times(plays.varied(goals), limits[-1])
            found |= {(limit, sum(goals.values())): estimate(times < limit) for limit in limits}
        cells = Cells(
            found, WINS, ["time limit (s)", "all goals together (batches)"], plays.source()
        )
        asked, least = count_level(self.design, level).batches, aim.low if aim else 0.5
        fits = [
            goals for (limit, goals), one in found.items() if limit == own and one.estimate >= least
        ]
        title, text = f"On level {level}, no goals on the map reach {least:.0%} in {own:g} s", ""
        if fits:
            title = f"Level {level} asks for {asked} batches; its time allows for {max(fits)}"
            text = (
                f"With {max(fits)} in {own:g} s, {self._who} wins {cells.words((own, max(fits)))}."
            )
        return as_map(cells, title, text, (own, asked), aim)

    def _costs(self, level: int) -> Cells:
        """From the real rate up to a sure win, lifting one constraint at a time."""
        unburnt = Variant({f"levels.{level}.burn_chance": 0})
        steps = {"burns": unburnt, "hands": Variant(bot="perfect")}
        by_level = general.in_turn(self._plays, WINS, Axis.levels([level]), "", steps)
        costs = by_level.where("level", level)
        unhindered = self._plays.play(unburnt.changes, "perfect", level)
        costs["supply"] = estimate(~unhindered["won"].to_numpy())
        return costs

    def _binding(self, level: int) -> str:
        if self._plays.play(level=level)["won"].all():
            return "nothing"
        return clear_leader(self._costs(level)) or "no one thing"


def _bounds(design: Design, level: int) -> pd.DataFrame | None:
    try:
        return exact_bounds(design, level)
    except BeyondModelError:
        return None


def _exact_in_words(design: Design, level: int) -> str:
    if count_level(design, level).impossible:
        return "never"
    if (bounds := _bounds(design, level)) is None:
        return "beyond the model"
    low, high = bounds.iloc[-1]
    if low == high:
        return f"a chance of {low:.0e}" if 0 < low < 1e-4 else percent(low)
    return f"from {math.floor(1000 * low) / 10}% to {math.ceil(1000 * high) / 10}%"
