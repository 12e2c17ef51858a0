"""Playing a designer's compiled code so that any fault in it is told with its line and its run."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.contract.errors import InputError
from labgames.contract.game import Rules
from labgames.contract.records import duplicate
from labgames.engine.seats import NO_LOG, PlayOn, copied
from labgames.own_code.errors import WRITES_NUMBERS, naming_the_run
from labgames.own_code.printing import diverted_prints

WITNESSED_RUNS = 2

# Python is slow, so it plays stretches of a run, from the first moment to the last.
_STRETCHES, _LOOKS_A_STRETCH = 8, 12
_MOST_SECONDS = 5  # for code that does much work in each call


@dataclass(frozen=True)
class Supervisor:
    compiled: PlayOn
    make_witnessed: Callable[[], PlayOn]
    look_ms: int  # about how often the designer's functions are called

    def play(self, seats: NDArray[Any], params: Any, until_ms: int, log: Any) -> None:
        """Compiled. A run that fails is played again, with its last moment in Python."""
        before = copied(seats)
        try:
            with _lent(params) as numbers:
                self.compiled(seats, numbers, until_ms, log)
        except InputError:
            raise
        except Exception:
            for index in range(len(before)):
                self._explain(before[index : index + 1], params, until_ms)
            raise

    def witness(self, seats: NDArray[Any], params: Any, until_ms: int) -> None:
        witnessed, deadline = self.make_witnessed(), time.monotonic() + _MOST_SECONDS
        stretch_ms = _LOOKS_A_STRETCH * self.look_ms

        def watch(seat: NDArray[Any], from_ms: int) -> None:
            for ms in range(from_ms, from_ms + stretch_ms + 1, self.look_ms):
                if time.monotonic() < deadline:
                    witnessed(seat, duplicate(params), min(ms, until_ms), NO_LOG)

        with diverted_prints():  # what the code prints belongs to the real runs
            for index in range(len(seats)):
                seat = copied(seats[index : index + 1])
                watch(seat, _clock(seat))
                self.play(ending := copied(seat), params, until_ms, NO_LOG)
                last_ms = max(_clock(ending) - stretch_ms + self.look_ms, 0)
                for ms in np.linspace(_clock(seat), last_ms, _STRETCHES, dtype=int)[1:].tolist():
                    self.play(seat, params, max(ms, _clock(seat)), NO_LOG)
                    watch(seat, _clock(seat))

    def _explain(self, seat: NDArray[Any], params: Any, until_ms: int) -> None:
        trial = copied(seat)
        try:
            self.compiled(trial, duplicate(params), until_ms, NO_LOG)
        except Exception:
            if _clock(trial) > _clock(seat):
                self.compiled(seat, duplicate(params), _clock(trial) - 1, NO_LOG)
            self.make_witnessed()(seat, duplicate(params), until_ms, NO_LOG)


def supervised_step(compiled: Any, name: str, witnessed: Rules) -> Callable[..., None]:
    """The rule `name`, taken again in Python if it fails."""

    def step(state: Any, params: Any, *more: Any) -> None:
        before = duplicate(state)
        try:
            with _lent(params) as numbers:
                compiled(state, numbers, *more)
        except InputError:
            raise
        except Exception:
            if name == "advance" and state.ms > before.ms:
                compiled(before, duplicate(params), state.ms - 1)
            with naming_the_run(before):
                getattr(witnessed, name)(before, duplicate(params), *more)
            raise

    return step


@contextmanager
def _lent(params: Any) -> Iterator[Any]:
    """Yield a copy of `params` and raise if it changes: a designer's own `njit` can write to it."""
    yield (numbers := duplicate(params))
    if numbers.tobytes() != params.tobytes():
        changed = [name for name in params.dtype.names if numbers[name] != params[name]]
        raise InputError(f"A rule has changed numbers.{changed[0]}. {WRITES_NUMBERS}")


def _clock(seat: NDArray[Any]) -> int:
    return int(seat["state"]["ms"][0])
