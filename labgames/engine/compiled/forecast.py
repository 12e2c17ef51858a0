"""Saying how long compiling will take, from the length of the code and the machine's speed."""

import time
from collections.abc import Iterable
from typing import Any

from labgames.notices import quiet, say
from labgames.own_code.references import with_helpers

# As multiples of the time that `_probe` takes, fitted to the four games.
_TO_START = 18
_FOR_EACH_BYTE = 0.027
_WORTH_SAYING_SECONDS = 2


def announce(title: str, functions: Iterable[Any]) -> None:
    if not quiet() and (seconds := seconds_to_compile(functions)) >= _WORTH_SAYING_SECONDS:
        rounded = round(seconds) if seconds < 10 else 5 * round(seconds / 5)
        say(f"Compiling the rules of {title}. This takes about {rounded} s, once.")


def seconds_to_compile(functions: Iterable[Any]) -> float:
    return _probe() * (_TO_START + _FOR_EACH_BYTE * code_bytes(functions))


def code_bytes(functions: Iterable[Any]) -> int:
    """Of `functions`, and of all that they call."""
    return sum(len(one.__code__.co_code) for one in with_helpers(*functions, ours_too=True))


def _probe() -> float:
    """The seconds that some ordinary Python takes now, on this machine as busy as it is."""
    began = time.perf_counter()
    for _ in range(20):
        sorted({str(number): number for number in range(5000)}, key=len)
    return time.perf_counter() - began
