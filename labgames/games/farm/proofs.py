"""What the amounts alone rule out, for any player.

The game ends in the instant that the goal is reached. A click or a reward may overshoot it, but
nothing is bought or opened after that. A trophy still comes, so no proof speaks of trophies.
"""

from collections.abc import Iterator
from itertools import takewhile

from labgames.contract.game import Proof
from labgames.games.farm.design import Economy, money
from labgames.games.farm.records import DOLLAR
from labgames.games.farm.rules.money import price_of


def proofs(design: Economy) -> Iterator[Proof]:
    free = list(takewhile(lambda name: not money(design.fruits[name].unlock_cost), design.fruits))
    if not any(money(design.fruits[name].value) for name in free):
        yield Proof(
            f"Nobody can win: the first money must come from a click, and every fruit that opens "
            f"for free ({', '.join(free)}) has a value of $0.",
            1,
        )
        return
    counted = 0  # what has gone on Locks, and still counts toward the goal
    for name, fruit in design.fruits.items():
        if reason := _wins_first(design, money(fruit.unlock_cost), counted):
            yield Proof(f"Nobody can open the {name}'s Lock: {reason}.")
            if design.bonuses:
                yield Proof(
                    f"No bonus can open: bonuses wait for the last Lock, and the {name}'s never "
                    "opens."
                )
            return
        if design.progress_basis == "lifetime" and design.unlock_spends:
            counted += money(fruit.unlock_cost)
        for kind, upgrade in ("Arrow", fruit.arrow), ("Hand", fruit.hand):
            price = price_of(upgrade.base_cost * DOLLAR, 0) if upgrade else None
            if price and (reason := _wins_first(design, price, counted)):
                yield Proof(f"Nobody can buy the {name}'s {kind}: {reason}.")
    for number, bonus in enumerate(design.bonuses, 1):
        if money(bonus.amount) >= money(design.goal):
            yield Proof(
                f"Bonus {number} can never open: it waits for {_dollars(money(bonus.amount))}, and "
                f"the game ends at the goal of {_dollars(money(design.goal))}."
            )


def _wins_first(design: Economy, price: int, counted: int) -> str:
    """Why whoever holds `price` has won already, or nothing if that need not be so."""
    goal = money(design.goal)
    takes, ends = f"it takes {_dollars(price)}", f"the game ends at the goal of {_dollars(goal)}"
    if price >= goal:
        return f"{takes} in hand, and {ends}"
    if price + counted >= goal:
        return (
            f"{takes} after {_dollars(counted)} on Locks, which are paid under unlock_spends. "
            f"Under progress_basis = lifetime all of that counts, and {ends}"
        )
    return ""


def _dollars(amount: int) -> str:
    return f"${amount / DOLLAR:,.15g}"
