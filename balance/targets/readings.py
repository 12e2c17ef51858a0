"""A design's verdicts under each way of reading its ambiguous rules."""

import itertools
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import pandas as pd

from balance.presentation.findings import Finding
from balance.presentation.wording import counted, listed
from balance.running.experiment import check_seed
from balance.running.shared_luck import RunCache
from balance.running.workers import Workers
from balance.targets import charts
from balance.targets.checking import Check, as_check, in_words, no_targets
from balance.targets.judging import decide, look, most_runs
from balance.targets.measuring import USUAL_BOT, Targets, read_targets
from balance.targets.verdicts import Outcome, Verdict
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.design_table import shown

OWN_READING = "as designed"

_MOST_COLUMNS = 10  # in the chart
_MOST_NAMED = 4  # in the text, since the table has them all
_LARGE_MOVE = 0.05  # 5 points of a rate, or 5% of any other figure


class Shift(NamedTuple):
    """One target, under the design's own reading and under another."""

    before: Outcome
    after: Outcome

    @property
    def changed(self) -> bool:
        return self.before.verdict != self.after.verdict

    @property
    def reverses(self) -> bool:
        return {self.before.verdict, self.after.verdict} == {Verdict.MET, Verdict.MISSED}

    @property
    def moved(self) -> bool:
        """By much, and by more than sampling error."""
        old, new = self.before.found, self.after.found
        apart = new.low > old.high or new.high < old.low
        return apart and self._is_large(abs(new.estimate - old.estimate))

    @property
    def is_unclear(self) -> bool:
        """Whether the intervals leave room for a large move that they do not show."""
        old, new = self.before.found, self.after.found
        widest = max(new.high - old.low, old.high - new.low)
        return not (self.changed or self.moved) and self._is_large(widest)

    def _is_large(self, move: float) -> bool:
        whole = 1 if self.before.target.unit == "%" else abs(self.before.found.estimate)
        return move > 0 and move >= _LARGE_MOVE * whole

    def __str__(self) -> str:
        target, figure = f"“{self.after.target.text}”", in_words(self.after)
        if self.changed:
            return f"{target} is {self.after.verdict}, at {figure}"
        was = in_words(self.before)
        return f"{target} stays {self.after.verdict}, but goes from {was} to {figure}"


class Reading(NamedTuple):
    changes: dict[str, Any]  # to the design
    check: Check
    shifts: list[Shift]
    proof_changes: list[str]

    @property
    def name(self) -> str:
        settings = (f"{rule} = {shown(value)}" for rule, value in self.changes.items())
        return ", ".join(settings) or OWN_READING

    @property
    def met(self) -> int:
        return sum(shift.after.verdict == Verdict.MET for shift in self.shifts)

    @property
    def effects(self) -> list[str]:
        return self.proof_changes + [str(one) for one in self.shifts if one.changed or one.moved]

    @property
    def reverses(self) -> bool:
        return any(shift.reverses for shift in self.shifts)

    @property
    def is_unclear(self) -> bool:
        return bool(self.changes) and any(shift.is_unclear for shift in self.shifts)

    @property
    def chief_effect(self) -> str:
        if self.proof_changes:
            return listed(self.proof_changes)
        return str(max(self.shifts, key=lambda shift: (shift.reverses, shift.moved)))

    @property
    def matters(self) -> bool:
        return bool(self.proof_changes) or self.reverses or any(one.moved for one in self.shifts)


