"""An aim of a design, and how far an estimate shows that it is met."""

import math
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import pandas as pd

from balance.findings import Finding
from balance.stats import Estimate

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


def judge(found: Estimate, low: float = _ANY_GAIN, high: float = math.inf) -> Verdict:
    if low <= found.estimate <= high:
        return Verdict.MET if low <= found.low and found.high <= high else Verdict.PROBABLY_MET
    return Verdict.MISSED if found.high < low or found.low > high else Verdict.PROBABLY_MISSED


def report(subject: str, aims: Iterable[Aim], source: str) -> Finding:
    data = pd.DataFrame(aims)
    verdicts = [Verdict(one) for one in data["verdict"]]
    met = sum(verdict >= Verdict.PROBABLY_MET for verdict in verdicts)
    unsure = any(Verdict.MISSED < verdict < Verdict.MET for verdict in verdicts)
    data = data.assign(verdict=list(map(str, verdicts))).rename(columns={"name": "aim"})
    return Finding(
        f"{subject} meets {met} of {len(data)} aims",
        "“Probably” means that the interval straddles the bound: raise runs." * unsure,
        data,
        source,
        data,
    )
