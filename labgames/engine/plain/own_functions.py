"""A designer's function as Python, giving the very numbers that it gives compiled."""

import math
import operator
import types
from collections.abc import Callable
from functools import cache, partial, reduce
from typing import Any

import numpy as np

from labgames.contract.records import as_record
from labgames.contract.rules import copy
from labgames.engine.plain.records import PlainRecord
from labgames.own_code.errors import CodeError
from labgames.own_code.functions import OwnFunction

# Python rounds these with more care than compiled code, which is no fault of the designer's.
_ALIKE: dict[Any, Any] = {
    round: lambda x, ndigits=None: round(x) if ndigits is None else np.round(x, ndigits).item(),
    sum: lambda values, start=0: reduce(operator.add, values, start),
    math.hypot: lambda x, y: float(np.hypot(x, y)),
}


@cache
def python_copy(own: OwnFunction) -> Any:
    return own.copy(adapt=_for_python)


def explained(function: Callable[..., Any], source: types.FunctionType) -> Callable[..., Any]:
    """`function`, whose errors become a CodeError at their line in `source` or its helpers."""

    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            raise CodeError.of(source, error) from error

    return call


def _for_python(value: Any) -> Any:
    if hasattr(value, "py_func"):  # the designer has compiled it with Numba
        return partial(_call_compiled, value)
    return _ALIKE.get(value, value) if isinstance(value, types.BuiltinFunctionType) else value


def _call_compiled(function: Any, *arguments: Any, **named: Any) -> Any:
    """It takes only NumPy's records, so it gets copies, and its changes are copied back."""
    given = [as_record(one) if isinstance(one, PlainRecord) else one for one in arguments]
    answer = function(*given, **named)
    for argument, stand_in in zip(arguments, given, strict=True):
        if stand_in is not argument and stand_in.tobytes() != as_record(argument).tobytes():
            copy(stand_in, argument)
    return answer
