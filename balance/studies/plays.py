"""The runs of one design and its variants, all on the same luck, and each played only once."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from balance import wording
from balance.simulation import simulate
from balance.stats import Estimate, paired_difference
from labgames.core.bots import Bot
from labgames.core.design import Design


class SharedLuck:
    def __init__(self, design: Design, bot: Bot, runs: int, seed: int) -> None:
        self.design, self.bot, self.runs, self.seed = design, bot, runs, seed
        self.levels = list(range(1, len(design.values.levels) + 1))
        self._played: dict[tuple[str, str, int | None], pd.DataFrame] = {}

    def play(
        self,
        changes: Mapping[str, Any] | None = None,
        *,
        bot: Bot | str = "",
        level: int | None = None,
        runs: int = 0,
    ) -> pd.DataFrame:
        design = self.design.replace(changes) if changes else self.design
        key, runs = (design.id, str(bot or self.bot), level), runs or self.runs
        if len(self._played.get(key, ())) < runs:
            self._played[key] = simulate(design, bot=key[1], level=level, runs=runs, seed=self.seed)
        return self._played[key].head(runs)

    def source(self, bots: Iterable[object] = (), runs: int = 0) -> str:
        return wording.source(runs or self.runs, self.seed, bots or [self.bot])


def change(before: pd.DataFrame, after: pd.DataFrame, column: str) -> Estimate:
    return paired_difference(before[column].to_numpy(), after[column].to_numpy())


def scaled(found: Estimate, factor: float) -> Estimate:
    return Estimate(*(factor * value for value in found))


def whole(found: Estimate) -> str:
    """Coins or points, where decimals would be noise."""
    low, high = found.low // 1, -(-found.high // 1) + 0.0
    return f"{round(found.estimate):,} ({low:,.0f} to {high:,.0f})".replace("-", "−")
