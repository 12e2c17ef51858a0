"""How a design of Project Pachinko reaches the rules."""

from collections.abc import Mapping
from typing import Any

from labgames.designs.starting import first_level
from labgames.games.pachinko import layout, records
from labgames.games.pachinko.design import COINS, Level, Pachinko
from labgames.games.pachinko.records import STEPS_A_SECOND, Item, Kind, OnDeath, Params, Source


def pack(design: Pachinko, level: int | None, start: Mapping[str, object]) -> Params:
    """The record for a campaign, or for `level` alone. `start` may set the level and the coins."""
    params = Params.new()
    params.first_level = first_level(len(design.levels), level, start, also=("coins",)) - 1
    params.last_level = (level or len(design.levels)) - 1
    params.coins = COINS.check("start.coins", start.get("coins", design.coins))
    # A level played alone has one attempt.
    params.on_death = OnDeath.GAME_OVER if level else OnDeath[design.on_death.upper()]
    params.round_steps, params.health = _steps(design.round_seconds), design.health
    if design.hit_penalty_mode == "flat":
        params.penalty_coins = design.hit_penalty
    else:
        params.penalty_share = design.hit_penalty_share
    params.safe_steps, params.spoil_steps = (
        _steps(design.safe_seconds),
        _steps(design.spoil_seconds),
    )
    params.roll_delay_steps, params.roll_speed = _steps(design.roll_delay), design.roll_speed
    params.inventory_slots = design.inventory_slots
    params.spawner_speed, params.ride_speed = design.spawner.speed, design.spawner.ride_speed
    params.scatter = design.spawner.scatter
    for name, value in design.physics:
        setattr(params.physics, name, value)
    _pack_player(params, design)
    _pack_collectables(params, design)
    for name, item in [*design.upgrades, *design.power_ups]:
        _pack_offer(params.offers[Item[name.upper()]], dict(item))
    for packed, written in zip(params.levels, design.levels.values(), strict=False):
        _pack_level(packed, written, design)
    return params


def _steps(seconds: float) -> int:
    return round(seconds * STEPS_A_SECOND)


def _pack_player(params: Params, design: Pachinko) -> None:
    player = design.player
    params.run_speed, params.height = player.run_speed, player.height
    params.half_body, params.half_catch = player.body_width / 2, player.catch_width / 2
    params.jump_speed = 4 * player.jump_height / player.jump_seconds
    params.jump_gravity = 2 * params.jump_speed / player.jump_seconds
    params.jump_buffer_steps = _steps(player.jump_buffer)


def _pack_collectables(params: Params, design: Pachinko) -> None:
    gold, power = design.gold_ball, design.power_up_ball
    plain = 1 - gold.chance - power.chance
    rows: list[tuple[int, float, Any]] = [
        *((kind, fruit.odds * plain, fruit) for kind, fruit in enumerate(design.fruits.values())),
        (Kind.GOLD, gold.chance, gold),
        (Kind.POWER, power.chance, power),
    ]
    for kind, odds, written in rows:
        packed = params.collectables[kind]
        packed.score, packed.coins = written.score, written.coins
        params.collectable_odds[kind] = odds


def _pack_offer(offer: records.Offer, item: Mapping[str, Any]) -> None:
    offer.tiers, offer.owned = item.get("tiers", 1), item["owned"]
    offer.gain, offer.steps = item.get("gain", 0), _steps(item.get("seconds", 0))
    price = float(item["price"])
    for tier in range(offer.tiers):
        offer.prices[tier] = round(price)
        price *= item.get("growth", 1)


def _pack_level(packed: records.Level, level: Level, design: Pachinko) -> None:
    packed.rates[Source.FRUIT], packed.rates[Source.ROCKS] = level.fruit_rate, level.rock_rate
    packed.rates[Source.RUSH] = level.fruit_rate * design.power_ups.rush.gain
    packed.roll_chance = level.roll_chance
    rail, packed.rail_length = layout.read_spline(level.spline)
    pegs = layout.read_pegs(level.pegs)
    packed.peg_count, packed.lowest_peg = len(pegs), max((y for _, y in pegs), default=0)
    arrays: Any = packed
    arrays.rail[:], arrays.pegs[: len(pegs)] = rail, pegs
    reach = design.physics.ball_radius + design.physics.peg_radius
    arrays.near[:] = layout.near_pegs(tuple(pegs), reach)
