"""A game's rules, compiled: single steps for a replay, and the bots' loop for simulations."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from numpy.typing import NDArray

from labgames import folders
from labgames.bots.bot import Bot
from labgames.bots.own_bots import deciding
from labgames.contract.game import Game
from labgames.contract.records import duplicate, filled
from labgames.engine import loop
from labgames.engine.compiled import own_functions
from labgames.engine.compiled.entry_points import EntryPoint, compile_all, learn_new_rules, nb
from labgames.engine.compiled.supervising import WITNESSED_RUNS, Supervisor, supervised_step
from labgames.engine.compiled.witness import Witnessed
from labgames.engine.interface import Inputs
from labgames.engine.own_rules import OwnRules
from labgames.engine.plain.own_functions import explained
from labgames.engine.plain.records import as_view
from labgames.engine.seats import PlayOn, RecordEngine
from labgames.own_code.errors import naming_the_run


class CompiledEngine(RecordEngine):
    """Each part is compiled, or loaded from the cache, when it is first used."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        rules = game.rules
        self._own = rules if isinstance(rules, OwnRules) else None
        self._state, self._params, self._sight, self._mind = (
            nb.from_dtype(kind.dtype)
            for kind in (rules.state, rules.params, rules.sight, rules.mind)
        )
        self._decision = nb.void(self._sight, self._mind)
        self._bots: dict[object, EntryPoint] = {}
        self._players: dict[object, PlayOn] = {}
        self._witnessed: set[str] = set()

    def start(self, params: Any, seed: int, run: int) -> Any:
        state = self.game.rules.state.new()
        state.seed, state.run = seed, run
        self._steps.start(state, params)
        return state

    def act(self, state: Any, params: Any, action: int) -> None:
        self._steps.act(state, params, action)

    def advance(self, state: Any, params: Any, until_ms: int) -> None:
        self._steps.advance(state, params, until_ms)

    def observe(self, state: Any, params: Any) -> Any:
        self._steps.observe(state, params, sight := self.game.rules.sight.new())
        return sight

    def copy(self, state: Any) -> Any:
        return duplicate(state)

    def restore(self, fields: Mapping[str, Any]) -> Any:
        return filled(self.game.rules.state, fields)

    def gains_from_threads(self, bot: Bot) -> bool:
        return not bot.slow

    def prepare(self, bot: Bot, packed: Any, seed: int, runs: int, until_ms: int) -> None:
        super().prepare(bot, packed, seed, runs, until_ms)
        if bot.slow:  # it is Python already, but the game's rules are not
            bot = self.game.bots["random"]
        if (bot.own or self._own) and bot.name not in self._witnessed:
            trial = self.runs(bot, packed, seed, range(min(runs, WITNESSED_RUNS)))
            self._supervisor(bot).witness(trial.seats, packed, until_ms)
            self._witnessed.add(bot.name)

    def player(self, bot: Bot) -> PlayOn:
        if (key := (bot.decide, bot.slow)) not in self._players:
            if bot.slow:
                self._players[key] = self._in_python(bot, self._steps)
            elif bot.own or self._own:
                self._players[key] = self._supervisor(bot).play
            else:
                self._players[key] = self._compiled(bot)
        return self._players[key]

    @cached_property
    def _rules(self) -> Any:
        """The rules. A designer's are compiled one by one, so that an error names its line."""
        if self._own is None:
            return self.game.rules
        return own_functions.compiled_rules(self._own, self.game.title)

    @cached_property
    def _steps(self) -> SimpleNamespace:
        more = {"start": (), "act": (nb.int64,), "advance": (nb.int64,), "observe": (self._sight,)}
        kinds = {name: (self._state, self._params, *rest) for name, rest in more.items()}
        if self._own is None:
            entries = {
                name: self._entry(getattr(self._rules, name), nb.void(*kinds[name]))
                for name in kinds
            }
            compile_all(list(entries.values()))
            return SimpleNamespace(**{name: entry.compiled for name, entry in entries.items()})
        steps = {}
        for name in kinds:
            (rule := getattr(self._rules, name)).compile(kinds[name])  # a copy would have no guards
            steps[name] = supervised_step(rule, name, self._witnessed_rules)
        return SimpleNamespace(**steps)

    @cached_property
    def _witnessed_rules(self) -> Any:
        return self._own.around_copies(Witnessed) if self._own else self._steps

    @cached_property
    def _loop(self) -> EntryPoint:
        # Declaring the bot by its type lets one cached loop serve every bot.
        bot, seats = nb.types.FunctionType(self._decision), nb.from_dtype(self.seat.dtype)[::1]
        signature = nb.void(bot, seats, self._params, nb.int64, nb.int64[:, ::1])
        return self._entry(loop.for_rules(self._rules), signature)

    def _compiled(self, bot: Bot) -> PlayOn:
        if bot.decide not in self._bots:
            self._bots[bot.decide] = (
                own_functions.compiled_bot(bot, self._decision, self.game.title)
                if bot.own
                else self._entry(bot.decide, self._decision)
            )
        decide = self._bots[bot.decide]
        compile_all([self._loop, decide])
        return partial(self._loop.compiled, decide.compiled)

    def _supervisor(self, bot: Bot) -> Supervisor:
        own = self._own
        look_ms = own.tick_ms if own else round(1000 / bot.mind_fields["taps_per_second"])
        return Supervisor(
            self._compiled(bot), lambda: self._in_python(bot, self._witnessed_rules), look_ms
        )

    def _in_python(self, bot: Bot, rules: object) -> PlayOn:
        """The same loop uncompiled, which can say in which run a designer's code failed."""
        learn_new_rules()  # for any helper that the designer has compiled
        play_on, kinds = loop.for_rules(rules), (self.game.rules.sight, self.game.rules.mind)
        decide = bot.decide
        if bot.slow:
            decide = deciding(bot, explained(partial(_on_views, bot.source, kinds), bot.source))
        elif bot.own:
            decide = deciding(bot, Witnessed(bot.own, *kinds[: bot.own.arguments]))

        def play(seats: NDArray[Any], params: Any, until_ms: int, log: Inputs) -> None:
            for seat in seats:
                with naming_the_run(seat.state):
                    play_on(decide, [seat], params, until_ms, log)

        return play

    def _entry(self, function: Callable[..., Any], signature: Any) -> EntryPoint:
        is_ours = Path(inspect.getfile(function)).is_relative_to(folders.PACKAGE)
        sources = self.game.sources if is_ours else ()  # code outside the package is never cached
        return EntryPoint(function, signature, self.game.title, *sources)


def _on_views(function: Callable[..., Any], kinds: tuple[type, ...], *records: Any) -> Any:
    return function(*map(as_view, kinds, records))