def readings(
    design: AnyDesign,
    targets: Targets = None,
    *,
    together: bool = False,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
    bot: AnyBot = USUAL_BOT,
) -> Finding:
    """`check` under each other reading of each ambiguous rule, or `together` in all combinations.

    In the result's `data`, `changed` marks a verdict that differs from the design's own, `moved` a
    figure that clearly does, and `proofs_changed` a reading that changes what is impossible.
    """
    design = as_design(design)
    seed, wanted = check_seed(seed), read_targets(design, targets, bot)
    most = most_runs(design, runs, wanted)
    if not wanted:
        raise no_targets(design)
    variants = list(_other_readings(design, together))
    if not variants:
        raise InputError(
            f"{design.game.title} has no rule that can be read in two ways: none of its numbers "
            "is a switch or a choice among options."
        )
    found: list[Reading] = []
    close = min(most, max(most, design.game.usual_runs) // 10)  # the runs of a second look
    with Workers(workers, None) as team:
        run_cache = RunCache(team)

        @cache
        def look_closely(read: Design, index: int) -> Outcome:
            return look(read, wanted[index], close, seed, run_cache, 1)

        def sharpened(read: Design, index: int, outcome: Outcome) -> Outcome:
            if outcome.runs >= close:
                return outcome
            return look_closely(read, index)._replace(verdict=outcome.verdict)

        for changes in [{}, *variants]:
            read = design.replace(changes)
            result = as_check(read, list(decide(read, wanted, most, seed, run_cache)), seed)
            own = found[0].check if found else result
            shifts = list(map(Shift, own._outcomes, result._outcomes))
            for index, (before, after) in enumerate(shifts):
                # A verdict can be settled by too few runs to tell two figures apart.
                if changes and shifts[index].is_unclear:
                    shifts[index] = Shift(
                        sharpened(design, index, before), sharpened(read, index, after)
                    )
            found.append(Reading(changes, result, shifts, _proof_changes(design, read)))
    data = pd.concat(map(_rows, found), ignore_index=True)
    table = pd.DataFrame(
        {
            "reading": one.name,
            "targets met": f"{one.met} of {len(wanted)}",
            "what changes": ". ".join(one.effects)
            or ("nothing clear" if one.is_unclear else "nothing"),
        }
        for one in found
    )
    return Finding(
        _title(found[1:]),
        _advice(found[1:]),
        table,
        f"{found[0].check.source} Up to {most:,} runs for each.",
        data,
        _draw=partial(charts.verdict_grid, data) if len(found) <= _MOST_COLUMNS else None,
        _height=charts.height(len(wanted) + bool(data["impossible"].any())) + 0.4,
    )


def _other_readings(design: Design, together: bool) -> Iterator[dict[str, Any]]:
    others = {
        name: [value for value in kind.readings if value != design[name]]
        for name, kind in design.kinds.items()
    }
    for count in range(1, len(others) + 1 if together else 2):
        for names in itertools.combinations([name for name in others if others[name]], count):
            for values in itertools.product(*(others[name] for name in names)):
                yield dict(zip(names, values, strict=True))


def _proof_changes(design: Design, read: Design) -> list[str]:
    """How the things that counting rules out differ under `read`."""
    proofs = [list(one.game.proofs(one.values)) for one in (design, read)]
    before, after = ({one.lost_level for one in side if one.lost_level} for side in proofs)
    words = [f"level {level} becomes impossible" for level in sorted(after - before)]
    words += [f"no count rules out level {level}" for level in sorted(before - after)]
    had, has = (sum(not one.lost_level for one in side) for side in proofs)
    if had != has:
        words.append(f"counting rules out {counted(has, 'thing')} besides winning, not {had}")
    return words


def _rows(reading: Reading) -> pd.DataFrame:
    assert reading.check.data is not None
    rows = reading.check.data.assign(
        changed=[shift.changed for shift in reading.shifts],
        moved=[shift.moved for shift in reading.shifts],
        impossible=len(reading.check.impossible),
        proofs_changed=bool(reading.proof_changes),
    )
    rows.insert(0, "reading", reading.name)
    return rows


def _title(others: list[Reading]) -> str:
    proving = sum(bool(one.proof_changes) for one in others)
    reversing = sum(one.reverses for one in others)
    moving = sum(one.matters and not (one.proof_changes or one.reverses) for one in others)
    more = "more " * bool(proving or reversing)
    clauses = [
        f"{counted(count, one, many)} {what}"
        for count, one, many, what in [
            (proving, "changes", "change", "what is impossible"),
            (reversing, "reverses", "reverse", "a verdict"),
            (moving, f"{more}moves", f"{more}move", "a target's figure"),
        ]
        if count
    ]
    nothing = "none reverses a verdict or clearly moves a target's figure"
    return f"Of {counted(len(others), 'other reading')}, {listed(clauses or [nothing])}"


def _advice(others: list[Reading]) -> str:
    mattering = [one for one in others if one.matters]
    # A combination says nothing new if a part of it matters alone.
    simplest = [
        one
        for one in sorted(mattering, key=lambda one: (not one.proof_changes, not one.reverses))
        if not any(part.changes.items() < one.changes.items() for part in mattering)
    ]
    sentences = [f"With {one.name}, {one.chief_effect}." for one in simplest[:_MOST_NAMED]]
    if rules := dict.fromkeys(rule for one in simplest for rule in one.changes):
        sentences.append(f"Settle what {listed(rules)} should be before you tune.")
    if unsure := [one for one in others if one.effects and not one.matters]:
        count = counted(len(unsure), "reading")
        sentences.append(f"With {count}, a verdict only moves to or from undecided.")
    return " ".join(sentences)
