"""Many positions in the optimiser's model at once, and the moves between them.

A move is an upgrade's number, or one of the two after those: the next Lock, and the next bonus.
Every move is made as soon as the money is there.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.studies.farm.model import Floats, Model

Indices = NDArray[np.intp]


class Positions(NamedTuple):
    made: NDArray[np.int16]  # how often each move has been made
    seconds: Floats
    wallet: Floats
    spent: Floats

    def take(self, rows: NDArray[Any]) -> "Positions":
        return Positions(self.made[rows], self.seconds[rows], self.wallet[rows], self.spent[rows])


class Moves:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.lock = len(model.prices)
        self.bonus, self.count = self.lock + 1, self.lock + 2
        self._locks = np.append(model.locks, np.inf)
        self._amounts, self._rewards, self._pauses = np.array([*model.patterns, (np.inf, 0, 0)]).T
        self.rewards_left = np.cumsum(self._rewards[::-1])[::-1]  # by the bonuses taken

    def start(self) -> Positions:
        # Padded, so that a row can be read as whole 64-bit keys.
        made = np.zeros((1, -(-self.count // 4) * 4), np.int16)
        return Positions(made, np.zeros(1), np.zeros(1), np.zeros(1))

    def incomes(self, at: Positions) -> tuple[Floats, Floats]:
        """Dollars a second in all, and from the Hands alone."""
        model = self.model
        best, hands = np.zeros(len(at.made)), np.zeros(len(at.made))
        for fruit, base in enumerate(model.values):
            arrow, hand = 2 * fruit, 2 * fruit + 1
            value = base + model.gains[arrow] * at.made[:, arrow]
            best = np.maximum(best, value * (at.made[:, self.lock] > fruit))
            hands += model.hand_income(value, model.gains[hand] * at.made[:, hand])
        return hands + model.rate * best, hands

    def successors(self, at: Positions) -> tuple[Positions, Indices, Indices]:
        """Every position one move on, with the row of its parent and the move."""
        income, hands = self.incomes(at)
        upgrades, unlocked = np.arange(self.lock), at.made[:, self.lock]
        counted = at.spent * self.model.by_lifetime  # progress that is not in the wallet
        amount = self._next_amount(unlocked, at.made[:, self.bonus])
        prices = self.model.prices[upgrades, at.made[:, : self.lock]]
        prices[upgrades // 2 >= unlocked[:, None]] = np.inf
        needs = np.column_stack([prices, self._locks[unlocked], amount - counted])
        held = np.maximum(needs, at.wallet[:, None])
        # No purchase is made beyond the win, or beyond the opening of a pattern.
        legal = held < (np.minimum(amount, self.model.goal) - counted)[:, None]
        legal[:, self.bonus] = np.isfinite(amount)
        parents, moves = np.nonzero(legal)
        after, held = at.take(parents), held[parents, moves]
        is_bonus = moves == self.bonus
        free = is_bonus | ((moves == self.lock) & (not self.model.unlock_spends))
        paid = np.where(free, 0, needs[parents, moves])
        pattern = np.where(is_bonus, after.made[:, self.bonus], -1)
        pause = self._pauses[pattern]
        seconds = after.seconds + _wait(held - after.wallet, income[parents]) + pause
        wallet = held - paid + hands[parents] * pause + self._rewards[pattern]
        after.made[np.arange(len(moves)), moves] += 1
        return Positions(after.made, seconds, wallet, after.spent + paid), parents, moves

    def finish(self, at: Positions) -> Floats:
        """When each position wins if nothing more is bought."""
        income, hands = self.incomes(at)
        goal, seconds = self.model.goal, at.seconds
        progress = at.wallet + at.spent * self.model.by_lifetime
        all_open = at.made[:, self.lock] == len(self.model.names)
        for index, (amount, reward, pause) in enumerate(self.model.patterns):
            due = all_open & (at.made[:, self.bonus] <= index) & (progress < goal)
            opening = np.maximum(progress, amount)
            paused = np.minimum(pause, _wait(goal - opening, hands))  # the Hands may win meanwhile
            seconds = np.where(due, seconds + _wait(opening - progress, income) + paused, seconds)
            progress = np.where(due, opening + hands * pause + reward, progress)
        return seconds + _wait(goal - progress, income)

    def _next_amount(self, unlocked: NDArray[np.int16], taken: NDArray[np.int16]) -> Floats:
        return np.where(unlocked == len(self.model.names), self._amounts[taken], np.inf)


def _wait(money: Floats, income: Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(money > 0, money / income, 0)
