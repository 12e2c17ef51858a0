"""One call that says what is wrong with a game, and what to change."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from balance.analyses.differences import changes
from balance.audiences.mixes import as_audience
from balance.estimates.stats import CONFIDENCE, Estimate
from balance.presentation import labels
from balance.presentation.wording import counted
from balance.reporting.charts import Bars
from balance.reporting.effects import effects
from balance.reporting.examining import EXAMINATIONS, Announce, Examiner
from balance.reporting.inquiry import Inquiry, place
from balance.reporting.mending import Mend, Mender, in_words, still_there
from balance.reporting.problems import Note, Problem, Status
from balance.reporting.results import Case, Entry, Report, without_repeats
from balance.running.deadlines import OutOfTimeError, seconds_left, time_limit
from balance.running.experiment import check_seed
from balance.running.workers import Workers
from balance.targets.verdicts import Verdict
from labgames.bots.limits import SKILLS
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Seconds
from labgames.notices import step_bar

_FOR_OVERVIEW, _FOR_EFFECTS, _FOR_RECHECKING = 0.03, 0.3, 0.25  # of the budget
_MOST_TOLD = 5  # changed numbers, on the first screen
_BOTS = "The players are bots, so trust a difference between two designs more than either figure."
_NEVER_EXAMINED = "Whether it is fun, clear or good to look at, and exploits that take a plan."
_NOT_RECHECKED = "Whether the changes bring other problems. Ask for a report on the changed design."
_COLUMNS = ["kind", "problem", "detail", "level", *Estimate._fields, "runs", "seed", "bot"]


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
        step_bar(steps) as bar,
        time_limit(seconds),
        without_repeats(),
    ):

        def announce(words: str) -> None:
            bar.set_description(words[:60], refresh=False)
            bar.update(bar.n < steps - 1)

        inquiries = [Inquiry(one, runs, seed, as_audience(audience), team) for one in designs]
        return (_compared if other is not None else _mended)(inquiries, seconds, announce)


def _mended(inquiries: list[Inquiry], seconds: float, announce: Announce) -> Report:
    (inquiry,) = inquiries
    examiner, mender = Examiner(inquiry, announce), Mender(inquiry, announce)
    with time_limit((1 - _FOR_OVERVIEW) * seconds):
        examiner.examine()
        # Examining the changed design takes as long again, which only a quick game can spare.
        spared = min(seconds - seconds_left(), _FOR_RECHECKING * seconds)
        with time_limit(seconds_left() - spared * (not examiner.unfinished)):
            mender.mend()
            examiner.examine(is_last_chance=True)  # with the time that mending has left
            mender.mend()
        if changed := mender.changed:
            rechecker = Examiner(changed, lambda _: announce("Examining the changed design"))
            rechecker.examine(is_last_chance=True)
    entries = [Entry(one, mender.mends[one], inquiry.seed) for one in inquiry.problems]
    case = _as_case(inquiry, examiner, seconds, entries)
    if changed:
        case = _rechecked(case, examiner, rechecker, changed)
    name, mended = inquiry.game.title, sum(one.mend.is_whole for one in case.entries)
    title = f"{name} has {counted(len(entries), 'problem')}"
    if not entries:
        is_open = any(note.status == Status.UNDECIDED for note in case.notes)
        title = f"No problem was found in {name}" + ", but some things are undecided" * is_open
    elif mended:
        every = {1: "it", 2: "both"}.get(mended, "them all")
        title += (
            f", and new numbers mend {every if mended == len(entries) else f'{mended} of them'}"
        )
        if others := len(case.brought):
            title += (
                f", though {'another then shows' if others == 1 else f'{others} others then show'}"
            )
    return _as_report(title, case, (changed or inquiry).design)


def _rechecked(case: Case, examiner: Examiner, rechecker: Examiner, changed: Inquiry) -> Case:
    """An aim only stands in for its problem, so the changed design has the last word."""
    entries = [
        one._replace(mend=still_there(one.mend))
        if one.mend.is_whole and rechecker.has_found(one.problem)
        else one
        for one in case.entries
    ]
    late = [Note(Status.UNDECIDED, _NOT_RECHECKED)] * bool(rechecker.unfinished)
    brought = [one for one in changed.problems if not examiner.has_found(one)]
    return case._replace(entries=entries, notes=[*case.notes, *late], brought=brought)


def _compared(inquiries: list[Inquiry], seconds: float, announce: Announce) -> Report:
    before, after = inquiries
    examiners = [Examiner(side, announce) for side in inquiries]
    with time_limit((1 - _FOR_EFFECTS) * seconds):
        for examiner, share in zip(examiners, (0.5, 1), strict=True):
            with time_limit(share * seconds_left()):
                examiner.examine(is_last_chance=True)
    announce("Comparing")
    found = effects(before, after)
    old, new = examiners
    statuses = [(one, _status(one, new, old, "new", "found")) for one in after.problems]
    statuses += [
        (one, _status(one, old, new, "gone", "not seen again"))
        for one in before.problems
        if not any(map(one.is_like, after.problems))
    ]
    entries = [Entry(one, Mend("", {}), after.seed, status) for one, status in statuses]
    title = (
        "Nothing clearly changes for players" if found.is_whole else "Undecided: the time ran out"
    )
    title = found.clear[0].headline if found.clear else title
    was, now = map(_targets_met, inquiries)
    if None not in (was, now) and was != now:
        stated = counted(len(after.targets), "target")
        title = f"The second design meets {now} of {stated}, and the first {was}"
    case = _as_case(after, new, seconds, entries)
    return _as_report(title, case._replace(earlier=before.design, effects=found), after.design)


def _targets_met(inquiry: Inquiry) -> int | None:
    """None if any is undecided or was not measured, since a count would pass it off as missed."""
    verdicts = [one.verdict for one in inquiry.outcomes.values()]
    met, missed = verdicts.count(Verdict.MET), verdicts.count(Verdict.MISSED)
    return met if inquiry.targets and met + missed == len(inquiry.targets) else None


def _status(problem: Problem, finder: Examiner, other: Examiner, sure: str, unsure: str) -> str:
    if other.has_found(problem):
        return "remains"
    return sure if other.would_have_found(problem, finder) else unsure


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


def _preface(case: Case, design: Design) -> str:
    words, moved_each = [], [name for one in case.entries for name in one.mend.changes]
    if len(set(moved_each)) < len(moved_each):  # a later change moves a number again
        words.append(f"In all, change {in_words(case.design, design)}.")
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
        _preface(case, design),
        source=f"{CONFIDENCE:.0%} intervals; seed {case.seed}; a budget of {case.seconds:g} s.",
        data=data,
        design=design,
        undecided=notes[Status.UNDECIDED],
        not_examined=notes[Status.NOT_EXAMINED],
        _case=case,
    )
    return replace(found, _draw=chart.draw, _height=chart.height + 0.8) if chart else found
