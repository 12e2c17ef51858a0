"""The parameters of Pastry Shop, and how they reach the rules."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import field_validator

from labgames.core.parameters import Chance, Count, Odds, Seconds, milliseconds, reading
from labgames.core.schema import Schema, check_entries, in_level_order
from labgames.core.starting import first_level
from labgames.games.pastry.records import MAX_FOODS, MAX_LEVELS, Params, SpawnMode

_LIVES = Count("Lives for the whole game", 1, 99, unit="lives", given=True)
_SPAWN_MODES = tuple(mode.name.lower() for mode in SpawnMode)


class Food(Schema):
    odds: Annotated[float, Odds("Its share of the rolls", given=True)]
    goal: Annotated[int, Count("Good batches to sell", 0, 10_000, unit="batches", given=True)]


class Level(Schema):
    time_limit: Annotated[float, Seconds("Time to meet every goal", 1, 3600, given=True)]
    spawn_interval: Annotated[float, Seconds("Time between rolls", 0.05, 3600, given=True)]
    burn_chance: Annotated[float, Chance("That a batch is doomed to burn", given=True)]
    foods: dict[str, Food]

    @field_validator("foods")
    @classmethod
    def _check_foods(cls, foods: dict[str, Food]) -> dict[str, Food]:
        check_entries(foods, "food", MAX_FOODS)
        if not any(food.goal for food in foods.values()):
            raise ValueError("every goal is 0, so there is nothing to do. Give one food a goal.")
        return foods


class Score(Schema):
    batch: Annotated[int, Count("For a batch toward a goal", 0, 10_000, unit="points")]
    second_left: Annotated[int, Count("For a second left on a level", 0, 10_000, unit="points")]
    life_left: Annotated[int, Count("For a life left at victory", 0, 10_000, unit="points")]


class Pastry(Schema):
    lives: Annotated[int, _LIVES]
    burnt_seconds: Annotated[
        float, Seconds("A burnt batch blocks its station for this long", 0, 3600, given=True)
    ]
    spawn_mode: Annotated[str, reading("How a roll picks its food", _SPAWN_MODES)] = "single_draw"
    bag_size: Annotated[int, Count("Tickets in the bag of spawn mode bag", 1, 1000, unit="tickets")]
    burn_delay: Annotated[
        float, Seconds("A doomed batch stays good for this long", 0, 3600, readings=(0, 2))
    ] = 0.0
    timeout_costs_life: Annotated[bool, reading("Whether running out of time costs a life")] = True
    overflow: Annotated[
        str, reading("Whether spare batches must be sold", ("must_sell", "optional"))
    ] = "must_sell"
    last_life: Annotated[
        str, reading("What losing the last life does", ("ends_game", "finish_level"))
    ] = "ends_game"
    score: Score
    levels: dict[str, Level]

    @field_validator("levels")
    @classmethod
    def _check_levels(cls, levels: dict[str, Level]) -> dict[str, Level]:
        check_entries(levels, "level", MAX_LEVELS)
        return in_level_order(levels)


def pack(design: Pastry, level: int | None, start: Mapping[str, object]) -> Params:
    """The record for a campaign, or for `level` alone. `start` may set the level and the lives."""
    params = Params.new()
    params.first_level = first_level(len(design.levels), level, start, also=("lives",)) - 1
    params.last_level = (level or len(design.levels)) - 1
    params.one_attempt = level is not None
    params.first_lives = _LIVES.check("start.lives", start.get("lives", design.lives))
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
