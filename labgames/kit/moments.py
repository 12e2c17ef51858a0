"""Finding the fields in which a designer's rules note the time of an event."""

import ast
import types
from collections.abc import Iterable, Iterator

from labgames.own_code.references import with_helpers
from labgames.own_code.source_code import syntax_tree


def moments(rules: Iterable[types.FunctionType]) -> set[str]:
    """Those that are set from the clock alone, as in `state.landed_ms = state.ms`."""
    trees = [syntax_tree(one.__code__) for rule in rules for one in with_helpers(rule)]
    return {
        target.attr
        for tree in filter(None, trees)
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
        for targets in node.targets
        for target, value in _pairs(targets, node.value)
        if isinstance(target, ast.Attribute) and _is_the_clock(value)
    }


def _pairs(target: ast.expr, value: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        yield from zip(target.elts, value.elts, strict=False)
    else:
        yield target, value


def _is_the_clock(value: ast.expr) -> bool:
    match value:
        case ast.Attribute(attr="ms"):
            return True
        case ast.BinOp(inner, ast.Div() | ast.FloorDiv() | ast.Mult(), ast.Constant()):
            return _is_the_clock(inner)
        case ast.Call(ast.Name("int" | "float" | "round"), [inner, *_]):
            return _is_the_clock(inner)
    return False
