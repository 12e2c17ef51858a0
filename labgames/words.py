"""Words and numbers as a player reads them."""

import math
from decimal import Decimal

_DAY = 86_400


def clock(seconds: float) -> str:
    """Such as 4:05 or 1:02:03, rounded up so that 0:00 means that no time is left."""
    if seconds >= 2 * _DAY:
        return f"{seconds / _DAY:,.1f} days".replace(".0 ", " ")
    minutes, spare = divmod(math.ceil(seconds), 60)
    return (
        f"{minutes}:{spare:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{spare:02}"
    )


def amount(number: float) -> str:
    """With every digit of a whole number that can be read at a glance, and else a few."""
    if 10**15 <= abs(number) < math.inf:
        return f"{Decimal(int(number)):.3g}".replace("+", "")
    if number == 0 or abs(number) >= 1000 or number % 1 == 0:
        return f"{number:,.0f}"
    return f"{number:.4g}"


def counted(count: float, noun: str) -> str:
    return f"{amount(count)} {noun}{'' if count == 1 else 's'}"


def points(score: float) -> str:
    return counted(score, "point")


def seat_name(seat: int) -> str:
    """The rules count seats from 0, so an ordinal is the one name that cannot mislead."""
    number = seat + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th") if number // 10 != 1 else "th"
    return f"{number}{ending} seat"
