"""The parameters of Pastry Shop."""

from enum import IntEnum
from typing import Annotated

from pydantic import field_validator

from labgames.contract.records import Capacity
from labgames.designs.packing import options
from labgames.designs.parameters import Chance, Count, Odds, Seconds, reading
from labgames.designs.schema import Schema, check_entries, numbered_levels
from labgames.games.pastry.records import MAX_FOODS, MAX_LEVELS

LIVES = Count("Lives for the whole game", 1, 99, unit="lives", given=True)


class SpawnMode(IntEnum):
    SINGLE_DRAW = 0
    PER_STATION = 1
    BAG = 2


class Overflow(IntEnum):
    MUST_SELL = 0
    OPTIONAL = 1


class LastLife(IntEnum):
    ENDS_GAME = 0
    FINISH_LEVEL = 1


class Food(Schema):
    odds: Annotated[float, Odds("Its share of the rolls", given=True)]
    goal: Annotated[int, Count("Good batches to sell", 0, 10_000, unit="batches", given=True)]


class Level(Schema):
    time_limit: Annotated[float, Seconds("Time to meet every goal", 1, 3600, given=True)]
    spawn_interval: Annotated[float, Seconds("Time between rolls", 0.05, 3600, given=True)]
    burn_chance: Annotated[float, Chance("That a batch is doomed to burn", given=True)]
    foods: Annotated[dict[str, Food], Capacity(MAX_FOODS)]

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
    lives: Annotated[int, LIVES]
    burnt_seconds: Annotated[
        float, Seconds("A burnt batch blocks its station for this long", 0, 3600, given=True)
    ]
    spawn_mode: Annotated[str, reading("How a roll picks its food", options(SpawnMode))] = (
        "single_draw"
    )
    bag_size: Annotated[int, Count("Tickets in the bag of spawn mode bag", 1, 1000, unit="tickets")]
    burn_delay: Annotated[
        float, Seconds("A doomed batch stays good for this long", 0, 3600, readings=(0, 2))
    ] = 0.0
    timeout_costs_life: Annotated[bool, reading("Whether running out of time costs a life")] = True
    overflow: Annotated[str, reading("Whether spare batches must be sold", options(Overflow))] = (
        "must_sell"
    )
    last_life: Annotated[str, reading("What losing the last life does", options(LastLife))] = (
        "ends_game"
    )
    score: Score
    levels: Annotated[dict[str, Level], numbered_levels(MAX_LEVELS)]
