"""A designer's function, copied with all that it reads, so that a later edit cannot reach it."""

import inspect
import types
from collections.abc import Callable
from typing import Any

import numpy as np

from labgames.own_code.checks import refuse_field_against_text
from labgames.own_code.digests import digest
from labgames.own_code.references import (
    Chain,
    contents,
    is_helper,
    is_own,
    references,
    used,
    with_helpers,
)


def _same(value: Any) -> Any:
    return value


class OwnFunction:
    """`frozen` is a copy of `source` and its helpers, with the values that they read now."""

    def __init__(self, source: types.FunctionType) -> None:
        for one in with_helpers(source):
            refuse_field_against_text(one)
        self.source, self.digest = source, digest(source)
        self.arguments = len(inspect.signature(source).parameters)
        self.frozen = _copy(source, _same, _same)
        self.recurses = any(_calls_itself(one) for one in with_helpers(source))

    def copy(self, mark: Callable[[Any], Any] = _same, adapt: Callable[[Any], Any] = _same) -> Any:
        """Each function of the designer's goes through `mark`, and other values through `adapt`."""
        return _copy(self.frozen, mark, adapt)

    def is_edited(self) -> bool:
        return digest(self.source) != self.digest


def _copy(
    function: types.FunctionType, mark: Callable[[Any], Any], adapt: Callable[[Any], Any]
) -> Any:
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
            names = {"round": adapt(round), "sum": adapt(sum), **value.__globals__}
            cells = [types.CellType() for _ in code.co_freevars]
            clone = types.FunctionType(code, names, value.__name__, None, tuple(cells))
            clone.__defaults__ = value.__defaults__ and convert(value.__defaults__)
            clone.__kwdefaults__ = value.__kwdefaults__
            made[value] = mark(clone)
            outside: dict[str, Any] = {}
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


def _calls_itself(function: types.FunctionType) -> bool:
    return any(
        one is function for helper in with_helpers(function) for one in references(helper).values()
    )
