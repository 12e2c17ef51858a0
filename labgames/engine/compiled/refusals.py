"""Refusing a designer's function that cannot be compiled, with its line and the reason."""

import dis
import re
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from numba.core import types as numba_types
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from labgames.contract.errors import InputError, unknown
from labgames.contract.records import READ_ONLY
from labgames.own_code.references import with_helpers
from labgames.own_code.source_code import quoted, quoted_step, steps_in

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'File "([^"]+)", line (\d+)|(?:at|from) (\S+) \((\d+)\)|on line (\d+)')
_NOISE = ("Failed in nopython mode", "During:", "File ")

PLAIN_BACKEND = (
    "Or simulate it as plain Python, hundreds of times slower: in a notebook, run "
    "%env LABGAMES_BACKEND=plain."
)


@contextmanager
def explaining(function: types.FunctionType, advice: str, title: str = "") -> Iterator[None]:
    """Turn Numba's refusal of `function` into its line and the reason.

    With a game's `title`, the line may be in any rule that `function` calls, even one of ours.
    """
    name = f"A rule of {title}" if title else function.__name__
    called = partial(with_helpers, function, ours_too=bool(title))
    try:
        yield
    except (NumbaError, UnsupportedBytecodeError) as error:
        message = _innermost(_COLOUR.sub("", str(error)), called())
        reasons = [line.strip() for line in message.splitlines() if line.strip()]
        reason = next((line for line in reasons if not line.startswith(_NOISE)), "")
        raise InputError(
            f"{name} cannot be compiled{_place(called(), message)}\n"
            f"{_in_plain_words(reason)} {advice}".rstrip()
        ) from None
    except KeyError as error:  # how Numba answers a field that a record lacks
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        record, (field,) = frame.f_locals.get("self"), error.args
        if not isinstance(record, numba_types.Record):
            raise
        fields = [one for one in record.fields if one != READ_ONLY]
        raise InputError(
            f"{name} cannot be compiled{_first_use(called(), field, '_ATTR')}\n"
            f"Within a record, {unknown('field', field, fields)}"
        ) from None


def _innermost(message: str, functions: list[types.FunctionType]) -> str:
    """Numba wraps a rule's error in another for each rule that led to it."""
    names = "|".join(re.escape(one.__name__) for one in functions)
    wrapper = rf"<function (?:{names}) at .*?raised a specific error:\s*\w+:"
    return re.split(wrapper, message, flags=re.DOTALL)[-1]


def _place(functions: list[types.FunctionType], message: str) -> str:
    """The first line that the message names within `functions`."""
    if missing := re.search(r"name '(\w+)' is not defined", message):  # it names only the caller
        return _first_use(functions, missing[1], "_GLOBAL")
    codes = [one.__code__ for one in functions]
    for found in _PLACE.finditer(message):
        file, line = found[1] or found[3], int(found[2] or found[4] or found[5])
        for code in codes:
            own_lines = {number for _, number in dis.findlinestarts(code)}
            if line in own_lines and code.co_filename.endswith((file or "").lstrip("./")):
                return f", at {quoted(code.co_filename, line)}"
    return "."


def _first_use(functions: list[types.FunctionType], name: str, kind: str) -> str:
    """The first line that uses `name` in an instruction whose own name ends in `kind`."""
    for one in functions:
        for step in steps_in(one.__code__):
            if step.opname.endswith(kind) and step.argval == name:
                return f", at {quoted_step(one.__code__, step)}"
    return "."


def _in_plain_words(reason: str) -> str:
    if "as_input" in reason:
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
    reason = reason.partition(" Raised from ")[0]
    return f"{re.sub(r'Record[(].*?;(True|False)[)]', 'a record', reason)[:300].rstrip('.:')}."
