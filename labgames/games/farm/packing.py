"""How a design of Let's Farm reaches the rules."""

from collections.abc import Mapping

from labgames.contract.errors import InputError, unknown
from labgames.designs.parameters import milliseconds
from labgames.games.farm import records
from labgames.games.farm.design import WALLET, Economy, Upgrade, money
from labgames.games.farm.records import DOLLAR, Params


def pack(design: Economy, level: int | None, start: Mapping[str, object]) -> Params:
    """The whole game is its only level. `start` may set the wallet."""
    for name in start:
        if name != "wallet":
            raise InputError(f"start: {unknown('starting value', name, ['wallet'])}")
    params = Params.new()
    params.first_wallet = money(WALLET.check("start.wallet", start.get("wallet", 0)))
    params.goal = money(design.goal)
    params.lead_in_ms = milliseconds(design.bonus_lead_in)
    params.by_lifetime = design.progress_basis == "lifetime"
    params.flat_hands = design.hand_pays == "flat_money"
    params.unlock_spends = design.unlock_spends
    params.fruit_count, params.trophy_count = len(design.fruits), len(design.trophies)
    params.bonus_count = len(design.bonuses)
    for packed, fruit in zip(params.fruits, design.fruits.values(), strict=False):
        packed.unlock_cost, packed.value = money(fruit.unlock_cost), money(fruit.value)
        _pack_upgrade(packed.arrow, fruit.arrow, DOLLAR)
        _pack_upgrade(packed.hand, fruit.hand, 1)
    for index, trophy in enumerate(design.trophies.values()):
        params.trophies[index] = money(trophy.amount)
    for chance, bonus in zip(params.bonuses, design.bonuses, strict=False):
        chance.amount, chance.reward = money(bonus.amount), money(bonus.reward)
        chance.length, chance.limit_ms = bonus.length, milliseconds(bonus.time_limit)
    return params


def _pack_upgrade(packed: records.Upgrade, upgrade: Upgrade | None, unit: int) -> None:
    if upgrade is not None:
        packed.base_cost, packed.growth = upgrade.base_cost * DOLLAR, upgrade.growth
        packed.gain = upgrade.gain * unit
