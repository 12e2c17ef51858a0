"""One game in a person's hands: it owns the seed, the clock and the history."""

import copy
import time
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from labgames.contract.records import snapshot
from labgames.engine.interface import Engine


class Session:
    def __init__(
        self, engine: Engine, packed: Any, seed: int, run: int = 0, speed: float = 1
    ) -> None:
        self.engine, self.packed, self.params = engine, packed, engine.params(packed)
        self.speed, self._spare_ms = speed, 0.0
        self.began_ns = time.time_ns()
        self.seats: list[str] = []  # who is in each, if there are several
        self.taken_over_ms: int | None = None
        self.inputs: list[tuple[int, int]] = []  # (ms, input)
        self.state: Any = engine.start(self.params, seed, run)

    @cached_property
    def plain_params(self) -> Any:
        """For views, which only read it."""
        return _snapshot(self.packed.dtype, self.packed.tobytes())

    @property
    def progress(self) -> tuple[int, int]:
        """The time and the number of inputs, which change whenever the game does."""
        return int(self.state.ms), len(self.inputs)

    def press(self, action: int) -> None:
        self.advance_to(int(self.state.ms))  # what is due now comes first, as it does for a bot
        if not self.state.done:
            self.inputs.append((int(self.state.ms), int(action)))
            self.engine.act(self.state, self.params, int(action))

    def tick(self, seconds: float) -> None:
        """Let a frame's worth of real time pass. Parts of a millisecond carry over."""
        whole, self._spare_ms = divmod(self._spare_ms + seconds * self.speed * 1000, 1)
        self.advance_to(int(self.state.ms + whole))

    def advance_to(self, ms: int) -> None:
        if not self.state.done:
            self.engine.advance(self.state, self.params, ms)

    def taken_over(self) -> Self:
        """A copy for another player to take over, with all held inputs released."""
        fork = copy.copy(self)
        fork.state, fork.inputs = self.engine.copy(self.state), list(self.inputs)
        fork.began_ns, fork.taken_over_ms = time.time_ns(), int(self.state.ms)
        if (let_go := self.engine.game.let_go) is not None:
            fork.press(let_go)
        return fork


@lru_cache(maxsize=4)
def _snapshot(dtype: Any, content: bytes) -> Any:
    """Shared, since it can take a megabyte and a notebook keeps every game that it has shown."""
    return snapshot(np.frombuffer(content, dtype)[0])
