"""The levels of a tailoring design, each played alone, and the means of their runs."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

import labgames
from balance.estimates.samples import Sample
from balance.estimates.stats import Estimate, estimate
from balance.running.shared_luck import SharedLuck
from balance.studies.plays import scaled
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.games.tailoring.records import RATINGS

FEWEST_RUNS = 50
PACE = "points_a_minute"


class Plays(SharedLuck):
    @classmethod
    def sharing(cls, luck: SharedLuck) -> Self:
        return cls(luck.design, luck.bot, luck.runs, luck.seed, luck.run_cache)

    @property
    def few_runs(self) -> int:
        """A smaller run count, for a point of a sweep or for measuring a large difference."""
        return max(self.runs // 4, FEWEST_RUNS)

    @cached_property
    def ranks(self) -> list[int]:
        return [level for level in self.levels if not self.setting("training", level)]

    def setting(self, name: str, level: int = 0) -> Any:
        """A parameter of `level`, or of the first rank."""
        return self.design[f"levels.{level or self.ranks[0]}.{name}"]

    def name(self, level: int = 0) -> str:
        return str(self.setting("name", level))

    def label(self, level: int) -> str:
        """For a chart or a table. Two levels may share a name, so it has the number too."""
        return f"{self.name(level)} ({level})"

    def among_ranks(self, levels: Sequence[int]) -> str:
        """Some of the ranks, in words that follow "at"."""
        if len(levels) <= 1:
            return self.name(levels[0]) if levels else "no rank"
        return f"{len(levels)} of {len(self.ranks)} ranks"

    def first_rank(
        self, settings: Mapping[str, Any] | None = None, *, bot: object = "", runs: int = 0
    ) -> pd.DataFrame:
        """Runs of the first rank, with some of its own parameters changed."""
        level = self.ranks[0]
        changes = {f"levels.{level}.{name}": value for name, value in (settings or {}).items()}
        return self.play(changes, bot=str(bot), level=level, runs=runs)


def mean(runs: pd.DataFrame, column: str) -> Estimate:
    return estimate(runs[column].to_numpy())


def share(runs: pd.DataFrame, column: str) -> Estimate:
    found = mean(runs, column)
    return found._replace(high=min(found.high, 1.0))


def minutes(runs: pd.DataFrame) -> Estimate:
    """With no upper end, if any run was cut off."""
    return scaled(Sample.of("seconds", runs).mean(), 1 / 60)


def at_least(length: Estimate) -> str:
    return "at least " * math.isinf(length.high)


def median_rating(runs: pd.DataFrame) -> str:
    return RATINGS[int(np.quantile(runs["rating"], 0.5, method="lower"))]


def tailoring_design(design: Design | str) -> Design:
    if isinstance(design, str):
        design = labgames.load(design)
    if not isinstance(design, Design) or design.game.name != "tailoring":
        raise InputError(
            'design: give a design of the tailoring puzzle, such as labgames.load("tailoring").'
        )
    return design
