"""Whether a design's targets and knobs make sense for it. Nothing is played to find that out."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from labgames.contract.errors import unknown
from labgames.contract.game import Columns
from labgames.designs.names import matching
from labgames.designs.parameters import Number
from labgames.designs.targets import (
    FINISHES,
    HOW_TO_WRITE,
    OF_AN_AUDIENCE,
    QUITS,
    Quantity,
    Target,
    clauses,
    read_target,
)
from labgames.designs.targets.curves import for_each_level

if TYPE_CHECKING:
    from labgames.designs.design import Design


def checked_targets(design: Design, sentence: str) -> list[Target]:
    """One for each level and parameter that it names. A ValueError says what is wrong."""
    sentences = for_each_level(sentence, design.game.count_levels(design.values))
    targets = [one for text in sentences for one in _spelt_out(design, read_target(text))]
    for target in targets:
        _check(design, target)
    return targets


def faults(design: Design) -> Iterator[str]:
    """What `check` or `tune` would refuse."""
    for sentence in design.targets:
        try:
            checked_targets(design, sentence)
        except ValueError as error:
            yield f"target “{sentence}”: {error}"
    for sentence in design.knobs:
        try:
            matching(design, re.sub(r"(?i) from \S*\d.*", "", sentence))
        except ValueError as error:
            yield f"knob “{sentence}”: {error}"


def _spelt_out(design: Design, target: Target) -> Iterator[Target]:
    first, *others = target.quantities
    if "*" not in first.what:
        yield target
        return
    for name in matching(design, first.what):
        text = target.text.replace(first.what, name, 1)
        yield replace(target, text=text, quantities=(replace(first, what=name), *others))


def _check(design: Design, target: Target) -> None:
    game, what = design.game, target.quantities[0].what
    is_parameter, is_measure = what in design.kinds, what in (*game.measures, *OF_AN_AUDIENCE)
    if what in OF_AN_AUDIENCE:
        _check_audience(target)
    if is_measure and target.relation:
        raise ValueError(f"{what} cannot be used with {target.relation}.")
    for one in target.quantities:
        varied = design.replace(one.changes) if one.changes else design
        if one.bot:
            game.bots.find(one.bot)
        varied.check_level(one.level)
        if not (is_parameter or is_measure):
            _check_metric(varied, target, one)
        elif not one.is_plain_mean:
            raise ValueError(
                f"{what} is one number, and not one for each run. It has no median, percentile, "
                "winners or time."
            )
        elif is_parameter:  # noqa: SIM102
            if not isinstance(design.kinds.get(one.what), Number) or one.bot or one.level:
                raise ValueError("a parameter must be a number, with no bot or level after it.")


def _check_audience(target: Target) -> None:
    first = target.quantities[0]
    if first.bot or (first.what == FINISHES) != (first.level is None):
        raise ValueError('write "audience finishes", or "audience quits on level 2", with no bot.')
    _check_share(target)


def _check_metric(design: Design, target: Target, quantity: Quantity) -> None:
    game, what = design.game, quantity.what
    columns = game.no_runs(design.values, quantity.level).items()
    metrics = {
        name: one for name, one in columns if name not in {"run", "reason"} and one.dtype != object
    }
    if what not in metrics:
        _check_condition(design, what, metrics)
    elif metrics[what].dtype != bool:
        return
    if quantity.quantile is not None:
        raise ValueError(f"{what} is true or false, so it has a rate and no percentile.")
    _check_share(target)


def _check_share(target: Target) -> None:
    ends = [(target.low + target.high) / 2] if target.is_about else [target.low, target.high]
    if not target.relation and any(math.isfinite(end) and not 0 <= end <= 1 for end in ends):
        raise ValueError("a share of runs lies from 0% to 100%. For 60 in 100, write 60%.")


def _check_text(design: Design, name: str, text: str) -> None:
    columns, reasons = design.game.no_runs(design.values, None), design.game.reasons
    texts = [one for one in columns if one == "reason" or columns[one].dtype == object]
    if name not in texts:
        raise ValueError(unknown("column of text", name, texts))
    if name == "reason" and reasons and text not in (*reasons, "cut_off"):
        raise ValueError(unknown("reason", text, reasons))


def _check_condition(design: Design, what: str, metrics: Columns) -> None:
    for name, test, _, text in clauses(what):
        if text is not None and name not in metrics:
            _check_text(design, name, text)
            continue
        if name not in metrics:
            if "." in name:
                design[name]  # which suggests the parameter that was meant
            fault = unknown("metric", name, [*metrics, *design.game.measures, FINISHES, QUITS])
            raise ValueError(f"{fault} {HOW_TO_WRITE if ' ' in name else ''}".strip())
        if text is not None or (test is None and metrics[name].dtype != bool):
            raise ValueError(f"{name} is a number. Compare it, as in {name} > 0.")
