"""Hashes of a designer's code, which tell one version of it from another."""

import ast
import hashlib
import pickle
import re
import types
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from typing import Any

import numpy as np

from labgames.own_code.references import contents, is_helper, is_own, references, used, with_helpers
from labgames.own_code.source_code import bytecode, syntax_tree

# Parts of a syntax tree that change nothing when it runs.
_IDLE = {"annotation", "returns", "decorator_list", "type_comment", "kind", "ctx"}


def digest(function: types.FunctionType) -> str:
    """Changes with its code, and with any helper, class or value that it can reach.

    It is the same in every process. Where the function's text is at hand, it is also the same in
    every version of Python, whatever the comments, docstrings and layout.
    """
    return hashed(_Describer(function).describe(function))


def digest_of(value: object, root: Any, opaque: Sequence[object] = ()) -> str:
    """`digest`, of any value that `root`'s author wrote. It does not look inside the `opaque`."""
    return hashed(_Describer(root, opaque).describe(value))


def short_digest(function: types.FunctionType) -> str | None:
    """Of its bytecode and the values that it names. Stored labels of bots end in this.

    None for a function that reaches further, into modules or classes of the designer's.
    """
    parts: list[object] = []
    for one in with_helpers(function):
        reached = [*used(one).values(), *(one.__defaults__ or ())]
        if one.__module__ != function.__module__ or any(_hides(it, one) for it in reached):
            return None
        parts += [bytecode(one.__code__), one.__defaults__]
        for value in used(one).values():
            if not callable(value) and not isinstance(value, types.ModuleType):
                parts.append(_pickled(value))
    return hashed(parts)


def hashed(description: object) -> str:
    return hashlib.sha256(repr(description).encode()).hexdigest()


def _hides(value: object, caller: types.FunctionType) -> bool:
    if isinstance(value, tuple):
        return any(_hides(one, caller) for one in value)
    return is_own(value if isinstance(value, type | types.ModuleType) else type(value), caller)


def _pickled(value: object) -> object:
    with suppress(Exception):  # a lock or an open file, say
        return pickle.dumps(value, protocol=4)  # only ever written
    return re.sub(r" at 0x\w+", "", repr(value))


class _Describer:
    """Turns any value into nested lists of text and numbers."""

    def __init__(self, root: types.FunctionType, opaque: Sequence[object] = ()) -> None:
        self._root = root
        self._within = list(map(id, opaque))  # what is being described, since it may hold itself
        self._done: dict[types.FunctionType | type, str] = {}

    def describe(self, value: Any) -> object:
        if type(value) in {types.NoneType, bool, int, float, complex, str, bytes}:
            return value
        if id(value) in self._within:
            return ["again", self._within.index(id(value))]
        self._within.append(id(value))
        if isinstance(value, types.FunctionType | type):
            description: object = self._done.get(value) or hashed(self._named(value))
            self._done[value] = str(description)
        else:
            description = self._other(value)
        self._within.pop()
        return description

    def _each(self, *values: Any) -> list[object]:
        return [self.describe(value) for value in values]

    def _named(self, value: Any) -> object:
        if is_helper(value, self._root):
            reached = sorted(references(value).items())
            outside = [(chain, self.describe(one)) for chain, one in reached]
            defaults = self._each(value.__defaults__, value.__kwdefaults__)
            return [_written(value.__code__, value.__code__.co_filename), defaults, outside]
        description = [value.__name__]
        if isinstance(value, type) and issubclass(value, Enum):
            description += self._each({name: one.value for name, one in value.__members__.items()})
        if not isinstance(value, type) or not is_own(value, self._root):
            return [_package(value), description]
        written = {
            name: one
            for name, one in vars(value).items()
            if _is_written(name, one, self._root) and not isinstance(one, value)
        }
        bases = [base for base in value.__bases__ if is_own(base, self._root)]
        return [description, self._each(getattr(value, "_fields", ()), written, *bases)]

    def _other(self, value: Any) -> object:
        kind = self.describe(type(value))
        if isinstance(value, Enum):
            return [kind, value.name, self.describe(value.value)]
        if isinstance(value, np.ndarray | np.generic):
            if value.dtype.hasobject:
                return self.describe(value.tolist())
            entries = hashlib.sha256(value.tobytes()).hexdigest()
            return [value.dtype.str, value.dtype.names, value.shape, entries]
        if isinstance(value, tuple | list):
            return [kind, self._each(*value)]
        if isinstance(value, dict):
            return [kind, [self._each(*pair) for pair in value.items()]]
        if isinstance(value, set | frozenset):
            return sorted(map(repr, self._each(*value)))
        if isinstance(value, types.ModuleType):
            return self.describe(contents(value)) if is_own(value, self._root) else value.__name__
        if isinstance(value, partial):
            return self._each(value.func, value.args, value.keywords)
        if isinstance(value, types.MethodType):
            return self._each(value.__func__, value.__self__)
        for wrapped in "py_func", "__wrapped__", "fget", "func":  # compiled, cached, or a property
            if isinstance(inner := getattr(value, wrapped, None), types.FunctionType):
                return self.describe(inner)
        if isinstance(value, types.BuiltinFunctionType | np.ufunc):
            return [_package(value), value.__name__]
        if isinstance(value, types.SimpleNamespace) or is_own(type(value), self._root):
            return [kind, self.describe(object.__getstate__(value))]
        return [kind, _pickled(value)]


def _package(value: object) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]


def _is_written(name: str, value: object, root: types.FunctionType) -> bool:
    """Whether this part of a class is the designer's, and not what Python added to it."""
    if isinstance(value, types.FunctionType):
        has_text = syntax_tree(value.__code__) is not None
        return is_own(value, root) and (has_text or not name.startswith("__"))
    is_slot = hasattr(value, "__set__") and not isinstance(value, property)
    return not is_slot and not re.fullmatch(r"_.*_|_abc_impl|_field.*|_make", name)


@lru_cache(maxsize=1024)
def _written(code: types.CodeType, filename: str) -> str:
    """The cache needs `filename`, since code objects of two files can be equal."""
    if (tree := syntax_tree(code)) is not None:
        return hashed([_outline(tree.args), _outline(tree.body)])
    return hashed([_steady(code), code.co_varnames, code.co_exceptiontable])


def _steady(value: object) -> object:
    """Bytecode, with any set in order, which otherwise differs between processes."""
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_names, [_steady(one) for one in value.co_consts]]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else value


def _outline(node: object) -> object:
    """Like `ast.dump`, but without the empty fields that each new Python adds."""
    if isinstance(node, list):
        return [_outline(one) for one in node if not _is_docstring(one)]
    if not isinstance(node, ast.AST):
        return node
    fields = {name: one for name, one in ast.iter_fields(node) if name not in _IDLE}
    kept = {name: _outline(one) for name, one in fields.items() if one not in (None, [])}
    return [type(node).__name__, sorted(kept.items())]


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
