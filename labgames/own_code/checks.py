"""Mistakes that can be read from a designer's function, before it is run."""

import ast
import dis
import types

from labgames.contract.errors import InputError
from labgames.contract.records import field_kinds
from labgames.own_code.references import references, with_helpers
from labgames.own_code.source_code import quoted, quoted_step, syntax_tree, with_inner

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
        ):
            place = quoted_step(function.__code__, test)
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
