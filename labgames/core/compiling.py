"""Compiling rules with Numba, and keeping the result between runs.

Only entry points are cached, each under its own name and for one signature. Numba can link the
wrong code, silently, when one cached function serves two record types.
"""

import dis
import hashlib
import inspect
import os
import sys
import threading
import types
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from labgames.core import folders

Function = TypeVar("Function", bound=Callable[..., Any])

nb: Any = numba
_OPTIONS = {"nogil": True, "boundscheck": True}
_CORE = Path(__file__).parent
_cache_setting = threading.Lock()


def rule(function: Function) -> Function:
    """Mark a function as part of the rules. It is compiled into whatever calls it."""
    return cast(Function, nb.njit(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def long_rule(function: Function) -> Function:
    """`rule`, for one so long that a copy in each caller would only slow the compiler down."""
    return cast(Function, nb.njit(no_cfunc_wrapper=True, **_OPTIONS)(function))


def plain(function: Function) -> Function:
    """A rule as ordinary Python, with the rules that it calls, for a view that must not compile."""
    source = _source(function)
    names = [step.argval for step in dis.get_instructions(source) if step.opname == "LOAD_GLOBAL"]
    used: dict[str, Any] = {name: source.__globals__.get(name) for name in names}
    callees = {name: plain(one) for name, one in used.items() if hasattr(one, "py_func")}
    return cast(Function, types.FunctionType(source.__code__, {**source.__globals__, **callees}))


def quiet() -> bool:
    """Whether progress bars and notices are turned off."""
    return os.environ.get("LABGAMES_QUIET", "") not in {"", "0"}


def package_folder(function: Callable[..., Any]) -> Path | None:
    """The folder of a function that ships with labgames, or None for anyone else's."""
    folder = Path(inspect.getfile(_source(function))).parent
    return folder if folder.is_relative_to(_CORE.parent) else None


@cache
def fingerprint(sources: Path) -> str:
    """The same wherever the core and the folder `sources` hold the same code."""
    paths = [*sorted(_CORE.glob("*.py")), *sorted(sources.glob("*.py"))]
    code = "".join(path.read_text(encoding="utf-8") for path in paths)
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def entry_point(
    function: Callable[..., Any],
    signature: Any,
    *,
    title: str,
    sources: Path | None,
    bind: Mapping[str, object] | None = None,
) -> Callable[..., Any]:
    """Compile a private copy of `function` for the game `title`, with `bind` among its globals.

    The result is cached under a hash of the core and of the folder `sources`, because Numba itself
    watches only the function's own file. With no `sources` it is not cached.
    """
    source = _source(function)
    clone = types.FunctionType(
        source.__code__, {**source.__globals__, **(bind or {})}, closure=source.__closure__
    )
    clone.__qualname__ = f"{sources.name if sources else 'uncached'}_entry_{source.__name__}"
    if sources is None:
        return cast(Callable[..., Any], nb.njit(signature, **_OPTIONS)(clone))
    folder = _cache_folder(sources)
    if not any(folder.glob(f"*/*.{clone.__qualname__}-*.nbi")):
        _announce(title)
    with _cache_setting:
        previous, nb.config.CACHE_DIR = nb.config.CACHE_DIR, str(folder)
        try:
            return cast(Callable[..., Any], nb.njit(signature, cache=True, **_OPTIONS)(clone))
        finally:
            nb.config.CACHE_DIR = previous


def _source(function: Callable[..., Any]) -> types.FunctionType:
    return cast(types.FunctionType, getattr(function, "py_func", function))


@cache
def _cache_folder(sources: Path) -> Path:
    # Numba also goes by the path and the time of a file, so they belong in the key: otherwise a
    # second checkout would compile without the notice.
    digest = hashlib.sha256(f"{nb.__version__} {sys.version} {fingerprint(sources)}".encode())
    for path in sorted([*_CORE.glob("*.py"), *sources.glob("*.py")]):
        digest.update(f"{path} {path.stat().st_mtime}".encode())
    return folders.cache() / f"{sources.name}-{digest.hexdigest()[:16]}"


@cache
def _announce(title: str) -> None:
    if not quiet():
        notice = f"Compiling the rules of {title}. This takes a few seconds, once."
        # A notebook paints the error stream red, and a script's output may be data.
        print(notice, file=sys.stdout if "ipykernel" in sys.modules else sys.stderr, flush=True)
