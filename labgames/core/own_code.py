"""Functions that a designer has written in a cell: compiling them, and saying why that failed."""

import builtins
import dis
import math
import operator
import re
import traceback
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

import numpy as np
from numba.core import types as numba_types
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from labgames.core.compiling import plain
from labgames.core.digests import digest
from labgames.core.errors import InputError, unknown
from labgames.core.guards import guarded_rule
from labgames.core.records import READ_ONLY
from labgames.core.references import (
    Chain,
    contents,
    is_helper,
    is_own,
    references,
    used,
    with_helpers,
)
from labgames.core.source_code import quoted, with_inner

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'File "([^"]+)", line (\d+)|at (\S+) \((\d+)\)|on line (\d+)')
_NOISE = ("Failed in nopython mode", "During:", "File ")
_RANDOM = {"random", "default_rng", "urandom", "secrets"}
# Python rounds these with more care than compiled code, which is no fault of the designer's.
_ALIKE: dict[Any, Any] = {
    round: lambda x, ndigits=None: round(x) if ndigits is None else np.round(x, ndigits).item(),
    sum: lambda values, start=0: reduce(operator.add, values, start),
    math.hypot: lambda x, y: float(np.hypot(x, y)),
}


def check_function(function: object, role: str) -> types.FunctionType:
    source = getattr(function, "py_func", function)
    if not isinstance(source, types.FunctionType):
        raise InputError(f"{role}: give a plain function, made with def, not {function!r:.60}.")
    for one in with_helpers(source):
        uses = references(one).values()
        modules = {getattr(getattr(use, "__self__", use), "__module__", "") for use in uses}
        if _RANDOM & {*one.__code__.co_names, *modules} or "numpy.random.mtrand" in modules:
            raise InputError(
                f"{role}: {one.__name__} draws its own random numbers, so no run could be played "
                "again. Use labgames.kit.uniform, on mind.luck or state.luck."
            )
    return source


class OwnFunction:
    """Two copies of a designer's function and its helpers, with the values that they read now."""

    def __init__(self, source: types.FunctionType) -> None:
        for one in with_helpers(source):
            _refuse_field_against_text(one)
        self.source, self.digest = source, digest(source)
        self.codes = {code for one in with_helpers(source) for code in with_inner(one.__code__)}
        self.compiled: Any = _copy(source, guarded_rule, lambda value: value)
        self.plain: Any = _copy(source, lambda function: function, _for_python)
        self.recurses = any(_calls_itself(one) for one in with_helpers(source))

    def is_edited(self) -> bool:
        return digest(self.source) != self.digest


def _copy(
    function: types.FunctionType, mark: Callable[[Any], Any], adapt: Callable[[Any], Any]
) -> Any:
    """Each function of the designer's goes through `mark`, and other values through `adapt`."""
    made: dict[object, Any] = {}

    def convert(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return value.copy()
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(convert, value))
        if isinstance(value, types.ModuleType) and is_own(value, function):
            if value not in made:
                made[value] = _stand_in(value)
                vars(made[value]).update(
                    {name: convert(it) for name, it in contents(value).items()}
                )
            return made[value]
        if not is_helper(value, function):
            return adapt(value)
        if value not in made:
            code = value.__code__
            names = {**value.__globals__}
            cells = [types.CellType() for _ in code.co_freevars]
            clone = types.FunctionType(code, names, value.__name__, None, tuple(cells))
            clone.__defaults__ = value.__defaults__ and convert(value.__defaults__)
            clone.__kwdefaults__ = value.__kwdefaults__
            made[value] = mark(clone)
            outside = {
                name: adapt(it) for name, it in vars(builtins).items() if adapt(it) is not it
            }
            outside = {name: it for name, it in outside.items() if name not in names}
            # Shortest first, so that a module which is also handed on whole is there in full.
            for chain, reached in sorted(references(value).items(), key=lambda it: len(it[0])):
                _put(outside, used(value), chain, convert(reached))
            for name, cell in zip(code.co_freevars, cells, strict=True):
                cell.cell_contents = outside.pop(name, None)
            names.update(outside)
        return made[value]

    return convert(function)


def _put(names: dict[str, Any], originals: dict[str, Any], chain: Chain, value: object) -> None:
    """Set a dotted name, in stand-ins for the modules that it leads through."""
    first, *rest = chain
    if not rest:
        names[first] = value
        return
    module = originals[first]
    if names.get(first, module) is module:
        names[first] = _stand_in(module)
    _put(vars(names[first]), {rest[0]: getattr(module, rest[0])}, tuple(rest), value)


