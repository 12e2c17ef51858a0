"""Players on their way through a game of records, one attempt at a level at a time."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from labgames.bots.bot import Bot
from labgames.engine.interface import Attempts, Campaigns, run_number

if TYPE_CHECKING:
    from labgames.engine.seats import RecordEngine


class RecordCampaigns(Campaigns):
    def __init__(self, engine: "RecordEngine", values: Any, seed: int, players: range) -> None:
        self._engine, self._game, self._values = engine, engine.game, values
        self._seed, self._numbers = seed, np.array(players)
        self._seats = np.zeros(len(players), np.dtype((np.void, engine.run_bytes)))
        self._starts, self._tries = np.zeros((2, len(players)), int)  # the level, from 0; how many
        self._is_going = np.zeros(len(players), bool)
        self._packed: dict[int, Any] = {}

    def attempt(self, players: NDArray[np.intp], bot: Bot) -> Attempts:
        found = Attempts(*(np.zeros(len(players), kind) for kind in (int, bool, float)))
        starts = self._starts[players]
        for start in np.unique(starts).tolist():
            own = starts == start
            for whole, part in zip(found, self._attempt(players[own], bot, start), strict=True):
                whole[own] = part
        return found

    def _attempt(self, players: NDArray[np.intp], bot: Bot, start: int) -> Attempts:
        game, going = self._game, self._is_going[players]
        if start not in self._packed:
            self._packed[start] = game.pack(
                self._values, None, {"level": start + 1} if start else {}
            )
        runs = self._engine.runs(bot, self._packed[start], self._seed, range(len(players)))
        seats = runs.seats
        seats["state"]["run"] = run_number(self._numbers[players], self._tries[players])
        seats.view(self._seats.dtype)[going] = self._seats[players[going]]
        runs.set_limits(bot.mind_fields)
        runs.go_on_to_the_next_screen(going)
        began_ms = seats["state"]["ms"].copy()
        runs.play(round(1000 * game.max_seconds))
        standing = game.standing(seats["state"], self._values)
        won, goes_on = standing.has_ended & standing.won, standing.has_ended & standing.goes_on
        self._seats[players], self._is_going[players] = seats.view(self._seats.dtype), goes_on
        self._tries[players] += ~goes_on
        if game.keeps_progress:
            self._starts[players] = np.where(goes_on, start, standing.level - 1)
        return Attempts(standing.level, won, (seats["state"]["ms"] - began_ms) / 1000)
