"""The study of time: the hourglasses, the table's beat and the work in each pattern."""

from balance.presentation.findings import Finding
from balance.presentation.wording import amount, rate
from balance.studies.tailoring.cloth import ClothStudy
from balance.studies.tailoring.limits import LimitStudy
from balance.studies.tailoring.patterns import PatternStudy
from balance.studies.tailoring.plays import at_least, minutes, share
from balance.targets.measuring import find_target
from balance.targets.verdicts import judge


class TimeStudy(LimitStudy, ClothStudy, PatternStudy):
    """Time limits, the table and the patterns. Each public method is a finding."""

    def answer(self) -> Finding:
        """How the first rank goes, and whether that is what the design's targets ask."""
        plays, runs = self._plays, self._plays.first_rank()
        completion, length = share(runs, "completion"), minutes(runs)
        text = f"That is {rate(completion)}, in {amount(length, 'minutes')}."
        if aim := find_target(self.design, "completion", self.first_rank, plays.bot):
            text += f" The target “{aim.text}” is {judge(completion, aim.low, aim.high)}."
        return Finding(
            f"With {plays.setting('seconds_per_triangle'):g} s a triangle, {self._who} completes "
            f"{completion.estimate:.0%} of its orders at {plays.name()}, in a game of "
            f"{at_least(length)}{length.estimate:.0f} minutes",
            text,
            source=plays.source(),
        )
