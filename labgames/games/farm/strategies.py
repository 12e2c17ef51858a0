"""What a bot saves for next."""

from enum import IntEnum

from labgames.core.compiling import rule
from labgames.games.farm.records import DOLLAR, NOT_FOR_SALE, Move, Sight

NOTHING = 0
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
    move, fruit, price, least = NOTHING, 0, NOT_FOR_SALE, 1e300
    if strategy == Strategy.NEVER:
        return move, fruit, price
    income = 1000.0 * sight.income + click_rate * click_value
    wants_a_hand = strategy == Strategy.IDLE and sight.income == 0
    for index in range(sight.unlocked):
        seen = sight.sections[index]
        gain = seen.hand_gain * (DOLLAR if sight.flat_hands else seen.value)
        rank = _rank(sight, strategy, seen.hand_price, gain, income, wants_a_hand)
        if rank < least:
            move, fruit, price, least = Move.HAND.value, index, seen.hand_price, rank
        gain = click_rate * max(seen.value + seen.arrow_gain - click_value, 0.0)
        gain += 0.0 if sight.flat_hands else seen.hand_rate * seen.arrow_gain
        rank = _rank(sight, strategy, seen.arrow_price, gain, income, False)
        if rank < least and not wants_a_hand:
            move, fruit, price, least = Move.ARROW.value, index, seen.arrow_price, rank
    gain, on_trust = (
        max(click_rate, 1.0) * sight.lock_value,
        sight.lock_cost <= _CURIOSITY * sight.goal,
    )
    rank = _rank(sight, strategy, sight.lock_cost, gain, income, on_trust)
    if rank < least and not (wants_a_hand and move != NOTHING):
        move, fruit, price = Move.UNLOCK.value, sight.unlocked, sight.lock_cost
    return move, fruit, price


@rule
def _rank(
    sight: Sight, strategy: int, price: int, gain: float, income: float, anyway: bool
) -> float:
    """Lower is better. A purchase that would not pay for itself before the win is out."""
    left = sight.to_goal - max(price - sight.wallet, 0)
    pays = sight.by_lifetime or anyway or price * income < left * gain
    if left <= 0 or gain <= 0 or not pays or price >= NOT_FOR_SALE:
        return 1e300
    if strategy == Strategy.CHEAPEST:
        return float(price)
    if strategy == Strategy.PAYBACK:
        return price / gain
    return price / gain + price / max(income, 1.0)
