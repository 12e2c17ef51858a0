"""One game in a person's hands: it owns the seed, the clock and the history."""

import copy
import time
from functools import cached_property
from typing import Any, Self

from labgames.contract.game import Game
from labgames.contract.records import duplicate, snapshot
from labgames.engine.compiled.engine import engine_for


class Session:
    def __init__(self, game: Game, params: Any, seed: int, run: int = 0, speed: float = 1) -> None:
        engine = engine_for(game)
        # Looked up now, so that nothing compiles in the middle of a game.
        self._act, self._advance = engine.act, engine.advance
        self._let_go, self._spare_ms = game.let_go, 0.0
        self.params, self.speed = params, speed
        self.began_ns = time.time_ns()
        self.taken_over_ms: int | None = None
        self.inputs: list[tuple[int, int]] = []  # (ms, input)
        self.state: Any = game.rules.state.new()
        self.state.seed, self.state.run = seed, run
        engine.start(self.state, params)

    @cached_property
    def plain_params(self) -> Any:
        """For views. A copy for each seek in a replay would soon cost a full garbage collection."""
        return snapshot(self.params)

    def press(self, action: int) -> None:
        self.advance_to(int(self.state.ms))  # what is due now comes first, as it does for a bot
        if not self.state.done:
            self.inputs.append((int(self.state.ms), int(action)))
            self._act(self.state, self.params, int(action))

    def tick(self, seconds: float) -> None:
        """Let a frame's worth of real time pass. Parts of a millisecond carry over."""
        whole, self._spare_ms = divmod(self._spare_ms + seconds * self.speed * 1000, 1)
        self.advance_to(int(self.state.ms + whole))

    def advance_to(self, ms: int) -> None:
        if not self.state.done:
            self._advance(self.state, self.params, ms)

    def taken_over(self) -> Self:
        """A copy for other hands, with nothing left held down."""
        fork = copy.copy(self)
        fork.state, fork.inputs = duplicate(self.state), list(self.inputs)
        fork.began_ns, fork.taken_over_ms = time.time_ns(), int(self.state.ms)
        if self._let_go is not None:
            fork.press(self._let_go)
        return fork
