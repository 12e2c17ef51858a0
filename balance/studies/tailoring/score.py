"""The study of the score: what earns points, what games them, and what a rating means."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

import pandas as pd

from balance.analyses import general
from balance.analyses.general import Axis, Cells, Metric, Variant
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.labels import plain
from balance.presentation.wording import listed, rate
from balance.studies.tailoring import ratings, tactics
from balance.studies.tailoring.measures import best_exploit_gain, rated_apart
from balance.studies.tailoring.plays import COMPLETION, PACE, Study
from balance.studies.tailoring.tactics import BONUSES, COLOUR_BLIND, PATIENT
from labgames.bots.limits import SKILLS
from labgames.designs.parameters import Count
from labgames.games.tailoring.design import Canceled

_GRANTED = 3  # the worth of one tool would be lost in the luck of a game
_EXPERTS = {"expert": "expert", "waits for colours": PATIENT}
_READINGS = Axis.values("reading", "canceled_orders", [one.name.lower() for one in Canceled])


class ScoreStudy(Study):
    """Tools, bonuses, exploits and ratings. Each public method is a finding."""

    def answer(self) -> Finding:
        """Where honest play scores best, and how well ratings tell the skills apart."""
        levels = {rank: one.level for rank, one in self._ranks.variants.items()}
        gains = {rank: best_exploit_gain(self._plays, level) for rank, level in levels.items()}
        apart = {rank: rated_apart(self._few, level).found for rank, level in levels.items()}
        rows = [
            (rank, one.note, PACE.words(one.found), rate(apart[rank]))
            for rank, one in gains.items()
        ]
        return Finding(
            "An exploit clearly beats honest play at "
            f"{self._among([at for at in gains if gains[at].found.low > 0])}",
            f"At worst, the ratings tell two skills apart in {min(apart.values()).estimate:.0%} "
            "of games: one misses a rating, and the next skill up reaches it. Above a half, "
            "their median ratings rise.",
            pd.DataFrame(
                rows,
                columns=["rank", "best exploit", "its gain (points a minute)", "games rated apart"],
            ),
            f"{self._plays.source()} {self._few.runs:,} runs each of {listed(SKILLS)} for the "
            "ratings.",
        )

    def tools(self) -> Finding:
        """What some of each tool add at the first rank, where no other is dealt or owned."""
        plays = self._plays.varied(self._no_tools)
        found = general.compared(plays, PACE, _granting(self.design["tools"]), [COMPLETION])
        return replace(
            found, text=f"Each row has {_GRANTED} of that tool, against none at all. {found.text}"
        )

    def flip_timer(self) -> Finding:
        """What freezing an hourglass does, against resetting it, for a bot with some flips."""
        flips = [tool for tool in ("flip", "flip_all") if tool in self.design["tools"]]
        if not flips:
            return Finding("This design has no flips, so flip_timer changes nothing")
        plays = self._plays.varied(self._no_tools | {"flip_timer": "freeze"})
        gains = general.measured(
            plays, PACE, _granting(flips), against=Variant({"flip_timer": "reset"})
        )
        clear = gains.clearly(1) + gains.clearly(-1)
        effect = f"changes the score with {listed(clear)}" if clear else "makes no clear difference"
        title = f"Freezing for {self.design['freeze_seconds']:g} s, in place of a reset, {effect}"
        return replace(
            gains.dots(title, f"Each row has {_GRANTED} of that tool."), table=gains.table
        )

    def bonuses(self) -> Finding:
        """What each bonus pays at the first rank: the same games, scored with it and without."""
        bots = {"average": "average", **_EXPERTS, "blind to colour": COLOUR_BLIND}
        found = {
            (name, who): PACE.change(
                self._few.play({f"score.{bonus}": 0}, bot), self._few.play(bot=bot)
            )
            for bonus, name in BONUSES.items()
            for who, bot in bots.items()
        }
        paid = Cells(found, PACE, ["bonus", "bot"], self._few.source(bots.values()), is_change=True)
        own = paid.where("bot", "average")
        best = own.highest()
        title = f"The {best} bonus pays average most: {own.brief(best)} points a minute"
        return paid.bars(title, "The last two bots are experts too.")

    def chasing_colours(self) -> Finding:
        """Whether an expert gains by minding colours, and from what size of bonus it would."""
        most = int(cast(Count, self.design.kinds["score.one_colour"]).high)
        step, blind = max(self.design["score.order"], 1), Variant(bot=COLOUR_BLIND)
        sizes = sorted({min(factor * step, most) for factor in range(7)})
        paying = {
            size: Variant({"score.one_colour": size, "score.two_tone": size}) for size in sizes
        }
        x = Axis("each colour bonus (points a triangle)", paying)
        gains = general.measured(self._few, PACE, Axis.bots(_EXPERTS), x, against=blind)
        pays = gains.where("bot", "waits for colours").clearly(1)
        now = PACE.change(self._few.play(bot=COLOUR_BLIND), self._few.play(bot=PATIENT))
        return gains.lines(
            "Waiting for colours clearly pays "
            f"{f'from a bonus of {min(pays)}' if pays else 'at no bonus tried'}",
            f"With this design's bonuses it gains {PACE.words(now)} points a minute, against an "
            "expert who ignores colour and so finishes sooner.",
            lambda ax: plots.mark(self.design["score.one_colour"], None, ax),
        )

    def exploits(self) -> Finding:
        """Each exploit at the first rank, under each reading of `canceled_orders`."""
        gains = self._gains(Axis("exploit", tactics.exploits(self._plays, self.first_rank)))
        paying = dict.fromkeys(name for name, _ in gains.clearly(1))
        verdict = (
            f"it can pay to {listed(paying)}" if paying else "no exploit clearly beats honest play"
        )
        return gains.bars(
            f"At {self._name}, {verdict}",
            f"This design reads canceled orders as “{plain(self.design['canceled_orders'])}”. "
            f"Only ignoring the largest gets all runs; the rest get {self._few.runs:,}.",
        )

    def lapsing(self) -> Finding:
        """Ignoring the largest orders at every rank, under each reading."""
        ranks = {}
        for rank, one in self._ranks.variants.items():
            if exploit := tactics.exploits(self._plays, one.level or 1).get(tactics.IGNORE_LARGEST):
                ranks[rank] = exploit._replace(level=one.level)
        if not ranks:
            return Finding("No rank has orders of two sizes, so there is no largest to ignore")
        gains, own = self._gains(Axis("rank", ranks)), self.design["canceled_orders"]
        title = (
            "Ignoring the largest orders clearly pays at "
            f"{self._among(gains.where('reading', own).clearly(1))}"
        )
        return gains.bars(
            title, f"That is with canceled orders read as “{plain(own)}”, as in this design."
        )

    def endless_games(self) -> Finding:
        """How often a game under `replace` is still going when the simulation cuts it off."""
        idler = tactics.exploits(self._plays, self.first_rank)[tactics.DO_NOTHING].bot
        bots = Axis.bots({"does nothing": idler, **{skill: skill for skill in SKILLS}})
        metric = Metric(
            f"unfinished after {self.design.game.max_seconds / 3600:g} hours", "cut_off", "%"
        )
        shares = general.measured(
            self._few.varied({"canceled_orders": "replace"}), metric, self._ends, bots
        )
        most = max(shares.where("bot", "does nothing").values()).estimate
        return shares.bars(
            f"If canceled orders are replaced, {most:.0%} of an idler's games never end"
        )

    def cut_offs(self) -> Finding:
        """Each level's cut-offs as the bots would set them, beside the design's own."""
        return ratings.cut_offs(self._few)

    def ratings(self) -> Finding:
        """The ratings that each skill gets at the first rank."""
        return ratings.ratings(self._plays)

    def skill_or_luck(self) -> Finding:
        """How often one game each rates the better of two bots higher, the same or lower."""
        return ratings.skill_or_luck(self._plays, self._ends)

    @property
    def _no_tools(self) -> dict[str, object]:
        return {f"tools.{one}.owned": 0 for one in self.design["tools"]} | {
            self._own("tool_chance"): 0
        }

    def _gains(self, ways: Axis) -> Cells:
        return general.measured(self._plays, PACE, ways, _READINGS, against=Variant(bot=self._bot))

    def _among(self, ranks: list[str]) -> str:
        if len(ranks) > 1:
            return f"{len(ranks)} of {len(self._ranks.variants)} ranks"
        return ranks[0] if ranks else "no rank"


def _granting(tools: Iterable[str]) -> Axis:
    return Axis("tool", {plain(one): Variant({f"tools.{one}.owned": _GRANTED}) for one in tools})
