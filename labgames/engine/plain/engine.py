"""A game's rules, called as they are written, on ordinary Python objects."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from numpy.typing import NDArray

from labgames.bots.bot import Bot
from labgames.bots.own_bots import deciding
from labgames.contract.errors import InputError
from labgames.contract.game import Game
from labgames.contract.records import as_record, filled
from labgames.engine import loop
from labgames.engine.interface import Inputs
from labgames.engine.own_rules import OwnRules
from labgames.engine.plain.own_functions import explained, python_copy
from labgames.engine.plain.records import as_plain
from labgames.engine.seats import PlayOn, RecordEngine
from labgames.own_code.errors import RETURNS_SOMETHING, naming_the_run
from labgames.own_code.functions import OwnFunction


class PlainEngine(RecordEngine):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        rules = game.rules
        self._rules = rules.around_copies(_as_rule) if isinstance(rules, OwnRules) else rules
        self._loop = loop.for_rules(self._rules)
        self._latest: tuple[bytes, Any] = b"", None  # some packed params, and their plain form

    def params(self, packed: Any) -> Any:
        if isinstance(self.game.rules, OwnRules):  # which might write to them by mistake
            return as_plain(self._rules.params, packed)
        # Shared, since they can take a megabyte and a notebook keeps every game that it has shown.
        latest = self._latest  # read once, since another thread may replace it
        if latest[0] != (content := packed.tobytes()):
            latest = self._latest = content, as_plain(self._rules.params, packed)
        return latest[1]

    def start(self, params: Any, seed: int, run: int) -> Any:
        state = as_plain(self._rules.state, self._rules.state.new())
        state.seed, state.run = seed, run
        with naming_the_run(state):
            self._rules.start(state, params)
        return state

    def act(self, state: Any, params: Any, action: int) -> None:
        with naming_the_run(state):
            self._rules.act(state, params, action)

    def advance(self, state: Any, params: Any, until_ms: int) -> None:
        with naming_the_run(state):
            self._rules.advance(state, params, until_ms)

    def observe(self, state: Any, params: Any) -> Any:
        sight = as_plain(self._rules.sight, self._rules.sight.new())
        with naming_the_run(state):
            self._rules.observe(state, params, sight)
        return sight

    def copy(self, state: Any) -> Any:
        return as_plain(self._rules.state, state)

    def restore(self, fields: Mapping[str, Any]) -> Any:
        return as_plain(self._rules.state, filled(self._rules.state, fields))

    def player(self, bot: Bot) -> PlayOn:
        if bot.slow:
            return partial(self._play_on, deciding(bot, explained(bot.source, bot.source)))
        if bot.own and bot.source:
            choose = explained(python_copy(bot.own), bot.source)
            return partial(self._play_on, deciding(bot, choose))
        if bot.own:
            return partial(self._play_on, _as_rule(bot.own, is_bot=True))
        return partial(self._play_on, bot.decide)

    def _play_on(
        self, decide: Any, seats: NDArray[Any], packed: Any, until_ms: int, log: Inputs
    ) -> None:
        params = self.params(packed)
        for index in range(len(seats)):
            seat = as_plain(self.seat, seats[index])
            with naming_the_run(seat.state):
                self._loop(decide, [seat], params, until_ms, log)
            seats[index] = as_record(seat)


def _as_rule(own: OwnFunction, *kinds: type, is_bot: bool = False) -> Any:
    function = explained(python_copy(own), own.source)

    def call(*arguments: Any) -> None:
        if function(*arguments) is not None:
            raise InputError(f"{own.source.__name__} {RETURNS_SOMETHING[is_bot]}")

    return call