def _stand_in(module: types.ModuleType) -> types.ModuleType:
    copied = types.ModuleType(module.__name__)
    vars(copied).update(vars(module))
    return copied


def _for_python(value: Any) -> Any:
    """The kit's functions uncompiled, and Python's own with the last digit of compiled ones."""
    if not isinstance(value, types.BuiltinFunctionType) and not hasattr(value, "py_func"):
        return value
    return (
        plain(value)
        if str(value.__module__).startswith("labgames.core.")
        else _ALIKE.get(value, value)
    )


def _calls_itself(function: types.FunctionType) -> bool:
    return any(
        one is function for helper in with_helpers(function) for one in references(helper).values()
    )


@contextmanager
def explaining(function: types.FunctionType, advice: str = "") -> Iterator[None]:
    """Turn Numba's refusal of `function` into its line and the reason."""
    try:
        yield
    except (NumbaError, UnsupportedBytecodeError) as error:
        message = _COLOUR.sub("", str(error))
        reasons = [line.strip() for line in message.splitlines() if line.strip()]
        reason = next((line for line in reasons if not line.startswith(_NOISE)), "")
        raise InputError(
            f"{function.__name__} cannot be compiled{_place(function, message)}\n"
            f"{_in_plain_words(reason)} {advice}".rstrip()
        ) from None
    except KeyError as error:  # how Numba answers a field that a record lacks
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        record, (field,) = frame.f_locals.get("self"), error.args
        if not isinstance(record, numba_types.Record):
            raise
        fields = [name for name in record.fields if name != READ_ONLY]
        places = [
            f", at {quoted(one.__code__.co_filename, step.positions.lineno or 0)}"
            for one in with_helpers(function)
            for step in dis.get_instructions(one)
            if step.opname.endswith("_ATTR") and step.argval == field and step.positions
        ]
        raise InputError(
            f"{function.__name__} cannot be compiled{next(iter(places), '.')}\n"
            f"Within a record, {unknown('field', field, fields)}"
        ) from None


def _refuse_field_against_text(function: types.FunctionType) -> None:
    """`sight.phase == "playing"` would compile, and never be true."""
    steps = list(dis.get_instructions(function))
    for owner, field, other, test in zip(steps, steps[1:], steps[2:], steps[3:], strict=False):
        values = other.argval if isinstance(other.argval, tuple | frozenset) else [other.argval]
        if (
            owner.opname not in {"LOAD_GLOBAL", "LOAD_DEREF"}  # the designer's own may hold text
            and (field.opname, other.opname) == ("LOAD_ATTR", "LOAD_CONST")
            and test.opname in {"COMPARE_OP", "CONTAINS_OP"}
            and any(isinstance(value, str) for value in values)
            and test.positions
        ):
            place = quoted(function.__code__.co_filename, test.positions.lineno or 0)
            raise InputError(
                f"{function.__name__} cannot be compiled, at {place}\n{field.argval} is a number, "
                "so it never equals text. Compare it with a member, such as Phase.PLAYING."
            )


def _place(function: types.FunctionType, message: str) -> str:
    """The first line that the message names within the designer's own functions."""
    codes = [one.__code__ for one in with_helpers(function)]
    for found in _PLACE.finditer(message):
        file, line = found[1] or found[3], int(found[2] or found[4] or found[5])
        for code in codes:
            own_lines = {number for _, number in dis.findlinestarts(code)}
            if line in own_lines and code.co_filename.endswith((file or "").lstrip("./")):
                return f", at {quoted(code.co_filename, line)}"
    return "."


def _in_plain_words(reason: str) -> str:
    if "_as_input" in reason:
        return "It must return one input, which is a whole number, or None."
    if "STORE_GLOBAL" in reason:
        return "It cannot change a global. A bot remembers in mind.notes, and a game in its state."
    if member := re.search(r"Unknown attribute '(\w+)' of type \w*Enum class\S*\((\w+)", reason):
        return f"{member[2]} has no {member[1]}. Its members are in capitals."
    if name := re.search(r"Untyped global name '(\w+)'", reason):
        return (
            f"Compiled code cannot use {name[1]}. It takes numbers, tuples, arrays, if, for, "
            "while, math and your own plain functions."
        )
    return f"{re.sub(r'Record[(].*?;(True|False)[)]', 'a record', reason)[:300].rstrip('.:')}."
