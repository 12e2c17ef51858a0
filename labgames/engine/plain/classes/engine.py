"""A class game behind the engine's interface."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from labgames.bots.bot import Bot
from labgames.contract.game import WAIT, Game
from labgames.engine.interface import Engine, Runs
from labgames.engine.plain.classes import mistakes
from labgames.engine.plain.classes.errors import RunError, run_error
from labgames.engine.plain.classes.referee import TURN_MS, Numbers, Referee, State
from labgames.engine.plain.classes.runs import ClassRuns, as_input
from labgames.engine.plain.classes.seats import Looker, Player, checked_sight, illegal


class ClassEngine(Engine):
    run_bytes = 100_000  # more than most take, so that a slice of a trace is over soon

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.referee: Referee = game.rules
        self._checked: set[str] = set()

    def params(self, packed: Numbers) -> Numbers:
        return packed

    def start(self, params: Numbers, seed: int, run: int) -> State:
        with self.explaining(state := self.referee.new(params, seed, run)):
            self.referee.begin(state, params)
        return state

    def act(self, state: State, params: Numbers, action: int) -> None:
        referee, game = self.referee, state.game
        index, seat = divmod(action - 1, referee.players)
        with self.explaining(state):
            if referee.tick:
                game.player = seat
            if seat == game.player and 0 <= index < len(legal := referee.legal(game)):
                referee.make(state, params, seat, legal[index])

    def advance(self, state: State, params: Numbers, until_ms: int) -> None:
        referee = self.referee
        if referee.tick:
            with self.explaining(state):
                while not state.done and state.ticks < referee.ticks_by(until_ms):
                    state.game.player = 0
                    referee.tick_once(state, params)
        else:  # the clock of a replay waits for the next move
            until_ms = min(until_ms, (state.moves_made + 1) * TURN_MS)
        if not state.done:
            state.ms = max(state.ms, until_ms)

    def observe(self, state: State, params: Numbers, seat: int = 0) -> dict[str, Any]:
        with self.explaining(state):
            return checked_sight(self.referee.cls.see(state.game, seat))

    def bot_input(self, state: State, seat: int, bot: Bot) -> int:
        """For a bot that plays against a person."""
        referee, looker, player = self.referee, Looker(self.referee), _players(bot)[0]
        with self.explaining(state):
            if referee.tick:
                state.game.player = seat
                index = looker.in_real_time(state, seat, player, referee)
            elif (
                index := looker.choose(state, seat, player, legal := referee.legal(state.game))
            ) < 0:
                raise illegal(player, None, legal)
        return as_input(index, seat, referee) if index >= 0 else WAIT

    def copy(self, state: State) -> State:
        return self.referee.copy(state)

    def restore(self, fields: Mapping[str, Any]) -> Any:
        raise ValueError("a class game is kept as its moves, and not as its state")

    def fields(self, state: State) -> dict[str, str]:
        ending = {"ms": state.ms, "done": state.done, "won": state.won, "reason": state.reason}
        return mistakes.written_out(vars(state.game) | {"player": 0} | ending)

    def prepare(self, bot: Bot, packed: Numbers, seed: int, runs: int, until_ms: int) -> None:
        if bot.name not in self._checked and not self.game.is_checked:
            mistakes.look_for(self.referee, packed, _players(bot), seed, min(runs, 3))
            self._checked.add(bot.name)

    def runs(self, bot: Bot, packed: Numbers, seed: int, numbers: range) -> Runs:
        states = [self.referee.new(packed, seed, run) for run in numbers]
        return ClassRuns(self.referee, packed, _players(bot), states, repr(bot))

    def hand_over(self, bot: Bot, packed: Numbers, state: State) -> Runs:
        return ClassRuns(self.referee, packed, _players(bot), [self.copy(state)], "", True)

    def gains_from_processes(self) -> bool:
        return True

    @contextmanager
    def explaining(self, state: State) -> Iterator[None]:
        try:
            yield
        except RunError:
            raise
        except Exception as error:
            again = (
                f"To meet it again, make those moves in labgames.play(design, seed={state.seed})."
            )
            raise run_error(error, state, self.referee, again * (not state.run)) from error


def _players(bot: Bot) -> list[Player]:
    return list(bot.players)  # type: ignore[attr-defined]
