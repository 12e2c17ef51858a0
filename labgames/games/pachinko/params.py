"""A design of Project Pachinko, as the rules read it."""

from collections.abc import Mapping
from typing import Annotated, Any

from labgames.contract.records import Byte, Capacity, Record
from labgames.designs.packing import Packed
from labgames.designs.starting import first_and_last_level
from labgames.games.pachinko import design, layout
from labgames.games.pachinko.design import COINS, OnDeath, Pachinko
from labgames.games.pachinko.records import (
    COLLECTABLES,
    GRID_COLUMNS,
    GRID_ROWS,
    ITEMS,
    MAX_LEVELS,
    MAX_PEGS,
    MAX_TIERS,
    RAIL_POINTS,
    Item,
    Kind,
    Source,
)


class Point(Record):
    x: float
    y: float


class Physics(Packed, table=design.Physics):
    pass


class Level(Packed, table=design.Level):
    rates: Annotated[list[float], Capacity(len(Source))]
    rail_length: float
    rail: Annotated[list[Point], Capacity(RAIL_POINTS)]  # evenly spaced along the spline
    lowest_peg: float
    peg_count: int
    pegs: Annotated[list[Point], Capacity(MAX_PEGS)]
    # For each cell, the one peg that a ball there may touch. If there is none, any peg will do.
    near: Annotated[list[Byte], Capacity(GRID_COLUMNS * GRID_ROWS)]


class Collectable(Record):
    score: int
    coins: int


class Offer(Record):
    """An item in the shop."""

    prices: Annotated[list[int], Capacity(MAX_TIERS)]
    tiers: int  # of an upgrade
    owned: int  # at the start


class Params(Packed, table=Pachinko):
    physics: Physics
    levels: Annotated[list[Level], Capacity(MAX_LEVELS)]
    first_level: int  # levels count from 0 here
    last_level: int
    coins: int  # `start` may replace the design's
    on_death: int
    half_body: float
    jump_speed: float
    jump_gravity: float
    collectables: Annotated[list[Collectable], Capacity(COLLECTABLES)]  # by Kind
    collectable_odds: Annotated[list[float], Capacity(COLLECTABLES)]
    offers: Annotated[list[Offer], Capacity(ITEMS)]  # by Item


def pack(values: Pachinko, level: int | None, start: Mapping[str, object]) -> Params:
    """The record for a campaign, or for `level` alone. `start` may set the level and the coins."""
    params, player = Params.of(values), values.player
    params.first_level, params.last_level = first_and_last_level(
        len(values.levels), level, start, also=("coins",)
    )
    params.coins = COINS.check("start.coins", start.get("coins", values.coins))
    if level is not None:  # a level played alone has one attempt
        params.on_death = OnDeath.GAME_OVER
    params.half_body = player.body_width / 2
    params.jump_speed = 4 * player.jump_height / player.jump_seconds
    params.jump_gravity = 2 * params.jump_speed / player.jump_seconds
    _list_collectables(params, values)
    for name, item in [*values.upgrades, *values.power_ups]:
        _price(params.offers[Item[name.upper()]], dict(item))
    for packed, written in zip(params.levels, values.levels.values(), strict=False):
        _lay_out(packed, written, values)
    return params


def _list_collectables(params: Params, values: Pachinko) -> None:
    gold, power = values.gold_ball, values.power_up_ball
    plain = 1 - gold.chance - power.chance
    rows: list[tuple[int, float, Any]] = [
        *((kind, fruit.odds * plain, fruit) for kind, fruit in enumerate(values.fruits.values())),
        (Kind.GOLD, gold.chance, gold),
        (Kind.POWER, power.chance, power),
    ]
    for kind, odds, written in rows:
        packed = params.collectables[kind]
        packed.score, packed.coins = written.score, written.coins
        params.collectable_odds[kind] = odds


def _price(offer: Offer, item: Mapping[str, Any]) -> None:
    offer.tiers, offer.owned = item.get("tiers", 1), item["owned"]
    price = float(item["price"])
    for tier in range(offer.tiers):
        offer.prices[tier] = round(price)
        price *= item.get("growth", 1)


def _lay_out(packed: Level, level: design.Level, values: Pachinko) -> None:
    packed.rates[Source.FRUIT], packed.rates[Source.ROCKS] = level.fruit_rate, level.rock_rate
    packed.rates[Source.RUSH] = level.fruit_rate * values.power_ups.rush.gain
    rail, packed.rail_length = layout.read_spline(level.spline)
    pegs = layout.read_pegs(level.pegs)
    packed.peg_count, packed.lowest_peg = len(pegs), max((y for _, y in pegs), default=0)
    arrays: Any = packed
    arrays.rail[:], arrays.pegs[: len(pegs)] = rail, pegs
    reach = values.physics.ball_radius + values.physics.peg_radius
    arrays.near[:] = layout.near_pegs(tuple(pegs), reach)
