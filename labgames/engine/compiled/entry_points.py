"""Compiling the functions by which Python enters the rules.

Only these are cached, each under its own name and for one signature. Numba can link the wrong code,
silently, when one cached function serves two record types.
"""

import hashlib
import inspect
import sys
import types
import warnings
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numba
from numba.extending import register_jitable

from labgames import folders
from labgames.contract.rules import new_rules
from labgames.engine.compiled import cache as disk
from labgames.engine.compiled import forecast, primitives  # noqa: F401  (it registers them)
from labgames.engine.compiled.refusals import PLAIN_BACKEND, explaining

nb: Any = numba
OPTIONS = {"nogil": True, "boundscheck": True}

_SHARED_CODE = [folders.PACKAGE / name for name in ("bots", "contract", "engine")]

# Numba reuses a rule for a record that only adds fields at the end, as each game's mind does to
# `Mind`. That is sound, and its notice would fill a designer's cell with both records' fields.
warnings.filterwarnings("ignore", r"Record\(luck.* has been considered a subtype")


class EntryPoint:
    """A function, compiled for `signature` when it is first called.

    It is kept under a hash of the shared code and of the folders `sources`, because Numba itself
    watches only the function's own file. With no `sources` it is not kept.
    """

    def __init__(self, function: Any, signature: Any, title: str, *sources: Path) -> None:
        self.function, self.title = function, title
        self._signature, self._sources = signature, sources

    @cached_property
    def compiled(self) -> Any:
        compile_all([self])
        return self.compiled

    @property
    def is_ready(self) -> bool:
        """Whether it can be had without compiling."""
        return "compiled" in vars(self) or (bool(self._sources) and disk.is_kept(self._folder()))

    def compile(self) -> None:
        learn_new_rules()
        source = self.function
        copy = types.FunctionType(source.__code__, source.__globals__, closure=source.__closure__)
        copy.__qualname__ = f"{self._sources[0].name if self._sources else 'own'}_{source.__name__}"

        def jit(cache: bool = False) -> Any:
            return nb.njit(cache=cache, **OPTIONS)(copy)

        if self._sources:
            with explaining(source, PLAIN_BACKEND, self.title):
                entry = disk.compile_in(self._folder(), jit, self._signature)
        else:
            (entry := jit()).compile(self._signature)
        entry.disable_compile()
        self.compiled = entry

    def _folder(self) -> Path:
        # Numba also goes by the path and the time of the file, so they belong in the name.
        file = Path(inspect.getfile(self.function))
        code = folders.fingerprint(*_SHARED_CODE, *self._sources)
        game = _short_hash(nb.__version__, sys.version, code)
        entry = _short_hash(file, file.stat().st_mtime, self._signature)
        return folders.cache() / f"{self._sources[0].name}-{game}/{self.function.__name__}-{entry}"


def compile_all(entries: Sequence[EntryPoint]) -> None:
    """After one notice of how long they will take together."""
    if missing := [entry for entry in entries if not entry.is_ready]:
        forecast.announce(missing[0].title, [entry.function for entry in missing])
    for entry in entries:
        if "compiled" not in vars(entry):
            entry.compile()


def for_arguments(function: Callable[..., Any], arguments: Sequence[Any], title: str) -> Any:
    return _for_types(function, tuple(map(nb.typeof, arguments)), title).compiled


def learn_new_rules() -> None:
    """Let compiled code call the rules that have been defined so far."""
    while new_rules:
        function, inlined = new_rules.pop()
        register_jitable(forceinline=inlined, **OPTIONS)(function)


@cache
def _for_types(function: Callable[..., Any], kinds: Any, title: str) -> EntryPoint:
    here = Path(inspect.getfile(function)).parent
    return EntryPoint(function, kinds, title, here, folders.PACKAGE / "games")


def _short_hash(*parts: object) -> str:
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:16]
