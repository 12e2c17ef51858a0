"""The study of what falls: how hard each round is, and for whom."""

from dataclasses import replace

from balance.findings import Finding
from balance.studies.pachinko.aims import odds_aims, survival_aim
from balance.studies.pachinko.measures import survival
from balance.studies.pachinko.places import PlaceStudy
from balance.studies.pachinko.plays import Plays
from balance.studies.pachinko.rates import RateStudy
from balance.studies.pachinko.study import shares
from balance.studies.pachinko.survival import SurvivalStudy


class OddsStudy(RateStudy, PlaceStudy, SurvivalStudy):
    """Spawn rates, landing places and survival. Each public method is a finding."""

    _aims_of = staticmethod(odds_aims)

    def answer(self) -> Finding:
        """How often each round is survived, and every aim."""
        found = shares(survival(self._plays, level).estimate for level in self.levels)
        aimed = shares(survival_aim(self._plays, level) for level in self.levels)
        aims = self.aims()
        return replace(
            aims,
            title=f"Round by round, {self._who} survives {found} of the time, for aims of {aimed}",
            text=f"{aims.title}. {aims.text}",
        )

    def _other_counts(self, plays: Plays) -> str:
        return (
            f"The rounds' survival has {plays.many_runs:,} runs, and standing and boulders "
            f"{plays.few_runs:,}."
        )
