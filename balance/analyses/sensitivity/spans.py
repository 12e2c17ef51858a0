"""How far each parameter is moved, to see whether it matters."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from balance.running.experiment import Experiment, in_play
from balance.running.odds import replace_keeping_odds
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.names import matching
from labgames.designs.parameters import Count, Factor, Number

Parameters = str | Sequence[str] | Mapping[str, Sequence[float] | None] | None

_RETREATS = 4  # halvings of a step that the design refuses


class Span(NamedTuple):
    name: str
    low: float
    high: float
    whole: bool

    def at(self, share: float) -> float:
        """The value this share of the way along. Each whole number has an equal stretch."""
        if self.whole:
            return min(math.floor(self.low + share * (self.high - self.low + 1)), self.high)
        return self.low + share * (self.high - self.low)


def read_spans(experiment: Experiment, parameters: Parameters, spread: float) -> list[Span]:
    """By default, every number in play that is not 0."""
    design = experiment.design
    wanted: Any = ["*"] if parameters is None else parameters
    wanted = [wanted] if isinstance(wanted, str) else wanted
    if not isinstance(wanted, Mapping | list | tuple):
        raise InputError(f'parameters: give a list of names, such as ["lives"], not {wanted!r}.')
    spans = {}
    for pattern in wanted:
        bounds = wanted[pattern] if isinstance(wanted, Mapping) else None
        for name in matching(design, pattern):
            usable = isinstance(design.kinds[name], Number) and (bounds or design[name])
            if name == pattern:
                experiment.check_in_play(name)
                if not usable:
                    raise InputError(
                        f"parameters: {name} is {design[name]!r:.40}, which has no span around it. "
                        "Give a number its bounds, as in {name: (0, 2)}, or use balance.readings."
                    )
            if usable and in_play(name, experiment.level):
                spans[name] = _span(design, name, bounds, spread)
    if found := [span for span in spans.values() if span.low < span.high]:
        return found
    raise InputError("parameters: none of them can move. Name a number of the level played.")


def _span(design: Design, name: str, bounds: Any, spread: float) -> Span:
    kind, own = design.kinds[name], design[name]
    assert isinstance(kind, Number)
    whole = isinstance(kind, Count)
    if bounds is not None:
        if not isinstance(bounds, list | tuple) or len(bounds) != 2:
            raise InputError(f"parameters: {name}: give (low, high), not {bounds!r:.60}.")
        low, high = (kind.check(name, bound) for bound in bounds)
        if low >= high:
            raise InputError(f"parameters: {name}: nothing lies from {low:g} to {high:g}.")
        return Span(name, low, high, whole)
    step = spread * abs(own - 1 if isinstance(kind, Factor) else own)  # growth by 15% is 1.15

    def farthest(direction: int) -> float:
        for retreat in range(_RETREATS):
            size = max(round(step / 2**retreat), 1) if whole else step / 2**retreat
            value = min(max(float(f"{own + direction * size:.12g}"), kind.low), kind.high)
            try:
                return float(replace_keeping_odds(design, {name: value})[0][name])
            except InputError:
                continue
        return float(own)

    return Span(name, farthest(-1), farthest(1), whole)
