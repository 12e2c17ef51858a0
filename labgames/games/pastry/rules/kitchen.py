"""The rules of the kitchen: how batches appear, burn and are thrown out.

A roll always takes the same number of draws, whatever the player does. Two designs or two players
on one seed therefore meet the same luck.
"""

from labgames.contract.game import NEVER
from labgames.contract.luck import uniform
from labgames.contract.rules import rule
from labgames.games.pastry.design import SpawnMode
from labgames.games.pastry.params import Level, Params
from labgames.games.pastry.records import Batch, Shop, Station


@rule
def roll(shop: Shop, params: Params, level: Level) -> None:
    if params.spawn_mode == SpawnMode.PER_STATION:
        for food in range(level.food_count):
            appears = uniform(shop.luck) < level.foods[food].odds
            doomed = uniform(shop.luck) < level.burn_chance
            if appears:
                _bake(shop, params, shop.stations[food], doomed)
    else:
        from_bag = params.spawn_mode == SpawnMode.BAG
        food = _deal(shop, params, level) if from_bag else _draw(shop, level)
        _bake(shop, params, shop.stations[food], uniform(shop.luck) < level.burn_chance)


@rule
def age(shop: Shop, params: Params, level: Level) -> None:
    """Burn the doomed batches, and throw out the burnt ones, whose moment has come."""
    shop.next_change_ms = NEVER
    for food in range(level.food_count):
        station = shop.stations[food]
        if station.changes_ms > shop.ms:
            _change_at(shop, station, station.changes_ms)
        elif station.batch == Batch.GOOD:
            _burn(shop, params, station)
        else:
            empty(shop, station)


@rule
def empty(shop: Shop, station: Station) -> None:
    station.batch, station.since_ms, station.changes_ms = Batch.NONE, shop.ms, NEVER


@rule
def _burn(shop: Shop, params: Params, station: Station) -> None:
    shop.batches_burnt += 1
    if params.burnt_ms == 0:
        empty(shop, station)
    else:
        station.batch, station.since_ms = Batch.BURNT, shop.ms
        _change_at(shop, station, shop.ms + params.burnt_ms)


@rule
def _change_at(shop: Shop, station: Station, ms: int) -> None:
    station.changes_ms, shop.next_change_ms = ms, min(shop.next_change_ms, ms)


@rule
def _bake(shop: Shop, params: Params, station: Station, doomed: bool) -> None:
    shop.rolls += 1
    if station.batch == Batch.BURNT:
        shop.rolls_blocked += 1
    elif station.batch == Batch.GOOD:
        shop.rolls_missed += 1
    elif doomed and params.burn_delay_ms == 0:
        _burn(shop, params, station)
    else:
        station.batch, station.since_ms = Batch.GOOD, shop.ms
        if doomed:
            _change_at(shop, station, shop.ms + params.burn_delay_ms)
        station.longest_drought_ms = max(station.longest_drought_ms, shop.ms - station.fresh_ms)
        station.fresh_ms = shop.ms


@rule
def _draw(shop: Shop, level: Level) -> int:
    """One food, by the odds."""
    number, edge = uniform(shop.luck), 0.0
    last: int = level.food_count - 1
    for food in range(last):
        edge += level.foods[food].odds
        if number < edge:
            return food
    return last


@rule
def _deal(shop: Shop, params: Params, level: Level) -> int:
    """One food, by taking a ticket from the bag."""
    if shop.bag_left == 0:
        fill_bag(shop, params, level)
    ticket, food = int(uniform(shop.luck) * shop.bag_left), 0
    while ticket >= shop.stations[food].in_bag:
        ticket -= shop.stations[food].in_bag
        food += 1
    shop.stations[food].in_bag -= 1
    shop.bag_left -= 1
    return food


@rule
def fill_bag(shop: Shop, params: Params, level: Level) -> None:
    """Share out the tickets by the odds. Fractions carry over, so that rounding favours no food."""
    for food in range(level.food_count):
        shop.stations[food].owed += level.foods[food].odds * params.bag_size
    for _ in range(params.bag_size):
        most_owed = shop.stations[0]
        for food in range(1, level.food_count):
            if shop.stations[food].owed > most_owed.owed:
                most_owed = shop.stations[food]
        most_owed.owed -= 1
        most_owed.in_bag += 1
    shop.bag_left = params.bag_size
