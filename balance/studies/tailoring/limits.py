"""What the hourglasses do to completion, and how long a game lasts."""

from collections.abc import Callable

import pandas as pd
from matplotlib.axes import Axes

from balance import plots
from balance.findings import Finding
from balance.plot_style import BOT_COLOURS
from balance.stats import Estimate
from balance.studies.tables import SKILLS, row
from balance.studies.tailoring.aims import COMPLETION, MINUTES
from balance.studies.tailoring.plays import count, minutes, share
from balance.studies.tailoring.study import Study
from balance.wording import amount, listed, rate
from labgames.games.tailoring.records import MAX_WINDOWS

_CURVE_SECONDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)
_MAP_SECONDS = (2, 3, 4, 5, 6, 8)
_BITES_UNDER = 0.95  # of orders completed
_SECONDS, _COMPLETED = "time limit (s a triangle)", "orders completed (%)"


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
                "canceled a game": amount(count(played(bot, given), "canceled"), "orders"),
                "longest limit that bites": bites[bot],
            }
            for bot in SKILLS
        )

        def draw(ax: Axes) -> None:
            plots.lines(data, _SECONDS, "bot", _COMPLETED, BOT_COLOURS, ax)
            plots.mark(given, f"this design: {given:g} s", COMPLETION, ax)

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
        enough = data[data["estimate"] >= COMPLETION[0]].groupby(y)[_SECONDS].min()
        needs = [
            f"{enough[windows]:g} s" if windows in enough else f"over {data[_SECONDS].max():g} s"
            for windows in (1, MAX_WINDOWS)
        ]
        return Finding(
            f"To complete {COMPLETION[0]:.0%} of orders, {self._who} needs {needs[0]} a triangle "
            f"with 1 window and {needs[1]} with {MAX_WINDOWS}",
            f"Each cell is the share of orders completed at {plays.name()}. The rest are canceled.",
            source=plays.source(runs=plays.few_runs),
            data=data,
            _draw=lambda ax: plots.rate_map(data, _SECONDS, y, given, COMPLETION, ax),
        )

    def ranks(self) -> Finding:
        """Completion at each rank, by skill."""
        data = self._by_rank(lambda runs: share(runs, "completion"))
        own, lowest = data[data["bot"] == "average"], data.nsmallest(1, "estimate").iloc[0]
        return self._rank_finding(
            f"The average bot completes {own['estimate'].iloc[0]:.0%} of orders at the first rank "
            f"and {own['estimate'].iloc[-1]:.0%} at the last",
            f"The fewest, {lowest['estimate']:.1%}, are completed by {lowest['bot']} at "
            f"{lowest['rank']}.",
            data,
            _COMPLETED,
            COMPLETION,
        )

    def game_length(self) -> Finding:
        """Minutes of play at each rank, by skill."""
        data = self._by_rank(minutes)
        own, longest = data[data["bot"] == "average"], data.nlargest(1, "estimate").iloc[0]
        return self._rank_finding(
            f"A game takes the average bot {own['estimate'].iloc[0]:.0f} minutes at the first rank "
            f"and {own['estimate'].iloc[-1]:.0f} at the last",
            f"The longest, {longest['estimate']:.0f} minutes, is played by {longest['bot']} at "
            f"{longest['rank']}.",
            data,
            "length of a game (minutes)",
            MINUTES,
        )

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
        self, title: str, text: str, data: pd.DataFrame, y: str, aim: tuple[float, float]
    ) -> Finding:
        def draw(ax: Axes) -> None:
            plots.bars(data, "rank", "bot", y, BOT_COLOURS, ax)
            plots.mark_groups([aim], "aim for average", ax)

        source = self._plays.source(SKILLS, self._plays.few_runs)
        return Finding(title, text, source=source, data=data, _draw=draw)
