"""The numbers that a search may move, and the round values that each may take."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from balance.names import matching
from balance.targets.sentences import NUMBER, number
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.intent import EXAMPLES, read_intent
from labgames.core.parameters import Chance, Count, Factor, Number, Seconds

Knobs = str | Sequence[str] | Mapping[str, Sequence[float] | None] | None

MAX_KNOBS, MAX_VALUES = 100, 2_000
REACH = 4  # without bounds, a knob may be multiplied or divided by this

_SENTENCE = re.compile(
    rf"(.+?)(?: from ({NUMBER})(%?) to ({NUMBER})(%?)(?: by ({NUMBER})(%?))?)?", re.IGNORECASE
)
# Two digits, of which the second is 0 or 5 unless the first is 1.
_ROUND_DIGITS = (*range(10, 20), *range(20, 100, 5))
_LONG_TIMES = range(100, 601, 10)  # seconds


@dataclass(frozen=True)
class Knob:
    name: str
    family: str  # the pattern that named it
    start: float
    values: tuple[float, ...]  # rising

    def shift(self, value: float) -> float:
        """The log ratio, whose size is the measure of a change."""
        return math.log(value / self.start)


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
            f"{design.name}: there are {len(found)} knobs. Give from 1 to {MAX_KNOBS}, such as "
            f'"{EXAMPLES["knobs"]}", or list them in its file under knobs.'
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
    return list(map(_read_sentence, read_intent(given, design.name).get("knobs", [])))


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
    movable = [name for name in names if isinstance(design.kinds[name], Number) and design[name]]
    if not movable:
        raise ValueError(
            f"{names[0]} is {design[names[0]]!r:.40}. A knob is a number other than 0, since a "
            "change is measured as a ratio. Replace it with a first guess, or use balance.readings."
        )
    return [Knob(name, pattern, design[name], _values(design, name, bounds)) for name in movable]


def _values(design: Design, name: str, bounds: Any) -> tuple[float, ...]:
    kind, start = design.kinds[name], design[name]
    assert isinstance(kind, Number)
    step = None
    if bounds is None:
        origin = 1 if isinstance(kind, Factor) and start > 1 else 0  # growth by 15% is 1.15
        low, high = sorted(
            round(origin + (start - origin) * factor, 12) for factor in (1 / REACH, REACH)
        )
    else:
        low, high, step = _read_bounds(bounds, kind, name)
    if step:
        if (high - low) / step > MAX_VALUES:
            raise ValueError(f"that step makes over {MAX_VALUES:,} values. Take a larger one.")
        steps = range(math.floor((high - low) / step + 1e-9) + 1)
        offered: Iterable[float] = (round(low + index * step, 12) for index in steps)
    else:
        offered = _round_values(kind, start)
    values = {
        kind.clean(value)
        for value in (*offered, start)
        if max(low, kind.low) <= value <= min(high, kind.high)
        and value * start > 0
        and (not isinstance(kind, Count) or value == round(value))
    }
    if not values:
        raise ValueError(
            f"no round number of the same sign as {name} lies from {low:g} to {high:g}. Widen the "
            "bounds, or give a step."
        )
    return tuple(sorted(values))


def _read_bounds(bounds: Any, kind: Number, name: str) -> tuple[float, float, float | None]:
    if not isinstance(bounds, list | tuple) or len(bounds) not in {2, 3}:
        raise ValueError(f"give (low, high), (low, high, step) or None, not {bounds!r:.60}.")
    within = (Chance if isinstance(kind, Chance) else Number)("Bound", kind.low, kind.high)
    low, high = (within.check(name, bound) for bound in bounds[:2])
    if low > high:
        raise ValueError(f"nothing lies from {low:g} to {high:g}. Put the lower bound first.")
    return low, high, Number("Step", 1e-9, 1e15).check("step", bounds[2]) if bounds[2:] else None


def _round_values(kind: Number, start: float) -> list[float]:
    # Within a millionfold of the start: bounds from 0 would otherwise hold no end of them.
    size = math.floor(math.log10(abs(start)))
    powers = range(size - 4, size + 6)
    values = [float(f"{digits}e{power}") for power in powers for digits in _ROUND_DIGITS]
    if isinstance(kind, Factor):
        return [hundredths / 100 for hundredths in range(101, 200)] + [
            one for one in values if one >= 2
        ]
    if isinstance(kind, Seconds):
        values += _LONG_TIMES
    return [math.copysign(value, start) for value in values]
