"""How a design of Pastry Shop reaches the rules."""

from collections.abc import Mapping

from labgames.designs.parameters import milliseconds
from labgames.designs.starting import first_level
from labgames.games.pastry.design import LIVES, Pastry
from labgames.games.pastry.records import Params, SpawnMode


def pack(design: Pastry, level: int | None, start: Mapping[str, object]) -> Params:
    """The record for a campaign, or for `level` alone. `start` may set the level and the lives."""
    params = Params.new()
    params.first_level = first_level(len(design.levels), level, start, also=("lives",)) - 1
    params.last_level = (level or len(design.levels)) - 1
    params.one_attempt = level is not None
    params.first_lives = LIVES.check("start.lives", start.get("lives", design.lives))
    params.lives = design.lives
    params.burnt_ms = milliseconds(design.burnt_seconds)
    params.burn_delay_ms = milliseconds(design.burn_delay)
    params.spawn_mode = SpawnMode[design.spawn_mode.upper()]
    params.bag_size = design.bag_size
    params.timeout_costs_life = design.timeout_costs_life
    params.must_sell = design.overflow == "must_sell"
    params.last_life_ends_game = design.last_life == "ends_game"
    params.points_a_batch = design.score.batch
    params.points_a_second = design.score.second_left
    params.points_a_life = design.score.life_left
    for packed, written in zip(params.levels, design.levels.values(), strict=False):
        packed.foods = len(written.foods)
        packed.limit_ms = milliseconds(written.time_limit)
        packed.spawn_ms = milliseconds(written.spawn_interval)
        packed.burn_chance = written.burn_chance
        for index, food in enumerate(written.foods.values()):
            packed.odds[index], packed.goals[index] = food.odds, food.goal
    return params
