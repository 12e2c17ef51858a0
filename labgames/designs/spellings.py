"""Numbers and times as people and spreadsheets spell them."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

CURRENCIES = "$€£¥"
SECONDS_IN = {
    **dict.fromkeys(("ms", "msec", "millisecond", "milliseconds"), 0.001),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
}
CLOCK = re.compile(r"(?:(\d{1,6}):(?=\d\d:))?(\d{1,6}):([0-5]\d(?:[.,]\d+)?)")

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_AMOUNT_OF_TIME = r"\s*([\d.,]{1,30})\s*([a-z]+)"


class Marks(NamedTuple):
    """What the comma in 1,400 or the point in 1.400 is known to be. "" is unknown."""

    decimal: str = "."
    thousands: str = ""


def marks_of(texts: Iterable[str], usual_decimal: str) -> Marks:
    """What a file's numbers show: 5,000,000 in one cell settles 1,400 in another."""
    thousands, decimals = set(), set()
    for text in texts:
        digits = _tidy(text).strip(f"{CURRENCIES}% ")
        grouped = _GROUPED.fullmatch(digits)
        if grouped and (len(re.findall("[.,]", digits)) > 1 or _is_dollars(text)):
            thousands.add(grouped["mark"])
        elif not grouped and (fraction := re.fullmatch(r"[-+]?\d*([.,])\d+", digits)):
            decimals.add(fraction[1])
    if not thousands:
        return Marks(usual_decimal)
    mark = min(thousands)
    if len(thousands) > 1 or mark in decimals:  # the file contradicts itself
        return Marks(usual_decimal if usual_decimal not in thousands else "")
    return Marks("." if mark == "," else ",", mark)


def number(typed: str, marks: Marks, whole: bool = False) -> float:
    """NaN if `typed` is no number. Raises a ValueError if it could be either of two."""
    return math.prod(_one_number(factor, marks, whole) for factor in typed.split("*", 9))


def percent(typed: str, marks: Marks) -> float:
    """The share that a number of percent is."""
    if re.fullmatch(r"\d+[.,]\d{15,}", typed):  # more decimals than the rounding below would keep
        return float(Decimal(typed.replace(",", ".")).scaleb(-2))
    return round(number(typed, marks) / 100, 14)  # so that "7%" is the very same number as 0.07


def scaled(amount: float, scale: float) -> float:
    """Without the noise of floating point, in which 1.1 minutes are 66.00000000000001 s."""
    return amount if scale == 1 else float(f"{amount * scale:.14g}")


def money(typed: str, marks: Marks, whole: bool = False) -> float:
    if _is_dollars(typed) and marks.thousands != ".":
        marks = Marks(".", ",")  # nobody writes a price to three decimals
    return number(typed.strip().strip(CURRENCIES), marks, whole)


def seconds(typed: str, marks: Marks, most: float) -> float:
    """Reads 90, 90s, 1.5 min, 1m 30s and 1:30."""
    text = typed.strip().lower()
    if clock := CLOCK.fullmatch(text):
        hours, minutes, rest = (float(part.replace(",", ".")) for part in clock.groups("0"))
        total = 3600 * hours + 60 * minutes + rest
        if clock[1] is None or rest or not total:
            return total
        # A spreadsheet takes a typed 1:30 for an hour and a half, and saves it as 01:30:00.
        if total <= most:
            raise ValueError(
                f"{typed!r} could be {total:g} s, or {total / 60:g} s that a spreadsheet took for "
                "hours and minutes. Write it in seconds."
            )
        return total / 60
    if re.fullmatch(f"({_AMOUNT_OF_TIME}){{1,4}}", text):
        parts = re.findall(_AMOUNT_OF_TIME, text)
        return sum(scaled(number(n, marks), SECONDS_IN.get(unit, math.nan)) for n, unit in parts)
    return number(text, marks)


def _one_number(typed: str, marks: Marks, whole: bool) -> float:
    text = _tidy(typed)
    if grouped := _GROUPED.fullmatch(text):
        mark = grouped["mark"]
        if len(re.findall("[.,]", text)) > 1 or mark == marks.thousands:
            text = text.replace(mark, "")
        elif mark != marks.decimal:
            if not whole or text.endswith("000"):
                raise ValueError(
                    f"{typed!r} could be {text.replace(mark, '')} or "
                    f"{float(text.replace(',', '.')):g}. "
                    "Write it with no thousands mark, or with another number of decimals."
                )
            text = text.replace(mark, "")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _tidy(typed: str) -> str:
    return re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", typed.strip()).replace("−", "-")


def _is_dollars(typed: str) -> bool:
    """Such as $1,400. Where a comma is the decimal mark, the sign follows the amount."""
    return bool(re.match(r"\s*[$£¥]\s*\d{1,3},\d{3}\b", typed))
