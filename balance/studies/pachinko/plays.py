"""The runs of one design and its variants, all on the same luck, and each played only once."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

import labgames
from balance import wording
from balance.simulation import simulate
from balance.stats import Estimate, paired_difference
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.errors import InputError

_FEWEST_RUNS = 100


class Plays:
    """`design` is read with `on_death = "advance"`, so that every run plays every round once."""

    def __init__(self, design: Design, bot: Bot, runs: int, seed: int) -> None:
        self.design = design.replace({"on_death": "advance"})
        self.bot, self.runs, self.seed = bot, runs, seed
        self.few_runs = max(runs // 3, _FEWEST_RUNS)  # for a cell of a map, or a wide gap
        self.many_runs = 3 * runs  # for a rate that is held to a narrow aim
        self.levels = list(range(1, len(design.values.levels) + 1))
        self._reread: bool = design["on_death"] != "advance"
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

    def tiers_in(self, level: int) -> pd.DataFrame:
        """The upgrades that each run owns while it plays `level`."""
        played = self.play({f"levels.{later}": None for later in self.levels[level:]})
        return played.filter(like="tier_").rename(columns=lambda name: name.removeprefix("tier_"))

    def source(self, bots: Iterable[object] = (), runs: int = 0) -> str:
        note = ' Played with on_death = "advance".' * self._reread
        return wording.source(runs or self.runs, self.seed, bots or [self.bot]) + note


def change(before: pd.DataFrame, after: pd.DataFrame, column: str) -> Estimate:
    return paired_difference(before[column].to_numpy(), after[column].to_numpy())


def pachinko_design(design: Design | str) -> Design:
    if isinstance(design, str):
        design = labgames.load(design)
    if not isinstance(design, Design) or design.game.name != "pachinko":
        raise InputError(
            'design: give a design of Project Pachinko, such as labgames.load("pachinko").'
        )
    return design
