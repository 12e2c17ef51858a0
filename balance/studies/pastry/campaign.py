"""The campaign as a funnel, for one design or two side by side, and whether skill counts in it."""

import math
from dataclasses import replace

from balance.analyses import general
from balance.analyses.differences import changes_in_words
from balance.analyses.general import WINS, Axis, Cells, Metric, Variant
from balance.estimates.stats import estimate
from balance.presentation import labels
from balance.presentation.findings import Finding
from balance.presentation.wording import capital, counted, listed, percent
from balance.studies.base import design_of
from balance.studies.pastry import clock
from balance.studies.pastry.counting import blockers_in_words
from balance.studies.pastry.study import Study
from labgames.bots.bot import Bot
from labgames.bots.limits import SKILLS
from labgames.designs.design import Design

_MOST_LISTED = 12
_LUCK = 0.05  # a lead of expert over novice that is smaller than this leaves the game to luck


class CampaignStudy(Study):
    """How far each skill gets through the whole game, in a design and in one `beside` it."""

    def __init__(
        self,
        design: Design | str,
        *,
        beside: Design | str | None = None,
        bot: Bot | str = "average",
        runs: int = 10_000,
        seed: int = 1,
    ) -> None:
        super().__init__(design, bot=bot, runs=runs, seed=seed)
        self._named = {self.design.name: self.design}
        if beside is not None and (other := design_of("pastry", beside)) != self.design:
            self._named[other.name + " #2" * (other.name in self._named)] = other
        self._designs = Axis(
            "design", {name: Variant(design=one) for name, one in self._named.items()}
        )

    def answer(self) -> Finding:
        """How often each skill wins the whole game, and the numbers in which the designs differ."""
        own, wins = general.measured(self._plays, WINS, self._designs), self._by_skill(WINS)
        rates = listed(f"{own.brief(name)} in {name}" for name in own)
        blocked = blockers_in_words(self.design, self.levels)
        sentences = [f"{capital(blocked)}."] * bool(blocked)
        for name, other in list(self._named.items())[1:]:
            rows = changes_in_words(self.design, other).to_numpy()
            moves = [f"{labels.parameter(one)} from {old} to {new}" for one, old, new, _ in rows]
            shown = f": {listed(moves)}" if 0 < len(moves) <= _MOST_LISTED else ""
            sentences.append(f"The design {name} makes {counted(len(moves), 'change')}{shown}.")
        title = f"The share of campaigns that {self._who} wins is {rates}"
        return Finding(
            title, " ".join([*sentences, self._cut_offs()]).strip(), wins.table, wins.source
        )

    def funnel(self) -> Finding:
        """The share of campaigns that clear each level, by skill."""
        found, walls, metric = {}, [], Metric("campaigns that clear it", "", "%")
        for name, design in self._named.items():
            for bot in SKILLS:
                runs = self._plays.play(bot=bot, design=design)
                cleared = (runs["level_reached"] - 1 + runs["won"]).to_numpy()
                for level in range(1, len(design.values.levels) + 1):
                    found[name, level, bot] = estimate(cleared >= level)
            ends = self._plays.play(bot="average", design=design).query("not won")["level_reached"]
            walls.append(
                f"level {ends.mode()[0]} of {name}" if len(ends) else f"no level of {name}"
            )
        cells = Cells(found, metric, ["design", "level cleared", "bot"], self._plays.source(SKILLS))
        title = f"The average bot's campaign fails most often on {listed(walls)}"
        return cells.bars(
            title, f"Clearing the last level wins the game. {self._cut_offs()}".strip()
        )

    def retries(self) -> Finding:
        """How many failed levels a campaign repeats."""
        return self._per_campaign(Metric("retries", "retries"), "takes", "at least ")

    def lives_left(self) -> Finding:
        """How many lives a campaign ends with, counting lost campaigns too."""
        return self._per_campaign(Metric("lives left", "lives_left"), "ends with", "at most ")

    def _by_skill(self, metric: Metric) -> Cells:
        return general.measured(self._plays, metric, self._designs, Axis.bots())

    def _cut_offs(self) -> str:
        most = max(one.estimate for one in self._by_skill(Metric("", "cut_off", "%")).values())
        return bool(most) * (
            f"Up to {percent(most)} of a bot's campaigns were cut off after "
            f"{self.design.game.max_seconds / 3600:g} hours, neither won nor lost, and count only "
            "as far as they got."
        )

    def _per_campaign(self, metric: Metric, verb: str, bound: str) -> Finding:
        means, cut_off = self._by_skill(metric), self._by_skill(Metric("", "cut_off", "%"))
        own = listed(
            f"{bound * bool(cut_off[key].estimate)}{means.brief(key)} {metric.name} in {key[0]}"
            for key in means
            if key[1] == "average"
        )
        return means.bars(f"The average bot {verb} {own}", self._cut_offs())


class SkillStudy(Study):
    def win_rates(self) -> Finding:
        """How often each skill wins each level, in one attempt with full lives."""
        return general.skill_by_level(self._plays, WINS, Axis.levels(self.levels))

    def more_time(self) -> Finding:
        """The last level brought to its aim by its time limit alone: does skill still count?"""
        level = self.levels[-1]
        plays, wanted = self._plays.varied(level=level), self._rate_to_reach(level)
        times = clock.winning_times(plays, longest := clock.lifted(self.design, level))
        if (needed := clock.limit_for(times, wanted)) is None:
            text = (
                f"Even with {longest:g} s, {self._who} wins {percent((times < math.inf).mean())}."
            )
            return Finding(f"Time alone cannot mend level {level}", text, source=plays.source())
        limit = Variant(clock.with_limit(self.design, level, needed))
        timed = Axis(f"time limit of level {level}", {f"{needed} s": limit})
        gap = WINS.change(*(limit.of(plays.fresh).play(bot=bot) for bot in ("novice", "expert")))
        title = f"With time alone, expert leads novice on level {level} by {WINS.brief(gap, True)}"
        if max(-gap.low, gap.high) < _LUCK:
            title = f"Time alone leaves level {level} to luck: skill hardly counts"
        found = general.skill_by_level(plays.fresh, WINS, timed)
        text = f"To win {wanted:.0%}, {self._who} needs {needed} s. {found.text}"
        return replace(found, title=title, text=text)
