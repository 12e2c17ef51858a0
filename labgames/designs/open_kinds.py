"""Kinds for numbers that come with no declared range."""

import re
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal

from labgames.designs.parameters import Count, Number
from labgames.designs.spellings import Marks

HUGE = 1e300


@dataclass(frozen=True)
class OpenNumber(Number):
    """It takes anything within `allowed`. `low` and `high` only tell the tools where to look."""

    _: KW_ONLY
    allowed: tuple[float, float] = (-HUGE, HUGE)
    keeps_whole: bool = False  # whether 2 stays an int, as when others of its column are

    @property
    def limits(self) -> tuple[float, float]:
        return self.allowed

    def clean(self, value: object, marks: Marks = Marks()) -> float:  # noqa: B008
        number = super().clean(value, marks)
        return int(number) if self.keeps_whole and number.is_integer() else number

    def _range(self) -> str:
        low, high = self.limits
        if high < HUGE:
            return super()._range()
        return f" of at least {low:,.15g} {self.unit}".rstrip() * (low > -HUGE)


@dataclass(frozen=True)
class OpenCount(OpenNumber, Count):
    """A whole number of any size, which keeps every digit."""

    def clean(self, value: object, marks: Marks = Marks()) -> int:  # noqa: B008
        if not (number := Number.clean(self, value, marks)).is_integer():
            raise ValueError(
                f"{number:.10g} is not whole. To allow fractions, write this number's default "
                "with a decimal point, as in 2.0."
            )
        digits = isinstance(value, int) or re.fullmatch(r"\s*-?[0-9]+\s*", str(value))
        return int(str(value)) if digits else int(Decimal(repr(number)))
