"""An aim of a design, and how far an estimate shows that it is met."""

import math
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import pandas as pd

from balance.findings import Finding
from balance.stats import Estimate
from balance.wording import counted

_ANY_GAIN = 1e-9


class Verdict(IntEnum):
    """An aim is only probably met or missed while the interval straddles its bound."""

    MISSED = 0
    PROBABLY_MISSED = 1
    PROBABLY_MET = 2
    MET = 3

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Aim(NamedTuple):
    name: str
    measured: str
    verdict: Verdict
    shortfall: Estimate | None = None  # how far outside its bounds, if one number measures it


def judge(found: Estimate, low: float = _ANY_GAIN, high: float = math.inf) -> Verdict:
    if low <= found.estimate <= high:
        return Verdict.MET if low <= found.low and found.high <= high else Verdict.PROBABLY_MET
    return Verdict.MISSED if found.high < low or found.low > high else Verdict.PROBABLY_MISSED


def shortfall(found: Estimate, low: float, high: float = math.inf) -> Estimate:
    """How far `found` lies outside the bounds."""
    return Estimate(
        max(low - found.estimate, found.estimate - high, 0.0),
        max(low - found.high, found.low - high, 0.0),
        max(low - found.low, found.high - high, 0.0),
    )


def is_worse(before: Aim, after: Aim) -> bool:
    """Clearly so: the shortfalls' intervals are apart, or a likely pass became a clear miss."""
    if before.verdict >= Verdict.PROBABLY_MET and after.verdict == Verdict.MISSED:
        return True
    if before.shortfall is None or after.shortfall is None:
        return False
    return after.shortfall.low > before.shortfall.high


def report(subject: str, aims: Iterable[Aim], source: str) -> Finding:
    """The headline counts an aim as met or missed only if its whole interval says so."""
    data = pd.DataFrame(aims).drop(columns="shortfall")
    verdicts = [Verdict(one) for one in data["verdict"]]
    met, missed = verdicts.count(Verdict.MET), verdicts.count(Verdict.MISSED)
    undecided = len(verdicts) - met - missed
    title = f"{subject} clearly meets {met} of {counted(len(verdicts), 'aim')}"
    if missed:
        title += f" and misses {missed}"
    if undecided:
        title += f"; {undecided} {'is' if undecided == 1 else 'are'} undecided"
    data = data.assign(verdict=list(map(str, verdicts))).rename(columns={"name": "aim"})
    advice = "An aim marked “probably” is undecided, and could go either way: raise runs."
    return Finding(title, advice if undecided else "", data, source, data)
