"""The whole study of an economy: its answer, its aims, and what to change."""

from functools import cached_property

import pandas as pd

import labgames
from balance import wording
from balance.findings import Finding
from balance.studies.farm.aims import MOST_CHANGES, Aim, bot_aims, nearer_design, plan_aim
from balance.studies.farm.growth import GrowthStudy
from balance.studies.farm.levers import LeverStudy
from balance.studies.farm.pacing import PacingStudy
from balance.studies.farm.purchases import PurchaseStudy
from balance.studies.farm.study import minutes_to_win, time_in_words, upgrades
from balance.studies.tables import changes_in_words
from labgames.core.design import Design
from labgames.core.luck import MAX_SEED


class EconomyStudy(GrowthStudy, PurchaseStudy, PacingStudy, LeverStudy):
    """The findings of the economy notebook. Each method returns one."""

    @property
    def sliders(self) -> list[str]:
        """Parameters worth a slider: those of the last fruit, and the readings."""
        last = self._fruits[-1]
        names = [f"fruits.{last}.{'unlock_cost' if len(self._fruits) > 1 else 'value'}"]
        names += [
            f"fruits.{fruit}.{kind}.{name}"
            for fruit, kind in upgrades(self.design)
            for name in ("growth", "gain")
            if fruit == last
        ]
        return [*names, "progress_basis", "hand_pays", "unlock_spends"]

    def answer(self) -> Finding:
        """How long the game takes, how long it need take, and which aims it misses."""
        runs, best, aims = self._play(), self._best(), self._aims(self.design)
        title = f"{self._subject} reaches {self._goal} in {minutes_to_win(runs)[0]:,.1f} minutes"
        if runs["cut_off"].any():
            title = f"{self._subject} is {time_in_words(runs)}"
        proof = "none is faster" if best.exact else f"none can beat {best.lower_bound // 6 / 10:,}"
        missed = [aim.name for aim in aims if aim.miss]
        verdict = f"meets all {len(aims)} of its aims"
        if missed:
            verdict = f"misses {len(missed)} of its {len(aims)} aims: {'; '.join(missed)}"
        return Finding(
            title,
            f"At the same {self._rate:g} clicks a second, the best plan found takes "
            f"{best.seconds / 60:,.1f} minutes, and {proof}. The design {verdict}.",
            pd.DataFrame(
                {"bot": bot, "time to win": time_in_words(self._play(bot=bot))}
                for bot in self._skills
            ),
            self._source(self._skills),
        )

    def aims(self) -> Finding:
        """Each aim, with what was measured."""
        aims = self._aims(self.design)
        return Finding(
            f"The design meets {_met(aims)}",
            table=pd.DataFrame((aim.name, aim.measured, _verdict(aim)) for aim in aims).set_axis(
                ["aim", "measured", "verdict"], axis=1
            ),
            source=self._fresh_source,
        )

    def recommendation(self) -> Finding:
        """The changes that bring the design nearer to its aims. `.design` has them made."""
        before, better = self._aims(self.design), self._mended
        after, table = self._aims(better), changes_in_words(self.design, better)
        missed = "; ".join(f"{aim.name}: {aim.measured}" for aim in after if aim.miss)
        text = f"The design meets {_met(after)}."
        title = "No change to recommend" if missed else "Recommended: keep these numbers"
        if len(table):
            title = f"Recommended: change {wording.counted(len(table), 'number')}"
            text = f"On a fresh seed the design then meets {_met(after)}, against {_met(before)}."
        text += f" Time to win: {after[0].measured}."
        if missed:
            text += (
                f" Still missed: {missed}. The search halves or doubles a price, gain or reward, "
                f"or moves a growth rate by 0.05, at most {MOST_CHANGES} times."
            )
        return Finding(
            title, text, table if len(table) else None, self._fresh_source, design=better
        )

    @cached_property
    def _mended(self) -> Design:
        if not any(aim.miss for aim in self._aims(self.design)):
            return self.design
        if self.design == labgames.load("farm", "as_written"):
            found = labgames.load("farm", "balanced")
        else:
            found = nearer_design(self.design, self._bot, self._seed)
        # The search saw few runs and no best plan, so its find must hold up under the full check.
        # Meeting one aim by giving up another is no advice.
        before, after = self._aims(self.design), self._aims(found)
        traded = any(new.miss and not old.miss for old, new in zip(before, after, strict=True))
        if traded and self._shortfall(found)[0] >= self._shortfall(self.design)[0]:
            return self.design
        return min(self.design, found, key=self._shortfall)

    def _shortfall(self, design: Design) -> tuple[int, float]:
        misses = [aim.miss for aim in self._aims(design) if aim.miss]
        return len(misses), sum(misses)

    @cached_property
    def _measured(self) -> dict[Design, list[Aim]]:
        return {}

    def _aims(self, design: Design) -> list[Aim]:
        if design not in self._measured:
            aims = bot_aims(design, self._bot, self._runs, self._fresh_seed)
            self._measured[design] = [*aims, plan_aim(self._best(design))]
        return self._measured[design]

    @property
    def _fresh_seed(self) -> int:
        """One that no search has seen."""
        return (self._seed + 1) % (MAX_SEED + 1)

    @property
    def _fresh_source(self) -> str:
        return wording.source(self._runs, self._fresh_seed, [self._bot])


def _met(aims: list[Aim]) -> str:
    return f"{sum(not aim.miss for aim in aims)} of {len(aims)} aims"


def _verdict(aim: Aim) -> str:
    return "missed" if aim.miss else "met"
