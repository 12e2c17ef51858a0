"""What a bot saves for next."""

import math
from enum import IntEnum

from labgames.core.compiling import rule
from labgames.games.farm.records import DOLLAR, MAX_FRUITS, NOT_FOR_SALE, Move, Sight

NOTHING = 0
# Offers are numbered: each fruit's Hand and then its Arrow, and last the next Lock.
_LOCK = 2 * MAX_FRUITS
_ARROWS = sum(2 << 2 * fruit for fruit in range(MAX_FRUITS))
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
    income, ruled_out = 1000.0 * sight.income + click_rate * click_value, 0
    wants_a_hand = strategy == Strategy.IDLE and sight.income == 0
    if wants_a_hand:
        ruled_out = _ARROWS
    # Every strategy ranks an offer by price × (of_payback / gain + of_price), and lower is better.
    of_payback, of_price = 1.0, 0.0
    if strategy == Strategy.CHEAPEST:
        of_payback, of_price = 0.0, 1.0
    elif strategy != Strategy.PAYBACK:
        of_price = 1 / max(income, 1.0)
    while strategy != Strategy.NEVER:
        best, least, price, gain = -1, math.inf, 0, 0.0
        for index in range(sight.unlocked):
            seen = sight.sections[index]
            by_hand = seen.hand_gain * (DOLLAR if sight.flat_hands else seen.value)
            rank = seen.hand_price * (of_payback / (by_hand + _TINY) + of_price)
            if rank < least and not ruled_out >> 2 * index & 1:
                best, least, price, gain = 2 * index, rank, seen.hand_price, by_hand
            by_arrow = click_rate * max(seen.value - click_value + seen.arrow_gain, 0.0)
            by_arrow += 0.0 if sight.flat_hands else seen.hand_rate * seen.arrow_gain
            rank = seen.arrow_price * (of_payback / (by_arrow + _TINY) + of_price)
            if rank < least and not ruled_out >> 2 * index & 2:
                best, least, price, gain = 2 * index + 1, rank, seen.arrow_price, by_arrow
        if (
            sight.lock_cost < NOT_FOR_SALE
            and not ruled_out >> _LOCK
            and not (wants_a_hand and best >= 0)
        ):
            by_lock = max(click_rate, 1.0) * sight.lock_value
            if sight.lock_cost * (of_payback / (by_lock + _TINY) + of_price) < least:
                best, price, gain = _LOCK, sight.lock_cost, by_lock
        if best < 0:
            break
        on_trust = price <= _CURIOSITY * sight.goal if best == _LOCK else wants_a_hand
        left = sight.to_goal - max(price - sight.wallet, 0)
        pays = price * income < left * gain or sight.by_lifetime or on_trust
        if pays and left > 0 and gain > 0 and price < NOT_FOR_SALE:
            if best == _LOCK:
                return Move.UNLOCK.value, sight.unlocked, price
            return Move.ARROW.value if best & 1 else Move.HAND.value, best >> 1, price
        ruled_out |= 1 << best  # it would not pay for itself before the win
    return NOTHING, 0, NOT_FOR_SALE
