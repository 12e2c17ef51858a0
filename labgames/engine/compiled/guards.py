"""The checks that stop a designer's code wherever compiled code would go wrong in silence.

Compiled whole numbers wrap at 64 bits, `math` answers NaN where Python raises, and Interrupt cannot
reach a loop.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba.core import types

from labgames.contract.records import READ_ONLY
from labgames.own_code.errors import WRITES_NUMBERS

MAX_TURNS = 100_000_000  # of all the loops in one call of one function

_HIGHEST, _LOWEST = 2**63 - 1, -(2**63)
_NEARLY_HIGHEST = 9.223372036854e18  # leaves room for a float's rounding

_TOO_LARGE = (
    "A whole number has passed 9.2e18, the most that compiled code holds. Keep a quantity that "
    "grows so large in a float. In a hash, cut each number down with % before you multiply it."
)
_NOT_WHOLE = (
    "This makes a whole number of a blank, an infinity or a number past 9.2e18. Keep it in a float."
)
_NO_ANSWER = "This has no finite answer, as with the root of a negative number or the log of 0."
_ENDLESS = f"This loop seems endless: it has gone round {MAX_TURNS:,} times in one call."


class GuardError(Exception):
    """Its arguments are the function, its file, the line, and what went wrong there."""


class _Test(NamedTuple):
    fails: Callable[..., Any]  # compiled, and given the step's operands
    words: str


# From the types of a step's operands, to its tests.
Check = Callable[..., list[_Test]]


def is_whole(kind: Any) -> bool:
    """Whether `kind` is an integer type other than uint64, which is meant to wrap, as in NumPy."""
    whole = types.Integer | types.IntEnumMember | types.Boolean
    return isinstance(kind, whole) and kind != types.uint64


def _holds_whole(kind: Any) -> bool:
    return is_whole(getattr(kind, "dtype", kind))


def _arithmetic(on_arrays: Any, *tests: _Test) -> Check:
    def in_any_entry(a: Any, b: Any) -> Any:
        return np.any(np.abs(on_arrays(a * 1.0, b)) > _NEARLY_HIGHEST)

    def check(*operands: Any) -> list[_Test]:
        if all(map(is_whole, operands)):
            return list(tests)
        has_array = any(isinstance(one, types.Array) for one in operands)
        if on_arrays and has_array and all(map(_holds_whole, operands)):
            return [_Test(in_any_entry, _TOO_LARGE)]
        return []

    return check


_adding = _arithmetic(
    np.add, _Test(lambda a, b: a > _HIGHEST - b if b > 0 else a < _LOWEST - b, _TOO_LARGE)
)
_subtracting = _arithmetic(
    np.subtract, _Test(lambda a, b: a < _LOWEST + b if b > 0 else a > _HIGHEST + b, _TOO_LARGE)
)
_multiplying = _arithmetic(
    np.multiply, _Test(lambda a, b: abs(float(a) * b) > _NEARLY_HIGHEST, _TOO_LARGE)
)
_raising = _arithmetic(
    np.power,
    _Test(lambda a, b: b < 0, "For a negative power, start from a float, as in 2.0 ** n."),
    _Test(lambda a, b: abs(float(a)) ** float(b) > _NEARLY_HIGHEST, _TOO_LARGE),
)
_SHIFT = _Test(lambda a, b: not 0 <= b < 64, "Compiled code shifts by 0 to 63 places only.")
_shifting_up = _arithmetic(None, _SHIFT, _Test(lambda a, b: a << b >> b != a, _TOO_LARGE))
_shifting_down = _arithmetic(None, _SHIFT)

_TOO_MANY_TURNS = _Test(lambda turns: turns > MAX_TURNS, _ENDLESS)
_NOT_SET = _Test(lambda is_set: not is_set, "This reads a variable that no line before it has set.")
_FITS_AN_INT = _Test(lambda value: not abs(value) < 2.0**63, _NOT_WHOLE)
_ALL_FIT_AN_INT = _Test(lambda values: not np.all(np.abs(values) < 2.0**63), _NOT_WHOLE)
_FINITE = [
    _Test(lambda answer, a: math.isfinite(a) and not math.isfinite(answer), _NO_ANSWER),
    _Test(lambda answer, a, b: math.isfinite(a + b) and not math.isfinite(answer), _NO_ANSWER),
]


def _folding(first: float, combine: Any) -> Check:
    """For the sum or the product of a list."""

    def is_too_large(values: Any) -> bool:
        total = first
        for value in values:
            total = combine(total, value)
        return abs(total) > _NEARLY_HIGHEST

    def check(values: Any) -> list[_Test]:
        listed = isinstance(values, types.List | types.UniTuple) or getattr(values, "ndim", 0) == 1
        return [_Test(is_too_large, _TOO_LARGE)] if listed and _holds_whole(values) else []

    return check


def _making_whole(value: Any) -> list[_Test]:
    if isinstance(value, types.Array) and isinstance(value.dtype, types.Float):
        return [_ALL_FIT_AN_INT]
    return [_FITS_AN_INT] if isinstance(value, types.Float) else []


def answering(answer: Any, *operands: Any) -> list[_Test]:
    numbers = all(is_whole(one) or isinstance(one, types.Float) for one in operands)
    return _FINITE[len(operands) - 1 :][:1] if numbers and isinstance(answer, types.Float) else []


def storing(field: object) -> Check:
    """For a store into `field` of a record, or into an entry of a list."""

    def check(value: Any, owner: Any) -> list[_Test]:
        if isinstance(owner, types.Record):
            if READ_ONLY in owner.fields:
                raise GuardError(WRITES_NUMBERS)
            owner = owner.typeof(field) if field in owner.fields else None
        into_an_int = isinstance(getattr(owner, "dtype", owner), types.Integer)
        return _making_whole(value) if into_an_int else []

    return check


def looping(turns: Any) -> list[_Test]:
    return [_TOO_MANY_TURNS]


def reading(is_set: Any) -> list[_Test]:
    return [_NOT_SET]


ON_TWO_OPERANDS: dict[Any, Check] = {
    operator.add: _adding,
    operator.sub: _subtracting,
    operator.mul: _multiplying,
    operator.pow: _raising,
    pow: _raising,
    operator.lshift: _shifting_up,
    operator.rshift: _shifting_down,
}
ON_ONE_OPERAND: dict[Any, Check] = {
    **dict.fromkeys((sum, np.sum, "sum"), _folding(0.0, operator.add)),
    **dict.fromkeys((np.prod, "prod"), _folding(1.0, operator.mul)),
    **dict.fromkeys((int, round, math.floor, math.ceil, math.trunc), _making_whole),
}
