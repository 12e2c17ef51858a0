"""Numbers and users' names, worded for sentences and tables."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from balance.estimates.stats import CONFIDENCE, Estimate

# Markdown's marks, and what would start a link. An underscore inside a word is harmless.
_MARKUP = re.compile(r"[\\$`*\[\]<>&|~#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


_METRICS = {"won": "the win rate", "seconds": "the length in seconds"}
HELD = " The players keep to what they learnt on the starting numbers."


class Band(NamedTuple):
    """What a target aims at. Shares have the unit %."""

    low: float
    high: float
    unit: str = "%"

    def __str__(self) -> str:
        if self.unit == "%":
            return f"{100 * self.low:.3g}–{100 * self.high:.3g}%"
        if math.isinf(self.high):
            return f"{self.low:g} {self.unit} or more"
        return f"{f'{self.low:g}–' if self.low else 'up to '}{self.high:g} {self.unit}".rstrip()


def setting(value: float, label: str, sign: str = "%") -> str:
    """A parameter's value. Under a label that ends in (%), it is a share."""
    words = f"{100 * value:g}{sign}" if label.endswith("(%)") else f"{value:,g}"
    return words.replace("-", "−")


def whole(found: Estimate) -> str:
    """Coins or points, where decimals would be noise."""
    low, high = found.low // 1, -(-found.high // 1) + 0.0
    return f"{round(found.estimate):,} ({low:,.0f} to {high:,.0f})".replace("-", "−")


def percent(share: float) -> str:
    """One decimal, or more if that would turn a near thing into never or always."""
    if 0 < share < 1e-4:
        return "under 0.01%"
    if 0.9999 < share < 1:
        return "over 99.99%"
    return f"{share:.2%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.1%}"


def rate(found: Estimate) -> str:
    decimals = max(_decimals(100 * min(found.high, 1 - found.low)), 1)
    low, high = _outward(found, 100, decimals)
    middle = percent(found.estimate) if decimals < 3 else f"{found.estimate:.{decimals}%}"
    return f"{middle} ({low:.{decimals}f}–{high:.{decimals}f}%)"


def figure(found: Estimate, is_rate: bool) -> str:
    return rate(found) if is_rate else amount(found)


def change(difference: Estimate, is_rate: bool) -> str:
    return points(difference) if is_rate else amount(difference)


def points(difference: Estimate) -> str:
    """A difference of two rates, in percentage points."""
    low, high = _outward(difference, 100, 1)
    middle = round(100 * difference.estimate, 1) + 0.0
    return f"{middle:+.1f} points ({low:+.1f} to {high:+.1f})".replace("-", "−")


def amount(found: Estimate, unit: str = "") -> str:
    """An interval with an open end is worded by the end that it has."""
    size = max((abs(value) for value in found if math.isfinite(value)), default=0)
    decimals = max(_decimals(size), 2)
    low, high = _outward(found, 1, decimals)
    form = ".4g" if size >= 1e15 else f",.{decimals}f"
    middle, low_end, high_end = (
        f"{round(value, decimals) + 0.0:{form}}".replace("-", "−")
        for value in (found.estimate, low, high)
    )
    if math.isinf(high) and (math.isinf(low) or (low == 0 and math.isnan(found.estimate))):
        return "not known"
    if math.isinf(low) or math.isinf(high):
        bound = f"at least {low_end}" if math.isinf(high) else f"at most {high_end}"
        return f"{bound} {unit}".rstrip()
    return f"{f'{middle} {unit}'.rstrip()} ({low_end} to {high_end})"


def listed(items: Iterable[object]) -> str:
    *first, last = list(map(str, items)) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def levels_named(levels: Iterable[int]) -> str:
    numbers = list(levels)
    return f"level{'s' * (len(numbers) > 1)} {listed(numbers)}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def metric_name(metric: str, level: int | None) -> str:
    return _METRICS.get(metric, metric.replace("_", " ")) + (f" on level {level}" if level else "")


def source(runs: int, seed: int, bots: Iterable[object]) -> str:
    """What stands behind some estimates."""
    names = list(dict.fromkeys(map(str, bots)))
    who = f"{'bot' if len(names) == 1 else 'bots'} {listed(names)}"
    return f"{CONFIDENCE:.0%} intervals; {counted(runs, 'run')} each; seed {seed}; {who}."


def as_markdown(text: object) -> str:
    """Markdown that shows `text` just as it is, anywhere but at the start of a line."""

    def escape(found: re.Match[str]) -> str:
        entity = f"{found[0][:-1]}&#{ord(found[0][-1])};"
        # MathJax reads the finished page, but does not pair delimiters across elements.
        return f"<span>{entity}</span>" if found[0] in "$\\" else entity

    return _MARKUP.sub(escape, " ".join(str(text).split()))


def markdown_table(table: pd.DataFrame) -> str:
    heading, *body = (
        f"| {' | '.join(map(as_markdown, row))} |"
        for row in [list(table.columns), *table.to_numpy(object).tolist()]
    )
    return "\n".join([heading, "|:--" * len(table.columns) + "|", *body])


def _decimals(size: float) -> int:
    """Enough to show two digits of a small number, such as a rare event's."""
    return min(1 - math.floor(math.log10(size)), 9) if 0 < size < 1 else 0


def _outward(found: Estimate, scale: int, decimals: int) -> tuple[float, float]:
    """The interval's ends, rounded so that it never looks narrower than it is."""
    steps = 10**decimals
    low, high = (round(end * scale * steps, 6) for end in (found.low, found.high))
    return float(np.floor(low)) / steps + 0.0, float(np.ceil(high)) / steps + 0.0
