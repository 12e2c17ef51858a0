"""Runs of a class game, each played by the bots in its seats."""

from bdb import BdbQuit
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any

import numpy as np

from labgames.contract.errors import InputError
from labgames.contract.game import Columns
from labgames.engine.decisions import Playing, play_together
from labgames.engine.interface import Inputs, Runs, Stop
from labgames.engine.plain.classes import columns
from labgames.engine.plain.classes.errors import run_error
from labgames.engine.plain.classes.referee import MAX_MOVES, TURN_MS, Numbers, Referee, State
from labgames.engine.plain.classes.seats import Looker, Player, ask_policies, illegal

Log = list[tuple[int, int]]  # the time and the input of each move


def as_input(index: int, seat: int, referee: Referee) -> int:
    """A move is recorded as its place among the legal ones, and the seat that made it."""
    return 1 + index * referee.players + seat


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController  # here, so that a game opens without it

    return ThreadpoolController()


class ClassRuns(Runs):
    def __init__(
        self,
        referee: Referee,
        numbers: Numbers,
        players: Sequence[Player],
        states: list[State],
        label: str,
        have_begun: bool = False,
    ) -> None:
        self._referee, self._numbers, self._players, self._label = referee, numbers, players, label
        self.states, self._have_begun = states, have_begun
        self._looker = Looker(referee)
        self.most_moves = min((one.habit and one.habit.most_moves) or MAX_MOVES for one in players)

    def play(self, until_ms: int) -> None:
        self._play_all(until_ms, [None] * len(self.states))

    def play_logged(self, until_ms: int) -> list[Inputs]:
        self.logs: list[Log] = [[] for _ in self.states]
        self._play_all(until_ms, self.logs)
        return [np.array(log, np.int64).reshape(-1, 2) for log in self.logs]

    def before_its_error(self) -> tuple[Inputs, int] | None:
        state, log = self.states[0], self.logs[0]
        end_ms = max(state.ms - 1, 0) if self._referee.tick else len(log) * TURN_MS
        made = [(ms, action) for ms, action in log if ms <= end_ms]
        return np.array(made, np.int64).reshape(-1, 2), end_ms

    def state(self, index: int) -> State:
        return self._referee.copy(self.states[index])

    def columns(self, values: Any, level: int | None) -> Columns:
        return columns.columns_of(self.states, self._referee, self._numbers)

    def sample(self, stops: Sequence[Stop], values: Any, level: int | None) -> Columns:
        rows, most = [], self.most_moves
        for ms, moves in stops:
            self.most_moves = most if moves is None else min(moves, most)
            self.play(ms)
            rows += [columns.row_of(state, self._referee, self._numbers) for state in self.states]
        self.most_moves = most
        found = columns.as_columns(rows, columns.counters(self.states))
        return {name: column.reshape(len(stops), -1).T for name, column in found.items()}

    def branch(self, seed: int, numbers: range, fresh_luck: bool) -> Runs:
        states = [self._referee.copy(self.states[0]) for _ in numbers]
        for state, number in zip(states, numbers, strict=True):
            state.bot_seed = -1 - (seed << 32 | number)
            if fresh_luck:
                self._referee.reseed(state, seed, number)
        return ClassRuns(self._referee, self._numbers, self._players, states, "", have_begun=True)

    def set_limits(self, limits: Mapping[str, Any]) -> None:
        raise InputError(
            f"{self._referee.cls.__name__}: the bots of a class game cannot be fitted to plays. "
            "balance.standing shows where a play lies among them."
        )

    def drew_luck(self) -> bool:
        return any("random" in vars(one.game) or "bot_random" in vars(one) for one in self.states)

    def _play_all(self, until_ms: int, logs: Sequence[Log | None]) -> None:
        games = (
            self.playing(one, until_ms, log) for one, log in zip(self.states, logs, strict=True)
        )
        has_policy = any(player.policy for player in self._players)
        # On a policy's small arrays, more threads gain nothing and spin while they wait.
        with _thread_pools().limit(limits=1) if has_policy else nullcontext():
            play_together(games, ask_policies)
        self._have_begun = True

    def playing(self, state: State, until_ms: int, log: Log | None = None) -> Playing:
        referee = self._referee
        try:
            if not self._have_begun:
                referee.begin(state, self._numbers)
            yield from (self._in_real_time if referee.tick else self._in_turns)(
                state, until_ms, log
            )
        except BdbQuit:  # or a trial run would pass over it, and stop in the debugger again
            raise
        except Exception as error:
            raise run_error(error, state, referee, self._how_to_watch(state)) from error

    def _in_turns(self, state: State, until_ms: int, log: Log | None) -> Playing:
        """Until the game's own clock reads `until_ms`."""
        referee, game, numbers = self._referee, state.game, self._numbers
        moves, choose, play = referee.cls.moves, self._looker.choose, referee.play
        players, remember = dict(enumerate(self._players)), state.last_moves.append
        until, most = until_ms / 1000 - 1e-9, self.most_moves
        while not state.done and game.seconds < until and state.moves_made < most:
            if (seat := game.player) not in players:
                referee.check_seat(seat, "self.player")
            legal, player = moves(game), players[seat]
            if type(legal) is not list or not legal:
                legal = referee.as_legal(legal)
            if not referee.has_choices:
                index = 0
            elif player.policy is None and player.habit is None:  # the quick way
                index = choose(state, seat, player, legal)
            else:
                index = yield from self._looker.decide(state, seat, player, legal)
            if index < 0:
                raise illegal(player, None, legal)
            remember((seat, move := legal[index]))
            state.moves_made += 1
            play(game, move)
            if game._lab_ending is not None:
                referee.settle(state, numbers)
            if log is not None:
                log.append((state.moves_made * TURN_MS, as_input(index, seat, referee)))
        state.ms = state.moves_made * TURN_MS

    def _in_real_time(self, state: State, until_ms: int, log: Log | None) -> Playing:
        referee, game, last_tick = self._referee, state.game, self._referee.ticks_by(until_ms)
        seats = list(enumerate(self._players)) if referee.has_choices else []
        while not state.done and state.ticks < last_tick:
            for seat, player in seats:
                if seat in state.hands and state.ms < state.hands[seat][0]:
                    continue
                game.player = seat
                if (index := (yield from self._looker.in_real_time(state, seat, player))) >= 0:
                    referee.make(state, self._numbers, seat, referee.legal(game)[index])
                    if log is not None:
                        log.append((state.ms, as_input(index, seat, referee)))
                    if state.done:
                        return
            game.player = 0
            referee.tick_once(state, self._numbers)
        if not state.done:
            state.ms = max(state.ms, until_ms)

    def _how_to_watch(self, state: State) -> str:
        if not self._label:
            return ""
        levels, table = self._numbers.levels, self._numbers.table
        is_alone = levels and len(levels) < len(table["levels"])
        level = f", level={levels[0].number}" if is_alone else ""
        return (
            f"To replay it, with the same design: balance.watch(design, {state.run}, "
            f"seed={state.seed}, bot={self._label!r}{level})"
        )
