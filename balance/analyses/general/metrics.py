"""What is measured of some runs, and how its figures are worded."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from balance.estimates.samples import Sample
from balance.estimates.stats import Estimate
from balance.presentation import wording
from balance.presentation.wording import Band
from balance.running.shared_luck import SharedLuck
from balance.targets.measuring import find_target


@dataclass(frozen=True)
class Metric:
    name: str
    column: str | Callable[[pd.DataFrame], Any]
    unit: str = ""  # "%" for a share
    scale: float = 1  # from the column to the unit
    needs_an_end: bool = False  # whether it is blank, and not a bound, if any run was cut off

    @property
    def is_share(self) -> bool:
        return self.unit == "%"

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def change_label(self) -> str:
        return f"change in {self.label}".replace("(%)", "(percentage points)")

    def of_column(self, column: str | Callable[[pd.DataFrame], Any]) -> Self:
        return replace(self, column=column)

    def of(self, runs: pd.DataFrame) -> Estimate:
        return self._sample(runs).mean().scaled(self.scale)

    def change(self, before: pd.DataFrame, after: pd.DataFrame) -> Estimate:
        return self._sample(after).minus(self._sample(before)).scaled(self.scale)

    def words(self, found: Estimate, is_change: bool = False) -> str:
        if math.isnan(found.estimate):
            return "cut off"
        if self.is_share:
            return (wording.points if is_change else wording.rate)(found)
        is_large = abs(found.estimate) >= 100 and math.isfinite(found.high - found.low)
        return (
            wording.whole(found) if is_large and not self.unit else wording.amount(found, self.unit)
        )

    def brief(self, found: Estimate, is_change: bool = False) -> str:
        """For a title: no interval, and no sign for a change."""
        value = abs(found.estimate) if is_change else found.estimate
        if math.isnan(value):
            return "cut off"
        if self.is_share:
            return f"{100 * value:.1f} percentage points" if is_change else f"{value:.0%}"
        number = f"{value:,.0f}" if abs(value) >= 30 else f"{value:.1f}"
        return f"{'at least ' * math.isinf(found.high)}{number} {self.unit}".rstrip()

    def aim(self, plays: SharedLuck) -> Band | None:
        """What the design's targets ask of this bot on this level, if they say."""
        target = find_target(plays.design, str(self.column), plays.level, plays.bot)
        if target is None:
            return None
        high = min(target.high, 1) if self.is_share else self.scale * target.high
        return Band(self.scale * max(target.low, 0), high, self.unit)

    def _sample(self, runs: pd.DataFrame) -> Sample:
        if self.needs_an_end and runs["cut_off"].any():
            return Sample.known(np.full(len(runs), np.nan))
        if isinstance(self.column, str):
            return Sample.of(self.column, runs, so_far=True)
        return Sample.known(np.asarray(self.column(runs)))


WINS = Metric("win rate", "won", "%")
