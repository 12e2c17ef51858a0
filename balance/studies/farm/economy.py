"""The study of the farm's economy."""

import re
from dataclasses import replace
from itertools import product
from typing import cast

from matplotlib.axes import Axes

from balance.analyses import general
from balance.analyses.general import Axis, Metric, Variant
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import GREY, INK
from balance.presentation.wording import Band, capital, listed
from balance.studies.base import GameStudy
from balance.studies.farm import growth, plans
from balance.studies.farm.plans import best_plan, dollars, upgrades
from balance.targets.measuring import find_target
from labgames.bots.bot import Bot
from labgames.bots.limits import SKILLS
from labgames.designs.design import Design
from labgames.designs.parameters import Number
from labgames.designs.targets import NUMBER, number
from labgames.games.farm.bots.strategies import Strategy

_MINUTES = Metric("time to win", "seconds", "minutes", 1 / 60, needs_an_end=True)
_GROWTH_STEPS, _GAIN_FACTORS = (-0.1, -0.05, 0, 0.05, 0.1), (0.5, 0.75, 1, 1.5, 2)
_CLICK_RATES = (2, 8)
_WAIT_LIMIT = re.compile(rf"longest_wait ?<=? ?({NUMBER})")


class EconomyStudy(GameStudy):
    """The findings of the economy notebook. Each method returns one."""

    _GAME, _FEWER = "farm", 10

    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 2_000, seed: int = 1
    ) -> None:
        super().__init__(design, bot=bot, runs=runs, seed=seed)
        self._rate = plans.click_rate(self._plays.bot)
        self._fruits = list(self.design.values.fruits)
        self._best = best_plan(self.design, self._rate)  # which refuses an unreachable goal
        self._skills = Axis.bots([*SKILLS, self._bot])

    @property
    def sliders(self) -> list[str]:
        """Parameters worth a slider: those of the last fruit, and the readings."""
        last = self._fruits[-1]
        names = [f"fruits.{last}.{'unlock_cost' if len(self._fruits) > 1 else 'value'}"]
        names += [
            one for pair in self._curves() for one in pair if one.startswith(f"fruits.{last}.")
        ]
        return [*names, "progress_basis", "hand_pays", "unlock_spends"]

    def answer(self) -> Finding:
        """How long the game takes, and how long it need take."""
        times, best = general.measured(self._plays, _MINUTES, self._skills), self._best
        outcome = f"reaches {dollars(self.design['goal'])} in {times.brief(self._bot)}"
        if self._plays.play()["cut_off"].any():
            outcome = f"is cut off after {self.design.game.max_seconds / 3600:g} hours"
        proof = "none is faster" if best.exact else f"none can beat {best.lower_bound // 6 / 10:,}"
        text = (
            f"At the same {self._rate:g} clicks a second, the best plan found takes "
            f"{best.seconds / 60:,.1f} minutes, and {proof}."
        )
        return Finding(f"{capital(self._who)} {outcome}", text, times.table, times.source)

    def money(self) -> Finding:
        """Wallet and lifetime earnings over time, with the Locks, trophies and bonuses."""
        return growth.money(self._few)

    def income(self) -> Finding:
        """Income over time, from clicks and Hands."""
        return growth.income(self._few)

    def sources(self) -> Finding:
        """Each source's share of the income over time, and its total. Rewards are left out."""
        pairs, runs = product(self._fruits, ("clicks", "Hands")), self._few.play()
        columns = {f"{fruit} {kind}": f"from_{kind.lower()}_{fruit}" for fruit, kind in pairs}
        if not (paying := {name: column for name, column in columns.items() if runs[column].any()}):
            return Finding(f"{capital(self._who)} earns nothing from clicks or Hands")
        return general.flows(self._few, paying, {}, as_shares=True)

    def production(self) -> Finding:
        """The price of each purchase in the best plan, against the income that it adds."""
        return plans.production(self._best)

    def payback(self) -> Finding:
        """How long each purchase in the best plan takes to pay for itself."""
        return plans.payback(self._best)

    def buying_order(self) -> Finding:
        """The best plan, section by section."""
        return plans.buying_order(self._best)

    def never_worth_buying(self) -> Finding:
        """The upgrades that the best plan leaves alone, and how many of the others it takes."""
        if not (on_sale := upgrades(self.design)):
            return Finding("This design has no upgrades")
        columns = {name: f"{kind}s_{fruit}" for name, (fruit, kind) in on_sale.items()}
        bought = general.measured(
            self._plays, Metric(f"{self._who} buys", ""), Axis.columns("upgrade", columns)
        )
        table, counts = bought.table, plans.purchases(self._best)["upgrade"].value_counts()
        table["the best plan buys"] = [counts.get(name, 0) for name in bought]
        if not (unused := plans.left_out(self._best)):
            return Finding("Every upgrade is worth buying", "", table, bought.source)
        title = f"The best plan never buys the {listed(unused)}"
        return Finding(title, "Lower its price or raise its gain.", table, bought.source)

    def click_rates(self) -> Finding:
        """The time to win by click rate, beside the best plan and the bound."""
        rates = sorted({*_CLICK_RATES, self._rate})
        bots = {rate: self._plays.bot.with_limits({"taps_per_second": rate}) for rate in rates}
        times = general.measured(
            self._plays, _MINUTES, Axis.bots(bots, "click rate (clicks a second)")
        )
        best = [best_plan(self.design, rate) for rate in rates]
        limits = {
            "best plan": [one.seconds / 60 for one in best],
            "bound": [one.lower_bound / 60 for one in best],
        }

        def draw(ax: Axes) -> None:
            ax.plot(rates, limits["best plan"], "s-", color=INK, ms=4, label="best plan found")
            ax.plot(rates, limits["bound"], "v--", color=GREY, ms=4, label="proven lower bound")
            ax.set_ylim(bottom=0)
            ax.lines[0].set_label(self._who)
            plots.mark_aim(_MINUTES.aim(self._plays), ax)

        slow, *_, fast = limits["best plan"]
        title = (
            f"The best plan takes {slow:,.1f} minutes at {rates[0]:g} clicks a second, and "
            f"{fast:,.1f} at {rates[-1]:g}"
        )
        text = "The bot also tires, looks away and reaches for buttons. The plan does not."
        table, data = times.table.assign(**limits).round(2), times.data.assign(**limits)
        return replace(times.lines(title, text, draw), table=table, data=data)

    def strategies(self) -> Finding:
        """The time to win by buying strategy, beside the best plan."""
        names = [strategy.name.lower() for strategy in Strategy]
        bots = {
            name.replace("_", " "): self._plays.bot.with_limits({"strategy": name})
            for name in names
        }
        options = Axis.bots(bots, "strategy")
        times = general.measured(self._plays, _MINUTES, options).ranked(highest_first=False)
        first, best = next(iter(times)), self._best.seconds / 60
        fastest = [f"“{name}”" for name, one in times.items() if one.low <= times[first].high]
        if not fastest:
            return Finding("Every strategy has runs cut off", "", times.table, times.source)
        return times.bars(
            f"{listed(fastest)} {'are' if fastest[1:] else 'is'} fastest, at {times.brief(first)}",
            f"The best plan takes {best:,.1f}. “Payback” buys the least price over income added, "
            "and “payback and saving” counts the wait to afford it too. “Idle” stops clicking "
            "once it has a Hand.",
            extra=lambda ax: ax.axhline(best, color=INK, lw=1.2, ls=":", label="best plan found"),
        )

    def sections(self) -> Finding:
        """The time in each section, by skill."""
        sections = Axis.columns("section", {fruit: f"seconds_in_{fruit}" for fruit in self._fruits})
        times = general.measured(
            self._plays, replace(_MINUTES, name="time in the section"), sections, self._skills
        )
        own = times.where("bot", self._bot)
        longest = own.highest()
        title = f"The longest section for {self._who} is the {longest}: {own.brief(longest)}"
        return times.bars(title, "A section lasts from its Lock to the next, or to the win.")

    def waits(self) -> Finding:
        """The longest wait between two purchases, and the final run to the goal, by skill."""
        kinds = Axis.columns("wait", {"longest wait": "longest_wait", "final run": "final_run"})
        times = general.measured(
            self._plays, Metric("mean length", "", "s", needs_an_end=True), kinds, self._skills
        )
        waits = times.where("wait", "longest wait")
        worst = waits.highest()
        limits = filter(None, map(_WAIT_LIMIT.match, self.design.targets))
        aims = [
            Band(0, number(one[1]), "s")
            for one in limits
            if find_target(self.design, one[0], bot=self._bot)
        ]
        return times.bars(
            f"The {worst} bot waits longest without a purchase: {waits.brief(worst)}",
            "The final run, from the last purchase to the win, is counted apart. A wait depends "
            "on the strategy too: a bot that saves for a distant Lock passes up cheaper things "
            "meanwhile.",
            extra=lambda ax: plots.mark_aim(next(iter(aims), None), ax),
        )

    def bonuses(self) -> Finding:
        """What each bonus does to the time to win, and what all do together."""
        if not (bonuses := self.design["bonuses"]):
            return Finding("This design has no bonuses")
        lacking = {
            f"{dollars(one['reward'])} at {dollars(one['amount'])}": Variant(
                {"bonuses": bonuses[:at] + bonuses[at + 1 :]}
            )
            for at, one in enumerate(bonuses)
        }
        lacking["the whole set"] = Variant({"bonuses": []})
        return general.without(self._plays, _MINUTES, Axis("bonus", lacking))

    def readings(self) -> Finding:
        """The time to win with each reading of the rules changed alone."""
        return general.readings(self._plays, _MINUTES)

    def growth_map(self) -> Finding:
        """The time to win as all growth rates and all gains move together."""
        if not (curves := self._curves()):
            return Finding("This design has no upgrades, and so no growth rates or gains")
        steps = {
            by: Variant({name: self._in_range(name, self.design[name] + by) for name, _ in curves})
            for by in _GROWTH_STEPS
        }
        gains = {
            by: Variant({name: self._in_range(name, self.design[name] * by) for _, name in curves})
            for by in _GAIN_FACTORS
        }
        x = Axis("the shift in every growth rate", steps)
        y = Axis("the factor on every gain", gains)
        return general.map_of_two(self._few, _MINUTES, x, y, (0, 1))

    def _curves(self) -> list[tuple[str, str]]:
        tables = (f"fruits.{fruit}.{kind}" for fruit, kind in upgrades(self.design).values())
        return [(f"{table}.growth", f"{table}.gain") for table in tables]

    def _in_range(self, name: str, value: float) -> float:
        kind = cast(Number, self.design.kinds[name])
        return min(max(round(value, 9), kind.low), kind.high)
