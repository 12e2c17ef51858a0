"""What each tool and each bonus is worth, from runs that differ in nothing else."""

from typing import cast

import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import Estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import BOT_COLOURS, GIVEN
from balance.presentation.wording import amount, listed, points
from balance.studies.plays import change, whole
from balance.studies.tables import row
from balance.studies.tailoring.plays import PACE, mean
from balance.studies.tailoring.study import MUTED, Study
from balance.studies.tailoring.tactics import BONUSES, COLOUR_BLIND, PATIENT
from labgames.designs.parameters import Count

_GRANTED = 3  # the worth of one tool would be lost in the luck of a game
_FLIPS = ("flip", "flip_all")
_EXPERTS = {"expert": "expert", "blind to colour": COLOUR_BLIND, "waits for colours": PATIENT}
_COLOURS = {**BOT_COLOURS, "blind to colour": MUTED[3], "waits for colours": MUTED[4]}
_BONUS_FACTORS = (0, 1, 2, 3, 4, 5, 6)  # of an order's points
_GAIN = "gain (points a minute)"


class WorthStudy(Study):
    def tools(self) -> Finding:
        """What some of each tool add at the first rank, where no other is dealt or owned."""
        plays, without = self._plays, self._with_tools()
        played = {tool.replace("_", " "): self._with_tools(tool) for tool in self.design["tools"]}
        gains = {tool: change(without, runs, PACE) for tool, runs in played.items()}
        data = pd.DataFrame(
            row({"tool": tool, "bot": str(plays.bot)}, gains[tool]) for tool in gains
        )
        table = pd.DataFrame(
            {
                "tool": tool,
                "used a game": _used(runs, tool),
                "points a minute": whole(gains[tool]),
                "completion": points(change(without, runs, "completion")),
            }
            for tool, runs in played.items()
        )
        best = max(gains, key=gains.__getitem__)
        idle = [tool for tool, found in gains.items() if found.low <= 0 <= found.high]
        harmful = [tool for tool, found in gains.items() if found.high < 0]
        colours = {str(plays.bot): BOT_COLOURS[plays.bot.name]}
        return Finding(
            f"The best tool is {best}: {_GRANTED} add {gains[best].estimate:.0f} points a minute"
            if gains[best].low > 0
            else "No tool clearly adds points",
            f"Without tools, {self._who} makes {whole(mean(without, PACE))} points a minute."
            + (f" No clear change comes from {listed(idle)}." if idle else "")
            + (f" As this bot uses them, it loses by {listed(harmful)}." if harmful else ""),
            table,
            plays.source(),
            data,
            _draw=lambda ax: plots.differences(
                data, "tool", "bot", f"gain from {_GRANTED} (points a minute)", colours, ax
            ),
        )

    def flip_timer(self) -> Finding:
        """What freezing an hourglass does, against resetting it, for a bot with some flips."""
        owned = [tool for tool in _FLIPS if tool in self.design["tools"]]
        if not owned:
            return Finding("This design has no flips, so flip_timer changes nothing")
        sides = {
            tool.replace("_", " "): [self._with_tools(tool, way) for way in ("reset", "freeze")]
            for tool in owned
        }
        gains = {tool: change(reset, frozen, PACE) for tool, (reset, frozen) in sides.items()}
        plays, x = self._plays, "freeze minus reset (points a minute)"
        data = pd.DataFrame(
            row({"tool": tool, "bot": str(plays.bot)}, gains[tool]) for tool in gains
        )
        table = pd.DataFrame(
            {
                f"with {_GRANTED} of": tool,
                "used a game, under reset": _used(reset, tool),
                "points a minute": whole(gains[tool]),
                "completion": points(change(reset, frozen, "completion")),
            }
            for tool, (reset, frozen) in sides.items()
        )
        clear = [
            f"{found.estimate:+.0f} points a minute with {tool}".replace("-", "−")
            for tool, found in gains.items()
            if found.low > 0 or found.high < 0
        ]
        colours = {str(plays.bot): BOT_COLOURS[plays.bot.name]}
        return Finding(
            f"Freezing for {self.design['freeze_seconds']:g} s, in place of a reset, makes "
            + (listed(clear) if clear else "no clear difference"),
            "Each figure is freeze minus reset.",
            table,
            plays.source(),
            data,
            _draw=lambda ax: plots.differences(data, "tool", "bot", x, colours, ax),
        )

    def bonuses(self) -> Finding:
        """What each bonus pays at the first rank: the same games, scored with it and without."""
        plays, runs = self._plays, self._plays.few_runs
        bots = {"average": "average", **_EXPERTS}

        def pay(bonus: str, bot: str) -> Estimate:
            unpaid = plays.play({f"score.{bonus}": 0}, bot=bot, level=self.first_rank, runs=runs)
            return change(unpaid, plays.first_rank(bot=bot, runs=runs), PACE)

        data = pd.DataFrame(
            row({"bonus": name, "bot": who}, pay(bonus, bot))
            for bonus, name in BONUSES.items()
            for who, bot in bots.items()
        )
        table = pd.DataFrame(
            {"orders a game": who}
            | {
                name: amount(mean(plays.first_rank(bot=bot, runs=runs), bonus))
                for bonus, name in BONUSES.items()
            }
            for who, bot in bots.items()
        )
        own = data[data["bot"] == "average"]["estimate"].to_numpy()
        y = "it pays (points a minute)"
        return Finding(
            f"The average bot earns {own[:2].sum():.0f} points a minute from speed bonuses and "
            f"{own[2:].sum():.0f} from colour bonuses",
            "The last two bots are experts too.",
            table,
            plays.source(bots.values(), runs),
            data,
            _draw=lambda ax: plots.bars(data, "bonus", "bot", y, _COLOURS, ax),
        )

    def chasing_colours(self) -> Finding:
        """Whether an expert gains by minding colours, and from what size of bonus it would."""
        plays, x = self._plays, "each colour bonus (points a triangle)"
        given = self.design["score.one_colour"]
        most = int(cast(Count, self.design.kinds["score.one_colour"]).high)
        sizes = {
            min(factor * max(self.design["score.order"], 1), most) for factor in _BONUS_FACTORS
        }

        def gain(bot: str, changes: dict[str, int]) -> Estimate:
            blind, minding = (
                plays.play(changes, bot=one, level=self.first_rank, runs=plays.few_runs)
                for one in (COLOUR_BLIND, bot)
            )
            return change(blind, minding, PACE)

        data = pd.DataFrame(
            row(
                {"bot": who, x: size}, gain(bot, {"score.one_colour": size, "score.two_tone": size})
            )
            for who, bot in _EXPERTS.items()
            if bot != COLOUR_BLIND
            for size in sorted(sizes)
        )
        paying = data[(data["bot"] == "waits for colours") & (data["low"] > 0)][x]
        now = gain(PATIENT, {})

        def draw(ax: Axes) -> None:
            plots.lines(data, x, "bot", _GAIN, _COLOURS, ax)
            ax.axhline(0, color=_COLOURS["blind to colour"], lw=1.5, label="blind to colour")
            ax.axvline(given, color=GIVEN, lw=1.2, ls=":", label=f"one colour now: {given}")

        return Finding(
            f"Waiting for colours {'gains' if now.estimate > 0 else 'costs'} an expert "
            f"{abs(now.estimate):.0f} points a minute; it clearly pays "
            + (f"from a bonus of {paying.min()}" if len(paying) else "at no bonus tried"),
            f"With this design's bonuses the gain is {whole(now)}, against an expert who ignores "
            "colour and so finishes sooner.",
            source=plays.source(_EXPERTS.values(), plays.few_runs),
            data=data,
            _draw=draw,
        )

    def _with_tools(self, tool: str = "", flip_timer: str = "") -> pd.DataFrame:
        changes = {f"tools.{one}.owned": _GRANTED * (one == tool) for one in self.design["tools"]}
        changes[f"levels.{self.first_rank}.tool_chance"] = 0
        reading = {"flip_timer": flip_timer or self.design["flip_timer"]}
        return self._plays.play({**changes, **reading}, level=self.first_rank)


def _used(runs: pd.DataFrame, tool: str) -> str:
    return amount(mean(runs, f"used_{tool.replace(' ', '_')}"))
