"""A time limit on simulating. Time spent compiling and learning does not count against it."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)
_stopped_seconds: ContextVar[float] = ContextVar("stopped_seconds", default=0.0)


class OutOfTimeError(Exception):
    pass


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Simulations inside raise OutOfTimeError after `seconds`, or at an outer limit if sooner."""
    outer = _deadline.set(min(_deadline.get(), _now() + seconds))
    try:
        yield
    finally:
        _deadline.reset(outer)


@contextmanager
def clock_stopped() -> Iterator[None]:
    began, before = time.monotonic(), _stopped_seconds.get()
    try:
        yield
    finally:
        _stopped_seconds.set(before + time.monotonic() - began)


def seconds_left() -> float:
    return max(_deadline.get() - _now(), 0)


def check_time() -> None:
    if not seconds_left():
        raise OutOfTimeError


def in_time(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        check_time()
        yield item


def _now() -> float:
    return time.monotonic() - _stopped_seconds.get()
