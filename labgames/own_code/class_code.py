"""What can be read from the code of a designer's class, without running it."""

import dis
import random
import types
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from labgames.contract.class_game import Game
from labgames.own_code.references import is_own, references
from labgames.own_code.source_code import quoted_step, steps_in, with_inner

# These change no game.
NOT_RULES = ("targets", "knobs", "bots", "numbers", "click")

_SET_STEPS = {"BUILD_SET", "SET_ADD", "SET_UPDATE"}
_SET_NAMES = {"set", "frozenset", "hash"}


def members(cls: type[Game]) -> dict[str, Any]:
    """All that the designer wrote in `cls`, and in the classes that it is made from.

    A method that its replacement still calls, as in `super().play(move)`, is named "super.play".
    """
    found: dict[str, Any] = {}
    for base in (one for one in reversed(cls.__mro__) if one not in Game.__mro__):
        for name, value in vars(base).items():
            if isinstance(value, types.FunctionType):
                if name in found and name in names_used([value]):
                    found |= {f"super.{old}": found[old] for old in found if _bare(old) == name}
                found[name] = value
            elif not name.startswith(("__", "_abc_")):
                found[name] = value
    return found


def rule_members(cls: type[Game]) -> dict[str, Any]:
    others = (*NOT_RULES, "draw") if draws_a_picture(cls) else NOT_RULES
    return {name: one for name, one in members(cls).items() if _bare(name) not in others}


def _bare(member: str) -> str:
    return member.rpartition(".")[2]


def draws_a_picture(cls: type[Game]) -> bool:
    """In a card game, `draw` is more often a rule. The picture's takes a `pen`."""
    code = getattr(getattr(cls, "draw", None), "__code__", None)
    return code is not None and code.co_varnames[1 : code.co_argcount] == ("pen",)


def functions_of(cls: type[Game], more: Iterable[Any] = ()) -> list[types.FunctionType]:
    """Its rules and `more`, with every function and class of the designer's that they reach."""
    found: list[types.FunctionType] = []
    waiting, met = [*rule_members(cls).values(), *more], {id(cls)}
    for value in waiting:
        if id(value) in met:
            continue
        met.add(id(value))
        if isinstance(value, types.FunctionType) and is_own(value, cls.play):  # type: ignore[arg-type]
            found.append(value)
            waiting += references(value).values()
        elif isinstance(value, type) and is_own(value, cls.play):  # type: ignore[arg-type]
            waiting += vars(value).values()
        elif isinstance(value, partial | property | staticmethod | classmethod | types.MethodType):
            waiting += [getattr(value, name, None) for name in ("func", "fget", "__func__")]
    return found


def attributes_set(cls: type[Game]) -> list[str]:
    """The names that its methods assign to, as in `self.gold = 0`."""
    methods = [one for one in rule_members(cls).values() if isinstance(one, types.FunctionType)]
    names: dict[str, None] = {}
    for method in methods:
        own = method.__code__.co_varnames[:1]
        steps = list(dis.get_instructions(method))
        read_from = {}  # `self.gold += 1` loads self well before it stores
        for index, step in enumerate(steps):
            if step.opname == "LOAD_ATTR" and steps[index - 1].opname == "COPY":
                read_from[step.argval] = steps[index - 2]
            elif step.opname == "STORE_ATTR":
                is_update = steps[index - 1].opname == "SWAP"
                holder = read_from.get(step.argval, step) if is_update else steps[index - 1]
                if _last(holder.argval) in own:
                    names[step.argval] = None
    return list(names)


def names_used(functions: Iterable[types.FunctionType]) -> set[str]:
    """Every attribute, global and keyword that they name, and every text in them."""
    codes = [code for function in functions for code in with_inner(function.__code__)]
    constants = [one for code in codes for one in code.co_consts]
    constants += [part for one in constants if isinstance(one, tuple) for part in one]
    names = {name for code in codes for name in code.co_names}
    return names | {one for one in constants if isinstance(one, str)}


def shared_values(cls: type[Game], functions: Iterable[types.FunctionType]) -> dict[str, Any]:
    """What outlives a run: the class's attributes, and the globals and defaults that it reads."""
    shared = {f"{cls.__name__}.{name}": one for name, one in rule_members(cls).items()}
    for function in functions:
        shared |= {".".join(chain): one for chain, one in references(function).items()}
        shared[f"a default argument of {function.__name__}"] = function.__defaults__
    return {name: one for name, one in shared.items() if not callable(one)}


def global_random(functions: Iterable[types.FunctionType]) -> tuple[str, str] | None:
    """The first of `functions` that draws from a global generator, and its line."""
    for function in functions:
        for chain, value in references(function).items():
            owner = getattr(value, "__self__", None)
            if isinstance(owner, random.Random) or type(owner).__name__ == "RandomState":
                steps = (step for step in steps_in(function.__code__) if step.argval == chain[0])
                first = next(one for one in steps if one.opname in {"LOAD_GLOBAL", "LOAD_DEREF"})
                return function.__name__, quoted_step(function.__code__, first)
    return None


def first_set(functions: Iterable[types.FunctionType], shared: Mapping[str, Any]) -> str:
    """The first line that makes or reads a set, or "" if none does."""
    held = {
        name.rpartition(".")[2] for name, one in shared.items() if isinstance(one, set | frozenset)
    }
    for function in functions:
        steps = list(steps_in(function.__code__))
        uses_keys = any(step.argval == "keys" for step in steps)  # as in a.keys() & b.keys()
        for step, following in pairwise(steps):
            if (
                step.opname in _SET_STEPS
                or (isinstance(step.argval, str) and step.argval in _SET_NAMES | held)
                or (isinstance(step.argval, frozenset) and following.opname != "CONTAINS_OP")
                or (uses_keys and step.opname == "BINARY_OP" and step.argrepr in "&|-^")
            ):
                return quoted_step(function.__code__, step)
    return ""


def _last(names: object) -> object:
    """From Python 3.13, one step can load two variables."""
    return names[-1] if isinstance(names, tuple) and names else names
