"""The text of a designer's function."""

import ast
import dis
import linecache
import types
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache


def quoted(filename: str, line: int) -> str:
    return f"line {line}:\n    {linecache.getline(filename, line).strip()}"


def with_inner(code: types.CodeType) -> Iterator[types.CodeType]:
    """`code`, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from with_inner(constant)


def steps_in(code: types.CodeType) -> Iterator[dis.Instruction]:
    return (step for one in with_inner(code) for step in dis.get_instructions(one))


def quoted_step(code: types.CodeType, step: dis.Instruction) -> str:
    return quoted(code.co_filename, (step.positions and step.positions.lineno) or 0)


def bytecode(code: types.CodeType) -> object:
    """What it does, without its lines. It differs between versions of Python."""
    constants = [
        bytecode(one) if isinstance(one, types.CodeType) else repr(one) for one in code.co_consts
    ]
    return code.co_code, code.co_names, constants


def syntax_tree(code: types.CodeType) -> ast.FunctionDef | ast.Lambda | None:
    """None if its text is gone, as at a bare prompt, or has been edited since it was run."""
    return _syntax_tree(code, code.co_filename)  # code objects of two files can be equal


@lru_cache(maxsize=1024)
def _syntax_tree(code: types.CodeType, filename: str) -> ast.FunctionDef | ast.Lambda | None:
    linecache.checkcache(filename)
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        module = ast.parse("".join(linecache.getlines(filename)))
        # A notebook compiles each statement alone, which gives other bytecode than a module's.
        for body in module.body, *([statement] for statement in module.body):
            part = ast.Module(body, [])
            nodes = [node for node in _functions(part) if _first_line(node) == code.co_firstlineno]
            if nodes:
                flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
                compiled = compile(part, filename, "exec", flags, dont_inherit=True)
                same = [one for one in with_inner(compiled) if bytecode(one) == bytecode(code)]
                if any(one.co_firstlineno == code.co_firstlineno for one in same):
                    return nodes[0] if len(nodes) == 1 else _around(nodes, code)
    return None


def _functions(tree: ast.AST) -> list[ast.FunctionDef | ast.Lambda]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda)]


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(one.lineno for one in [node, *getattr(node, "decorator_list", ())])


def _around(nodes: list[ast.FunctionDef | ast.Lambda], code: types.CodeType) -> ast.Lambda | None:
    """Of several lambdas on one line, the one whose body is where `code` comes from."""
    places = {(line, column, end) for line, _, column, end in code.co_positions()}
    for node in nodes:
        if isinstance(node, ast.Lambda):
            body = node.body
            if (body.lineno, body.col_offset, body.end_col_offset) in places:
                return node
    return None
