"""The runs of one design and its variants, all on the same luck, and each played only once."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from typing import Any

import pandas as pd

from balance.presentation import wording
from balance.running.experiment import Experiment
from balance.running.gathering import joined
from balance.running.workers import Workers
from labgames.bots.bot import Bot
from labgames.contract.game import Columns
from labgames.designs.design import Design


class RunCache:
    """Runs that have been played. Asked for more of the same, it plays only the new ones."""

    def __init__(self, team: Workers | None = None) -> None:
        self.team = team
        self.journeys: dict[object, Any] = {}  # by the design, the audience and the seed
        self._played: dict[tuple[Any, ...], Columns] = {}

    def has(self, experiment: Experiment) -> int:
        """How many of these runs have been played."""
        return len(self._played.get(_key(experiment), {}).get("run", ()))

    def columns(self, experiment: Experiment, runs: int = 0) -> Columns:
        """Of its first `runs`, or all."""
        runs = runs or experiment.runs
        key, wanted = _key(experiment), range(self.has(experiment), runs)
        if wanted:
            with nullcontext(self.team) if self.team else Workers(None, len(wanted)) as team:
                new = team.play(experiment, None, wanted)
            new |= experiment.with_all(new, experiment.no_runs)
            self._played[key] = joined([self._played.get(key, {}), new], experiment.blank)
        return {name: column[:runs] for name, column in self._played[key].items()}


def _key(experiment: Experiment) -> tuple[Any, ...]:
    return experiment.cap_ms, *experiment.labels().values()


class SharedLuck:
    def __init__(
        self, design: Design, bot: Bot, runs: int, seed: int, run_cache: RunCache | None = None
    ) -> None:
        self.design, self.bot, self.runs, self.seed = design, bot, runs, seed
        self.levels = list(range(1, design.game.count_levels(design.values) + 1))
        self.run_cache = run_cache or RunCache()

    def play(
        self,
        changes: Mapping[str, Any] | None = None,
        *,
        bot: Bot | str = "",
        level: int | None = None,
        runs: int = 0,
    ) -> pd.DataFrame:
        design = self.design.replace(changes) if changes else self.design
        experiment = Experiment(design, bot or self.bot, runs or self.runs, self.seed, level, None)
        return experiment.frame(self.run_cache.columns(experiment))

    def source(self, bots: Iterable[object] = (), runs: int = 0) -> str:
        return wording.source(runs or self.runs, self.seed, bots or [self.bot])
