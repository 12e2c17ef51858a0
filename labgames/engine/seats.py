"""What the two backends share for games made of records: runs are kept in one NumPy array."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.bots.bot import Bot
from labgames.bots.policies import seen_and_legal
from labgames.contract.errors import InputError
from labgames.contract.game import WAIT, Columns, Game
from labgames.contract.luck import BOT_STREAM, has_been_used, luck_paths, reseed_all
from labgames.contract.records import Record, as_record, snapshot
from labgames.engine.campaigns import RecordCampaigns
from labgames.engine.decisions import Hands, Playing
from labgames.engine.interface import MAX_INPUTS, Campaigns, Engine, Inputs, Picked, Runs, Stop
from labgames.engine.loop import Seat
from labgames.own_code import checks

PlayOn = Callable[[NDArray[Any], Any, int, Inputs], None]  # seats, packed, until_ms, log

NO_LOG = np.zeros((0, 2), np.int64)

_FRESH_STREAMS = 2**20  # the first, beyond any that a game numbers itself


class RecordEngine(Engine):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        parts = {"state": game.rules.state, "sight": game.rules.sight, "mind": game.rules.mind}
        seat: Any = type("Seat", (Seat, Record), {"__annotations__": parts})
        self.seat, self.run_bytes = seat, seat.dtype.itemsize

    @abstractmethod
    def player(self, bot: Bot) -> PlayOn:
        """The bot's loop. Threads may share it."""

    def fields(self, state: Any) -> dict[str, str]:
        return {name: repr(value) for name, value in vars(snapshot(as_record(state))).items()}

    def prepare(self, bot: Bot, packed: Any, seed: int, runs: int, until_ms: int) -> None:
        if bot.source:
            checks.refuse_is_on_a_number(bot.source, self.game.rules.sight)
        self.player(bot)

    def runs(self, bot: Bot, packed: Any, seed: int, numbers: range) -> "Seats":
        seats = np.zeros(len(numbers), self.seat.dtype)
        seats["state"]["seed"] = seed
        seats["state"]["run"] = np.arange(numbers.start, numbers.stop)
        minds = seats["mind"]
        for name, value in bot.mind_fields.items():
            minds[name] = value
        if habit := bot.habit:
            controls = self.game.controls
            seats["never"], seats["always"] = habit.never or WAIT, habit.always or WAIT
            seats["onward"], seats["choice_bits"] = controls.onward, controls.choice_bits
            if habit.loop is not None:
                minds["notes"][:, -1] = controls.onward
                minds["notes"][:, 1 : 2 + len(habit.loop)] = [len(habit.loop), *habit.loop]
        return Seats(self, bot, packed, seats)

    def hand_over(self, bot: Bot, packed: Any, state: Any) -> Runs:
        run = self.runs(bot, packed, 0, range(1))
        run.seats["state"], run.seats["started"] = as_record(state), True
        return run

    def decisions(
        self, params: Any, seed: int, run: int, hands: Hands, policies: Sequence[Any]
    ) -> tuple[Any, Playing]:
        """It acts at once and looks again a tap later, as a designer's own bot does."""
        state, end_ms = self.start(params, seed, run), 1000 * self.game.max_seconds

        def playing() -> Playing:
            while not state.done and state.ms < end_ms:
                seen, legal = seen_and_legal(self.game, self.observe(state, params))
                if (action := legal[(yield state, 0, seen, legal, policies[0])]) is not None:
                    self.act(state, params, action)
                if not state.done:
                    self.advance(state, params, state.ms + round(hands.gap_ms))

        return state, playing()

    def choices_made(self, params: Any, seed: int, run: int, inputs: Inputs) -> Iterator[Picked]:
        state, controls = self.start(params, seed, run), self.game.controls
        for ms, action in inputs.tolist():
            self.advance(state, params, ms)
            legal = controls.legal(snapshot(self.observe(state, params)))
            offered = {one & controls.choice_bits for one in [*legal, action]}
            yield Picked(sorted(offered), [action & controls.choice_bits])
            self.act(state, params, action)

    def campaigns(self, values: Any, seed: int, players: range) -> Campaigns:
        return RecordCampaigns(self, values, seed, players)

    def attempts_in(
        self, values: Any, packed: Any, seed: int, run: int, inputs: Sequence[Any], end_ms: int
    ) -> list[tuple[int, bool, float]]:
        params, found, began_ms = self.params(packed), [], 0
        state, onward = self.start(params, seed, run), self.game.controls.onward
        for ms, action in *inputs, (end_ms, None):
            self.advance(state, params, ms)
            if action in {onward, None}:
                level, has_ended, won, _ = self.game.standing(np.array([as_record(state)]), values)
                if (has_ended[0] or action is None) and state.ms > began_ms:
                    found.append(
                        (int(level[0]), bool(has_ended[0] & won[0]), (state.ms - began_ms) / 1000)
                    )
                    began_ms = int(state.ms)
            if action is not None:
                self.act(state, params, action)
        return found

    def work(self, state: Any) -> float:
        return float(state.ms / 200 * (30 + self.game.rules.sight.dtype.itemsize / 25))


