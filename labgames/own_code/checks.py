"""Refusing a designer's function that cannot be compiled, with its line and the reason."""

import ast
import dis
import re
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager

from numba.core import types as numba_types
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from labgames.contract.errors import InputError, unknown
from labgames.contract.records import READ_ONLY
from labgames.engine.plain.records import field_kinds
from labgames.own_code.references import references, with_helpers
from labgames.own_code.source_code import quoted, syntax_tree, with_inner

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'File "([^"]+)", line (\d+)|at (\S+) \((\d+)\)|on line (\d+)')
_NOISE = ("Failed in nopython mode", "During:", "File ")
_RANDOM = {"random", "default_rng", "urandom", "secrets"}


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
        raise InputError(
            f"{function.__name__} cannot be compiled{_first_use(function, field, '_ATTR')}\n"
            f"Within a record, {unknown('field', field, fields)}"
        ) from None


def refuse_field_against_text(function: types.FunctionType) -> None:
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


def refuse_is_on_a_number(function: types.FunctionType, *records: type) -> None:
    """`ball.kind is Kind.ROCK` is never true in Python if `kind` is declared as an int."""
    kinds = [pair for record in records for pair in field_kinds(record)]
    numbers = {name for name, _ in kinds} - {name for name, it in kinds if it not in (int, float)}
    for one in with_helpers(function):
        code = one.__code__
        for node in ast.walk(syntax_tree(code) or ast.Pass()):
            match node:
                case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]):
                    fields = {_field_read(side, code) for side in (left, right)} & numbers
                    if fields and not (isinstance(right, ast.Constant) and right.value is None):
                        raise InputError(
                            f"{one.__name__} cannot use `is`, at "
                            f"{quoted(code.co_filename, node.lineno)}\n{min(fields)} holds a "
                            "number, and no member of an enum. Compare it with == or !=."
                        )


def _field_read(node: ast.expr, code: types.CodeType) -> str:
    """The last field in such as `ball.kind` or `state.cells[0]`, if it starts at a local name."""
    fields = []
    while isinstance(node, ast.Attribute | ast.Subscript):
        fields += [node.attr] if isinstance(node, ast.Attribute) else []
        node = node.value
    is_local = isinstance(node, ast.Name) and any(
        node.id in (*one.co_varnames, *one.co_cellvars) for one in with_inner(code)
    )
    return fields[0] if fields and is_local else ""


def _place(function: types.FunctionType, message: str) -> str:
    """The first line that the message names within the designer's own functions."""
    codes = [one.__code__ for one in with_helpers(function)]
    for found in _PLACE.finditer(message):
        file, line = found[1] or found[3], int(found[2] or found[4] or found[5])
        for code in codes:
            own_lines = {number for _, number in dis.findlinestarts(code)}
            if line in own_lines and code.co_filename.endswith((file or "").lstrip("./")):
                return f", at {quoted(code.co_filename, line)}"
    missing = re.search(r"name '(\w+)' is not defined", message)
    return _first_use(function, missing[1], "_GLOBAL") if missing else "."


def _first_use(function: types.FunctionType, name: str, kind: str) -> str:
    """The first line that uses `name` in an instruction whose own name ends in `kind`."""
    for one in with_helpers(function):
        for code in with_inner(one.__code__):
            for step in dis.get_instructions(code):
                if step.opname.endswith(kind) and step.argval == name and step.positions:
                    return f", at {quoted(code.co_filename, step.positions.lineno or 0)}"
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
