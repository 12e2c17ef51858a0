"""What the table deals, and how much of it is wasted or waited for."""

import pandas as pd
from matplotlib.axes import Axes

from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import GIVEN
from balance.presentation.wording import amount, rate
from balance.running.odds import replace_keeping_odds
from balance.studies.tables import SKILLS, row
from balance.studies.tailoring.plays import mean, share
from balance.studies.tailoring.study import MUTED, Study
from balance.studies.tailoring.tactics import COLOUR_BLIND
from labgames.games.tailoring.bots.memory import MAX_FORESIGHT
from labgames.games.tailoring.records import MAX_SLOTS, TIERS

_INTERVALS = (1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6)
_TIER_SHARES = (0.05, 0.2, 0.4, 0.6)
_MEASURES = {"waste": "cloth in the trash", "idle": "time when nothing fits"}
_MEASURE_COLOURS = dict(zip(_MEASURES.values(), (MUTED[4], MUTED[1]), strict=True))
_WIDEST = f"greed=0, patches_seen={MAX_SLOTS}, foresight={MAX_FORESIGHT}, slip_chance=0"
_NO_DELAY = "reaction_seconds=0, think_seconds=0, pointing_seconds=0, taps_per_second=100"
_THRIFTY = {
    **{skill: skill for skill in SKILLS},
    "expert, blind to colour": COLOUR_BLIND,
    "and with the widest search": f"expert({_WIDEST})",
    "and with no delays": f"expert({_WIDEST}, {_NO_DELAY})",
}


class ClothStudy(Study):
    def patch_interval(self) -> Finding:
        """Waste and idle time at the first rank against the time between patches."""
        plays, x = self._plays, "time between patches (s)"
        given = plays.setting("patch_interval")
        played = {
            interval: plays.first_rank({"patch_interval": interval}, runs=plays.few_runs)
            for interval in sorted({*_INTERVALS, given})
        }
        data = pd.DataFrame(
            row({"measure": name, x: interval}, share(runs, column))
            for column, name in _MEASURES.items()
            for interval, runs in played.items()
        )

        def draw(ax: Axes) -> None:
            plots.lines(data, x, "measure", "share of cloth or of time (%)", _MEASURE_COLOURS, ax)
            ax.axvline(given, color=GIVEN, lw=1.2, ls=":", label=f"this design: {given:g} s")

        waste, idle = (share(played[given], column) for column in _MEASURES)
        slowest = max(played)
        return Finding(
            f"With a patch every {given:g} s, {self._who} wastes {waste.estimate:.0%} of the cloth "
            f"and is idle for {idle.estimate:.0%} of the time",
            f"With one every {slowest:g} s, it wastes {rate(share(played[slowest], 'waste'))} and "
            f"is idle for {rate(share(played[slowest], 'idle'))}.",
            source=plays.source(runs=plays.few_runs),
            data=data,
            _draw=draw,
        )

    def tier_mix(self) -> Finding:
        """Waste and idle time at the first rank as each tier's share moves, and the rest follow."""
        plays, x, level = self._plays, "its share of the patches (%)", self.first_rank
        odds = {tier: own["odds"] for tier, own in plays.setting("tiers").items()}
        dealt = [tier for tier in TIERS if odds.get(tier)]
        if len(dealt) < 2:
            return Finding(f"{plays.name()} deals one tier, so there is no mix to vary")

        def played(tier: str, part: float) -> pd.DataFrame:
            table = f"levels.{level}.tiers"
            varied, _ = replace_keeping_odds(self.design, {f"{table}.{tier}.odds": part})
            return plays.first_rank({"tiers": varied[table]}, runs=plays.few_runs)

        data = pd.DataFrame(
            row(
                {"tier": f"{tier}, now {odds[tier]:.0%}", x: f"{100 * part:g}", "measure": name},
                share(played(tier, part), column),
            )
            for tier in dealt
            for part in _TIER_SHARES
            for column, name in _MEASURES.items()
        )
        least, most = _TIER_SHARES[0], _TIER_SHARES[-1]
        ends = {
            tier: [played(tier, part)["waste"].mean() for part in (least, most)] for tier in dealt
        }
        strongest = max(ends, key=lambda tier: abs(ends[tier][1] - ends[tier][0]))

        def draw(ax: Axes) -> None:
            y = "share of cloth or of time (%)"
            plots.sections(data, "tier", x, "measure", y, _MEASURE_COLOURS, ax)

        return Finding(
            f"The {strongest} tier moves waste most: from {ends[strongest][0]:.0%} to "
            f"{ends[strongest][1]:.0%} as its share goes from {least:.0%} to {most:.0%}",
            "The other tiers keep their proportions.",
            source=plays.source(runs=plays.few_runs),
            data=data,
            _draw=draw,
        )

    def least_waste(self) -> Finding:
        """Waste at the first rank, from the novice to a bot with no human limits."""
        plays = self._plays
        played = {name: plays.first_rank(bot=bot) for name, bot in _THRIFTY.items()}
        wastes = {name: share(runs, "waste") for name, runs in played.items()}
        data = pd.DataFrame(
            row({"bot": name, "measure": _MEASURES["waste"]}, found)
            for name, found in wastes.items()
        )
        table = pd.DataFrame(
            {
                "bot": name,
                "triangles dealt": amount(mean(runs, "dealt_triangles")),
                "in completed orders": amount(mean(runs, "completed_triangles")),
                "wasted": rate(wastes[name]),
            }
            for name, runs in played.items()
        )
        best = min(wastes, key=wastes.__getitem__)
        y = "cloth wasted (%)"
        return Finding(
            f"No bot wastes less than {wastes[best].estimate:.0%} of the cloth at {plays.name()}",
            "A better player might, so with this table at most that much cannot be avoided. The "
            "rest of the cloth dealt lies in unfinished orders or on the table.",
            table,
            plays.source([*SKILLS, "three variants of expert"]),
            data,
            _draw=lambda ax: plots.bars(data, "bot", "measure", y, _MEASURE_COLOURS, ax),
        )
