"""Whether an estimate meets a target."""

import math
from enum import StrEnum
from typing import NamedTuple

from balance.estimates.stats import Estimate
from labgames.designs.targets import Target

# A 99.9% interval against a 95% one. Stopping early only on that keeps the error of many looks at
# the runs near that of one look (Haybittle and Peto's rule).
EARLY_MARGIN = 1.68


class Verdict(StrEnum):
    MET = "met"
    MISSED = "missed"
    UNDECIDED = "undecided"


class Measured(NamedTuple):
    found: Estimate
    note: str = ""  # what a reader should know beside the number
    cut_off: int = 0  # runs whose value is not known


class Outcome(NamedTuple):
    target: Target
    verdict: Verdict
    found: Estimate
    runs: int  # 0 for a parameter, which needs none
    note: str
    cut_off: int = 0


def judge(found: Estimate, low: float, high: float, margin: float = 1) -> Verdict:
    """Judge the whole interval, widened by `margin`. An all-NaN estimate counts as missed."""
    if all(map(math.isnan, found)):
        return Verdict.MISSED
    if margin != 1 and math.isfinite(found.estimate):
        found = found.widened(margin)
    if low <= found.low and found.high <= high:
        return Verdict.MET
    return Verdict.MISSED if found.high < low or found.low > high else Verdict.UNDECIDED
