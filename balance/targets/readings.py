"""A design's verdicts under each way of reading its ambiguous rules."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd

from balance.experiment import check_seed
from balance.findings import Finding
from balance.shared_luck import Stock
from balance.targets import charts
from balance.targets.checking import as_check, in_words, no_targets
from balance.targets.judging import decide, most_runs
from balance.targets.measuring import Targets, read_targets
from balance.targets.verdicts import Verdict
from balance.wording import counted, listed
from balance.workers import Workers
from labgames.catalog import as_design
from labgames.core.design import Design
from labgames.core.design_table import shown
from labgames.core.errors import InputError

OWN_READING = "as designed"

_MOST_COLUMNS = 10  # in the chart


def readings(
    design: Design | str,
    targets: Targets = None,
    *,
    together: bool = False,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Finding:
    """`check` under each other reading of each ambiguous rule, or `together` in all combinations.

    In the result's `data`, `changed` marks a verdict that differs from the design's own.
    """
    design = as_design(design)
    most, seed, wanted = most_runs(design, runs), check_seed(seed), read_targets(design, targets)
    if not wanted:
        raise no_targets(design)
    variants = {
        ", ".join(f"{name} = {shown(value)}" for name, value in changes.items()): changes
        for changes in _other_readings(design, together)
    }
    if not variants:
        raise InputError(f"{design.game.title} has no rule that can be read in two ways.")
    with Workers(workers, None) as team:
        checks = {}
        for name, changes in {OWN_READING: {}, **variants}.items():
            read = design.replace(changes)
            checks[name] = as_check(read, list(decide(read, wanted, most, seed, Stock(team))), seed)
    own, rows, frames, decisive = checks[OWN_READING], [], [], []
    own_lost = _lost_levels(design)
    for name, result in checks.items():
        assert result.data is not None
        pairs = list(zip(own._outcomes, result._outcomes, strict=True))
        changed = [before.verdict != after.verdict for before, after in pairs]
        effects = [
            f"“{after.target.text}” is {after.verdict}, at {in_words(after)}"
            for _, after in itertools.compress(pairs, changed)
        ]
        lost = _lost_levels(design.replace(variants.get(name, {})))
        effects += [f"level {level} becomes impossible" for level in sorted(lost - own_lost)]
        effects += [f"no count rules out level {level}" for level in sorted(own_lost - lost)]
        if any({one.verdict for one in pair} == {Verdict.MET, Verdict.MISSED} for pair in pairs):
            decisive.append(name)
        met = sum(outcome.verdict == Verdict.MET for outcome in result._outcomes)
        rows.append((name, f"{met} of {len(pairs)}", ". ".join(effects) or "nothing"))
        frames.append(result.data.assign(reading=name, changed=changed))
    data = pd.concat(frames, ignore_index=True)
    data = data[["reading", *data.columns.drop("reading")]]
    unsure = [
        name for name in data.loc[data["changed"], "reading"].unique() if name not in decisive
    ]
    title, text = _describe(len(variants), decisive, unsure)
    return Finding(
        title,
        text,
        pd.DataFrame(rows, columns=["reading", "targets met", "what changes"]),
        f"{own.source} Up to {most:,} runs for each.",
        data,
        _draw=partial(charts.verdict_grid, data) if len(checks) <= _MOST_COLUMNS else None,
        _height=charts.height(len(wanted)) + 0.4,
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


def _lost_levels(design: Design) -> set[int]:
    return {proof.lost_level for proof in design.game.proofs(design.values) if proof.lost_level}


def _describe(count: int, decisive: list[str], unsure: list[str]) -> tuple[str, str]:
    others = counted(count, "other reading")
    text = f"With {counted(len(unsure), 'reading')}, a verdict only moves to or from undecided."
    if not decisive:
        return f"Of {others}, none reverses a verdict", text if unsure else ""
    title = f"Of {others}, {counted(len(decisive), 'reverses', 'reverse')} a verdict"
    rules = dict.fromkeys(name.partition(" = ")[0] for name in decisive if "," not in name)
    advice = f"Settle what {listed(rules)} should be before you tune. " if rules else ""
    return title, f"{advice}{text if unsure else ''}".strip()
