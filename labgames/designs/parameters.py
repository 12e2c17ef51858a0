"""The kinds of parameter: what each accepts, and what it says about anything else."""

import math
import numbers
import reprlib
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from pydantic_core import CoreSchema, core_schema

from labgames.contract.errors import InputError, unknown
from labgames.designs import spellings
from labgames.designs.spellings import Marks

MAX_TEXT = 10_000

_PYTHON_MARKS = Marks()
_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1", "1.0", "1.00"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0", "0.0", "0.00"), False),
}


@dataclass(frozen=True)
class Parameter(ABC):
    """Describes and checks one value: `lives: Annotated[int, Count("Lives", 1, 99)]`."""

    meaning: str
    _: KW_ONLY
    unit: str = ""
    given: bool = False  # by the game's designer, rather than chosen by us
    readings: tuple[object, ...] = ()  # for a rule that can be read in several ways, a value each

    @abstractmethod
    def clean(self, value: object) -> Any:
        """Return `value` in its plain form, or raise a ValueError that says how to mend it."""

    def check(self, name: str, value: object) -> Any:
        """`clean`, for a function's argument called `name`."""
        try:
            return self.clean(value)
        except ValueError as error:
            raise InputError(f"{name}: {error}") from None

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.clean)


@dataclass(frozen=True)
class Number(Parameter):
    low: float
    high: float

    def clean(self, value: object, marks: Marks = _PYTHON_MARKS) -> float:
        number = self.read(value, marks)
        low, high = self.limits
        if not low <= number <= high:
            fault = "is negative" if number < 0 <= low else "is out of range"
            raise ValueError(f"{number:.10g} {fault}. {self._advice(number, value)}")
        return number + 0.0  # turns -0.0 into 0.0

    def read(self, value: object, marks: Marks = _PYTHON_MARKS) -> float:
        """The number that `value` is or spells, in range or not."""
        number = math.nan
        if isinstance(value, str):
            number = self._spelt(value.strip(), marks)
        elif isinstance(value, numbers.Real) and not isinstance(value, bool):
            try:
                number = float(value)
            except OverflowError:
                return math.inf
        if math.isnan(number):
            shown = "NaN" if isinstance(value, float) else reprlib.repr(value)
            raise ValueError(f"{shown} is not a number. {self._advice(number, value)}")
        return number

    @property
    def limits(self) -> tuple[float, float]:
        """Of what it accepts."""
        return self.low, self.high

    @property
    def is_share(self) -> bool:
        """Whether 20% means 0.2 of it."""
        return not self.unit

    def _spelt(self, text: str, marks: Marks) -> float:
        if self.is_share and text.endswith("%"):
            return spellings.percent(text[:-1], marks)
        return spellings.money(text.removesuffix(self.unit), marks, isinstance(self, Count))

    def _advice(self, number: float, typed: object) -> str:
        bare = f" Write it bare, as in {min(self.high, 1000):g}." if isinstance(typed, str) else ""
        return f"Give a number{self._range()}.{bare}"

    def _range(self) -> str:
        low, high = self.limits
        return f" from {low:,.15g} to {high:,.15g} {self.unit}".rstrip()


@dataclass(frozen=True)
class Seconds(Number):
    """A duration. The engine counts whole milliseconds."""

    _: KW_ONLY
    unit: str = "s"

    def _spelt(self, text: str, marks: Marks) -> float:
        return spellings.seconds(text, marks, self.high)


@dataclass(frozen=True)
class Factor(Number):
    """What something is multiplied by, each time that it grows."""

    _: KW_ONLY
    unit: str = "×"

    def _spelt(self, text: str, marks: Marks) -> float:
        return spellings.number(text.strip("×xX"), marks)

    def _advice(self, number: float, typed: object) -> str:
        return f"Give a number{self._range()}. For 15% more each time, write 1.15."


@dataclass(frozen=True)
class Count(Number):
    def clean(self, value: object, marks: Marks = _PYTHON_MARKS) -> int:
        number = super().clean(value, marks)
        if not number.is_integer():
            raise ValueError(f"{number:.10g} is not whole. {self._advice(number, value)}")
        return int(number)

    def read(self, value: object, marks: Marks = _PYTHON_MARKS) -> float:
        number = super().read(value, marks)
        # In floating point, 50 * 1.1 is 55.00000000000001.
        nearest = round(number, 0)
        return nearest if math.isclose(number, nearest, rel_tol=1e-14, abs_tol=1e-9) else number

    @property
    def is_share(self) -> bool:
        return False

    def _advice(self, number: float, typed: object) -> str:
        return f"Give a whole number{self._range()}."


@dataclass(frozen=True)
class Chance(Number):
    """A probability, as 0.2 or as "20%"."""

    low: float = 0
    high: float = 1
    _: KW_ONLY
    unit: str = "chance"

    @property
    def is_share(self) -> bool:
        return True

    def _advice(self, number: float, typed: object) -> str:
        if 1 < number <= 100 and "%" not in str(typed):
            return f'For {number:g}%, write {number / 100:g} or "{number:g}%".'
        return 'Give a chance from 0 to 1, such as 0.2, or a percentage, such as "20%".'


@dataclass(frozen=True)
class Odds(Chance):
    """A chance that sums to 1 with the same field of its table's other entries."""


@dataclass(frozen=True)
class Choice(Parameter):
    options: tuple[str, ...]

    def clean(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError(unknown("option", value, self.options))
        return str(value)


@dataclass(frozen=True)
class Switch(Parameter):
    def clean(self, value: object) -> bool:
        word = (
            str(value).strip().lower() if isinstance(value, str | numbers.Real | np.bool_) else ""
        )
        if word not in _SWITCH_WORDS:
            raise ValueError(f"{reprlib.repr(value)} is not a switch. Write true or false.")
        return _SWITCH_WORDS[word]


@dataclass(frozen=True)
class Words(Parameter):
    """Any text, just as it is."""

    def clean(self, value: object) -> str:
        if not isinstance(value, str):
            raise ValueError(f"{reprlib.repr(value)} is not text. Put it in quotes.")
        if len(value) > MAX_TEXT:
            raise ValueError(f"it has {len(value):,} characters. The most is {MAX_TEXT:,}.")
        return str(value)


@dataclass(frozen=True)
class Text(Words):
    """Words or a drawing. `read` raises a ValueError if it cannot make sense of them."""

    read: Callable[[str], object]

    def clean(self, value: object) -> str:
        typed = composed(super().clean(value)).replace("\xa0", " ")
        # Indentation and blank ends mean nothing, so they must not change a design's id.
        lines = [line.strip() for line in typed.strip().splitlines()]
        text = "\n".join(lines) + "\n" * (len(lines) > 1)
        self.read(text)
        return text


def reading(meaning: str, options: tuple[str, ...] = ()) -> Parameter:
    """Picks among the ways to read an ambiguous rule: `options`, or else true and false."""
    if options:
        return Choice(meaning, options, readings=options)
    return Switch(meaning, readings=(True, False))


def composed(text: str) -> str:
    """With an accent and its letter as one character, however the keyboard or editor gave them."""
    return unicodedata.normalize("NFC", text)


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
