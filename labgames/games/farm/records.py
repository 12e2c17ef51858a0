"""What the rules of Let's Farm read and write.

Money is a whole number of millionths of a dollar, and income is that much a millisecond. No sum
then depends on how time is sliced, or on whether clicks come one by one.
"""

from enum import IntEnum
from typing import Annotated

from labgames.contract.game import State
from labgames.contract.luck import Luck
from labgames.contract.records import Capacity, Record

MAX_FRUITS, MAX_TROPHIES, MAX_BONUSES, MAX_PATTERN = 5, 8, 8, 12
MAX_OWNED = 10_000  # of one upgrade
DOLLAR = 1_000_000
MAX_DOLLARS = 10**12  # for any amount in a design
MOST_MONEY = 2 * MAX_DOLLARS * DOLLAR  # totals and rates stop here, well short of overflow
NOT_FOR_SALE = 4 * MAX_DOLLARS * DOLLAR  # a price that no wallet reaches
NOT_YET = -1  # in place of a time


class Move(IntEnum):
    """The kinds of input. `inputs.encode` adds the fruit and the count."""

    CLICK = 1
    CLICK_RUN = 2  # `count` clicks, one every `gap_ms`, until another input or a bonus stops them
    UNLOCK = 3
    ARROW = 4  # buy `count`, all or none; a count of 0 buys as many as the wallet allows
    HAND = 5
    PATTERN = 6  # click a fruit in the bonus's modal


class Offer(Record):
    owned: int
    exact_price: float  # base_cost × growth^owned, by repeated multiplication
    price: int


class Section(Record):
    value: int
    hand_rate: float  # clicks a second
    income: int
    arrow: Offer
    hand: Offer
    # Tallies for the designer. No rule reads them.
    opened_ms: int
    earned_before: int  # lifetime earnings when its Lock opened
    from_clicks: int
    from_hands: float  # up to `counted_ms`, since when its income has not changed
    counted_ms: int


class Farm(State):
    wallet: int
    lifetime: int
    income: int
    unlocked: int  # how many sections are open
    sections: Annotated[list[Section], Capacity(MAX_FRUITS)]
    trophies: int
    milestone: int  # the next amount at which something happens
    # A run of clicks.
    run_fruit: int
    run_left: int
    run_gap_ms: int
    run_next_ms: int
    # The bonuses.
    luck: Luck
    chances_used: int  # the open one included
    in_bonus: bool
    pattern: Annotated[list[int], Capacity(MAX_PATTERN)]
    followed: int
    pattern_from_ms: int
    pattern_until_ms: int
    # Tallies for the designer. No rule reads them.
    clicks: int
    purchases: int
    first_purchase_ms: int
    last_purchase_ms: int
    longest_wait_ms: int
    from_bonuses: int
    trophy_ms: Annotated[list[int], Capacity(MAX_TROPHIES)]
    bonus_ms: Annotated[list[int], Capacity(MAX_BONUSES)]
    bonus_won: Annotated[list[int], Capacity(MAX_BONUSES)]


class SectionSight(Record):
    value: int
    hand_rate: float
    arrow_price: int
    arrow_gain: float
    hand_price: int
    hand_gain: float


class Sight(Record):
    """What is on screen. Of a locked section, only the next one's Lock and value show."""

    ms: int
    wallet: int
    income: int
    to_goal: int
    to_bonus: int  # what must still be earned before the next bonus opens
    goal: int
    unlocked: int
    lock_cost: int
    lock_value: int
    by_lifetime: bool
    flat_hands: bool
    in_bonus: bool
    pattern: Annotated[list[int], Capacity(MAX_PATTERN)]
    pattern_length: int
    followed: int
    pattern_from_ms: int
    sections: Annotated[list[SectionSight], Capacity(MAX_FRUITS)]
