"""Goals versus time limits: can each level be won, and what stands in the way?"""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.leaders import clear_leader
from balance.estimates.stats import Estimate, estimate, paired_difference
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import listed, points, rate
from balance.studies.pastry import aims, clock, supply
from balance.studies.pastry.counting import blockers_in_words, check_level, count_level
from balance.studies.pastry.study import Study, estimate_in, name_levels
from balance.studies.tables import row
from labgames.designs.design import Design

# Scales for the goals and for the time limit: a close map, and one for a level far out of reach.
_CLOSE = (0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3), (0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.4)
_WIDE = (0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1), (0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4)
_MOST_POINTS = 150  # on a curve


class GoalStudy(Study):
    """Whether the goals of each level fit its time limit."""

    def answer(self) -> Finding:
        """Which levels can be won, how often, and what holds each back most."""
        counts = {level: count_level(self.design, level) for level in self.levels}
        rates = {level: self._win_rate(self.design, level) for level in self.levels}
        lost = [level for level in self.levels if counts[level].impossible]
        unseen = [level for level in self.levels if not rates[level].estimate and level not in lost]
        bounds = {level: clock.bounds_if_any(self.design, level) for level in self.levels}
        short = [level for level in lost if not counts[level].blocker]
        verdicts = blockers_in_words(self.design, lost)
        verdicts += [f"nobody can win {name_levels(short)}"] if short else []
        verdicts += [f"{self._who} never won {name_levels(unseen)}"] if unseen else []
        table = pd.DataFrame(
            {
                "level": level,
                "batches asked": counts[level].batches,
                "rolls": counts[level].rolls,
                "perfect bot wins (exact)": clock.exact_in_words(self.design, level, bounds[level]),
                f"{self._bot} wins": rate(rates[level]),
                "aim": self._aim_in_words(level),
                "held back most by": self._binding(level),
            }
            for level in self.levels
        )
        title = f"In {self.design.name}, {', and '.join(verdicts) or 'every level can be won'}"
        text = (
            "A roll is one of the kitchen's turns to bake, which come at a fixed interval. "
            "The perfect bot delivers in no time, but its figure is no ceiling where batches "
            "arrive burnt: a player who spends lives to clear them can win more often."
        )
        ahead = [
            level
            for level, exact in bounds.items()
            if exact is not None and round(rates[level].estimate - exact["high"].iloc[-1], 9) > 0
        ]
        if ahead:
            text += (
                f" On {name_levels(ahead)}, {self._who} comes out above the exact figure for "
                "perfect. Its own figure has sampling error"
            )
            if self._bot != "perfect":
                text += ", and a burnt batch that it picks up by mistake frees the station early"
            text += "."
        return Finding(title, text, table, self._source([self._bot, "perfect"]))

    def counting_proof(self) -> Finding:
        """Rolls against goals, and the taps a second that each level needs."""
        return supply.counting_proof(self.design)

    def odd_goals(self) -> Finding:
        """Where a level asks for more of a rarer food."""
        return supply.odd_goals(self.design)

    def constraints(self) -> Finding:
        """The win rate that each level loses to supply, to the bot's hands and to burns."""
        costs = {level: self._costs(level) for level in self.levels}
        data = pd.DataFrame(
            row({"level": level, "constraint": name}, Estimate(*(100 * end for end in cost)))
            for level in self.levels
            for name, cost in costs[level].items()
        )
        bound: dict[str, list[int]] = {}
        for level in self.levels:
            bound.setdefault(self._binding(level), []).append(level)
        verdicts = "; ".join(f"{name} on {name_levels(levels)}" for name, levels in bound.items())
        colours = {"supply": supply.SUPPLIED, "hands": "#DDCC77", "burns": "#882255"}
        y = "win rate lost (percentage points)"
        return Finding(
            f"What costs the most wins: {verdicts}",
            "Mend the largest cost first. If supply takes every win, it hides the other two.",
            pd.DataFrame(
                {"level": level} | {f"lost to {name}": points(cost) for name, cost in own.items()}
                for level, own in costs.items()
            ),
            self._source(["perfect", self._bot]),
            data,
            _draw=lambda ax: plots.bars(data, "level", "constraint", y, colours, ax),
        )

    def time_to_goal(self, level: int) -> Finding:
        """When the goals are met if the clock is lifted, with the exact model drawn on top."""
        level = check_level(self.design, level)
        numbers, target = self.design.values.levels[str(level)], self._rate_to_reach(level)
        lifted = clock.without_clock(self.design, level)
        longest = lifted[f"levels.{level}.time_limit"]
        times = {
            bot: clock.winning_times(lifted, level, bot, self._runs, self._seed)
            for bot in dict.fromkeys(["perfect", self._bot])
        }
        most = max(clock.limit_for(own, 0.995) or 0 for own in times.values())
        needed = clock.limit_for(times[self._bot], target)
        end = min(1.05 * max(most, needed or 0, numbers.time_limit), longest)
        rolls = np.arange(0, end, numbers.spawn_interval).round(3)
        data = clock.won_by(times, rolls[:: math.ceil(len(rolls) / _MOST_POINTS)])
        bounds = clock.bounds_if_any(clock.with_limit(self.design, level, end), level)

        def draw(ax: Axes) -> None:
            plots.lines(
                data, clock.TIME, "bot", "runs with every goal met (%)", self._bot_colours, ax
            )
            if bounds is not None:
                clock.draw_exact(bounds, ax)
            words = f"time limit: {numbers.time_limit:g} s"
            aims.mark(numbers.time_limit, words, self._band(level), ax)

        in_time = listed(
            f"{bot} wins {rate(estimate(own < numbers.time_limit))}" for bot, own in times.items()
        )
        text = f"Within the limit, {in_time}."
        if needed is None:
            title = f"On level {level}, even {longest:g} s do not bring {self._who} to {target:.0%}"
        else:
            title = (
                f"Level {level} allows {numbers.time_limit:g} s; {self._who} needs "
                f"{needed} s to win {target:.0%}"
            )
            text += (
                f" With {needed} s, {self._bot} wins {rate(estimate(times[self._bot] < needed))}."
            )
        if bounds is None:
            text += " The exact model does not cover this level."
        return Finding(title, text, source=self._source(times), data=data, _draw=draw)

    def goal_time_map(self, level: int) -> Finding:
        """The win rate with every goal scaled alike, under shorter and longer time limits."""
        level = check_level(self.design, level)
        name = f"levels.{level}.time_limit"
        own_limit, band = self.design[name], self._band(level)
        goal_scales, time_scales = _CLOSE if self._wins(self.design, level).mean() > 0.05 else _WIDE
        wanted = [own_limit if scale == 1 else round(own_limit * scale) for scale in time_scales]
        limits = sorted({clock.with_limit(self.design, level, limit)[name] for limit in wanted})
        scaled = [self._scale_goals(level, scale) for scale in goal_scales]
        x, y = "time limit (s)", "all goals together (batches)"
        rows = []
        for batches, design in {count_level(one, level).batches: one for one in scaled}.items():
            longest = clock.with_limit(design, level, limits[-1])
            times = clock.winning_times(longest, level, self._bot, self._grid_runs, self._seed)
            rows += [row({x: limit, y: batches}, estimate(times < limit)) for limit in limits]
        data = pd.DataFrame(rows)
        asked = count_level(self.design, level).batches
        least = band[0] if band else self._rate_to_reach(level)
        fits = data[(data[x] == own_limit) & (data["estimate"] >= least)]
        if fits.empty:
            title = f"On level {level}, even {data[y].min()} batches are too many for the clock"
            text = (
                f"No goals on the map let {self._who} win {least:.0%} of runs in {own_limit:g} s."
            )
        else:
            best = fits.iloc[-1]
            most = round(best[y])
            if most < asked:
                verdict = f"must cut its goals from {asked} batches to about {most}"
            elif most > asked:
                verdict = f"could raise its goals from {asked} batches to {most}"
            else:
                verdict = f"can keep its goals of {asked} batches"
            title = (
                f"Level {level} {verdict} "
                f"{'to' if most < asked else 'and still'} be won at least {least:.0%} "
                f"of the time in {own_limit:g} s"
            )
            text = (
                f"With goals of {most} batches, {self._who} wins {rate(estimate_in(best))}. "
                f"No larger goals on the map reach {least:.0%} within {own_limit:g} s."
            )
        return Finding(
            title,
            text,
            source=f"Each cell: win rate ± percentage points. {self._source(grid=True)}",
            data=data,
            _draw=lambda ax: aims.rate_map(data, x, y, (own_limit, asked), band, ax),
        )

    def _aim_in_words(self, level: int) -> str:
        band = self._band(level)
        return f"{100 * band[0]:.3g}–{100 * band[1]:.3g}%" if band else "none"

    def _costs(self, level: int) -> dict[str, Estimate]:
        """From a sure win down to the real rate, adding one constraint at a time."""
        unburnt = self.design.replace({f"levels.{level}.burn_chance": 0})
        supplied, handled = self._wins(unburnt, level, "perfect"), self._wins(unburnt, level)
        return {
            "supply": estimate(~supplied),
            "hands": paired_difference(handled, supplied),
            "burns": paired_difference(self._wins(self.design, level), handled),
        }

    def _binding(self, level: int) -> str:
        if self._wins(self.design, level).all():
            return "nothing"
        return clear_leader(self._costs(level)) or "no one thing"

    def _scale_goals(self, level: int, scale: float) -> Design:
        names = [name for name in self.design.kinds if name.startswith(f"levels.{level}.foods.")]
        goals = {name: self.design[name] for name in names if name.endswith(".goal")}
        return self.design.replace(
            {
                name: min(
                    max(round(goal * scale), 1), getattr(self.design.kinds[name], "high", goal)
                )
                for name, goal in goals.items()
                if goal
            }
        )
