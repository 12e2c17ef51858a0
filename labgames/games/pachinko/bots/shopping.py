"""How a bot shops. A strategy reads the sight, and names the next item to buy, or NOTHING."""

from labgames.contract.rules import rule
from labgames.games.pachinko.records import ITEMS, UPGRADES, Item, Sight

NOTHING = -1
STRATEGIES = ("save", "health_first", "speed_first", "value_first", "power_ups_only")

_SAVE, _HEALTH_FIRST, _SPEED_FIRST, _VALUE_FIRST, _POWER_UPS_ONLY = range(len(STRATEGIES))


@rule
def next_purchase(sight: Sight, strategy: int) -> int:
    if strategy == _HEALTH_FIRST:
        return _this_first(sight, Item.HEALTH.value)
    if strategy == _SPEED_FIRST:
        return _this_first(sight, Item.RUN_SPEED.value)
    if strategy == _VALUE_FIRST:
        return _this_first(sight, Item.FRUIT_VALUE.value)
    if strategy == _POWER_UPS_ONLY:
        return _least_owned(sight, UPGRADES, ITEMS)
    return NOTHING


@rule
def _this_first(sight: Sight, favourite: int) -> int:
    """The favourite while it can, then the other upgrades, then power-ups with the change."""
    if sight.can_buy[favourite]:
        return favourite
    upgrade = _least_owned(sight, 0, UPGRADES)
    return upgrade if upgrade != NOTHING else _least_owned(sight, UPGRADES, ITEMS)


@rule
def _least_owned(sight: Sight, first: int, beyond: int) -> int:
    best = NOTHING
    for item in range(first, beyond):
        if sight.can_buy[item] and (best == NOTHING or sight.owned[item] < sight.owned[best]):
            best = item
    return best
