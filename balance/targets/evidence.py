"""What some runs say about a target."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from balance.estimates import stats
from balance.estimates.samples import Sample, blank_if_unbounded, cut_off_note
from balance.estimates.stats import Estimate, Tally
from balance.running.experiment import Experiment
from balance.targets.verdicts import Measured
from labgames.contract.game import Columns
from labgames.designs.targets import MINUS, Clause, Quantity, Target, clauses

# After this many equal runs, anything else very likely comes in under 1 run of 1,000.
RUNS_FOR_NEVER = 3_000


def from_runs(target: Target, plans: Sequence[Experiment], played: Sequence[Columns]) -> Measured:
    """`plans` and their `played` columns are one for each side of the target."""
    if any(one.text for side in target.quantities for one in clauses(side.what)):
        played = list(map(_with_reasons_in_words, plans, played))
    measured = _measure(target, plans, played)
    notes = [measured.note, *_texts_never_met(target.quantities[0], played[0])]
    return measured._replace(note="; ".join(filter(None, notes)))


def _with_reasons_in_words(plan: Experiment, columns: Columns) -> Columns:
    if columns["reason"].dtype == object:
        return columns
    words = np.array([*plan.game.reasons, "cut_off"], object)
    return columns | {"reason": words[columns["reason"]]}


def _texts_never_met(quantity: Quantity, columns: Columns) -> Iterator[str]:
    """Report text values that no run had. In a class game, a typo cannot be caught earlier."""
    for name, _, _, text in clauses(quantity.what):
        if text is not None and text not in (met := list(pd.unique(columns[name]))):
            yield f"no run has the {name} {text!r}, only {', '.join(map(repr, met[:8]))}"


def _measure(target: Target, plans: Sequence[Experiment], played: Sequence[Columns]) -> Measured:
    sides = [_side(one, own) for one, own in zip(target.quantities, played, strict=True)]
    found, runs = _estimate(target, sides), len(played[0]["run"])
    if unknown := int(np.logical_or.reduce([side.is_unknown for side in sides]).sum()):
        return Measured(_open_if_blank(found), cut_off_note(unknown, runs), unknown)
    winners_only = any(one.winners_only for one in target.quantities)
    lacking = f"{'were lost or ' * winners_only}have no value for it"
    if any(np.isnan(side.values).all() for side in sides):
        return Measured(found, f"no {'winner' if winners_only else 'run'} has a value for it")
    if math.isnan(found.estimate):
        return Measured(found, "both sides are 0 so far")
    blank = int(np.logical_or.reduce([np.isnan(side.values) for side in sides]).sum())
    if _never_varies(target, sides):
        return _of_equal_runs(target, found, plans, played, runs - blank)
    return Measured(found, f"leaves out {blank:,} runs that {lacking}" * bool(blank))


def sample_of(what: str, columns: Columns) -> Sample:
    """A column, or whether some conditions all hold."""
    if what in columns:
        return Sample.of(what, columns)
    holds = [_holds(clause, columns) for clause in clauses(what)]
    return Sample(*(np.logical_and.reduce(parts) for parts in zip(*holds, strict=True)))


def _holds(clause: Clause, columns: Columns) -> Sample:
    if clause.text is not None:
        matches = columns[clause.name].astype(object) == clause.text
        return Sample.of(
            clause.name, columns | {clause.name: matches}, so_far=clause.text == "cut_off"
        )
    sample = Sample.of(clause.name, columns)
    if clause.test is None:
        return sample
    so_far, at_least, at_most = (clause.test(values, clause.bound) for values in sample)
    may_equal = (sample.least < clause.bound) & (clause.bound < sample.most)
    return Sample(so_far, at_least & at_most & so_far, at_least | at_most | may_equal)


def _side(quantity: Quantity, columns: Columns) -> Sample:
    if quantity.at_seconds is not None:
        # A run that got to that time is as it should be. Only one that got stuck is cut off.
        stuck = columns["cut_off"] & (columns["seconds"] < quantity.at_seconds - 0.001)
        columns = columns | {"cut_off": stuck}
    sample = sample_of(quantity.what, columns)
    return sample.only(Sample.of("won", columns)) if quantity.winners_only else sample


def _estimate(target: Target, sides: Sequence[Sample]) -> Estimate:
    shares = [one.quantile for one in target.quantities]
    if target.relation and not any(shares):
        return sides[0].minus(sides[1]) if target.relation == MINUS else sides[0].over(sides[1])
    first, *second = (
        side.quantile(share) if share else side.mean()
        for side, share in zip(sides, shares, strict=True)
    )
    if not second:
        return first
    if target.relation == MINUS:
        return blank_if_unbounded(stats.difference(second[0], first))
    return blank_if_unbounded(stats.ratio(first, second[0]))


def _open_if_blank(found: Estimate) -> Estimate:
    """A cut-off run may yet have given the value that no other run has."""
    low = -math.inf if math.isnan(found.low) else found.low
    return Estimate(found.estimate, low, math.inf if math.isnan(found.high) else found.high)


def _never_varies(target: Target, sides: Sequence[Sample]) -> bool:
    if any(one.quantile for one in target.quantities):
        return False
    values = [side.values.astype(float) for side in sides]
    if all(Tally().add(own).is_constant for own in values):
        return True
    return len(values) == 2 and np.array_equal(values[0], values[1], equal_nan=True)


def _of_equal_runs(
    target: Target,
    found: Estimate,
    plans: Sequence[Experiment],
    played: Sequence[Columns],
    runs: int,
) -> Measured:
    """Equal runs may hide a rare event of any size, or be all that can ever happen."""
    value = found.estimate
    if all(map(_has_no_luck, plans, played)):
        return Measured(Estimate.exact(value), "no luck is drawn, so every run is the same")
    note = f"the same in all {runs:,} runs"
    if runs < RUNS_FOR_NEVER:
        is_rate = all(
            sample_of(one.what, own).values.dtype == bool
            for one, own in zip(target.quantities, played, strict=True)
        )
        if is_rate:
            return Measured(found)
        low = -math.inf if target.relation or value < 0 else found.low
        note += f", and it takes {RUNS_FOR_NEVER:,} to make a rare exception unlikely"
        return Measured(Estimate(value, low, math.inf), note)
    # No interval can prove "never", so a bound at the very value is judged by that value.
    if any(math.isclose(value, bound, abs_tol=1e-300) for bound in (target.low, target.high)):
        found = Estimate.exact(value)
    odds = float(f"{runs / 3:.2g}")  # the rule of three
    return Measured(found, f"{note}, so any exception is rarer than about 1 in {odds:,.0f}")


def _has_no_luck(plan: Experiment, columns: Columns) -> bool:
    varied = (own for name, own in columns.items() if name != "run")
    if any(len(pd.unique(own)) > 1 for own in varied):
        return False
    (first := plan.start(range(1))).play(plan.cap_ms)
    return not first.drew_luck()
