"""The clicks of Let's Farm, for the general players."""

from labgames.contract.controls import Controls
from labgames.games.farm.design import Economy
from labgames.games.farm.inputs import encode, press
from labgames.games.farm.records import Move, Sight

_WORDS = {
    Move.CLICK: "click {} once",
    Move.CLICK_RUN: "keep clicking {}",
    Move.UNLOCK: "unlock {}",
    Move.ARROW: "buy an arrow for {}",
    Move.HAND: "buy a hand for {}",
    Move.PATTERN: "pick {} in a bonus",
}


def _choices(design: Economy) -> dict[int, str]:
    return {
        encode(move, fruit, 0, 0): words.format(name)
        for move, words in _WORDS.items()
        for fruit, name in enumerate(design.fruits)
    }


def _legal(sight: Sight) -> list[int]:
    fruits = range(sight.unlocked)
    if sight.in_bonus:
        return [press(Move.PATTERN, fruit) for fruit in fruits]
    found = [press(Move.CLICK, fruit) for fruit in fruits]
    prices = {press(Move.UNLOCK, len(fruits)): sight.lock_cost} if sight.lock_value else {}
    for fruit in fruits:
        prices[press(Move.ARROW, fruit)] = sight.sections[fruit].arrow_price
        prices[press(Move.HAND, fruit)] = sight.sections[fruit].hand_price
    return found + [action for action, price in prices.items() if price <= sight.wallet]


CONTROLS = Controls(_choices, _legal, choice_bits=encode(15, 15, 0, 0))
