"""The numbers that a search may move, the values that each may take, and the size of a change."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.names import matching
from labgames.designs.open_kinds import OpenNumber
from labgames.designs.parameters import Chance, Count, Factor, Number, Seconds
from labgames.designs.targets import NUMBER, number
from labgames.designs.targets.intent import EXAMPLES, read_intent

Knobs = str | Sequence[str] | Mapping[str, Sequence[float] | None] | None
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

MAX_KNOBS, MAX_VALUES = 100, 2_000
REACH = 4  # without bounds, a knob may be multiplied or divided by this
FINEST = 3  # a value's fineness is 0 if it is round, and else 1, 2 or 3 for 2, 3 or 4 digits

_SENTENCE = re.compile(
    rf"(.+?)(?: from ({NUMBER})(%?) to ({NUMBER})(%?)(?: by ({NUMBER})(%?))?)?", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Knob:
    name: str
    family: str  # the pattern that named it
    start: float
    values: Floats  # rising
    fineness: Ints  # of each value
    linear_below: float

    def shift(self, value: ArrayLike) -> Floats:
        """The log ratio to the start, whose size is the measure of a change.

        A ratio cannot reach 0, so near 0 the scale is linear, as on a symlog axis.
        """

        def symlog(value: ArrayLike) -> Floats:
            size = np.abs(value) / self.linear_below
            return np.asarray(np.sign(value) * (size.clip(max=1) + np.log(size.clip(min=1))))

        return symlog(value) - symlog(self.start)


def read_knobs(design: Design, knobs: Knobs = None) -> list[Knob]:
    """`knobs`, or the design's own. A later one replaces an earlier one of the same name."""
    found: dict[str, Knob] = {}
    for pattern, bounds in _patterns(design, knobs):
        try:
            found |= {knob.name: knob for knob in _knobs(design, pattern, bounds)}
        except ValueError as error:
            raise InputError(f"knob {pattern}: {error}") from None
    if not 1 <= len(found) <= MAX_KNOBS:
        raise InputError(
            f"{design.origin}: there are {len(found)} knobs. Give from 1 to {MAX_KNOBS}, such as "
            f'"{next(iter(design.kinds), EXAMPLES["knobs"])}", or list them under knobs.'
        )
    return list(found.values())


def knob_names(design: Design, knobs: Knobs = None) -> list[str]:
    """The parameters that `knobs`, or the design's own, name, whatever their values."""
    patterns = [pattern for pattern, _ in _patterns(design, knobs)]
    return list(dict.fromkeys(name for one in patterns for name in matching(design, one)))


def _patterns(design: Design, knobs: Knobs) -> list[tuple[str, Sequence[float] | None]]:
    if isinstance(knobs, Mapping):
        return list(knobs.items())
    given = {"knobs": design.knobs if knobs is None else knobs}
    return list(map(_read_sentence, read_intent(given, design.origin).get("knobs", [])))


def _read_sentence(sentence: str) -> tuple[str, Sequence[float] | None]:
    found = _SENTENCE.fullmatch(sentence)
    if not found or re.search(r" (from|between) \S*\d", found[1], re.IGNORECASE):
        raise InputError(
            f"knob “{sentence}”: write NAME, NAME from A to B, or NAME from A to B by C."
        )
    pattern, *parts = found.groups()
    unit = "%" if "%" in parts else ""
    return pattern, [number(text, unit) for text in parts[::2] if text] or None


def _knobs(design: Design, pattern: str, bounds: Any) -> list[Knob]:
    if str(pattern).split(".")[0] == "bot":
        raise ValueError("a bot's limits are never knobs. Meet a target by changing the game.")
    names = matching(design, pattern)
    kinds = {name: kind for name in names if isinstance(kind := design.kinds[name], Number)}
    if not kinds:
        raise ValueError(
            f"{names[0]} is {design[names[0]]!r:.40}, and a knob is a number. To try a rule's "
            "other settings, use balance.readings."
        )
    name, kind = next(iter(kinds.items()))
    if bounds is None and isinstance(kind, OpenNumber) and not any(map(design.__getitem__, kinds)):
        bounds = 0, min(kind.high, _usual_size(design, isinstance(kind, Count)))
    if bounds is None and not any(design[name] for name in kinds):
        raise ValueError(
            f'{name} is 0, so it needs bounds, as in "{name} from 0 to {min(kind.high, 10):g}".'
        )
    knobs = [
        make_knob(name, kind, float(design[name]), bounds, pattern)
        for name, kind in kinds.items()
        if design[name] or bounds is not None
    ]
    # Among others, a 0 such as a free first upgrade is left alone unless the bounds allow for it.
    return [knob for knob in knobs if knob.start or 0 in knob.values] or knobs


