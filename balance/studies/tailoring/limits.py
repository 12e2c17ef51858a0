"""What the hourglasses do to completion, and how long a game lasts."""

import math
from collections.abc import Callable

import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import Estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import BOT_COLOURS, GIVEN
from balance.presentation.wording import amount, listed, rate
from balance.studies.tables import SKILLS, row
from balance.studies.tailoring.plays import mean, minutes, share
from balance.studies.tailoring.study import Study
from balance.targets.measuring import USUAL_BOT, find_target
from labgames.games.tailoring.records import MAX_WINDOWS

_CURVE_SECONDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)
_MAP_SECONDS = (2, 3, 4, 5, 6, 8)
_BITES_UNDER = 0.95  # of orders completed
_SECONDS, _COMPLETED = "time limit (s a triangle)", "orders completed (%)"
_NO_BAND = (math.nan, math.nan)

Band = tuple[float, float]


class LimitStudy(Study):
    def time_limit(self) -> Finding:
        """Completion at the first rank against seconds a triangle, by skill."""
        plays = self._plays
        given = plays.setting("seconds_per_triangle")

        def played(bot: str, seconds: float) -> pd.DataFrame:
            return plays.first_rank({"seconds_per_triangle": seconds}, bot=bot, runs=plays.few_runs)

        data = pd.DataFrame(
            row({"bot": bot, _SECONDS: seconds}, share(played(bot, seconds), "completion"))
            for bot in SKILLS
            for seconds in sorted({*_CURVE_SECONDS, given})
        )
        biting = data[data["estimate"] < _BITES_UNDER].groupby("bot")[_SECONDS].max()
        bites = {bot: f"{biting[bot]:g} s" if bot in biting else "no limit tried" for bot in SKILLS}
        table = pd.DataFrame(
            {
                "bot": bot,
                f"completed at {given:g} s": rate(share(played(bot, given), "completion")),
                "canceled a game": amount(mean(played(bot, given), "canceled"), "orders"),
                "longest limit that bites": bites[bot],
            }
            for bot in SKILLS
        )

        def draw(ax: Axes) -> None:
            plots.lines(data, _SECONDS, "bot", _COMPLETED, BOT_COLOURS, ax)
            words = f"this design: {given:g} s"
            if aim := self._band("completion", self.first_rank):
                plots.mark(given, words, aim, ax)
            else:
                ax.axvline(given, color=GIVEN, lw=1.2, ls=":", label=words)

        at_given = data[(data[_SECONDS] == given) & (data["estimate"] < _BITES_UNDER)]["bot"]
        whom = listed(at_given) if len(at_given) else "no bot"
        return Finding(
            f"At {plays.name()}, {given:g} s a triangle bites {whom}; "
            f"the average bot starts to lose orders at {bites['average']}",
            f"A limit bites if it cancels over {1 - _BITES_UNDER:.0%} of orders.",
            table,
            plays.source(SKILLS, plays.few_runs),
            data,
            _draw=draw,
        )

    def windows(self) -> Finding:
        """Completion at the first rank against seconds a triangle and the number of windows."""
        plays, y = self._plays, "windows (orders at once)"
        given = plays.setting("seconds_per_triangle"), plays.setting("windows")

        def completion(seconds: float, windows: int) -> Estimate:
            settings = {"seconds_per_triangle": seconds, "windows": windows}
            return share(plays.first_rank(settings, runs=plays.few_runs), "completion")

        data = pd.DataFrame(
            row({_SECONDS: seconds, y: windows}, completion(seconds, windows))
            for seconds in sorted({*_MAP_SECONDS, given[0]})
            for windows in range(1, MAX_WINDOWS + 1)
        )
        aim = self._band("completion", self.first_rank, bot=plays.bot)
        if aim and aim[0]:
            enough = data[data["estimate"] >= aim[0]].groupby(y)[_SECONDS].min()
            longest = f"over {data[_SECONDS].max():g} s"
            one, most = (f"{enough[n]:g} s" if n in enough else longest for n in (1, MAX_WINDOWS))
            title = f"To complete {aim[0]:.0%} of orders, {self._who} needs {one} a triangle"
        else:
            one, most = (f"{completion(given[0], n).estimate:.0%}" for n in (1, MAX_WINDOWS))
            title = f"At {given[0]:g} s a triangle, {self._who} completes {one} of orders"
        return Finding(
            f"{title} with 1 window and {most} with {MAX_WINDOWS}",
            f"Each cell is the share of orders completed at {plays.name()}. The rest are canceled.",
            source=plays.source(runs=plays.few_runs),
            data=data,
            _draw=lambda ax: plots.rate_map(data, _SECONDS, y, given, aim or _NO_BAND, ax),
        )

    def ranks(self) -> Finding:
        """Completion at each rank, by skill."""
        data = self._by_rank(lambda runs: share(runs, "completion"))
        lowest = data.nsmallest(1, "estimate").iloc[0]
        return self._rank_finding(
            f"The average bot completes {self._first_and_last(data, '{:.0%}', 'of orders')}",
            f"The fewest, {lowest['estimate']:.1%}, are completed by {self._whose(lowest)}.",
            data,
            _COMPLETED,
            [self._band("completion", level) for level in self._plays.ranks],
        )

    def game_length(self) -> Finding:
        """Minutes of play at each rank, by skill."""
        data = self._by_rank(minutes)
        longest, cut_off = data.nlargest(1, "estimate").iloc[0], data["high"] == math.inf
        top = 60 * data["high"].mask(cut_off, data["estimate"]).max()
        bands = (self._band("seconds", n, top) for n in self._plays.ranks)
        return self._rank_finding(
            f"A game takes the average bot {self._first_and_last(data, '{:.0f}', 'minutes')}",
            f"The longest, {longest['estimate']:.0f} minutes, is played by {self._whose(longest)}."
            + " Some games were cut off, so their bars are only lower bounds."
            * bool(cut_off.any()),
            data,
            "length of a game (minutes)",
            [band and (band[0] / 60, band[1] / 60) for band in bands],
        )

    def _band(self, what: str, level: int, top: float = 1, bot: object = USUAL_BOT) -> Band | None:
        """What the design aims at, if it says. An open end stops at 0 or at `top`."""
        aim = find_target(self.design, what, level, bot)
        if aim is None:
            return None
        return max(aim.low, 0), aim.high if math.isfinite(aim.high) else max(top, aim.low)

    def _first_and_last(self, data: pd.DataFrame, form: str, unit: str) -> str:
        first, *later = map(form.format, data[data["bot"] == "average"]["estimate"])
        if not later:
            return f"{first} {unit} at {self._plays.name()}"
        return f"{first} {unit} at the first rank and {later[-1]} at the last"

    def _whose(self, bar: pd.Series) -> str:
        return f"{bar['bot']} at {bar['rank']}" if len(self._plays.ranks) > 1 else str(bar["bot"])

    def _by_rank(self, measure: Callable[[pd.DataFrame], Estimate]) -> pd.DataFrame:
        plays = self._plays
        return pd.DataFrame(
            row(
                {"rank": plays.label(level), "bot": bot},
                measure(plays.play(bot=bot, level=level, runs=plays.few_runs)),
            )
            for level in plays.ranks
            for bot in SKILLS
        )

    def _rank_finding(
        self, title: str, text: str, data: pd.DataFrame, y: str, aims: list[Band | None]
    ) -> Finding:
        def draw(ax: Axes) -> None:
            plots.bars(data, "rank", "bot", y, BOT_COLOURS, ax)
            if any(aims):
                plots.mark_groups([aim or _NO_BAND for aim in aims], "aim for average", ax)

        source = self._plays.source(SKILLS, self._plays.few_runs)
        return Finding(title, text, source=source, data=data, _draw=draw)
