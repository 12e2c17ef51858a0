"""What a bot saves for next."""

import math
from enum import IntEnum

from labgames.core.compiling import rule
from labgames.games.farm.records import DOLLAR, NOT_FOR_SALE, Move, Sight

NOTHING = 0
_LAST = 1e300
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
    while strategy != Strategy.NEVER:
        best, least = -1, math.inf
        for offer in range(2 * sight.unlocked + 1):
            price, gain = _terms(sight, offer, click_rate, click_value)
            if gain > 0 and price < NOT_FOR_SALE and not ruled_out >> offer & 1:
                rank = _rank(strategy, price, gain, income)
                if wants_a_hand and _move(sight, offer) != Move.HAND:
                    rank = _LAST if _move(sight, offer) == Move.UNLOCK else math.inf
                if rank < least:
                    best, least = offer, rank
        if best < 0:
            break
        move, (price, gain) = _move(sight, best), _terms(sight, best, click_rate, click_value)
        on_trust = price <= _CURIOSITY * sight.goal if move == Move.UNLOCK else wants_a_hand
        left = sight.to_goal - max(price - sight.wallet, 0)
        if left > 0 and (price * income < left * gain or sight.by_lifetime or on_trust):
            return move, best >> 1, price
        ruled_out |= 1 << best  # it would not pay for itself before the win
    return NOTHING, 0, NOT_FOR_SALE


@rule
def _move(sight: Sight, offer: int) -> int:
    """Offers are numbered: each open fruit's Hand and then its Arrow, and last the next Lock."""
    if offer == 2 * sight.unlocked:
        return Move.UNLOCK.value
    return Move.ARROW.value if offer & 1 else Move.HAND.value


@rule
def _terms(sight: Sight, offer: int, click_rate: float, click_value: int) -> tuple[int, float]:
    """An offer's price, and the money a second that it would add."""
    if _move(sight, offer) == Move.UNLOCK:
        return sight.lock_cost, max(click_rate, 1.0) * sight.lock_value
    seen = sight.sections[offer >> 1]
    if _move(sight, offer) == Move.HAND:
        return seen.hand_price, seen.hand_gain * (DOLLAR if sight.flat_hands else seen.value)
    by_clicks = click_rate * max(seen.value + seen.arrow_gain - click_value, 0.0)
    return seen.arrow_price, by_clicks + (
        0.0 if sight.flat_hands else seen.hand_rate * seen.arrow_gain
    )


@rule
def _rank(strategy: int, price: int, gain: float, income: float) -> float:
    """Lower is better."""
    if strategy == Strategy.CHEAPEST:
        return float(price)
    if strategy == Strategy.PAYBACK:
        return price / gain
    return price / gain + price / max(income, 1.0)
