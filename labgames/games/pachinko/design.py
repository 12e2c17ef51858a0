"""The parameters of Project Pachinko, and the designs that the engine cannot hold."""

import math
from enum import IntEnum
from typing import Annotated, Self

from pydantic import field_validator, model_validator

from labgames.designs.packing import Form, options
from labgames.designs.parameters import Chance, Count, Factor, Number, Odds, Seconds, Text, reading
from labgames.designs.schema import Schema, check_entries, numbered_levels
from labgames.games.pachinko import layout
from labgames.games.pachinko.records import (
    FLOOR,
    MAX_FALLING,
    MAX_FRUITS,
    MAX_GROUNDED,
    MAX_INVENTORY,
    MAX_LEVELS,
    MAX_RIDING,
    MAX_TIERS,
    STEPS_A_SECOND,
    WIDTH,
)


class Steps(Seconds):
    """A duration, which the rules count in whole steps."""

    stored = Form(int, lambda seconds: round(seconds * STEPS_A_SECOND), "steps")


class OnDeath(IntEnum):
    ADVANCE = 0
    RETRY = 1
    GAME_OVER = 2


class HitPenalty(IntEnum):
    FLAT = 0
    SHARE = 1


COINS = Count("Coins at the start", 0, 1_000_000, unit="coins")

_PRICE = Count("Its price", 0, 1_000_000, unit="coins")
_SCORE = Count("Score for a catch", 0, 10_000, unit="points")
_EARNS = Count("Coins for a catch", 0, 10_000, unit="coins")
_LASTS = Steps("How long it lasts", 0.1, 600)
_SPEED = "px/s"
_CLUMPING = 1.5


class Player(Schema):
    run_speed: Annotated[float, Number("Before upgrades", 10, 2000, unit=_SPEED)]
    body_width: Annotated[float, Number("Of the box that a rock hits", 10, 100, unit="px")]
    catch_width: Annotated[float, Number("Of the box that catches", 10, 400, unit="px")]
    height: Annotated[float, Number("Of both boxes", 30, 120, unit="px")]
    jump_height: Annotated[float, Number("Of the feet", 10, 200, unit="px")]
    jump_seconds: Annotated[float, Seconds("Time in the air", 0.2, 2)]
    jump_buffer: Annotated[float, Steps("A jump this long before landing still counts", 0, 0.5)]


class Physics(Schema):
    gravity: Annotated[float, Number("On balls", 200, 2000, unit="px/s²")]
    bounce: Annotated[float, Number("The share of its speed that a ball keeps head-on", 0, 0.8)]
    top_speed: Annotated[float, Number("Of a ball's fall or rebound", 100, 750, unit=_SPEED)]
    ball_radius: Annotated[float, Number("Of every ball and rock", 6, 20, unit="px")]
    peg_radius: Annotated[float, Number("Of every peg", 2, 12, unit="px")]

    @model_validator(mode="after")
    def _refuse_tunnelling(self) -> Self:
        most = (self.ball_radius + self.peg_radius) * STEPS_A_SECOND / 2.5
        if self.top_speed > most:
            raise ValueError(
                f"at a top_speed of {self.top_speed:g}, balls could pass through pegs this small. "
                f"Lower it to {math.floor(most)}, or make the balls or pegs larger."
            )
        return self


class Spawner(Schema):
    speed: Annotated[float, Number("Of the spawner along the spline", 0, 2000, unit=_SPEED)]
    ride_speed: Annotated[float, Number("Of a ball along the spline", 50, 5000, unit=_SPEED)]
    scatter: Annotated[float, Number("A dropped ball's most sideways speed", 0, 100, unit=_SPEED)]


class Fruit(Schema):
    odds: Annotated[float, Odds("Its share of the fruit")]
    score: Annotated[int, _SCORE]
    coins: Annotated[int, _EARNS]


class Special(Schema):
    chance: Annotated[float, Chance("That a collectable is this ball")]
    score: Annotated[int, _SCORE]
    coins: Annotated[int, _EARNS]


class Tiered(Schema):
    price: Annotated[int, Count("The first tier's price", 0, 1_000_000, unit="coins")]
    growth: Annotated[float, Factor("Each tier's price, against the one before", 1, 10)]
    tiers: Annotated[int, Count("Tiers in all", 0, MAX_TIERS, unit="tiers")]
    owned: Annotated[int, Count("Tiers owned at the start", 0, MAX_TIERS, unit="tiers")] = 0

    @model_validator(mode="after")
    def _check_owned(self) -> Self:
        if self.owned > self.tiers:
            raise ValueError(f"owned is {self.owned}, and there are only {self.tiers} tiers.")
        return self


class HealthUpgrade(Tiered):
    gain: Annotated[int, Count("Added by each tier", 0, 20, unit="health")]


class Upgrade(Tiered):
    gain: Annotated[float, Number("Added by each tier, as a share of the base", 0, 5)]


class Upgrades(Schema):
    health: HealthUpgrade
    run_speed: Upgrade
    catch_width: Upgrade
    fruit_value: Upgrade


class PowerUp(Schema):
    price: Annotated[int, _PRICE]
    owned: Annotated[int, Count("In the inventory at the start", 0, MAX_INVENTORY)] = 0


