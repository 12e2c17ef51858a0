"""Functions that a designer has written in a cell: compiling them, and saying why that failed."""

import dis
import hashlib
import linecache
import pickle
import re
import traceback
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from numba.core import types as numba_types
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from labgames.core.compiling import long_rule
from labgames.core.errors import InputError, unknown

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'File "([^"]+)", line (\d+)|at (\S+) \((\d+)\)|on line (\d+)')
_NOISE = ("Failed in nopython mode", "During:", "File ")
_RANDOM = {"random", "default_rng", "urandom", "secrets"}


def check_function(function: object, role: str) -> types.FunctionType:
    source = getattr(function, "py_func", function)
    if not isinstance(source, types.FunctionType):
        raise InputError(f"{role}: give a plain function, made with def, not {function!r:.60}.")
    for one in _with_helpers(source):
        uses = [_used(one).get(name) for name in one.__code__.co_names]
        modules = {getattr(getattr(use, "__self__", use), "__module__", "") for use in uses}
        if _RANDOM & {*one.__code__.co_names, *modules} or "numpy.random.mtrand" in modules:
            raise InputError(
                f"{role}: {one.__name__} draws its own random numbers, so no run could be played "
                "again. Use labgames.kit.uniform, on mind.luck or state.luck."
            )
    return source


def compilable(function: types.FunctionType) -> Callable[..., Any]:
    """A rule made of `function`, and of the plain functions of the designer's that it calls."""
    made: dict[types.FunctionType, Any] = {}

    def convert(value: Any, beside: types.FunctionType) -> Any:
        if not _is_helper(value, beside):
            return value
        if value not in made:
            _refuse_field_against_text(value)
            names, cells = (
                dict(value.__globals__),
                [types.CellType() for _ in value.__closure__ or ()],
            )
            clone = types.FunctionType(
                value.__code__, names, value.__name__, value.__defaults__, tuple(cells)
            )
            made[value] = long_rule(clone)
            used = {name: convert(one, value) for name, one in _used(value).items()}
            names.update(used)
            for name, cell in zip(value.__code__.co_freevars, cells, strict=True):
                cell.cell_contents = used.get(name)
        return made[value]

    converted: Callable[..., Any] = convert(function, function)
    return converted


def digest(*functions: types.FunctionType) -> str:
    """Changes with their code, and with any value from outside that they read."""
    parts: list[object] = []
    for function in functions:
        for one in _with_helpers(function):
            parts += [_code_parts(one.__code__), one.__defaults__]
            for value in _used(one).values():
                if not callable(value) and not isinstance(value, types.ModuleType):
                    parts.append(_value_part(value))
    return hashlib.sha256(repr(parts).encode()).hexdigest()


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
        places = [
            f", at {quoted(one.__code__.co_filename, step.positions.lineno or 0)}"
            for one in _with_helpers(function)
            for step in dis.get_instructions(one)
            if step.opname.endswith("_ATTR") and step.argval == field and step.positions
        ]
        raise InputError(
            f"{function.__name__} cannot be compiled{next(iter(places), '.')}\n"
            f"Within a record, {unknown('field', field, record.fields)}"
        ) from None


def quoted(filename: str, line: int) -> str:
    return f"line {line}:\n    {linecache.getline(filename, line).strip()}"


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
    codes = [one.__code__ for one in _with_helpers(function)]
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


def _used(function: types.FunctionType) -> dict[str, Any]:
    """What it reads from outside itself, by name."""
    used, codes = {}, [function.__code__]
    for code in codes:
        codes += [one for one in code.co_consts if isinstance(one, types.CodeType)]
        for step in dis.get_instructions(code):
            if step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
                used[step.argval] = function.__globals__[step.argval]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            used[name] = cell.cell_contents
    return used


def _is_helper(value: object, caller: types.FunctionType) -> bool:
    return isinstance(value, types.FunctionType) and value.__module__ == caller.__module__


def _with_helpers(function: types.FunctionType) -> list[types.FunctionType]:
    found = [function]
    for one in found:
        for value in _used(one).values():
            source = getattr(value, "py_func", value)
            if _is_helper(source, one) and source not in found:
                found.append(source)
    return found


def _code_parts(code: types.CodeType) -> object:
    constants = [
        _code_parts(one) if isinstance(one, types.CodeType) else repr(one) for one in code.co_consts
    ]
    return code.co_code, code.co_names, constants


def _value_part(value: object) -> object:
    try:
        return pickle.dumps(value)  # only ever written, since a repr may leave things out
    except Exception:
        return repr(value)
