"""A class game behind the engine's interface."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any

from labgames.bots.bot import Bot
from labgames.bots.habits import choices_in, makes
from labgames.contract.errors import RuleError
from labgames.contract.game import WAIT, Game
from labgames.engine.decisions import Hands, Playing, play_together
from labgames.engine.interface import Campaigns, Engine, Inputs, Picked, Runs
from labgames.engine.plain.classes import mistakes
from labgames.engine.plain.classes.campaigns import ClassCampaigns
from labgames.engine.plain.classes.errors import run_error
from labgames.engine.plain.classes.referee import TURN_MS, Numbers, Referee, State
from labgames.engine.plain.classes.runs import ClassRuns, as_input
from labgames.engine.plain.classes.seats import Looker, Player, ask_policies, checked_sight, illegal


class ClassEngine(Engine):
    run_bytes = 100_000  # more than most take, so that a slice of a trace is over soon
    assumed_retry = (
        "They may retry a lost level, which is kinder than play or a shared page, where a person "
        "starts the game again."
    )

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.referee: Referee = game.rules
        self._checked: set[object] = set()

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
        found = []

        def deciding() -> Playing:
            if referee.tick:
                state.game.player = seat
                found.append((yield from looker.in_real_time(state, seat, player)))
                return
            legal = referee.legal(state.game)
            found.append((yield from looker.decide(state, seat, player, legal)))
            if found[0] < 0:
                raise illegal(player, None, legal)

        with self.explaining(state):
            play_together([deciding()], ask_policies)
        return as_input(found[0], seat, referee) if found[0] >= 0 else WAIT

    def decisions(
        self, params: Numbers, seed: int, run: int, hands: Hands, policies: Sequence[Any]
    ) -> tuple[State, Playing]:
        state = self.referee.new(params, seed, run)
        players = [Player("learner", None, hands=hands, policy=one) for one in policies]
        runs = ClassRuns(self.referee, params, players, [state], "")
        return state, runs.playing(state, round(1000 * self.game.max_seconds))

    def choices_made(
        self, params: Numbers, seed: int, run: int, inputs: Inputs
    ) -> Iterator[Picked]:
        state = self.start(params, seed, run)
        for ms, action in inputs.tolist():
            self.advance(state, params, ms)
            index, state.game.player = divmod(action - 1, self.referee.players)
            legal = self.referee.legal(state.game)
            # A choice that every legal move makes is forced, unless the player can also wait.
            offered = [
                choice
                for choice in choices_in(legal)
                if self.referee.tick or not all(makes(move, choice) for move in legal)
            ]
            yield Picked(offered, [choice for choice in offered if makes(legal[index], choice)])
            self.act(state, params, action)

    def campaigns(self, values: Any, seed: int, players: range) -> Campaigns:
        return ClassCampaigns(self, self.game.pack(values, None, {}), seed, players)

    def attempts_in(
        self, values: Any, packed: Numbers, seed: int, run: int, inputs: Sequence[Any], end_ms: int
    ) -> list[tuple[int, bool, float]]:
        state, ends = self.start(packed, seed, run), [0.0]
        for ms, action in *inputs, (end_ms, WAIT):
            self.advance(state, packed, ms)
            if action != WAIT:
                self.act(state, packed, action)
            ends += [self.referee.seconds(state)] * (1 + state.level_index - len(ends))
        first = packed.levels[0].number if packed.levels else 1
        return [
            (first + index, index < state.level_index or state.won, float(end - began))
            for index, (began, end) in enumerate(pairwise([*ends, self.referee.seconds(state)]))
        ]

    def work(self, state: State) -> float:
        return 70 + 4 * (state.moves_made + state.ticks)

    def shares(self, state: State) -> list[float]:
        seats = range(self.referee.players)
        if state.winner is not None:
            return [float(seat == state.winner) for seat in seats]
        is_draw = len(seats) > 1 and not state.won
        return [1 / len(seats) if is_draw else float(state.won)] * len(seats)

    def levels_won(self, state: State) -> int:
        return state.level_index

    def copy(self, state: State) -> State:
        return self.referee.copy(state)

    def restore(self, fields: Mapping[str, Any]) -> Any:
        raise ValueError("a class game is kept as its moves, and not as its state")

    def fields(self, state: State) -> dict[str, str]:
        ending = {"ms": state.ms, "done": state.done, "won": state.won, "reason": state.reason}
        return mistakes.written_out(vars(state.game) | {"player": 0} | ending)

    def prepare(self, bot: Bot, packed: Numbers, seed: int, runs: int, until_ms: int) -> None:
        players = [replace(one, policy=None, habit=None) for one in _players(bot)]  # may learn
        if (
            key := tuple(getattr(one.choose, "func", one.choose) for one in players)
        ) not in self._checked:
            if not self.game.is_checked:
                mistakes.look_for(self.referee, packed, players, seed, min(runs, 3))
            self._checked.add(key)

    def runs(self, bot: Bot, packed: Numbers, seed: int, numbers: range) -> Runs:
        states = [self.referee.new(packed, seed, run) for run in numbers]
        return ClassRuns(self.referee, packed, _players(bot), states, repr(bot))

    def hand_over(self, bot: Bot, packed: Numbers, state: State) -> Runs:
        return ClassRuns(self.referee, packed, _players(bot), [self.copy(state)], "", True)

    def runs_at_once(self, bot: Bot) -> int:
        """A policy answers many runs faster than few. Otherwise, objects take much of the cache."""
        has_policy = any(player.policy for player in _players(bot))
        return super().runs_at_once(bot) if has_policy else 64

    def gains_from_processes(self) -> bool:
        return True

    @contextmanager
    def explaining(self, state: State) -> Iterator[None]:
        try:
            yield
        except RuleError:
            raise
        except Exception as error:
            again = (
                f"To meet it again, make those moves in labgames.play(design, seed={state.seed})."
            )
            raise run_error(error, state, self.referee, again * (not state.run)) from error


def _players(bot: Bot) -> list[Player]:
    return list(bot.players)  # type: ignore[attr-defined]
