"""The shop, the permanent upgrades and the power-ups."""

from labgames.contract.rules import rule
from labgames.games.pachinko.params import Params
from labgames.games.pachinko.records import UPGRADES, Item, Machine

SOLD_OUT = -1


@rule
def price(machine: Machine, params: Params, item: int) -> int:
    """SOLD_OUT for an upgrade at its last tier, and for a power-up with no room to keep it."""
    offer = params.offers[item]
    if item < UPGRADES:
        return offer.prices[machine.tiers[item]] if machine.tiers[item] < offer.tiers else SOLD_OUT
    return offer.prices[0] if machine.stocked < params.inventory_slots else SOLD_OUT


@rule
def can_buy(machine: Machine, params: Params, item: int) -> bool:
    return 0 <= price(machine, params, item) <= machine.coins


@rule
def buy(machine: Machine, params: Params, item: int) -> None:
    if can_buy(machine, params, item):
        cost, tally = price(machine, params, item), machine.tallies[machine.level]
        machine.coins -= cost
        tally.spent, tally.bought = tally.spent + cost, tally.bought + 1
        grant(machine, params, item)


@rule
def grant(machine: Machine, params: Params, item: int) -> None:
    if item < UPGRADES:
        machine.tiers[item] += 1
    elif machine.stocked < params.inventory_slots:
        machine.inventory[machine.stocked] = item
        machine.stocked += 1


@rule
def equip(machine: Machine, params: Params) -> None:
    """Use the power-up that has waited longest. A second of one kind adds to the first."""
    item = machine.inventory[0]
    machine.stocked -= 1
    for slot in range(machine.stocked):
        machine.inventory[slot] = machine.inventory[slot + 1]
    power_ups, now = params.power_ups, machine.step
    if item == Item.SPEED_BOOST:
        machine.boost_until = max(machine.boost_until, now) + power_ups.speed_boost.steps
    elif item == Item.RUSH:
        machine.rush_until = max(machine.rush_until, now) + power_ups.rush.steps
    elif item == Item.ARMOR:
        machine.armors = armors(machine) + 1
        machine.armor_until = max(machine.armor_until, now) + power_ups.armor.steps
    else:
        machine.baskets += 1


@rule
def armors(machine: Machine) -> int:
    """How many hits the armor would still absorb."""
    return machine.armors if machine.step <= machine.armor_until else 0


@rule
def full_health(machine: Machine, params: Params) -> int:
    return int(params.health + params.upgrades.health.gain * machine.tiers[Item.HEALTH.value])


@rule
def run_speed(machine: Machine, params: Params) -> float:
    tiers = machine.tiers[Item.RUN_SPEED.value]
    speed = _upgraded(params.player.run_speed, params.upgrades.run_speed.gain, tiers)
    if machine.boost_until > 0 and machine.step <= machine.boost_until:
        speed *= 1 + params.power_ups.speed_boost.gain
    return speed


@rule
def half_catch(machine: Machine, params: Params) -> float:
    tiers = machine.tiers[Item.CATCH_WIDTH.value]
    return _upgraded(params.player.catch_width / 2, params.upgrades.catch_width.gain, tiers)


@rule
def valued(machine: Machine, params: Params, amount: int) -> int:
    """A collectable's score or coins, with the upgrade, to the nearest whole number."""
    tiers = machine.tiers[Item.FRUIT_VALUE.value]
    return int(_upgraded(amount, params.upgrades.fruit_value.gain, tiers) + 0.5)


@rule
def _upgraded(base: float, gain: float, tiers: int) -> float:
    return base * (1 + gain * tiers)
