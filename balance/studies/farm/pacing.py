"""How long a game takes by click rate and strategy, and how that time is spread."""

import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import estimate
from balance.presentation import plots, wording
from balance.presentation.findings import Finding
from balance.studies.farm import charts
from balance.studies.farm.study import TIME_TO_WIN, Study, minutes_to_win, time_in_words
from balance.studies.tables import SKILLS, row
from labgames.games.farm.bots.strategies import Strategy

_RATE, _RATES = "click rate (clicks a second)", (2, 8)


class PacingStudy(Study):
    def click_rates(self) -> Finding:
        """The time to win by click rate, beside the best plan and the bound."""
        rows, words = [], []
        for rate in sorted({*_RATES, self._rate}):
            runs = self._play(bot=self._bot.with_limits({"taps_per_second": rate}))
            best = self._best(rate=rate)
            limits = {"best plan": best.seconds / 60, "bound": best.lower_bound / 60}
            rows.append(row({_RATE: rate, **limits}, minutes_to_win(runs)))
            words.append(
                (f"{rate:g}", time_in_words(runs), *(f"{one:,.2f}" for one in limits.values()))
            )
        data, bot = pd.DataFrame(rows), repr(self._bot)

        def draw(ax: Axes) -> None:
            charts.against_optimum(data, _RATE, TIME_TO_WIN, bot, self._bot_colours[bot], ax)
            charts.mark_aim(self._minutes_aim, "minutes", ax)

        slow, fast = rows[0], rows[-1]
        return Finding(
            f"The best plan takes {slow['best plan']:,.1f} minutes at {slow[_RATE]:g} clicks a "
            f"second, and {fast['best plan']:,.1f} at {fast[_RATE]:g}",
            "The bot also tires, looks away and takes time to reach a button. The plan does not.",
            pd.DataFrame(
                words,
                columns=["clicks a second", self._who, "best plan (min)", "lower bound (min)"],
            ),
            self._source(),
            data,
            _draw=draw,
        )

    def strategies(self) -> Finding:
        """The time to win by buying strategy, beside the best plan."""
        played = {
            name.replace("_", " "): self._play(bot=self._bot.with_limits({"strategy": name}))
            for name in (strategy.name.lower() for strategy in Strategy)
        }
        bot, best = repr(self._bot), self._best().seconds / 60
        data = pd.DataFrame(
            row({"strategy": name, "bot": bot}, minutes_to_win(runs))
            for name, runs in played.items()
        )
        table = pd.DataFrame(
            {"strategy": name, "time to win": time_in_words(runs)} for name, runs in played.items()
        )
        if data["estimate"].isna().all():
            return Finding("Every strategy has runs cut off", "", table, self._source())

        def draw(ax: Axes) -> None:
            plots.bars(data.dropna(), "strategy", "bot", TIME_TO_WIN, self._bot_colours, ax)
            ax.set_xticks(range(len(data)), data["strategy"])
            ax.set_xlim(-0.55, len(data) - 0.45)
            charts.mark_cut_off(data, ax)
            charts.mark_level(best, "best plan found", ax)
            charts.mark_aim(self._minutes_aim, "minutes", ax)

        data = data.sort_values("estimate", kind="stable", ignore_index=True)
        fastest = data.loc[data["low"] <= data["high"][0], "strategy"].tolist()
        verdict = "strategy is" if len(fastest) == 1 else "strategies are"
        return Finding(
            f"The fastest {verdict} {wording.listed(f'“{name}”' for name in fastest)}, at "
            f"{data['estimate'][0]:,.1f} minutes against the best plan's {best:,.1f}",
            "“Payback” buys the least price over income added, and “payback and saving” counts the "
            "wait to afford it too. “Idle” stops clicking once it has a Hand.",
            table,
            self._source(),
            data,
            _draw=draw,
        )

    def sections(self) -> Finding:
        """The time in each section, by skill."""
        bots = self._finishers
        if not bots:
            return Finding("Every bot has runs cut off, so sections have no full length")
        found = {
            (fruit, bot): estimate(self._play(bot=bot)[f"seconds_in_{fruit}"].to_numpy() / 60)
            for bot in bots
            for fruit in self._fruits
        }
        data = pd.DataFrame(row({"section": f, "bot": b}, time) for (f, b), time in found.items())
        shown = repr(self._bot) if repr(self._bot) in bots else bots[0]
        times = wording.listed(f"{found[fruit, shown].estimate:,.1f}" for fruit in self._fruits)
        y = "time in the section (minutes)"
        return Finding(
            f"The {shown} bot spends {times} minutes on the {wording.listed(self._fruits)}",
            "A section lasts from its Lock to the next, or to the win." + self._left_out,
            source=self._source(bots),
            data=data,
            _draw=lambda ax: plots.bars(data, "section", "bot", y, self._bot_colours, ax),
        )

    def waits(self) -> Finding:
        """The longest wait between two purchases, and the final run to the goal, by skill."""
        bots, aim, rows, words = self._finishers, self._wait_aim, [], []
        if not bots:
            return Finding("Every bot has runs cut off, so the longest waits are not known")
        for bot in bots:
            runs = self._play(bot=bot)
            longest, final = runs["longest_wait"].to_numpy(), runs["final_run"].to_numpy()
            rows.append(row({"bot": bot}, estimate(longest)))
            own = {
                "bot": bot,
                "longest wait": wording.amount(estimate(longest), "s"),
                "final run": wording.amount(estimate(final), "s"),
            }
            if aim:
                over = estimate(longest > aim[1])
                own[f"runs with a wait over {aim[1]:g} s"] = wording.rate(over)
            words.append(own)
        data = pd.DataFrame(rows)

        def draw(ax: Axes) -> None:
            y = "mean length (s)"
            plots.bars(data.assign(wait=""), "wait", "bot", y, self._bot_colours, ax)
            ax.set_xlabel("the longest wait of a game, the final run aside")
            charts.mark_aim(aim, "s", ax)

        worst = max(rows, key=lambda one: one["estimate"])
        return Finding(
            f"The {worst['bot']} bot waits longest: {worst['estimate']:,.0f} s without a purchase",
            "A wait runs from one purchase or Lock to the next. The final run, from the last of "
            "them to the win, is counted apart. A wait depends on the strategy too: a bot that "
            "saves for a distant Lock passes up cheaper things meanwhile." + self._left_out,
            pd.DataFrame(words),
            self._source(bots),
            data,
            _draw=draw,
        )

    @property
    def _skills(self) -> list[str]:
        return list(dict.fromkeys([*SKILLS, repr(self._bot)]))

    @property
    def _finishers(self) -> list[str]:
        return [bot for bot in self._skills if not self._play(bot=bot)["cut_off"].any()]

    @property
    def _left_out(self) -> str:
        bots = [bot for bot in self._skills if bot not in self._finishers]
        return f" Left out, with runs cut off: {wording.listed(bots)}." if bots else ""
