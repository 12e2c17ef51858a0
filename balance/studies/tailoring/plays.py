"""The ranks of a tailoring design, and what its studies share."""

import numpy as np
import pandas as pd

from balance.analyses.general import Axis, Metric, Variant
from balance.studies.base import GameStudy
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.games.tailoring.bots import TailorLimits
from labgames.games.tailoring.records import RATINGS

FEWEST_RUNS, FEWER = 50, 4
PACE = Metric("points a minute", "points_a_minute")
COMPLETION = Metric("completion", "completion", "%")


class Study(GameStudy):
    """Its runs are of the first rank, played alone, unless they name another level."""

    _GAME, _LIMITS, _FEWER = "tailoring", TailorLimits, FEWER
    _RUNS = Count("Runs", FEWEST_RUNS, 100_000)

    def _set_up(self) -> None:
        if not (ranks := ranks_of(self.design)):
            raise InputError("design: every level is training. Give one training = false.")
        self.first_rank, self._name = ranks[0], name_of(self.design, ranks[0])
        self._plays = self._plays.varied(level=ranks[0])
        # Two levels may share a name, so a label has the number too.
        labelled = {f"{name_of(self.design, at)} ({at})": Variant(level=at) for at in ranks}
        self._ranks, labels = Axis("rank", labelled), list(labelled)
        self._ends = Axis("rank", {label: labelled[label] for label in (labels[0], labels[-1])})

    def _own(self, setting: str) -> str:
        return f"levels.{self.first_rank}.{setting}"


def ranks_of(design: Design) -> list[int]:
    return [int(number) for number, level in design.values.levels.items() if not level.training]


def name_of(design: Design, level: int) -> str:
    return str(design[f"levels.{level}.name"])


def median_rating(runs: pd.DataFrame) -> str:
    return RATINGS[int(np.quantile(runs["rating"], 0.5, method="lower"))]