class Timed(PowerUp):
    seconds: Annotated[float, _LASTS]


class Boost(Timed):
    gain: Annotated[float, Number("Added while it lasts, as a share of the usual", 0, 5)]


class PowerUps(Schema):
    speed_boost: Boost
    armor: Timed
    rush: Boost
    basket: PowerUp


class Level(Schema):
    fruit_rate: Annotated[float, Number("Collectables a second", 0, 100, unit="/s")]
    rock_rate: Annotated[float, Number("Rocks a second", 0, 100, unit="/s")]
    roll_chance: Annotated[float, Chance("That a rock is a boulder, which rolls")]
    spline: Annotated[str, Text("The x,y points that it passes through", layout.read_spline)]
    pegs: Annotated[str, Text('Rows of "o" for a peg and "." for none', layout.read_pegs)]


class Pachinko(Schema):
    round_seconds: Annotated[float, Steps("The length of a round", 1, 600, given=True)]
    health: Annotated[int, Count("Before upgrades", 1, 999, unit="health", given=True)]
    coins: Annotated[int, COINS] = 0
    on_death: Annotated[str, reading("What follows a knock-out", options(OnDeath))] = "advance"
    hit_penalty_mode: Annotated[str, reading("What a hit takes", options(HitPenalty))] = "flat"
    hit_penalty: Annotated[int, Count("Taken by a hit, under flat", 0, 1_000_000, unit="coins")]
    hit_penalty_share: Annotated[float, Chance("Taken by a hit, under share", unit="of the wallet")]
    safe_seconds: Annotated[float, Steps("Rocks pass through the player after a hit", 0, 30)]
    spoil_seconds: Annotated[float, Steps("A collectable lasts on the floor", 0, 30)]
    roll_delay: Annotated[float, Steps("A boulder rests before it rolls", 0, 10)]
    roll_speed: Annotated[float, Number("Of a boulder", 20, 1000, unit=_SPEED)]
    inventory_slots: Annotated[int, Count("Power-ups that can wait", 1, MAX_INVENTORY)]
    player: Player
    physics: Physics
    spawner: Spawner
    fruits: dict[str, Fruit]
    gold_ball: Special
    power_up_ball: Special
    upgrades: Upgrades
    power_ups: PowerUps
    levels: Annotated[dict[str, Level], numbered_levels(MAX_LEVELS)]

    @field_validator("fruits")
    @classmethod
    def _check_fruits(cls, fruits: dict[str, Fruit]) -> dict[str, Fruit]:
        check_entries(fruits, "fruit", MAX_FRUITS)
        return fruits

    @model_validator(mode="after")
    def _check_the_whole(self) -> Self:
        if (special := self.gold_ball.chance + self.power_up_ball.chance) > 1:
            raise ValueError(
                f"gold_ball.chance and power_up_ball.chance sum to {special:g}. The most is 1."
            )
        if (owned := sum(one.owned for _, one in self.power_ups)) > self.inventory_slots:
            raise ValueError(
                f"power_ups: {owned} are owned, and inventory_slots is {self.inventory_slots}."
            )
        for number, level in self.levels.items():
            pegs, physics = layout.read_pegs(level.pegs), self.physics
            try:
                layout.refuse_traps(pegs, physics.ball_radius, physics.peg_radius)
            except ValueError as error:
                raise ValueError(f"levels.{number}.pegs: {error}") from None
            self._refuse_a_crowd(number, level)
        return self

    def _refuse_a_crowd(self, number: str, level: Level) -> None:
        """Each source spawns once a period, so a stay of t seconds holds about rate × t balls."""
        fruit, rocks = level.fruit_rate * (1 + self.power_ups.rush.gain), level.rock_rate
        ride = layout.read_spline(level.spline)[1] / self.spawner.ride_speed
        # Balls that left the spline evenly reach the floor in clumps.
        lying = _CLUMPING * self.spoil_seconds
        roll = (_CLUMPING * self.roll_delay + WIDTH / self.roll_speed) * (level.roll_chance > 0)
        place, balls, room = max(
            ("on the spline", (fruit + rocks) * ride, MAX_RIDING),
            ("in the air", (fruit + rocks) * self._slow_fall_seconds(), MAX_FALLING),
            ("on the floor", fruit * lying + rocks * roll, MAX_GROUNDED),
            key=lambda crowd: crowd[1] / crowd[2],
        )
        if balls > 0.8 * room:
            most = math.floor(80 * (level.fruit_rate + rocks) * room / balls) / 100
            raise ValueError(
                f"levels.{number}: a fruit_rate of {level.fruit_rate:g} and a rock_rate of "
                f"{rocks:g} are beyond the engine's capacity. Under Rush Mode they could put "
                f"{balls:.0f} balls {place}, where {0.8 * room:.0f} is the limit. Lower both "
                f"in proportion until they sum to {most:g}."
            )

    def _slow_fall_seconds(self) -> float:
        """More than the mean time from spline to floor: as if every row stopped every ball."""
        physics = self.physics
        a_row = math.sqrt(2 * layout.ROW_HEIGHT / physics.gravity) * (1.5 + 2 * physics.bounce)
        return layout.MAX_ROWS * a_row + FLOOR / physics.top_speed
