"""The peer: Let's Farm as a plain Python loop, under the default readings.

It clicks one by one, and once a second buys whatever pays back soonest, if it can afford it.
"""

from dataclasses import dataclass


@dataclass(slots=True)
class Fruit:
    unlock_cost: float
    value: float
    arrow_price: float
    arrow_growth: float
    arrow_gain: float
    hand_price: float
    hand_growth: float
    hand_gain: float
    hand_rate: float = 0.0


def read(design):
    fruits = [
        (fruit["unlock_cost"], fruit["value"], *fruit["arrow"].values(), *fruit["hand"].values())
        for fruit in design["fruits"].values()
    ]
    return design["goal"], fruits, [(one["amount"], one["reward"]) for one in design["bonuses"]]


def seconds_to_win(goal, fruits, bonuses, clicks_a_second):
    locked, bonuses = [Fruit(*row) for row in reversed(fruits)], bonuses[::-1]
    opened = [locked.pop()]
    wallet, income, click_value, clicks_due, seconds = 0.0, 0.0, opened[0].value, 0.0, 0
    while wallet < goal:
        seconds += 1
        wallet += income
        clicks_due += clicks_a_second
        while clicks_due >= 1:
            clicks_due -= 1
            wallet += click_value
        if bonuses and not locked and wallet >= bonuses[-1][0]:
            wallet += bonuses.pop()[1]

        best, price, kind, chosen = float("inf"), 0.0, None, None
        for fruit in opened:
            payback = fruit.hand_price / (fruit.hand_gain * fruit.value)
            if payback < best:
                best, price, kind, chosen = payback, fruit.hand_price, "hand", fruit
            clicks = fruit.hand_rate + (clicks_a_second if fruit.value == click_value else 0)
            if clicks and (payback := fruit.arrow_price / (fruit.arrow_gain * clicks)) < best:
                best, price, kind, chosen = payback, fruit.arrow_price, "arrow", fruit
        if (
            locked
            and (payback := locked[-1].unlock_cost / (locked[-1].value * clicks_a_second)) < best
        ):
            best, price, kind = payback, locked[-1].unlock_cost, "lock"
        if price > wallet or best * (income + click_value * clicks_a_second) > goal - wallet:
            continue

        wallet -= price
        if kind == "lock":
            opened.append(locked.pop())
        elif kind == "hand":
            chosen.hand_rate += chosen.hand_gain
            chosen.hand_price *= chosen.hand_growth
        else:
            chosen.value += chosen.arrow_gain
            chosen.arrow_price *= chosen.arrow_growth
        income = sum(fruit.hand_rate * fruit.value for fruit in opened)
        click_value = max(fruit.value for fruit in opened)
    return seconds
