"""The runs of a Pachinko design and its variants, in which every round is played once."""

from collections.abc import Iterable
from typing import Self

import pandas as pd

import labgames
from balance.running.shared_luck import RunCache, SharedLuck
from balance.targets.judging import FEWEST_RUNS
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.designs.design import Design


class Plays(SharedLuck):
    """`design` is read with `on_death = "advance"`, so that every run plays every round once."""

    def __init__(
        self, design: Design, bot: Bot, runs: int, seed: int, run_cache: RunCache | None = None
    ) -> None:
        super().__init__(design.replace({"on_death": "advance"}), bot, runs, seed, run_cache)
        self.few_runs = max(runs // 3, FEWEST_RUNS)  # for a heat map's cell, or a large difference
        self._reread: bool = design["on_death"] != "advance"

    @classmethod
    def like(cls, plays: SharedLuck) -> Self:
        return cls(plays.design, plays.bot, plays.runs, plays.seed, plays.run_cache)

    def tiers_in(self, level: int) -> pd.DataFrame:
        """The upgrades that each run owns while it plays `level`."""
        played = self.play({f"levels.{later}": None for later in self.levels[level:]})
        return played.filter(like="tier_").rename(columns=lambda name: name.removeprefix("tier_"))

    def source(self, bots: Iterable[object] = (), runs: int = 0) -> str:
        note = ' Played with on_death = "advance".' * self._reread
        return super().source(bots, runs) + note


def pachinko_design(design: Design | str) -> Design:
    if isinstance(design, str):
        design = labgames.load(design)
    if not isinstance(design, Design) or design.game.name != "pachinko":
        raise InputError(
            'design: give a design of Project Pachinko, such as labgames.load("pachinko").'
        )
    return design
