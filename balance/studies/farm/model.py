"""A design as the optimiser sees it: continuous time, and no code shared with the rules."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Number
from labgames.games.farm.records import MAX_OWNED

Floats = NDArray[np.float64]
KINDS = ("arrow", "hand")


class Pattern(NamedTuple):
    amount: float
    reward: float
    seconds: float  # without clicks on the field, or purchases


class Model:
    """Upgrade `2 * fruit` is that fruit's Arrow, and the next one is its Hand."""

    def __init__(self, design: Design, clicks_per_second: float) -> None:
        economy = design.values
        # The engine's clock ticks in milliseconds, so no plan for a higher rate could be played.
        self.rate = Number("Click rate", 0, 1000).check("clicks_per_second", clicks_per_second)
        if self.rate < 0.001:
            raise InputError(
                "clicks_per_second: the first money comes only from clicks. Give at least 0.001."
            )
        self.goal: float = economy.goal
        self.by_lifetime: bool = economy.progress_basis == "lifetime"
        self.flat_hands: bool = economy.hand_pays == "flat_money"
        self.unlock_spends: bool = economy.unlock_spends
        # Whoever holds the goal's amount has won, so nothing at that price is ever bought.
        fruits = []
        for fruit in economy.fruits.values():
            if fruit.unlock_cost >= self.goal:
                break
            fruits.append(fruit)
        self.names = list(economy.fruits)[: len(fruits)]
        self.locks = np.array([fruit.unlock_cost for fruit in fruits], float)
        self.values = np.array([fruit.value for fruit in fruits], float)
        upgrades = [getattr(fruit, kind) for fruit in fruits for kind in KINDS]
        self.gains = np.array([upgrade.gain if upgrade else 0 for upgrade in upgrades], float)
        self.prices = np.array([self._prices(upgrade) for upgrade in upgrades])
        self.patterns = [
            self._pattern(bonus, economy.bonus_lead_in)
            for bonus in economy.bonuses
            if bonus.amount < self.goal and len(fruits) == len(economy.fruits)
        ]

    def hand_income(self, values: Floats, hand_rates: Floats) -> Floats:
        return hand_rates * (np.ones_like(values) if self.flat_hands else values)

    def _prices(self, upgrade: Any) -> Floats:
        """The price by the number owned. Infinity stands for one that is never worth paying."""
        prices = np.full(MAX_OWNED + 1, np.inf)
        if upgrade is not None and upgrade.gain > 0:
            with np.errstate(over="ignore"):
                prices[:-1] = upgrade.base_cost * upgrade.growth ** np.arange(float(MAX_OWNED))
        return np.where(prices < self.goal, prices, np.inf)

    def _pattern(self, bonus: Any, lead_in: float) -> Pattern:
        clicking = bonus.length / self.rate
        reward = bonus.reward if clicking < bonus.time_limit else 0.0
        return Pattern(bonus.amount, reward, lead_in + min(clicking, bonus.time_limit))
