"""A lower bound on the finishing time. docs/farm-economy.md gives the proof.

It is the time of a player who may sell everything back at cost, at any moment, and so always has
the best income that the money earned so far can buy.
"""

from typing import NamedTuple

import numpy as np

from balance.studies.farm.model import Floats, Model
from labgames.contract.errors import InputError

_POINTS = 1000  # on a frontier
_BLOCKS = 300  # of the counts of one upgrade
_FAR = 1e18  # dollars: more than any game earns


class Frontier(NamedTuple):
    """No outlay below `costs[i + 1]` earns more than `incomes[i]`. Both rise."""

    costs: Floats
    incomes: Floats

    def at(self, money: Floats) -> Floats:
        return self.incomes[np.searchsorted(self.costs, money, "right") - 1]


class Relaxation:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._by_earnings, self._by_spending = _frontiers(model)
        if self._by_earnings.incomes[0] == 0:
            raise InputError(
                "The goal cannot be reached: no fruit that opens for free is worth anything. "
                f"Raise fruits.{model.names[0]}.value."
            )
        self._earnings = np.append(self._by_earnings.costs, _FAR)
        self._seconds = _running_sum(np.diff(self._earnings) / self._by_earnings.incomes)

    def seconds_to_earn(self, money: Floats) -> Floats:
        """When lifetime earnings reach `money`, without bonuses."""
        return np.interp(money, self._earnings, self._seconds)

    def cost_of(self, income: Floats) -> Floats:
        """About the least money that buys `income`. It guides the search, and proves nothing."""
        return np.interp(income, self._by_earnings.incomes, self._by_earnings.costs)

    def lower_bound(self) -> float:
        model, gifts = self._model, self._gifts()
        marks = np.unique(np.append(self._earnings, gifts))
        worked_for = np.diff(marks) * (np.searchsorted(gifts, marks[:-1], "right") % 2 == 0)
        dollars = _running_sum(worked_for)
        seconds = _running_sum(worked_for / self._by_earnings.at(marks[:-1]))
        if model.by_lifetime:
            return float(np.interp(model.goal, marks, seconds))
        # Whatever is spent must be earned on top of the goal, and it caps the income.
        spent, cap = self._by_spending
        end = model.goal + spent
        capped = np.minimum(self._earnings[np.searchsorted(self._by_earnings.incomes, cap)], end)
        rest = np.interp(end, marks, dollars) - np.interp(capped, marks, dollars)
        return float((np.interp(capped, marks, seconds) + rest / cap).min())

    def _gifts(self) -> Floats:
        """The lifetime earnings at which each reward starts and ends, at the earliest."""
        model = self._model
        paid = model.locks.sum() * model.unlock_spends
        edges = [max(paid, model.locks.max())]
        for pattern in model.patterns:
            start = max(edges[-1], pattern.amount + (0 if model.by_lifetime else paid))
            edges += [start, start + pattern.reward]
        return np.array(edges[1:])


def _frontiers(model: Model) -> tuple[Frontier, Frontier]:
    """The best income for the money that has been earned, and for the money that is spent."""
    unattended = attended = Frontier(np.zeros(1), np.zeros(1))
    by_earnings, by_spending = [], []
    for fruit in range(len(model.names)):
        left_alone, clicked = _one_fruit(model, fruit)
        # The player clicks one fruit: an earlier one, or this one.
        attended = _best_of([_both(attended, left_alone), _both(unattended, clicked)])
        unattended = _both(unattended, left_alone)
        locks = model.locks[: fruit + 1]
        spent = attended.costs + locks.sum() * model.unlock_spends
        by_spending.append(Frontier(spent, attended.incomes))
        by_earnings.append(Frontier(np.maximum(spent, locks.max()), attended.incomes))
    return _best_of(by_earnings), _best_of(by_spending)


def _one_fruit(model: Model, fruit: int) -> tuple[Frontier, Frontier]:
    (arrow_costs, arrows), (hand_costs, hands) = (
        _blocks(model.prices[upgrade]) for upgrade in (2 * fruit, 2 * fruit + 1)
    )
    costs = np.add.outer(arrow_costs, hand_costs).ravel()
    values = (model.values[fruit] + model.gains[2 * fruit] * arrows)[:, None]
    incomes = model.hand_income(values, model.gains[2 * fruit + 1] * hands)
    return _thinned(costs, incomes.ravel()), _thinned(
        costs, (incomes + model.rate * values).ravel()
    )


def _blocks(prices: Floats) -> tuple[Floats, Floats]:
    """Blocks of counts, each with the cost of its least and the benefit of its greatest."""
    totals = _running_sum(prices[np.isfinite(prices)])
    edges = np.unique(np.rint(np.geomspace(1, len(totals), _BLOCKS)).astype(int))
    return totals[np.append(0, edges[:-1])], edges - 1.0


def _both(first: Frontier, second: Frontier) -> Frontier:
    return _thinned(
        np.add.outer(first.costs, second.costs).ravel(),
        np.add.outer(first.incomes, second.incomes).ravel(),
    )


def _best_of(frontiers: list[Frontier]) -> Frontier:
    costs, incomes = (np.concatenate(part) for part in zip(*frontiers, strict=True))
    return _thinned(costs, incomes)


def _thinned(costs: Floats, incomes: Floats) -> Frontier:
    """Merge points of like cost, always in the player's favour. One of `costs` is 0."""
    paid = costs > 0
    buckets = np.zeros(len(costs), int)
    if paid.any():
        logs = np.log(costs[paid])
        buckets[paid] = 1 + (logs - logs.min()) * (_POINTS / max(np.ptp(logs), 1e-9))
    least, most = np.full(_POINTS + 2, np.inf), np.full(_POINTS + 2, -1.0)
    np.minimum.at(least, buckets, costs)
    np.maximum.at(most, buckets, incomes)
    rises = most > np.maximum.accumulate(np.append(-1, most[:-1]))
    return Frontier(least[rises], most[rises])


def _running_sum(steps: Floats) -> Floats:
    return np.append(0, np.cumsum(steps))
