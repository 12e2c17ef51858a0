"""Keeping compiled code between runs, in a folder for each entry point.

Numba runs whatever its files hold, so one altered byte could crash Python or change a result. Each
folder therefore holds a checksum, and appears whole or not at all, even if two processes compile.
"""

import hashlib
import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

from labgames import folders
from labgames.notices import say_once

_SEAL = "checksum"
_cache_setting = threading.Lock()


def is_kept(folder: Path) -> bool:
    """Whether `folder` has sound code. A damaged one is reported and removed."""
    if not folder.exists():
        return False
    with suppress(OSError):
        if (folder / _SEAL).read_bytes() == _checksum(folder):
            return True
    shutil.rmtree(folder, ignore_errors=True)
    say_once(f"The compiled rules in {folder.parent} were damaged. Compiling them afresh.")
    return False


def compile_in(folder: Path, jit: Callable[..., Any], signature: Any) -> Any:
    """`jit(cache=...)` gives a dispatcher, which is loaded from `folder`, or compiled into it."""
    entry = None
    try:
        if is_kept(folder):
            entry = _kept_in(folder, jit)
            _compile(entry, signature, folder)
        else:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                entry = _kept_in(draft := Path(scratch, "draft"), jit)
                _compile(entry, signature, draft)
                with suppress(OSError):  # another process was quicker
                    draft.rename(folder)
    except OSError as error:
        say_once(
            f"Compiled rules cannot be kept in {folders.cache()}: {error.strerror}. They are "
            "compiled afresh each time, until you mend that or set LABGAMES_CACHE elsewhere."
        )
    if not entry or not entry.signatures:  # Numba keeps what it has compiled but could not store
        entry = jit(cache=False)
        entry.compile(signature)
    return entry


def _kept_in(folder: Path, jit: Callable[..., Any]) -> Any:
    config: Any = numba.config
    entry = None
    with _cache_setting, suppress(RuntimeError):  # which means that Numba found nowhere to write
        previous, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            entry = jit(cache=True)
        finally:
            config.CACHE_DIR = previous
    # Numba falls back on __pycache__, where rules would outlive an edit to another file.
    if entry is None or not Path(entry.stats.cache_path).is_relative_to(folder):
        raise OSError(0, "it is full or read-only")
    return entry


def _compile(entry: Any, signature: Any, folder: Path) -> None:
    entry.compile(signature)
    if entry.stats.cache_misses:  # also when the cache was built on another kind of processor
        folders.write_atomically(folder / _SEAL, _checksum(folder))


def _checksum(folder: Path) -> bytes:
    files = sorted(folder.glob("*/*.nb[ic]"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest().encode()
