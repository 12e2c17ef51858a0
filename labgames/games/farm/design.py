"""The parameters of Let's Farm."""

from enum import IntEnum
from itertools import pairwise
from typing import Annotated

from pydantic import Field, field_validator

from labgames.contract.records import Capacity
from labgames.designs.packing import Form, options
from labgames.designs.parameters import Count, Factor, Number, Seconds, reading
from labgames.designs.schema import Schema, check_entries
from labgames.games.farm.records import (
    DOLLAR,
    MAX_BONUSES,
    MAX_DOLLARS,
    MAX_FRUITS,
    MAX_PATTERN,
    MAX_TROPHIES,
)


def money(dollars: float) -> int:
    return round(dollars * DOLLAR)


class Money(Number):
    """Dollars, which the rules count in whole millionths."""

    stored = Form(int, money)


class ExactMoney(Number):
    """Millionths of a dollar that the rules round only after multiplying them."""

    stored = Form(float, lambda dollars: dollars * DOLLAR)


def _dollars(meaning: str, low: float = 0, given: bool = False, exact: bool = False) -> Number:
    return (ExactMoney if exact else Money)(meaning, low, MAX_DOLLARS, unit="$", given=given)


WALLET = _dollars("Wallet")


class ProgressBasis(IntEnum):
    WALLET = 0
    LIFETIME = 1


class HandPays(IntEnum):
    CLICKS = 0
    FLAT_MONEY = 1


class Upgrade(Schema):
    base_cost: Annotated[float, _dollars("The price of the first", 0.01, exact=True)]
    growth: Annotated[float, Factor("Each one multiplies the price by this", 1, 1000)]
    gain: float


class Arrow(Upgrade):
    gain: Annotated[float, _dollars("What each adds to the fruit's value", exact=True)]


class Hand(Upgrade):
    gain: Annotated[float, Number("What each adds", 0, 1_000_000, unit="clicks a second")]


class Fruit(Schema):
    unlock_cost: Annotated[float, _dollars("The amount on its Lock")]
    value: Annotated[float, _dollars("What a click earns, before any Arrow")]
    arrow: Arrow | None = None
    hand: Hand | None = None


class Trophy(Schema):
    amount: Annotated[float, _dollars("It appears at this amount", 0.01, given=True)]


class Bonus(Schema):
    amount: Annotated[float, _dollars("Its pattern opens at this amount", 0.01, given=True)]
    reward: Annotated[float, _dollars("What finishing the pattern pays")]
    length: Annotated[int, Count("Fruits in the pattern", 1, MAX_PATTERN, unit="fruits")]
    time_limit: Annotated[float, Seconds("Time to follow the pattern", 0.1, 600)]


class Economy(Schema):
    goal: Annotated[float, _dollars("The amount that wins", 0.01, given=True)]
    progress_basis: Annotated[
        str, reading("The money that trophies, bonuses and the win look at", options(ProgressBasis))
    ] = "wallet"
    hand_pays: Annotated[
        str,
        reading("What a Hand's click earns: the fruit's value, or $1", options(HandPays)),
    ] = "clicks"
    unlock_spends: Annotated[bool, reading("Whether a Lock's amount is paid")] = True
    bonus_lead_in: Annotated[float, Seconds("A new pattern ignores clicks for this long", 0, 60)]
    fruits: Annotated[dict[str, Fruit], Capacity(MAX_FRUITS)]
    trophies: Annotated[dict[str, Trophy], Capacity(MAX_TROPHIES)] = Field(default_factory=dict)
    bonuses: Annotated[list[Bonus], Capacity(MAX_BONUSES)] = Field(default_factory=list)

    @field_validator("fruits")
    @classmethod
    def _check_fruits(cls, fruits: dict[str, Fruit]) -> dict[str, Fruit]:
        check_entries(fruits, "fruit", MAX_FRUITS)
        name, first = next(iter(fruits.items()))
        if first.unlock_cost > 0:
            raise ValueError(
                f"nothing can be earned before the first Lock opens. Set {name}.unlock_cost to 0."
            )
        return fruits

    @field_validator("trophies")
    @classmethod
    def _check_trophies(cls, trophies: dict[str, Trophy]) -> dict[str, Trophy]:
        check_entries(trophies, "trophy", MAX_TROPHIES, least=0)
        _check_rising([trophy.amount for trophy in trophies.values()])
        return trophies

    @field_validator("bonuses")
    @classmethod
    def _check_bonuses(cls, bonuses: list[Bonus]) -> list[Bonus]:
        if len(bonuses) > MAX_BONUSES:
            raise ValueError(f"there are {len(bonuses)}. Give at most {MAX_BONUSES}.")
        _check_rising([bonus.amount for bonus in bonuses])
        return bonuses


def _check_rising(amounts: list[float]) -> None:
    for earlier, later in pairwise(amounts):
        if later < earlier:
            raise ValueError(
                f"{later:,.15g} comes after {earlier:,.15g}. List them from the smallest amount up."
            )
