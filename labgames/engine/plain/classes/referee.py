"""One class game in progress, and the steps that move it on."""

import copy
import inspect
import math
from collections import deque
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np

from labgames.contract.class_game import Game
from labgames.contract.errors import InputError
from labgames.engine.plain.classes.tables import SHARED

MAX_MOVES = 100_000  # in one run of a game of turns, which is then cut off
TURN_MS = 1000  # a replay of a game of turns shows one move in this time

_MOVES_REMEMBERED = 60


class Numbers(NamedTuple):
    table: Any
    levels: tuple[Any, ...]  # those to be played, if the game has levels


class State:
    """The designer's object, and what the lab knows about it."""

    def __init__(self, game: Game, seed: int, run: int) -> None:
        self.game, self.seed, self.run = game, seed, run
        self.done = self.won = False
        self.winner: int | None = None
        self.reason = ""
        self.ms = 0  # on a replay's clock
        self.ticks = self.moves_made = self.level_index = 0
        self.last_moves: deque[tuple[int, Any]] = deque(maxlen=_MOVES_REMEMBERED)  # with its seat
        self.bot_seed = -1 - game._lab_seed
        self.hands: dict[int, Any] = {}  # what each seat's bot is about to do, in real time
        self.loops: dict[int, int] = {}  # how far each has got in the loop of its habit

    @property
    def score(self) -> float:
        return self.game.score

    @cached_property
    def bot_random(self) -> Random:
        return Random(self.bot_seed % 2**65)


class Referee:
    """It calls methods through the class, so an attribute such as `self.moves` hides none."""

    def __init__(self, cls: type[Game]) -> None:
        self.cls, self.players = cls, cls.players
        self.tick = getattr(cls, "tick", None) if callable(getattr(cls, "tick", None)) else None
        self.see = None if cls.see is Game.see else cls.see
        self.tick_ms = 1000 * cls.tick_seconds
        self.has_choices = cls.moves is not Game.moves or bool(cls.keys)
        takes_move = len(inspect.signature(cls.play).parameters) > 1
        self.play: Any = cls.play if takes_move else lambda game, move: cls.play(game)  # type: ignore[call-arg]

    def __reduce__(self) -> tuple[Any, ...]:
        return Referee, (self.cls,)

    def new(self, numbers: Numbers, seed: int, run: int) -> State:
        """A game that `begin` has yet to set up."""
        game = object.__new__(self.cls)
        game._lab_ending, game._lab_seed, game._lab_sounds = None, seed << 32 | run, None
        game.numbers, game.player, game.score, game.seconds = numbers.table, 0, 0, 0
        return State(game, seed, run)

    def begin(self, state: State, numbers: Numbers) -> None:
        game = state.game
        if numbers.levels:
            game.level = numbers.levels[0]
        self.cls.__init__(game)
        self.cls.start(game)
        self.settle(state, numbers)

    def begin_next(self, state: State, numbers: Numbers) -> None:
        """After a level that was played alone, carry on into the one of `numbers`."""
        game = state.game
        state.done = state.won = False
        state.winner, state.reason, state.moves_made = None, "", 0
        game._lab_ending, game.level, game.player = None, numbers.levels[0], 0
        self.cls.start(game)
        self.settle(state, numbers)

    def reseed(self, state: State, seed: int, run: int) -> None:
        state.seed, state.run, state.game._lab_seed = seed, run, seed << 32 | run
        state.bot_seed = -1 - state.game._lab_seed
        if "random" in vars(state.game):  # in place, since a deck may hold it too
            state.game.random.seed(state.game._lab_seed)

    def legal(self, game: Game) -> list[Any]:
        return self.as_legal(self.cls.moves(game))

    def as_legal(self, moves: Any) -> list[Any]:
        """What `moves()` gave, checked and as a list."""
        if type(moves) is not list:
            moves = _listed(moves)
        if not moves and not self.tick:
            raise InputError(
                "moves() gave no legal move, and the game has not ended. Call self.end() when "
                'nothing can be done, or offer a move such as "pass".'
            )
        return moves  # type: ignore[no-any-return]

    def make(self, state: State, numbers: Numbers, seat: int, move: Any) -> None:
        state.last_moves.append((seat, move))
        state.moves_made += 1
        self.play(state.game, move)
        self.settle(state, numbers)

    def tick_once(self, state: State, numbers: Numbers) -> None:
        assert self.tick
        state.ticks += 1
        state.ms = math.ceil(state.ticks * self.tick_ms - 1e-6)
        state.game.seconds = state.ticks * self.tick_ms / 1000
        self.tick(state.game, self.tick_ms / 1000)
        if state.game._lab_ending is not None:
            self.settle(state, numbers)

    def ticks_by(self, ms: int) -> int:
        return math.floor((ms + 1e-6) / self.tick_ms)

    def settle(self, state: State, numbers: Numbers) -> None:
        """After a call of `end`, go on to the next level or close the game."""
        game = state.game
        while (ending := game._lab_ending) is not None and not state.done:
            self.check_seat(ending.winner or 0, "winner")
            if self.players > 1 and not isinstance(ending.won, bool | np.bool_):
                raise InputError(
                    f"To name the seat that won, write self.end(winner={ending.won!r})."
                )
            won = bool(ending.won) if ending.winner is None else ending.winner == 0
            if won and state.level_index + 1 < len(numbers.levels):
                state.level_index += 1
                game._lab_ending = None
                game.level = numbers.levels[state.level_index]
                game.player = 0
                self.cls.start(game)
            else:
                is_draw = self.players > 1 and ending.winner is None
                state.done, state.won, state.winner = True, bool(won), ending.winner
                state.reason = str(ending.reason) or (
                    "won" if won else "draw" if is_draw else "lost"
                )

    def check_seat(self, seat: object, name: str) -> None:
        if seat not in range(self.players):
            raise InputError(
                f"{name} is {seat!r}, and the seats are counted from 0 to {self.players - 1}. "
                f"The class has players = {self.players}."
            )

    def seconds(self, state: State) -> float:
        return state.ms / 1000 if self.tick else state.game.seconds

    def copy(self, state: State) -> State:
        twin = copy.copy(state)
        twin.game = copy_of_game(state.game, self.cls)
        twin.last_moves, twin.hands, twin.loops = state.last_moves.copy(), {}, {}
        vars(twin).pop("bot_random", None)
        return twin


def copy_of_game(game: Game, cls: type[Game]) -> Game:
    twin = object.__new__(cls)
    twin._lab_ending, twin._lab_seed, twin._lab_sounds = game._lab_ending, game._lab_seed, None
    memo: dict[Any, Any] = {SHARED: True, id(game): twin}
    if (luck := vars(game).get("random")) is not None:
        memo[id(luck)] = copy.copy(luck)  # a deep copy would visit each of its 625 numbers
    try:
        vars(twin).update(copy.deepcopy(vars(game), memo))
    except TypeError as error:
        raise InputError(
            f"{cls.__name__} holds something that cannot be copied: {error}. Keep its state in "
            "lists, dicts, sets and objects of your own, and not in a generator or an open file."
        ) from None
    return twin


def _listed(moves: Any) -> list[Any]:
    if isinstance(moves, set | frozenset):
        return sorted(moves, key=repr)  # its own order differs from one Python to the next
    if isinstance(moves, str) or not hasattr(moves, "__iter__"):
        raise InputError(f"moves() must return a list of moves, and it returned {moves!r:.60}.")
    return list(moves.keys() if isinstance(moves, Mapping) else moves)
