"""The arithmetic of prices and earnings."""

from labgames.contract.game import NEVER
from labgames.contract.rules import rule
from labgames.games.farm.records import MAX_OWNED, NOT_FOR_SALE, Offer


@rule
def price_of(exact_price: float, owned: int) -> int:
    if owned >= MAX_OWNED or not 0 < exact_price < NOT_FOR_SALE:
        return NOT_FOR_SALE
    return int(exact_price + 0.5)


@rule
def quote(offer: Offer, growth: float, count: int, wallet: int) -> tuple[int, int, float]:
    """How many, their price in all, and the exact price of the one after them.

    A `count` of 0 asks for as many as `wallet` can pay for, but at least one.
    """
    bought, total, exact_price = 1, offer.price, offer.exact_price * growth
    while bought != count and total < NOT_FOR_SALE:
        price = price_of(exact_price, offer.owned + bought)
        if count == 0 and total + price > wallet:
            break
        bought, total = bought + 1, min(total + price, NOT_FOR_SALE)
        exact_price *= growth
    return bought, total, exact_price


@rule
def time_to_earn(
    need: int, income: int, value: int, first_ms: int, gap_ms: int, clicks: int
) -> int:
    """The milliseconds until `need` is earned, or NEVER.

    `income` comes every millisecond, and `value` with each of `clicks`: the first after `first_ms`,
    and then one every `gap_ms`.
    """
    if need <= 0:
        return 0
    by_hands = _by_hands(need, income)
    if clicks == 0 or value == 0 or by_hands <= first_ms:
        return by_hands
    # From here on, no product of money exceeds `need`.
    after_first, short = need - income * first_ms - value, 0  # `short` clicks are too few
    if after_first > 0:
        short = (
            1 if gap_ms >= by_hands else min(_times(after_first, income * gap_ms + value), clicks)
        )
    by_hands = _by_hands(need - short * value, income)
    return by_hands if short == clicks else min(by_hands, first_ms + short * gap_ms)


@rule
def _by_hands(need: int, income: int) -> int:
    return NEVER if income == 0 else _times(need, income)


@rule
def _times(need: int, each: int) -> int:
    """How many of `each` make `need`. Both are positive."""
    return (need - 1) // each + 1
