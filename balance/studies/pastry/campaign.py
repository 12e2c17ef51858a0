"""The campaign as a funnel, for one design or two side by side."""

from collections.abc import Sequence

import pandas as pd

from balance.analyses.differences import changes_in_words
from balance.estimates.stats import Estimate, estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import amount, counted, listed, rate
from balance.studies.pastry.counting import blockers_in_words, level_numbers, pastry_design
from balance.studies.pastry.study import Study, estimate_in, mean_count, sentence
from balance.studies.tables import SKILLS, row
from labgames.bots.bot import Bot
from labgames.designs.design import Design

_MOST_LISTED = 12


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
        self._designs = {self.design.name: self.design}
        if beside is not None and (other := pastry_design(beside)) != self.design:
            self._designs[other.name + " #2" * (other.name in self._designs)] = other
        self._played: dict[tuple[str, str], pd.DataFrame] = {}

    def answer(self) -> Finding:
        """How often each skill wins the whole game, and the numbers in which the designs differ."""
        won = self._tally("won")
        rates = [
            f"{self._tally('won', [self._bot])[name][self._bot].estimate:.0%} in {name}"
            for name in self._designs
        ]
        table = pd.DataFrame(
            {"bot": bot} | {f"wins {name}": rate(won[name][bot]) for name in won} for bot in SKILLS
        )
        title = f"The share of campaigns that {self._who} wins is {listed(rates)}"
        return Finding(title, self._differences_in_words(), table, self._source(SKILLS))

    def funnel(self) -> Finding:
        """The share of campaigns that clear each level, by skill."""
        rows, walls = [], []
        for name, design in self._designs.items():
            for bot in SKILLS:
                runs = self._campaigns(name, bot)
                cleared = (runs["level_reached"] - 1 + runs["won"]).to_numpy()
                rows += [
                    row(
                        {"design": name, "level cleared": level, "bot": bot},
                        estimate(cleared >= level),
                    )
                    for level in level_numbers(design)
                ]
                if bot == "average":
                    ends = runs.loc[~runs["won"], "level_reached"]
                    walls.append(
                        f"level {ends.mode()[0]} of {name}" if len(ends) else f"no level of {name}"
                    )
        data = pd.DataFrame(rows)
        table = pd.DataFrame(
            {"design": name, "bot": bot}
            | {
                f"clears level {found['level cleared']}": rate(estimate_in(found))
                for _, found in own.iterrows()
            }
            for (name, bot), own in data.groupby(["design", "bot"], sort=False)
        ).fillna("")
        y = "campaigns that clear it (%)"
        return Finding(
            f"The average bot's campaign fails most often on {listed(walls)}",
            "Clearing a level is reaching the next, and clearing the last wins the game. "
            f"{self._cut_offs_in_words()}".strip(),
            table,
            self._source(SKILLS),
            data,
            _draw=lambda ax: plots.sections(
                data, "design", "level cleared", "bot", y, self._bot_colours, ax
            ),
        )

    def retries(self) -> Finding:
        """How many failed levels a campaign repeats."""
        return self._per_campaign("retries", "retries", "takes", "at least ")

    def lives_left(self) -> Finding:
        """How many lives a campaign ends with, counting lost campaigns too."""
        return self._per_campaign("lives_left", "lives left", "ends with", "at most ")

    def _differences_in_words(self) -> str:
        sentences = []
        if blocked := blockers_in_words(self.design, self.levels):
            sentences.append(f"{sentence(blocked)}.")
        for name, other in list(self._designs.items())[1:]:
            rows = changes_in_words(self.design, other).to_numpy()
            moves = [f"{one} from {old} to {new} {unit}".rstrip() for one, old, new, unit in rows]
            shown = f": {listed(moves)}" if 0 < len(moves) <= _MOST_LISTED else ""
            sentences.append(f"The design {name} makes {counted(len(moves), 'change')}{shown}.")
        return " ".join([*sentences, self._cut_offs_in_words()]).strip()

    def _cut_offs_in_words(self) -> str:
        shares = [
            f"{rate(share)} for {bot} in {name}"
            for name, by_bot in self._tally("cut_off").items()
            for bot, share in by_bot.items()
            if share.estimate
        ]
        if not shares:
            return ""
        return (
            f"Some campaigns were cut off after {self.design.game.max_seconds / 3600:g} hours, "
            f"neither won nor lost, and count only as far as they got: {listed(shares)}."
        )

    def _campaigns(self, name: str, bot: str) -> pd.DataFrame:
        if (name, bot) not in self._played:
            self._played[name, bot] = self._play(self._designs[name], None, bot)
        return self._played[name, bot]

    def _tally(self, column: str, bots: Sequence[str] = SKILLS) -> dict[str, dict[str, Estimate]]:
        return {
            name: {bot: mean_count(self._campaigns(name, bot)[column]) for bot in bots}
            for name in self._designs
        }

    def _per_campaign(self, column: str, noun: str, verb: str, bound: str) -> Finding:
        """`bound` is the wording put before a mean that cut-off campaigns make only a bound."""
        means = self._tally(column)
        data = pd.DataFrame(
            row({"design": name, "bot": bot}, means[name][bot]) for name in means for bot in SKILLS
        )
        own = listed(
            f"{bound * bool(self._campaigns(name, 'average')['cut_off'].any())}"
            f"{means[name]['average'].estimate:.1f} {noun} in {name}"
            for name in means
        )
        return Finding(
            f"The average bot {verb} {own}",
            self._cut_offs_in_words(),
            pd.DataFrame(
                {"bot": bot} | {f"{noun} in {name}": amount(means[name][bot]) for name in means}
                for bot in SKILLS
            ),
            source=self._source(SKILLS),
            data=data,
            _draw=lambda ax: plots.bars(
                data, "design", "bot", f"{noun} (mean per campaign)", self._bot_colours, ax
            ),
        )
