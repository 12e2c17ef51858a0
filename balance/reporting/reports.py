"""One call that says what is wrong with a game, and what to change."""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from balance.analyses.differences import changes
from balance.audiences.mixes import as_audience
from balance.estimates.stats import CONFIDENCE, Estimate
from balance.presentation import labels
from balance.presentation.findings import Finding
from balance.presentation.saving import save_text
from balance.presentation.wording import counted
from balance.replays.watching import Watch, watch_run
from balance.reporting.charts import Bars
from balance.reporting.effects import Effects, effects
from balance.reporting.examining import EXAMINATIONS, Announce, Examiner
from balance.reporting.inquiry import Inquiry, place
from balance.reporting.mending import Mend, Mender, in_words
from balance.reporting.pages import as_html
from balance.reporting.problems import Note, Problem, Status
from balance.running.deadlines import OutOfTimeError, seconds_left, time_limit
from balance.running.experiment import check_seed
from balance.running.workers import Workers
from balance.targets.verdicts import Outcome
from labgames import folders
from labgames.bots.limits import SKILLS
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Count, Seconds
from labgames.notices import progress_bar

PAGE_SUFFIXES = (".html", ".htm")
_FOR_OVERVIEW, _FOR_EFFECTS = 0.03, 0.3  # of the budget
_MOST_TOLD = 5  # changed numbers, on the first screen
_BOTS = "The players are bots, so trust a difference between two designs more than either figure."
_NEVER_EXAMINED = "Whether it is fun, clear or good to look at, and exploits that take a plan."
_COLUMNS = ["kind", "problem", "detail", "level", *Estimate._fields, "runs", "seed", "bot"]


class Entry(NamedTuple):
    problem: Problem
    mend: Mend
    seed: int
    status: str = ""  # between two designs: new, found, remains, gone or not seen again

    @property
    def heading(self) -> str:
        return f"{self.status.capitalize()}: " * bool(self.status) + self.problem.title

    @property
    def source(self) -> str:
        runs, bot = self.problem.runs, self.problem.bot
        return f"{counted(runs, 'run')}; seed {self.seed}; {bot}." * bool(runs)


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
        with _without_repeats():
            save_text(file, as_html(self, is_saved=True))
        return file

    def watch(self, row: int = 0) -> Watch:
        """A game that shows the problem in that row of `data`. Make it the last line of a cell."""
        if not (entries := self._case.entries):
            raise InputError("This report found no problem to watch. Try balance.watch(design).")
        problem = entries[Count("Row", 0, len(entries) - 1).check("row", row)].problem
        if problem.example is None:
            raise InputError(f"row: no one game shows this problem. {problem.text}")
        with _without_repeats():
            return watch_run(problem.example.plan, problem.example.run)

    def __repr__(self) -> str:
        case = self._case
        changed = case.effects.clear[:4] if case.effects else []
        lines = [*(list(map(str, changed)) or [f"{self.title}."]), self.text]
        for number, entry in enumerate(case.entries, 1):
            lines += [f"{number}. {entry.heading}. {entry.problem.text}", f"   {entry.mend.words}"]
        lines += [f"Undecided: {words}" for words in self.undecided]
        lines += [f"Not examined: {words}" for words in self.not_examined]
        return "\n".join(line for line in [*lines, self.source] if line.strip())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": as_html(self, is_saved=False), "text/plain": repr(self)}, raw=True)


def report(
    design: AnyDesign,
    other: AnyDesign | None = None,
    *,
    seconds: float = 60,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
    audience: Any = None,
) -> Report:
    """What is wrong with `design`, the worst first, and the numbers that mend it.

    It needs no bot and no targets. It simulates for about `seconds`, beyond compiling and learning,
    and says what that left undecided. Given an `other` design, it says what changes for players
    from the first to that one.
    """
    designs = [as_design(one) for one in (design, other) if one is not None]
    if designs[0].game.name != designs[-1].game.name:
        names = " and ".join(one.game.name for one in designs)
        raise InputError(f"report needs designs of one game, not {names}.")
    seconds, seed = Seconds("Budget", 1, 86_400).check("seconds", seconds), check_seed(seed)
    steps = len(EXAMINATIONS) * len(designs) + 1
    with (
        Workers(workers, None, progress=False) as team,
        progress_bar(steps, "steps") as bar,
        time_limit(seconds),
        _without_repeats(),
    ):

        def announce(words: str) -> None:
            bar.set_description(words[:60], refresh=False)
            bar.update(bar.n < steps - 1)

        inquiries = [Inquiry(one, runs, seed, as_audience(audience), team) for one in designs]
        return (_compared if other is not None else _mended)(inquiries, seconds, announce)


