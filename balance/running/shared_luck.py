"""The runs of one design and its variants, all on the same luck, and each played only once."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

from balance.presentation import wording
from balance.running.experiment import Experiment, fresh_seed
from balance.running.gathering import joined
from balance.running.odds import replace_keeping_odds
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
        return len(self._played.get(run_key(experiment), {}).get("run", ()))

    def columns(self, experiment: Experiment, runs: int = 0) -> Columns:
        """Of its first `runs`, or all."""
        runs = runs or experiment.runs
        key, wanted = run_key(experiment), range(self.has(experiment), runs)
        if wanted:
            with nullcontext(self.team) if self.team else Workers(None, len(wanted)) as team:
                new = team.play(experiment, None, wanted)
            new |= experiment.with_all(new, experiment.no_runs)
            self._played[key] = joined([self._played.get(key, {}), new], experiment.blank)
        return {name: column[:runs] for name, column in self._played[key].items()}


def run_key(experiment: Experiment) -> tuple[Any, ...]:
    return experiment.cap_ms, *experiment.labels().values()


@dataclass(frozen=True)
class SharedLuck:
    """A design, a bot and a seed, from which variants are played through one cache."""

    design: Design
    bot: Bot
    runs: int
    seed: int
    run_cache: RunCache = field(default_factory=RunCache)
    level: int | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)  # to the design
    note: str = ""  # for the footnote

    @property
    def levels(self) -> list[int]:
        return list(range(1, self.design.game.count_levels(self.design.values) + 1))

    @property
    def fresh(self) -> Self:
        """For measuring again whatever was picked for doing well on this seed."""
        return replace(self, seed=fresh_seed(self.seed))

    def varied(
        self,
        changes: Mapping[str, Any] | None = None,
        bot: Bot | str = "",
        level: int | None = None,
        runs: int = 0,
        design: Design | None = None,
    ) -> Self:
        return replace(
            self,
            design=design or self.design,
            changes={**self.changes, **(changes or {})},
            bot=self.design.game.bots.find(bot) if bot else self.bot,
            level=level or self.level,
            runs=runs or self.runs,
        )

    def play(self, *variation: Any, **named: Any) -> pd.DataFrame:
        """The runs of `varied(...)`."""
        own = self.varied(*variation, **named)
        design = replace_keeping_odds(own.design, own.changes)[0] if own.changes else own.design
        experiment = Experiment(design, own.bot, own.runs, own.seed, own.level, None)
        return experiment.frame(self.run_cache.columns(experiment))

    def source(self, bots: Iterable[object] = (), runs: int = 0) -> str:
        words = wording.source(runs or self.runs, self.seed, bots or [self.bot])
        return f"{words} {self.note}".rstrip()
