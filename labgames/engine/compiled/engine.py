"""A game's rules, compiled: single steps for a person, and batches of runs for bots."""

import types
from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.bots import own_bots
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.contract.game import Game
from labgames.contract.luck import reseed
from labgames.contract.records import Record
from labgames.engine import loop
from labgames.engine.compiled.entry_points import entry_point, nb, package_folder, plain
from labgames.engine.compiled.supervising import (
    NO_LOG,
    PlayOn,
    Supervisor,
    naming_the_run,
    supervised_step,
)
from labgames.engine.compiled.witness import Witnessed
from labgames.engine.loop import MAX_INPUTS
from labgames.own_code import checks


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
        self.record_types = (self._state, self._params, *self._decision.args)
        self.input_type = nb.int64
        self._bots: dict[object, Callable[..., Any]] = {}
        self._witnessed: set[str] = set()

    @cached_property
    def start(self) -> Callable[[Any, Any], None]:
        return self._step("start")

    @cached_property
    def act(self) -> Callable[[Any, Any, int], None]:
        return self._step("act", nb.int64)

    @cached_property
    def advance(self) -> Callable[[Any, Any, int], None]:
        return self._step("advance", nb.int64)

    def seat(self, bot: Bot, seed: int, runs: range) -> NDArray[Any]:
        """Fresh seats for `runs`. A run's luck depends on its seed and number alone."""
        seats = np.zeros(len(runs), self._seat.dtype)
        seats["state"]["seed"] = seed
        seats["state"]["run"] = np.arange(runs.start, runs.stop)
        minds = seats["mind"]
        for name, value in bot.mind_fields.items():
            minds[name] = value
        return seats

    def player(self, bot: Bot, params: Any) -> Callable[..., None]:
        """A function `(seats, until_ms, log=none)` that plays on. Threads may share it."""
        if bot.source:
            checks.refuse_is_on_a_number(bot.source, self._game.rules.sight)
        if bot.slow:
            play_on = self._in_python(bot, self._steps)
        elif bot.own or self._game.own_rules:
            play_on = self._supervisor(bot).play
        else:
            play_on = self._compiled(bot)

        def play(seats: NDArray[Any], until_ms: int, log: NDArray[np.int64] = NO_LOG) -> None:
            play_on(seats, params, until_ms, log)

        return play

    def witness(self, bot: Bot, params: Any, seats: NDArray[Any], until_ms: int) -> None:
        """Refuse a designer's code that plays `seats` otherwise than Python would. Once a bot."""
        if bot.slow:  # it is Python already, but the game's rules are not
            bot = self._game.bots["random"]
        if (bot.own or self._game.own_rules) and bot.name not in self._witnessed:
            self._supervisor(bot).witness(seats, params, until_ms)
            self._witnessed.add(bot.name)

    def logged(
        self, bot: Bot, params: Any, seed: int, run: int, until_ms: int
    ) -> tuple[Any, NDArray[np.int64]]:
        """One run's last state, and a row of (ms, input) for each of its inputs."""
        seats, log = self.seat(bot, seed, range(run, run + 1)), np.empty((MAX_INPUTS, 2), np.int64)
        self.player(bot, params)(seats, until_ms, log)
        if seats[0].logged == MAX_INPUTS:
            raise InputError(f"This run has over {MAX_INPUTS:,} inputs. Lower max_seconds.")
        return seats[0].state, log[: seats[0].logged].copy()

    def _step(self, name: str, *more: Any) -> Callable[..., None]:
        rule = getattr(self._game.rules, name)
        if not (own := self._game.own_rules):
            return self._compile(rule, nb.void(self._state, self._params, *more))
        rule.compile((self._state, self._params, *more))  # itself, since a copy has no guards
        return supervised_step(rule, name, own.witnessed)

    @cached_property
    def _steps(self) -> types.SimpleNamespace:
        observe = self._step("observe", self.record_types[2])
        return types.SimpleNamespace(
            start=self.start, act=self.act, advance=self.advance, observe=observe
        )

    def _supervisor(self, bot: Bot) -> Supervisor:
        own = self._game.own_rules

        def witnessed() -> PlayOn:
            return self._in_python(bot, own.witnessed if own else self._steps)

        look_ms = own.tick_ms if own else round(1000 / bot.mind_fields["taps_per_second"])
        return Supervisor(self._compiled(bot), witnessed, look_ms)

    def _compiled(self, bot: Bot) -> PlayOn:
        if bot.decide not in self._bots:
            self._bots[bot.decide] = self._compile_bot(bot)
        return partial(self._play_on, self._bots[bot.decide])

    def _compile_bot(self, bot: Bot) -> Callable[..., Any]:
        if bot.source is None:
            return self._compile(bot.decide, self._decision)
        with checks.explaining(bot.source, own_bots.SLOW_PATH):
            return entry_point(bot.decide, self._decision, title=self._game.title, sources=None)

    def _in_python(self, bot: Bot, rules: object) -> PlayOn:
        """The same loop uncompiled, which can say in which run a designer's code failed."""
        names = {**vars(loop), "rules": rules, "reseed": plain(reseed)}
        play_on, records = types.FunctionType(loop.play_on.__code__, names), self._game.rules
        if bot.source:
            decide = own_bots.in_python(bot, records)
        else:
            decide = Witnessed(bot.own, records.sight, records.mind) if bot.own else bot.decide

        def play(seats: NDArray[Any], params: Any, until_ms: int, log: Any) -> None:
            for seat in seats:
                with naming_the_run(seat.state):
                    play_on(decide, [seat], params, until_ms, log)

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
            sources=self._sources(self._game.rules.start),
            bind={"rules": rules},
        )

    def _compile(self, function: Callable[..., Any], signature: Any) -> Callable[..., Any]:
        sources = self._sources(function)
        return entry_point(function, signature, title=self._game.title, sources=sources)

    def _sources(self, function: Callable[..., Any]) -> Path | None:
        """None for what must not be cached: a game made in a notebook can change at any time."""
        return None if self._game.own_code else package_folder(function)


@cache
def engine_for(game: Game) -> Engine:
    return Engine(game)