@contextmanager
def _without_repeats() -> Iterator[None]:
    """The report tells of these two in its own words."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(were cut off|no better than random)")
        yield


def _mended(inquiries: list[Inquiry], seconds: float, announce: Announce) -> Report:
    (inquiry,) = inquiries
    examiner, mender = Examiner(inquiry, announce), Mender(inquiry, announce)
    with time_limit((1 - _FOR_OVERVIEW) * seconds):
        for is_last_chance in False, True:  # what mending leaves goes to unfinished examinations
            examiner.examine(is_last_chance)
            mender.mend()
    mends = [mender.mends[one] for one in inquiry.problems]
    entries = [Entry(*pair, inquiry.seed) for pair in zip(inquiry.problems, mends, strict=True)]
    case = _as_case(inquiry, examiner, seconds, entries)
    name, mended = inquiry.game.title, sum(one.is_whole for one in mends)
    title = f"{name} has {counted(len(entries), 'problem')}"
    if not entries:
        is_open = any(note.status == Status.UNDECIDED for note in case.notes)
        title = f"No problem was found in {name}" + ", but some things are undecided" * is_open
    elif mended:
        every = {1: "it", 2: "both"}.get(mended, "them all")
        title += (
            f", and new numbers mend {every if mended == len(entries) else f'{mended} of them'}"
        )
    return _as_report(title, case, mender.design)


def _compared(inquiries: list[Inquiry], seconds: float, announce: Announce) -> Report:
    before, after = inquiries
    examiners = [Examiner(side, announce) for side in inquiries]
    with time_limit((1 - _FOR_EFFECTS) * seconds):
        for examiner, share in zip(examiners, (0.5, 1), strict=True):
            with time_limit(share * seconds_left()):
                examiner.examine(is_last_chance=True)
    announce("Comparing")
    found = effects(before, after)
    old, new = ({one.identity: one for one in side.problems} for side in inquiries)
    # An examination that ran out of time cannot say that a problem is new, or that it is gone.
    fresh = "found" if examiners[0].unfinished else "new"
    gone = "not seen again" if examiners[1].unfinished else "gone"
    statuses = [(one, "remains" if key in old else fresh) for key, one in new.items()]
    statuses += [(one, gone) for key, one in old.items() if key not in new]
    entries = [Entry(one, Mend("", {}), after.seed, status) for one, status in statuses]
    title = (
        "Nothing clearly changes for players" if found.is_whole else "Undecided: the time ran out"
    )
    title = found.clear[0].headline if found.clear else title
    case = _as_case(after, examiners[1], seconds, entries)
    return _as_report(title, case._replace(earlier=before.design, effects=found), after.design)


def _as_case(inquiry: Inquiry, examiner: Examiner, seconds: float, entries: list[Entry]) -> Case:
    notes = [*examiner.notes, Note(Status.NOT_EXAMINED, _NEVER_EXAMINED)]
    settings = inquiry.design, seconds, inquiry.asked_runs, inquiry.seed
    return Case(*settings, entries, notes, list(inquiry.outcomes.values()), _overview(inquiry))


def _overview(inquiry: Inquiry) -> Bars | None:
    """The game's primary metric: for each skill or, if there are levels, for average on each."""
    metric, rows = inquiry.game.primary_metric, {}
    players = {bot: (bot, None) for bot in SKILLS}
    by_level = {place(level): ("average", level) for level in inquiry.levels if level}
    with suppress(OutOfTimeError):
        for label, (bot, level) in (by_level or players).items():
            rows[label] = inquiry.figure(metric, bot, level)
    axis = labels.metric_label(metric).lower() + " for average, each level alone" * bool(by_level)
    axis += " of the 1st seat, with that bot in every seat" * (inquiry.game.seats > 1)
    return Bars(axis, rows, metric == "won") if rows else None


def _preface(case: Case) -> str:
    words = []
    if case.earlier and (count := len(changes(case.earlier, case.design))):
        moved = in_words(case.earlier, case.design) if count <= _MOST_TOLD else f"{count} numbers"
        words.append(f"The second design changes {moved}.")
    if not case.design.game.can_be_won:
        words.append("This game has no win. If it should have one, call self.end(won=True).")
    return " ".join([*words, _BOTS])


def _as_report(title: str, case: Case, design: Design) -> Report:
    rows = [
        (one.kind, one.title, one.text, one.level, *one.found, one.runs, seed, one.bot)
        for one, _, seed, _ in case.entries
    ]
    data = pd.DataFrame(rows, columns=_COLUMNS).astype({"level": "Int64"})
    if case.earlier:
        data["status"] = [one.status for one in case.entries]
    else:
        data["change"] = pd.Series([one.mend.changes for one in case.entries], dtype=object)
        data["mended"] = pd.Series([one.mend.is_whole for one in case.entries], dtype=bool)
    chart = next(filter(None, [*(one.problem.chart for one in case.entries), case.overview]), None)
    notes = {one: [note.words for note in case.notes if note.status == one] for one in Status}
    found = Report(
        title,
        _preface(case),
        source=f"{CONFIDENCE:.0%} intervals; seed {case.seed}; a budget of {case.seconds:g} s.",
        data=data,
        design=design,
        undecided=notes[Status.UNDECIDED],
        not_examined=notes[Status.NOT_EXAMINED],
        _case=case,
    )
    return replace(found, _draw=chart.draw, _height=chart.height + 0.8) if chart else found