class Seats(Runs):
    def __init__(self, engine: RecordEngine, bot: Bot, packed: Any, seats: NDArray[Any]) -> None:
        self._engine, self._bot, self._packed, self.seats = engine, bot, packed, seats

    def play(self, until_ms: int) -> None:
        self._engine.player(self._bot)(self.seats, self._packed, until_ms, NO_LOG)

    def play_logged(self, until_ms: int) -> list[Inputs]:
        play_on, log, logs = self._engine.player(self._bot), np.empty((MAX_INPUTS, 2), np.int64), []
        for index in range(len(self.seats)):
            self.seats["logged"][index] = 0
            play_on(self.seats[index : index + 1], self._packed, until_ms, log)
            if (count := self.seats["logged"][index]) == MAX_INPUTS:
                raise InputError(f"This run has over {MAX_INPUTS:,} inputs. Lower max_seconds.")
            logs.append(log[:count].copy())
        return logs

    def state(self, index: int) -> Any:
        return self._engine.copy(self.seats[index].state)

    def columns(self, values: Any, level: int | None) -> Columns:
        return self._engine.game.measure(self.seats["state"], values, level)

    def sample(self, stops: Sequence[Stop], values: Any, level: int | None) -> Columns:
        taken = np.empty((len(self.seats), len(stops)), self.seats.dtype)
        for index, stop in enumerate(stops):
            self.play(stop.ms)
            _as_bytes(taken)[:, index] = _as_bytes(self.seats)
        columns = self._engine.game.measure(taken.ravel()["state"], values, level)
        return {name: column.reshape(taken.shape) for name, column in columns.items()}

    def branch(self, seed: int, numbers: range, fresh_luck: bool) -> Runs:
        seats = _as_bytes(self.seats[:1]).repeat(len(numbers)).view(self.seats.dtype)
        reseed = partial(reseed_all, seed=seed, runs=np.arange(numbers.start, numbers.stop))
        reseed(seats["mind"]["luck"], first=BOT_STREAM)
        if fresh_luck:
            states, stream = seats["state"], _FRESH_STREAMS
            states["seed"], states["run"] = seed, numbers  # for streams yet to be seeded
            for streams in _streams(states):
                stream = reseed(streams, first=stream)
        return Seats(self._engine, self._bot, self._packed, seats)

    def set_limits(self, limits: Mapping[str, Any]) -> None:
        for name, values in limits.items():
            self.seats["mind"][name] = values

    def go_on_to_the_next_screen(self, waiting: NDArray[np.bool_]) -> None:
        """Resume the runs `waiting` between levels. All runs stop at the next such screen."""
        seats, onward = self.seats, self._engine.game.controls.onward
        seats["never"], seats["onward"], seats["choice_bits"] = onward, WAIT, -1
        seats["waits_between_levels"], seats["has_plan"] = True, waiting
        seats["next_step"], seats["idle_decisions"] = 0, 0
        seats["last_step_ms"], mind = seats["state"]["ms"], seats["mind"]
        mind["planned"], mind["rests"] = waiting, False
        mind["steps"]["action"][:, 0], mind["steps"]["delay_ms"][:, 0] = onward, 0

    def drew_luck(self) -> bool:
        return any(map(has_been_used, _streams(self.seats)))


def copied(seats: NDArray[Any]) -> NDArray[Any]:
    return _as_bytes(seats).copy().view(seats.dtype)


def _as_bytes(records: NDArray[Any]) -> NDArray[Any]:
    """NumPy copies bytes much faster than fields."""
    return records.view(np.dtype((np.void, records.itemsize)))


def _streams(records: NDArray[Any]) -> list[NDArray[Any]]:
    return [reduce(np.ndarray.__getitem__, path, records) for path in luck_paths(records.dtype)]
