"""Players on their way through a class game. A lost level is tried again, from where it began."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from labgames.bots.bot import Bot
from labgames.engine.interface import Attempts, Campaigns, run_number
from labgames.engine.plain.classes.referee import Numbers, State
from labgames.engine.plain.classes.runs import ClassRuns

if TYPE_CHECKING:
    from labgames.engine.plain.classes.engine import ClassEngine


class ClassCampaigns(Campaigns):
    def __init__(self, engine: "ClassEngine", numbers: Numbers, seed: int, players: range) -> None:
        self._engine, self._seed, self._players = engine, seed, players
        self._alone = [numbers._replace(levels=(one,)) for one in numbers.levels] or [numbers]
        self._passed, self._tries = np.zeros((2, len(players)), int)
        self._last_win: dict[int, State] = {}

    def attempt(self, players: NDArray[np.intp], bot: Bot) -> Attempts:
        referee, levels = self._engine.referee, self._passed[players]
        won, seconds = np.zeros(len(players), bool), np.zeros(len(players))
        for level in np.unique(levels).tolist():
            numbers, places = self._alone[level], np.flatnonzero(levels == level)
            states = [self._begun(player, numbers) for player in players[places].tolist()]
            before = [
                referee.seconds(self._last_win[one]) if level else 0 for one in players[places]
            ]
            runs = ClassRuns(referee, numbers, bot.players, states, "", have_begun=True)  # type: ignore[attr-defined]
            runs.play(round(1000 * self._engine.game.max_seconds))
            won[places] = [state.won for state in states]
            seconds[places] = np.subtract(list(map(referee.seconds, states)), before)
            ended = zip(players[places].tolist(), states, strict=True)
            self._last_win |= {player: state for player, state in ended if state.won}
        self._passed[players] += won
        self._tries[players] += 1
        return Attempts(levels + 1, won, seconds)

    def _begun(self, player: int, numbers: Numbers) -> State:
        run = int(run_number(self._players[player], self._tries[player]))
        if player not in self._last_win:
            return self._engine.start(numbers, self._seed, run)
        with self._engine.explaining(state := self._engine.copy(self._last_win[player])):
            self._engine.referee.reseed(state, self._seed, run)
            self._engine.referee.begin_next(state, numbers)
        return state
