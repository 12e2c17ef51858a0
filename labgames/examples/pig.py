"""Pig, the dice game. Whoever goes first wins too often."""

from typing import Any

import labgames


def hold_at(game: Any, limit: int = 20) -> str:
    enough = min(limit, game.numbers.goal - game.banked[game.player])
    return "hold" if game.total >= enough else "roll"


class Pig(labgames.Game):
    """Roll to add to your turn's total, or hold to bank it. A 1 loses it."""

    players = 2
    numbers: Any = {"goal": 100, "head_start": 0}
    targets = ["won for hold_at is between 48% and 52%"]
    knobs = ["head_start from 0 to 20"]
    bots = {"hold_at": hold_at}

    def start(self) -> None:
        self.banked = [0, self.numbers.head_start]
        self.total = 0

    def moves(self) -> list[str]:
        return ["roll", "hold"]

    def play(self, move: str) -> None:
        if move == "hold":
            self.banked[self.player] += self.total
        elif (die := self.random.randint(1, 6)) > 1:
            self.total += die
            return
        if self.banked[self.player] >= self.numbers.goal:
            self.end(winner=self.player)
        self.total, self.player = 0, 1 - self.player
