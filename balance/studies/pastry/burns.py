"""Burn rates: how much burning costs, and in what way."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.leaders import clear_leader
from balance.estimates.stats import Estimate, estimate, paired_difference
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import amount, listed, points, rate
from balance.studies.pastry import aims
from balance.studies.pastry.counting import blockers_in_words
from balance.studies.pastry.study import (
    WIN_RATE,
    LevelStudy,
    estimate_in,
    mean_count,
    sentence,
)
from balance.studies.tables import SKILLS, row
from labgames.designs.design import Design

_CHANCES = (0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_BLOCKING_SECONDS = (0, 3, 6, 9, 12, 18, 24, 30)
_DELAYS = (0, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3)
_HARMS = {"lost lives": "#882255", "blocked stations": "#DDCC77", "spoilt batches": "#56B4E9"}
_CHANCE = "burn chance (%)"


class BurnStudy(LevelStudy):
    """What burning does to one level."""

    def answer(self) -> Finding:
        """What burning costs, and the harm that most of it comes from."""
        wins, unburnt = self._wins(self.design, self.level), self._wins(self._unburnt, self.level)
        cost, harms = paired_difference(wins, unburnt), self._harms(self._bot)
        if self._hopeless:
            text = (
                f"In {self.design.name}, {self._who} wins {rate(estimate(unburnt))} even with no "
                "burning, so burning has no wins to take. GoalStudy shows what stands in the way."
            )
            return Finding(self._hopeless, text, source=self._source())
        if blocked := blockers_in_words(self.design, [self.level]):
            title = sentence(blocked)
        elif cost.low > 0:
            title = (
                f"On level {self.level}, burning lowers the win rate by "
                f"{100 * cost.estimate:.1f} percentage points"
            )
            if leader := clear_leader(harms):
                title += f", most of all through {leader}"
        else:
            title = f"Burning has no clear cost to {self._who} on level {self.level}"
        rows = [
            (f"win rate in {self.design.name}", rate(estimate(wins))),
            ("win rate with no burning", rate(estimate(unburnt))),
            ("cost of burning", points(cost)),
            *((f"of that, through {name}", points(harm)) for name, harm in harms.items()),
        ]
        table = pd.DataFrame(rows, columns=["measure", self._who])
        text = "The costs are in percentage points of the win rate, not in points of score."
        return Finding(title, text, table, self._source())

    def burn_chance(self) -> Finding:
        """The win rate of each skill against the burn chance."""
        given, bots = self.design[self._chance], list(dict.fromkeys([*SKILLS, self._bot]))
        data = self._sweep({"bot": bots, self._chance: _with(_CHANCES, given)})
        data = data.rename(columns={self._chance: _CHANCE})
        own = data[data["bot"] == self._bot]
        nearby = own[own[_CHANCE] >= given].head(3) if given < own[_CHANCE].max() else own.tail(3)
        first, last = nearby.iloc[0], nearby.iloc[-1]
        move = f"raising the burn chance from {100 * first[_CHANCE]:g}% to {100 * last[_CHANCE]:g}%"
        effect = f"cuts wins from {first['estimate']:.0%} to {last['estimate']:.0%}"
        if first["low"] <= last["high"]:
            effect = "has no clear cost"
        rates = (
            f"{rate(estimate_in(point))} at {100 * point[_CHANCE]:g}%"
            for _, point in nearby.iterrows()
        )
        text = f"The {self._bot} bot wins {listed(rates)}."
        return self._curves(f"On level {self.level}, {move} {effect}", text, data, _CHANCE, given)

    def blocking_map(self) -> Finding:
        """The win rate against the burn chance and the time that a burnt batch blocks for."""
        chance, seconds = self.design[self._chance], self.design["burnt_seconds"]
        x, y = "a burnt batch blocks its station for (s)", _CHANCE
        grid = {
            self._chance: _with(_CHANCES[:-1], chance),
            "burnt_seconds": _with(_BLOCKING_SECONDS, seconds),
        }
        data = self._sweep(grid).rename(columns={self._chance: y, "burnt_seconds": x})
        own = data[data[y] == chance]
        first, given, last = own.iloc[0], own[own[x] == seconds].iloc[0], own.iloc[-1]
        move = f"On level {self.level}, a block of"
        instead = f"in place of this design's {seconds:g} s"
        wins = f"wins from {given['estimate']:.0%} to"
        if given["low"] > last["high"]:
            title = f"{move} {last[x]:g} s {instead} cuts {wins} {last['estimate']:.0%}"
        elif first["low"] > given["high"]:
            title = f"{move} {first[x]:g} s {instead} lifts {wins} {first['estimate']:.0%}"
        else:
            title = (
                f"At a burn chance of {100 * chance:g}%, the blocking time has no clear effect "
                f"on level {self.level}"
            )
        rates = {point[x]: rate(estimate_in(point)) for point in (given, first, last)}
        by_block = listed(f"{found} with a block of {block:g} s" for block, found in rates.items())
        interval = self.design[f"levels.{self.level}.spawn_interval"]
        band = self._band(self.level)
        return Finding(
            self._hopeless or title,
            f"At a burn chance of {100 * chance:g}%, {self._who} wins {by_block}. Rolls come every "
            f"{interval:g} s, so a block of {interval:g} s or less stops no roll, if the batch "
            "arrives burnt.",
            source=f"Each cell: win rate ± percentage points. {self._source(grid=True)}",
            data=data,
            _draw=lambda ax: aims.rate_map(data, x, y, (seconds, chance), band, ax),
        )

    def harms(self) -> Finding:
        """Whether burning hurts through lives, through blocked stations or by spoiling batches."""
        harms = {bot: self._harms(bot) for bot in SKILLS}
        data = pd.DataFrame(
            row({"bot": bot, "harm": name}, Estimate(*(100 * end for end in harm)))
            for bot in SKILLS
            for name, harm in harms[bot].items()
        )
        worst: dict[str, list[str]] = {}
        for bot in SKILLS:
            worst.setdefault(clear_leader(harms[bot]) or "no one thing", []).append(bot)
        verdicts = "; ".join(f"{name} for {listed(bots)}" for name, bots in worst.items())
        served = {bot: self._play(self.design, self.level, bot)["burnt_served"] for bot in SKILLS}
        y = "win rate lost (percentage points)"
        return Finding(
            self._hopeless or f"Burning's largest harm on level {self.level}: {verdicts}",
            f"A level played alone starts with all lives ({self.design['lives']}). In a "
            "campaign, the lives that burnt batches cost add up from level to level.",
            pd.DataFrame(
                {"bot": bot}
                | {name: points(harm) for name, harm in harms[bot].items()}
                | {"burnt batches served": amount(mean_count(served[bot]))}
                for bot in SKILLS
            ),
            self._source(SKILLS),
            data,
            _draw=lambda ax: plots.bars(data, "bot", "harm", y, _HARMS, ax),
        )

    def burn_delay(self) -> Finding:
        """What changes if a doomed batch arrives good, and burns only if it is left waiting."""
        given, x = self.design["burn_delay"], "burn delay (s)"
        data = self._sweep({"bot": SKILLS, "burn_delay": _with(_DELAYS, given)})
        data = data.rename(columns={"burn_delay": x})
        rates = data.pivot_table(index=x, columns="bot", values="estimate")
        widest = float(rates.index[int((rates["expert"] - rates["novice"]).argmax())])
        gaps = {
            delay: self._skill_gap(self.design.replace({"burn_delay": delay}), self.level)
            for delay in dict.fromkeys([given, widest])
        }
        if gaps[widest].low > max(gaps[given].high, 0):
            title = (
                f"A burn delay of {widest:g} s rewards speed: on level {self.level}, expert leads "
                f"novice by {100 * gaps[widest].estimate:.0f} percentage points"
            )
        else:
            title = f"No burn delay tried clearly widens expert's lead on level {self.level}"
        leads = listed(f"{points(gap)} with a delay of {delay:g} s" for delay, gap in gaps.items())
        worst = data[data["bot"] == "average"].nsmallest(1, "estimate").iloc[0]
        text = (
            f"The average bot's lowest win rate is {rate(estimate_in(worst))}, at {worst[x]:g} s. "
            "Bots never wait to see whether a batch will burn, so a dip at delays under a second "
            "overstates the harm to a wary person. "
            f"On a fresh seed, expert's lead over novice is {leads}. "
        )
        return self._curves(
            title, f"{text}For the lead: {self._source(SKILLS[::2], fresh=True)}", data, x, given
        )

    @property
    def _chance(self) -> str:
        return f"levels.{self.level}.burn_chance"

    @cached_property
    def _unburnt(self) -> Design:
        return self.design.replace({self._chance: 0})

    @property
    def _hopeless(self) -> str:
        """The headline of every finding, if the level is never won even with no burning."""
        return self._never_won(self._unburnt)

    def _harms(self, bot: str) -> dict[str, Estimate]:
        """The win rate regained as each harm is taken away in turn."""
        deathless = self.design.replace({"last_life": "finish_level"})
        steps = [self.design, deathless, deathless.replace({"burnt_seconds": 0}), self._unburnt]
        wins = [self._wins(design, self.level, bot) for design in steps]
        return dict(zip(_HARMS, map(paired_difference, wins, wins[1:]), strict=True))

    def _curves(self, title: str, text: str, data: pd.DataFrame, x: str, given: float) -> Finding:
        def draw(ax: Axes) -> None:
            plots.lines(data, x, "bot", WIN_RATE, self._bot_colours, ax)
            aims.mark(given, "this design", self._band(self.level), ax)

        source = self._source(list(data["bot"].unique()), grid=True)
        return Finding(self._hopeless or title, text, source=source, data=data, _draw=draw)


def _with(values: Sequence[float], given: float) -> list[float]:
    return sorted({*values, given})
