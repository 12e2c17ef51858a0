"""What a bot saves for next."""

import math
from enum import IntEnum

from labgames.contract.rules import rule
from labgames.games.farm.records import DOLLAR, NOT_FOR_SALE, Move, Sight

NOTHING = 0
_HAND, _ARROW, _LOCK = Move.HAND.value, Move.ARROW.value, Move.UNLOCK.value
_TINY = 1e-30  # so that a gain of nothing ranks last, and divides nothing by zero
# A Lock hides its upgrades, so a player opens it on trust if it costs under this share of the goal.
_CURIOSITY = 0.1


class Strategy(IntEnum):
    CHEAPEST = 0
    PAYBACK = 1  # the least cost / gain
    PAYBACK_AND_SAVING = 2  # the least cost / gain + cost / income
    NEVER = 3
    IDLE = 4  # saves for a Hand, then never clicks a fruit again, and buys by payback and saving


@rule
def best_fruit(sight: Sight) -> int:
    best = 0
    for index in range(1, sight.unlocked):
        if sight.sections[index].value > sight.sections[best].value:
            best = index
    return best


@rule
def choose(
    sight: Sight, strategy: int, click_rate: float, click_value: int
) -> tuple[int, int, int]:
    """The move, fruit and price to save for, or NOTHING if no purchase brings the goal nearer."""
    if strategy == Strategy.NEVER:
        return NOTHING, 0, NOT_FOR_SALE
    income = 1000.0 * sight.income + click_rate * click_value
    # The favourite nearly always pays. Only if it does not is every offer checked.
    move, fruit, price, gain = _favourite(sight, strategy, click_rate, click_value, income, False)
    if not _pays(sight, strategy, move, price, gain, income):
        move, fruit, price, gain = _favourite(
            sight, strategy, click_rate, click_value, income, True
        )
    return move, fruit, price


@rule
def _favourite(
    sight: Sight, strategy: int, click_rate: float, click_value: int, income: float, must_pay: bool
) -> tuple[int, int, int, float]:
    """The move, fruit, price and gain in money a second of the offer that ranks first."""
    # Every strategy ranks by price × (of_payback / gain + of_price), and lower is better.
    of_payback, of_price = 1.0, 0.0
    if strategy == Strategy.CHEAPEST:
        of_payback, of_price = 0.0, 1.0
    elif strategy != Strategy.PAYBACK:
        of_price = 1 / max(income, 1.0)
    best, least = (NOTHING, 0, NOT_FOR_SALE, 0.0), math.inf
    for index in range(sight.unlocked):
        seen = sight.sections[index]
        by_hand = seen.hand_gain * (DOLLAR if sight.flat_hands else seen.value)
        by_arrow = click_rate * max(seen.value - click_value + seen.arrow_gain, 0.0)
        by_arrow += 0.0 if sight.flat_hands else seen.hand_rate * seen.arrow_gain
        rank = seen.hand_price * (of_payback / (by_hand + _TINY) + of_price)
        if rank < least and (
            not must_pay or _pays(sight, strategy, _HAND, seen.hand_price, by_hand, income)
        ):
            best, least = (_HAND, index, seen.hand_price, by_hand), rank
        rank = seen.arrow_price * (of_payback / (by_arrow + _TINY) + of_price)
        if rank < least and (
            not must_pay or _pays(sight, strategy, _ARROW, seen.arrow_price, by_arrow, income)
        ):
            best, least = (_ARROW, index, seen.arrow_price, by_arrow), rank
    if sight.lock_cost < NOT_FOR_SALE and not (
        _wants_a_hand(sight, strategy) and best[0] != NOTHING
    ):
        by_lock = max(click_rate, 1.0) * sight.lock_value
        rank = sight.lock_cost * (of_payback / (by_lock + _TINY) + of_price)
        if rank < least and _pays(sight, strategy, _LOCK, sight.lock_cost, by_lock, income):
            best = (_LOCK, sight.unlocked, sight.lock_cost, by_lock)
    return best


@rule
def _pays(sight: Sight, strategy: int, move: int, price: int, gain: float, income: float) -> bool:
    """Whether it would pay for itself before the win, or is wanted anyway."""
    left = sight.to_goal - max(price - sight.wallet, 0)
    if left <= 0 or gain <= 0 or price >= NOT_FOR_SALE:
        return False
    if move != _LOCK and _wants_a_hand(sight, strategy):
        return move == _HAND
    on_trust = move == _LOCK and price <= _CURIOSITY * sight.goal
    return price * income < left * gain or sight.by_lifetime or on_trust


@rule
def _wants_a_hand(sight: Sight, strategy: int) -> bool:
    return strategy == Strategy.IDLE and sight.income == 0
