"""The study of time: the hourglasses, the table's beat and the work in each pattern."""

from dataclasses import replace

from balance.findings import Finding
from balance.studies.tailoring.aims import time_aims
from balance.studies.tailoring.cloth import ClothStudy
from balance.studies.tailoring.limits import LimitStudy
from balance.studies.tailoring.patterns import PatternStudy
from balance.studies.tailoring.plays import minutes, share


class TimeStudy(LimitStudy, ClothStudy, PatternStudy):
    """Time limits, the table and the patterns. Each public method is a finding."""

    _aims_of = staticmethod(time_aims)
    _on_few_runs = "the expert"

    def answer(self) -> Finding:
        """How the first rank goes, and every aim."""
        plays, aims = self._plays, self.aims()
        runs = plays.first_rank()
        title = (
            f"With {plays.setting('seconds_per_triangle'):g} s a triangle, {self._who} completes "
            f"{share(runs, 'completion').estimate:.0%} of its orders at {plays.name()}, in a game "
            f"of {minutes(runs).estimate:.0f} minutes"
        )
        return replace(aims, title=title, text=f"{aims.title}. {aims.text}")
