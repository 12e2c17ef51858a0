"""The whole study of an economy, and its answer."""

import pandas as pd

from balance.presentation.findings import Finding
from balance.studies.farm.growth import GrowthStudy
from balance.studies.farm.levers import LeverStudy
from balance.studies.farm.pacing import PacingStudy
from balance.studies.farm.purchases import PurchaseStudy
from balance.studies.farm.study import minutes_to_win, time_in_words, upgrades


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
        """How long the game takes, and how long it need take."""
        runs, best = self._play(), self._best()
        title = f"{self._subject} reaches {self._goal} in {minutes_to_win(runs)[0]:,.1f} minutes"
        if runs["cut_off"].any():
            title = f"{self._subject} is {time_in_words(runs)}"
        proof = "none is faster" if best.exact else f"none can beat {best.lower_bound // 6 / 10:,}"
        return Finding(
            title,
            f"At the same {self._rate:g} clicks a second, the best plan found takes "
            f"{best.seconds / 60:,.1f} minutes, and {proof}.",
            pd.DataFrame(
                {"bot": bot, "time to win": time_in_words(self._play(bot=bot))}
                for bot in self._skills
            ),
            self._source(self._skills),
        )