def _usual_size(design: Design, is_whole: bool) -> float:
    """For a number at 0 that has no range: as large as the design's others tend to be."""
    alike = Count if is_whole else Number
    sizes = [abs(value) for _, value, kind in design.values.parameters() if isinstance(kind, alike)]
    return float(np.median([float(size) for size in sizes if size] or [10]))


def make_knob(name: str, kind: Number, start: float, bounds: Any, family: str) -> Knob:
    if bounds is None:
        origin = 1 if isinstance(kind, Factor) and start > 1 else 0  # growth by 15% is 1.15
        ends = (round(origin + (start - origin) * factor, 12) for factor in (1 / REACH, REACH))
        low, high, step = *np.clip(sorted(ends), kind.low, kind.high), None
    else:
        low, high, step = _read_bounds(bounds, kind, name)
    if min(low, start) <= 0 <= max(high, start):
        linear_below = (abs(start) or max(abs(low), abs(high)) or 1) / REACH
        least = linear_below / 100
    else:
        linear_below = least = min(abs(low), abs(high), abs(start))
    if step:
        if (high - low) / step > MAX_VALUES:
            raise ValueError(f"that step makes over {MAX_VALUES:,} values. Take a larger one.")
        values = (low + step * np.arange(math.floor((high - low) / step + 1e-9) + 1)).round(12)
        fineness = np.zeros(len(values), np.int64)
    else:
        values, fineness = _decimals(kind, least, max(abs(low), abs(high), least))
    # The start, and a bound that the designer gave, count as round.
    given = [start] if step else [start, 0] if bounds is None else [start, 0, low, high]
    values, first = np.unique(np.r_[given, values] + 0.0, return_index=True)
    fineness = np.r_[np.zeros(len(given), np.int64), fineness][first]
    allowed = (low <= values) & (values <= high)
    if isinstance(kind, Count):
        allowed &= values % 1 == 0
    if not allowed.any():
        raise ValueError(
            f"{name} is a whole number, and none is offered from {low:g} to {high:g}. Widen the "
            "bounds."
        )
    return Knob(name, family, start, values[allowed], fineness[allowed], linear_below)


def _read_bounds(bounds: Any, kind: Number, name: str) -> tuple[float, float, float | None]:
    if not isinstance(bounds, list | tuple) or len(bounds) not in {2, 3}:
        raise ValueError(f"give (low, high), (low, high, step) or None, not {bounds!r:.60}.")
    within = (Chance if isinstance(kind, Chance) else Number)("Bound", *kind.limits)
    low, high = (within.check(name, bound) for bound in bounds[:2])
    if low > high:
        raise ValueError(f"nothing lies from {low:g} to {high:g}. Put the lower bound first.")
    return low, high, Number("Step", 1e-9, 1e15).check("step", bounds[2]) if bounds[2:] else None


def _decimals(kind: Number, least: float, most: float) -> tuple[Floats, Ints]:
    """Each number of up to four digits and about that size, with either sign, and its fineness."""
    powers = np.arange(math.floor(math.log10(least)), math.floor(math.log10(most)) + 1) - 3
    digits, power = (grid.ravel() for grid in np.meshgrid(np.arange(1000, 10_000), powers))
    # Dividing gives the float that one would type, which multiplying by 0.001 does not.
    values = digits * 10.0 ** power.clip(min=0) / 10.0 ** -power.clip(max=0)
    # Round is two digits, of which the second is 0 or 5 unless the first is 1.
    is_round = digits % np.where(digits < 2000, 100, 500) == 0
    if isinstance(kind, Factor):
        is_round |= (values > 1) & (values < 2) & (digits % 10 == 0)
    if isinstance(kind, Seconds):
        is_round |= (values >= 100) & (values <= 600) & (digits % 100 == 0)
    fineness = np.select([is_round, digits % 100 == 0, digits % 10 == 0], [0, 1, 2], FINEST)
    return np.r_[values, -values], np.r_[fineness, fineness]
