"""Telling that a cached file is still as it was written.

Numba runs whatever its files hold, so one altered byte could crash Python or change a result.
A seal is an empty file named by the hash of what it vouches for, and so is never half written.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def seal(paths: Iterable[Path]) -> None:
    for path in paths:
        _seal_of(path).touch()


def all_sealed(paths: Iterable[Path]) -> bool:
    try:
        return all(_seal_of(path).exists() for path in paths)
    except OSError:
        return False


def _seal_of(path: Path) -> Path:
    return path.with_name(hashlib.sha256(path.name.encode() + path.read_bytes()).hexdigest())
