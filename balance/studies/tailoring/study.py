"""What both studies share: a design, a bot, a seed, a list of aims and a recommendation."""

from collections.abc import Callable
from functools import cached_property

import pandas as pd

import labgames
from balance import wording
from balance.experiment import Experiment
from balance.findings import Finding
from balance.studies.tables import changes_in_words
from balance.studies.tailoring.mending import nearer_design
from balance.studies.tailoring.plays import FEWEST_RUNS, Plays, tailoring_design
from balance.studies.verdicts import Aim, report
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.luck import MAX_SEED
from labgames.core.parameters import Count
from labgames.games.tailoring.bots import Craft

# Paul Tol's muted colours, for what is not a bot.
MUTED = ("#332288", "#88CCEE", "#CC6677", "#999933", "#AA4499")


class Study:
    _aims_of: Callable[[Plays], list[Aim]]
    _on_few_runs: str  # which of those aims

    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 200, seed: int = 1
    ) -> None:
        self.design = tailoring_design(design)
        checked = Experiment(self.design, bot, 1, seed, None, None)
        if not isinstance(checked.bot.limits, Craft):
            raise InputError(f"bot: {checked.bot.name} does not play with skill. Try average.")
        runs = Count("Runs", FEWEST_RUNS, 100_000).check("runs", runs)
        self._plays = Plays(self.design, checked.bot, runs, checked.seed)
        if not self._plays.ranks:
            raise InputError("design: every level is training. Give one training = false.")
        self._who = f"the {checked.bot!r} bot"
        self.first_rank = self._plays.ranks[0]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.design.name}>"

    def aims(self) -> Finding:
        """Each aim, what was measured, and whether the interval settles it."""
        return self._against_aims(self._plays, self.design.name)

    def recommendation(self) -> Finding:
        """The numbers to change. Its `design` has them."""
        changes = changes_in_words(self.design, self._better)
        if self._is_as_written:
            text = "These changes make the balanced preset."
        else:
            text = (
                "The search moves a rank's seconds a triangle where its completion clearly misses "
                "an aim, and derives its cut-offs again. The other aims are left to you."
            )
        if changes.empty:
            return Finding("No change to recommend", text, design=self._better)
        title = f"Recommended: change {wording.counted(len(changes), 'number')}"
        return Finding(title, text, _by_parameter(changes), design=self._better)

    def confirmation(self) -> Finding:
        """The recommended design against the aims, on a seed that no search saw."""
        own = self._plays
        fresh = Plays(self._better, own.bot, own.runs, (own.seed + 1) % (MAX_SEED + 1))
        return self._against_aims(fresh, "On a fresh seed, the recommended design")

    @cached_property
    def _is_as_written(self) -> bool:
        as_written = labgames.load("tailoring", "as_written")
        return self.design.id == as_written.id and repr(self._plays.bot) == "average"

    @cached_property
    def _better(self) -> Design:
        if self._is_as_written:
            return labgames.load("tailoring", "balanced")
        return nearer_design(self._plays)

    def _against_aims(self, plays: Plays, subject: str) -> Finding:
        source = f"{plays.source()} {plays.few_runs:,} runs for {self._on_few_runs}."
        return report(subject, self._aims_of(plays), source)


def _by_parameter(changes: pd.DataFrame) -> pd.DataFrame:
    """One row for a parameter that changes in several levels, with their values in order."""
    names = changes["parameter"]
    general = changes.assign(
        parameter=names.str.replace(r"^levels\.\d+", "levels.N", regex=True),
        N=names.str.extract(r"^levels\.(\d+)", expand=False).fillna(""),
    )
    grouped = general.groupby(["parameter", "unit"], sort=False)[["N", "before", "after"]]
    table = grouped.agg(_in_a_row)
    return table.reset_index()[["parameter", "N", "before", "after", "unit"]]


def _in_a_row(values: pd.Series) -> str:
    return ", ".join(values if values.nunique() > 1 else values[:1])
