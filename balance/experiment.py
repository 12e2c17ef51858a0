"""An experiment: a design, a bot and a seed, checked once and then played in any slices."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from labgames.catalog import as_design
from labgames.core.bots import Bot, find_bot
from labgames.core.design import Design
from labgames.core.engine import engine_for
from labgames.core.errors import InputError, unknown
from labgames.core.game import Columns
from labgames.core.luck import MAX_SEED
from labgames.core.parameters import Count, Seconds, milliseconds

Metrics = str | Sequence[str] | None

MAX_RUNS = 20_000_000
CAMPAIGN = 0  # in the `level` column
NOT_METRICS = ("run", "reason", "seed", "bot", "level", "design_id")


class Experiment:
    def __init__(
        self,
        design: Design | str,
        bot: Bot | str,
        runs: int,
        seed: int,
        level: int | None,
        max_seconds: float | None,
    ) -> None:
        self.design = as_design(design)
        self.game = self.design.game
        self.bot = find_bot(self.game.bots, bot)
        self.runs: int = Count("Runs", 1, MAX_RUNS).check("runs", runs)
        self.seed: int = Count("Seed", 0, MAX_SEED).check("seed", seed)
        self.level = self.game.check_level(self.design.values, level)
        cap = self.game.max_seconds if max_seconds is None else max_seconds
        self.cap_ms = milliseconds(Seconds("Cap", 0.001, 1_000_000).check("max_seconds", cap))

    @cached_property
    def play(self) -> Callable[..., None]:
        """`play(seats, until_ms)` plays them on. The first use may compile the rules."""
        params = self.game.pack(self.design.values, self.level, {})
        return engine_for(self.game).player(self.bot, params)

    def seat(self, runs: range) -> NDArray[Any]:
        return engine_for(self.game).seat(self.bot, self.seed, runs)

    def measure(self, seats: NDArray[Any]) -> Columns:
        """The columns that vary from run to run. `reason` is still an index."""
        states = seats["state"]
        return {
            "run": states["run"],
            "won": states["won"],
            "cut_off": ~states["done"],
            "seconds": states["ms"] / 1000,
            "score": states["score"],
            "reason": np.where(states["done"], states["reason"], len(self.game.reasons)).astype(
                "i1"
            ),
            **self.game.columns(states, self.design.values, self.level),
        }

    def choose_metrics(self, metric: Metrics) -> list[str]:
        return choose_metrics(metric, list(self.measure(self.seat(range(0)))))

    def check_in_play(self, name: str) -> None:
        """Refuse a parameter of a level that is not played, which would seem not to matter."""
        owner = re.match(r"levels\.(\d+)", name)
        if owner and self.level and int(owner[1]) != self.level:
            raise InputError(
                f"{name} belongs to level {owner[1]}, so it would change nothing on level "
                f"{self.level}. Give level={owner[1]}, or leave level out to play the whole game."
            )

    def labels(self) -> dict[str, Any]:
        """With a run's number, these say all that is needed to play it again."""
        return {
            "seed": self.seed,
            "bot": repr(self.bot),
            "level": self.level or CAMPAIGN,
            "design_id": self.design.id,
        }

    def frame(self, columns: dict[str, Any]) -> pd.DataFrame:
        """`columns` and the labels. Text is categorical, which keeps a million rows small."""
        rows = len(columns["run"])
        labelled = dict(columns)
        if "reason" in labelled:
            reasons = pd.Index([*self.game.reasons, "cut_off"])
            labelled["reason"] = pd.Categorical.from_codes(columns["reason"], reasons)
        for name, label in self.labels().items():
            if isinstance(label, str):
                labelled[name] = pd.Categorical([label]).repeat(rows)
            else:
                labelled[name] = np.full(rows, label)
        return pd.DataFrame(labelled, copy=False)


def choose_metrics(metric: Metrics, columns: Sequence[str]) -> list[str]:
    """The metrics that a `metric=` argument asks for. None asks for all."""
    known = [name for name in columns if name not in NOT_METRICS]
    if metric is None:
        return known
    wanted = list(metric) if isinstance(metric, list | tuple) and metric else [metric]
    for name in wanted:
        if name not in known:
            raise InputError(f"metric: {unknown('metric', name, known)}")
    return [str(name) for name in dict.fromkeys(wanted)]
