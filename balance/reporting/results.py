"""A finished report: its entries, and the ways to read, save and watch it."""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from balance.presentation.findings import Finding
from balance.presentation.saving import save_text
from balance.presentation.wording import counted, listed
from balance.replays.watching import Watch, watch_run
from balance.reporting.charts import Bars
from balance.reporting.effects import Effects
from balance.reporting.mending import Mend
from balance.reporting.pages import as_html
from balance.reporting.problems import Note, Problem
from balance.targets.verdicts import Outcome
from labgames import folders
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Count

PAGE_SUFFIXES = (".html", ".htm")


class Entry(NamedTuple):
    problem: Problem
    mend: Mend
    seed: int
    status: str = ""  # between two designs: new, found, remains, gone or not seen again

    @property
    def heading(self) -> str:
        return f"{self.status.capitalize()}: " * bool(self.status) + self.problem.title

    @property
    def text(self) -> str:
        is_past = self.status in {"gone", "not seen again"}
        return "In the first design: " * is_past + self.problem.text

    @property
    def source(self) -> str:
        runs, bot = self.problem.runs, self.problem.bot
        if bot == "audience":
            return f"{counted(runs, 'simulated player')}; seed {self.seed}."
        return f"{counted(runs, 'run')} by the {bot} bot; seed {self.seed}." * bool(runs)


class Case(NamedTuple):
    """All that the page shows."""

    design: Design
    seconds: float
    runs: int | None
    seed: int
    entries: Sequence[Entry]
    notes: Sequence[Note]
    outcomes: Sequence[Outcome]
    overview: Bars | None
    earlier: Design | None = None
    effects: Effects | None = None
    brought: Sequence[Problem] = ()  # which show only once the report's changes are made

    @property
    def warning(self) -> str:
        titles = listed(f"“{one.title}”" for one in self.brought)
        count = counted(len(self.brought), "other problem")
        return f"With these changes made, it has {count}: {titles}." * bool(self.brought)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Report(Finding):
    """`data` has a row for each problem, the worst first. `design` has the confirmed changes."""

    undecided: list[str]
    not_examined: list[str]
    _case: Case

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write one web page that needs no other file."""
        if (file := folders.expanded(path)).suffix.lower() not in PAGE_SUFFIXES:
            raise InputError(f"path: give a name that ends in .html, not {file.name!r}.")
        with without_repeats():
            save_text(file, as_html(self, is_saved=True))
        return file

    def watch(self, row: int = 0) -> Watch:
        """A game that shows the problem in that row of `data`. Make it the last line of a cell."""
        if not (entries := self._case.entries):
            raise InputError("This report found no problem to watch. Try balance.watch(design).")
        problem = entries[Count("Row", 0, len(entries) - 1).check("row", row)].problem
        if problem.example is None:
            raise InputError(f"row: no one game shows this problem. {problem.text}")
        with without_repeats():
            return watch_run(problem.example.plan, problem.example.run)

    def __repr__(self) -> str:
        case = self._case
        changed = case.effects.clear[:4] if case.effects else []
        lines = [*map(str, changed), self.text]
        if not lines[0].startswith(self.title):
            lines.insert(0, f"{self.title}.")
        for number, entry in enumerate(case.entries, 1):
            lines += [f"{number}. {entry.heading}. {entry.text}", f"   {entry.mend.words}"]
        lines.append(case.warning)
        lines += [f"Undecided: {words}" for words in self.undecided]
        lines += [f"Not examined: {words}" for words in self.not_examined]
        return "\n".join(line for line in [*lines, self.source] if line.strip())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": as_html(self, is_saved=False), "text/plain": repr(self)}, raw=True)


@contextmanager
def without_repeats() -> Iterator[None]:
    """The report tells of these two in its own words."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(were cut off|no better than random)")
        yield
