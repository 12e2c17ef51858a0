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
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from labgames import folders
from labgames.engine.compiled import cache_seals

Function = TypeVar("Function", bound=Callable[..., Any])

nb: Any = numba
_OPTIONS = {"nogil": True, "boundscheck": True}
_CORE = Path(__file__).parent
_cache_setting = threading.Lock()

# Numba reuses a rule for a record that only adds fields at the end, as each game's mind does to
# `Mind`. That is sound, and its notice would fill a designer's cell with both records' fields.
warnings.filterwarnings("ignore", r"Record\(luck.* has been considered a subtype")


def rule(function: Function) -> Function:
    """Mark a function as part of the rules. It is compiled into whatever calls it."""
    return cast(Function, nb.njit(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def long_rule(function: Function, **options: object) -> Function:
    """`rule`, for one so long that a copy in each caller would only slow the compiler down."""
    return cast(Function, nb.njit(no_cfunc_wrapper=True, **_OPTIONS, **options)(function))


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
    if sources is not None and not nb.config.DISABLE_JIT:
        try:
            return cast(
                Callable[..., Any], _cached(clone, signature, title, _cache_folder(sources))
            )
        except OSError as error:
            _report_unwritable(error)
    return cast(Callable[..., Any], nb.njit(signature, **_OPTIONS)(clone))


def _cached(clone: Callable[..., Any], signature: Any, title: str, folder: Path) -> Any:
    """Raises an OSError only if `folder` is of no use and nothing has been compiled yet."""

    def files() -> list[Path]:
        return list(folder.glob(f"*/*.{clone.__qualname__}-*.nb[ic]"))

    folder.mkdir(parents=True, exist_ok=True)
    with _cache_setting:
        previous, nb.config.CACHE_DIR = nb.config.CACHE_DIR, str(folder)
        try:
            entry = nb.njit(cache=True, **_OPTIONS)(clone)
        except RuntimeError:  # Numba found nowhere to write
            entry = None
        finally:
            nb.config.CACHE_DIR = previous
        # Numba falls back on __pycache__, where rules would outlive an edit to another file.
        if entry is None or not Path(entry.stats.cache_path).is_relative_to(folder):
            raise OSError(0, "it is full or read-only")
        if not cache_seals.all_sealed(files()):
            for path in files():
                path.unlink(missing_ok=True)
            _say_once(f"The compiled rules in {folder} were damaged. Compiling them afresh.")
        elif not files() and not quiet():
            _say_once(f"Compiling the rules of {title}. This takes a few seconds, once.")
        try:
            entry.compile(signature)  # Numba keeps the result even if it cannot then store it
            if entry.stats.cache_misses:
                cache_seals.seal(files())
        except OSError as error:
            _report_unwritable(error)
            with suppress(OSError):  # or the next process would find them damaged
                for path in files():
                    path.unlink()
    if not entry.signatures:
        raise OSError(0, "it cannot be read")
    entry.disable_compile()
    return entry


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


def _report_unwritable(error: OSError) -> None:
    _say_once(
        f"Compiled rules cannot be kept in {folders.cache()}: {error.strerror}. They are compiled "
        "afresh each time, until you mend that or set LABGAMES_CACHE to another folder."
    )


@cache
def _say_once(notice: str) -> None:
    # A notebook paints the error stream red, and a script's output may be data.
    print(notice, file=sys.stdout if "ipykernel" in sys.modules else sys.stderr, flush=True)
