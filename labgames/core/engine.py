"""A game's rules, compiled: single steps for a person, and batches of runs for bots."""

import types
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.core import loop
from labgames.core.bots import Bot
from labgames.core.compiling import entry_point, nb, package_folder
from labgames.core.game import Game
from labgames.core.parameters import Choice
from labgames.core.records import Record

_NO_LOG = np.zeros((0, 2), np.int64)


class Engine:
    """Each part is compiled, or loaded from the cache, when it is first used."""

    def __init__(self, game: Game) -> None:
        self._game = game
        rules = game.rules
        parts = {"state": rules.state, "sight": rules.sight, "mind": rules.mind}
        self._seat: Any = type("Seat", (loop.Seat, Record), {"__annotations__": parts})
        self._state = nb.from_dtype(rules.state.dtype)
        self._params = nb.from_dtype(rules.params.dtype)
        self._decision = nb.void(nb.from_dtype(rules.sight.dtype), nb.from_dtype(rules.mind.dtype))
        self._bots: dict[object, Callable[..., Any]] = {}

    @cached_property
    def start(self) -> Callable[[Any, Any], None]:
        return self._compile(self._game.rules.start, nb.void(self._state, self._params))

    @cached_property
    def act(self) -> Callable[[Any, Any, int], None]:
        return self._compile(self._game.rules.act, nb.void(self._state, self._params, nb.int64))

    @cached_property
    def advance(self) -> Callable[[Any, Any, int], None]:
        return self._compile(self._game.rules.advance, nb.void(self._state, self._params, nb.int64))

    def seat(self, bot: Bot, seed: int, runs: range) -> NDArray[Any]:
        """Fresh seats for `runs`. A run's luck depends on its seed and number alone."""
        seats = np.zeros(len(runs), self._seat.dtype)
        seats["state"]["seed"] = seed
        seats["state"]["run"] = np.arange(runs.start, runs.stop)
        for name, value, kind in bot.limits.parameters():
            seats["mind"][name] = kind.options.index(value) if isinstance(kind, Choice) else value
        return seats

    def player(self, bot: Bot, params: Any) -> Callable[..., None]:
        """A function `(seats, until_ms, log=none)` that plays on. Threads may share it."""
        play_on = self._play_on
        if bot.decide not in self._bots:
            self._bots[bot.decide] = self._compile(bot.decide, self._decision)
        decide = self._bots[bot.decide]

        def play(seats: NDArray[Any], until_ms: int, log: NDArray[np.int64] = _NO_LOG) -> None:
            play_on(decide, seats, params, until_ms, log)

        return play

    @cached_property
    def _play_on(self) -> Callable[..., None]:
        rules = types.ModuleType("rules")  # Numba resolves a module's functions when it compiles
        vars(rules).update(vars(self._game.rules))
        # Declaring the bot by its type lets one cached loop serve every bot.
        bot, seats = nb.types.FunctionType(self._decision), nb.from_dtype(self._seat.dtype)[::1]
        return entry_point(
            loop.play_on,
            nb.void(bot, seats, self._params, nb.int64, nb.int64[:, ::1]),
            title=self._game.title,
            sources=package_folder(self._game.rules.start),
            bind={"rules": rules},
        )

    def _compile(self, function: Callable[..., Any], signature: Any) -> Callable[..., Any]:
        sources = package_folder(function)
        return entry_point(function, signature, title=self._game.title, sources=sources)


@cache
def engine_for(game: Game) -> Engine:
    return Engine(game)
