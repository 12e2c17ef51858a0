"""Keeping what a designer's code prints in the lab's own trial runs out of their notebook."""

import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

_DEBUGGERS = "cmd", "pdb", "IPython.core.debugger"  # how the names of their modules begin


class _Diversion:
    """In place of stdout. Other threads and a debugger still reach the usual one."""

    def __init__(self, take: Callable[[str], object]) -> None:
        self.thread: int | None = threading.get_ident()
        self._take, self._usual = take, sys.stdout

    def write(self, text: str) -> int:
        if self.thread != threading.get_ident() or _is_from_a_debugger(inspect.currentframe()):
            return self._usual.write(text)
        self._take(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)


@contextmanager
def diverted_prints(take: Callable[[str], object] = lambda text: None) -> Iterator[None]:
    """Hand what this thread prints to `take`, which by default drops it."""
    diversion: Any = _Diversion(take)
    try:
        with redirect_stdout(diversion):
            yield
    finally:
        diversion.thread = None  # another thread's diversion may yet put this one back


def _is_from_a_debugger(writing: Any) -> bool:
    """Whether a debugger called `write`, or a `print` that was typed at its prompt did."""
    callers = filter(None, (writing.f_back, writing.f_back.f_back))
    return any(one.f_globals.get("__name__", "").startswith(_DEBUGGERS) for one in callers)
