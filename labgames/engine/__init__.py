"""Running a game's rules. Every tool goes through an `Engine`, whichever backend is behind it."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

from labgames.contract.errors import InputError, unknown
from labgames.contract.game import Game, Rules
from labgames.engine.interface import Engine
from labgames.engine.plain.classes.engine import ClassEngine
from labgames.engine.plain.engine import PlainEngine

_BACKENDS = ("compiled", "plain")


def engine_for(game: Game) -> Engine:
    """The fastest one, unless the environment asks for the plain backend."""
    can_compile = isinstance(game.rules, Rules)
    return _compiled_engine(game) if can_compile and not is_debugging() else plain_engine(game)


@cache
def plain_engine(game: Game) -> Engine:
    """One that starts at once, and is fast enough for a person."""
    return PlainEngine(game) if isinstance(game.rules, Rules) else ClassEngine(game)


def run_fast(function: Callable[..., Any], *arguments: Any, title: str) -> Any:
    """Call a rule that no game calls, on records, arrays and numbers, by the fastest backend."""
    if not is_debugging():
        from labgames.engine.compiled.entry_points import for_arguments

        function = for_arguments(function, arguments, title)
    return function(*arguments)


@cache
def _compiled_engine(game: Game) -> Engine:
    from labgames.engine.compiled.engine import CompiledEngine  # Numba is slow to import

    return CompiledEngine(game)


def is_debugging() -> bool:
    """Whether the environment asks for every rule to run as plain Python, in this process."""
    backend = os.environ.get("LABGAMES_BACKEND", "").strip().lower() or "compiled"
    if backend not in _BACKENDS:
        raise InputError(f"LABGAMES_BACKEND: {unknown('backend', backend, _BACKENDS)}")
    return backend == "plain" or os.environ.get("NUMBA_DISABLE_JIT", "") not in {"", "0"}
