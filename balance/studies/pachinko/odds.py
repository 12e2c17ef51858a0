"""The study of what falls: how hard each round is, and for whom."""

import pandas as pd

from balance.estimates.stats import estimate
from balance.presentation.findings import Finding
from balance.presentation.wording import rate
from balance.studies.pachinko.places import PlaceStudy
from balance.studies.pachinko.rates import RateStudy
from balance.studies.pachinko.study import band_in_words, shares
from balance.studies.pachinko.survival import SurvivalStudy


class OddsStudy(RateStudy, PlaceStudy, SurvivalStudy):
    """Spawn rates, landing places and survival. Each public method is a finding."""

    def answer(self) -> Finding:
        """How often each round is survived, beside any target for it."""
        runs = self._plays.play()
        found = {level: estimate(runs[f"survived_{level}"].to_numpy()) for level in self.levels}
        bands = {level: self._band(f"survived_{level}") for level in self.levels}
        return Finding(
            f"Round by round, {self._who} survives "
            f"{shares(one.estimate for one in found.values())} of the time",
            table=pd.DataFrame(
                {
                    "round": str(level),
                    "survived": rate(found[level]),
                    "target": band_in_words(band) if band else "none",
                }
                for level, band in bands.items()
            ),
            source=self._plays.source(),
        )
