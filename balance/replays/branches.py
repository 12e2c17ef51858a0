"""Many runs from one moment of one game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.running.experiment import Experiment
from labgames.bots.finding import AnyBot
from labgames.contract.luck import BOT_STREAM, luck_paths, reseed_all
from labgames.sessions.session import Session
from labgames.storage.plays import Play

# No simulation reaches these run numbers, so no branch shares the luck of the game that it left.
_FIRST_RUN = 2**31


class Branch(Experiment):
    """A bot takes over from `session`. Without `fresh_luck`, the world keeps the luck that it had,
    and only the bot's own differs from run to run."""

    def __init__(
        self,
        play: Play,
        session: Session,
        bot: AnyBot,
        runs: int,
        seed: int,
        *,
        fresh_luck: bool = True,
        max_seconds: float | None = None,
    ) -> None:
        cap = max_seconds or session.state.ms / 1000 + play.design.game.max_seconds
        super().__init__(play.design, bot, runs, seed, play.level, min(cap, 10**6))
        self.params, self._fresh_luck = session.params, fresh_luck
        first = super().seat(range(1))
        first["state"], first["started"] = session.taken_over().state, True
        self._first: NDArray[Any] | None = first

    def carry_on_from(self, seat: NDArray[Any]) -> None:
        """Start from the seat of the bot that is playing, whose plans then need no second look."""
        self._first = seat.copy()

    def start_afresh(self) -> None:
        """Begin each run as a simulation does, from the same numbers and starting values."""
        self._first = None

    def seat(self, runs: range) -> NDArray[Any]:
        if self._first is None:
            return super().seat(runs)
        raw = np.dtype((np.void, self._first.itemsize))  # NumPy copies fields slowly
        seats = self._first.view(raw).repeat(len(runs)).view(self._first.dtype)
        numbers = _FIRST_RUN + np.arange(runs.start, runs.stop)
        reseed_all(seats["mind"]["luck"], self.seed, numbers, BOT_STREAM)
        if self._fresh_luck:
            states, stream = seats["state"], 2**20  # beyond any that a game numbers itself
            states["seed"], states["run"] = self.seed, numbers  # for streams yet to be seeded
            for path in luck_paths(states.dtype):
                streams = states
                for name in path:
                    streams = streams[name]
                stream = reseed_all(streams, self.seed, numbers, stream)
        return seats
