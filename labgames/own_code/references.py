"""What a designer's function reads from outside itself: values, helpers, and those in modules."""

import dis
import sys
import sysconfig
import types
from contextlib import suppress
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from labgames.own_code.source_code import steps_in, with_inner

Chain = tuple[str, ...]  # such as ("cfg", "STOP")


def references(function: types.FunctionType) -> dict[Chain, Any]:
    """By name. A chain of names is followed as far as it leads through modules."""
    outside, found = used(function), {}
    for name, *attributes in _chains(function.__code__):
        if name in outside:
            chain: Chain = (name,)
            value = outside[name]
            for attribute in attributes:
                if not isinstance(value, types.ModuleType) or not hasattr(value, attribute):
                    break
                chain, value = (*chain, attribute), getattr(value, attribute)
            found[chain] = value
    return found


def used(function: types.FunctionType) -> dict[str, Any]:
    """The globals that it reads, and the variables of the functions around it."""
    names = _globals_read(function.__code__)
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            found[name] = cell.cell_contents
    return found


def contents(module: types.ModuleType) -> dict[str, Any]:
    """All that may be read of a module that is handed on whole."""
    return {
        name: value
        for name, value in vars(module).items()
        if not name.startswith("__") and not isinstance(value, types.ModuleType)
    }


def is_own(value: object, caller: types.FunctionType) -> bool:
    """Whether a function, class or module is the designer's, and not a library's."""
    name = value.__name__ if isinstance(value, types.ModuleType) else value.__module__
    package = str(name).partition(".")[0]
    if package in {"labgames", "balance", *sys.builtin_module_names}:
        return name == caller.__module__  # as in one of the examples
    if package == str(caller.__module__).partition(".")[0]:
        return True
    return not is_installed(getattr(sys.modules.get(package), "__file__", None))


def with_helpers(
    *functions: types.FunctionType, ours_too: bool = False
) -> list[types.FunctionType]:
    """`functions`, and each function of the designer's that they can reach by name.

    With `ours_too`, any Python function that they can reach counts, such as one of our rules.
    """
    found = list(functions)
    for one in found:
        for value in references(one).values():
            source = getattr(value, "py_func", value)
            counts = isinstance(source, types.FunctionType) if ours_too else is_helper(source, one)
            if counts and source not in found:
                found.append(source)
    return found


def is_helper(value: object, caller: types.FunctionType) -> bool:
    return isinstance(value, types.FunctionType) and is_own(value, caller)


@cache
def is_installed(file: str | None) -> bool:
    if file is None:
        return False
    path, standard = Path(file).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    return path.is_relative_to(standard) or bool({"site-packages", "dist-packages"} & {*path.parts})


@lru_cache(maxsize=1024)
def _globals_read(code: types.CodeType) -> list[str]:
    return [step.argval for step in steps_in(code) if step.opname == "LOAD_GLOBAL"]


@lru_cache(maxsize=1024)
def _chains(code: types.CodeType) -> list[Chain]:
    chains = []
    for one in with_inner(code):
        steps = [step for step in dis.get_instructions(one) if step.opname != "EXTENDED_ARG"]
        for index, step in enumerate(steps):
            if step.opname in {"LOAD_GLOBAL", "LOAD_DEREF"}:
                attributes = takewhile(_reads_an_attribute, steps[index + 1 :])
                chains.append((step.argval, *(attribute.argval for attribute in attributes)))
    return chains


def _reads_an_attribute(step: dis.Instruction) -> bool:
    # Where two branches meet, as in `(easy if a else hard).STOP`, it is read of either.
    return step.opname in {"LOAD_ATTR", "LOAD_METHOD"} and not step.is_jump_target
