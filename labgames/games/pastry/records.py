"""What Pastry Shop's rules read and write."""

from enum import IntEnum
from typing import Annotated

from labgames.contract.game import WAIT, State
from labgames.contract.luck import Luck
from labgames.contract.records import Capacity, Record

MAX_FOODS = 8  # on one level
MAX_LEVELS = 20


class Key(IntEnum):
    NONE = WAIT
    UP = 1
    DOWN = 2
    LEFT = 3
    RIGHT = 4
    CONTINUE = 5  # on to the next level, or repeat a failed one
    RESTART = 6


class Batch(IntEnum):
    NONE = 0
    GOOD = 1
    BURNT = 2


class Phase(IntEnum):
    PLAYING = 0
    CLEARED = 1
    FAILED = 2


class Reason(IntEnum):
    GOALS_MET = 0
    OUT_OF_TIME = 1
    OUT_OF_LIVES = 2


class Station(Record):
    batch: Batch
    since_ms: int  # when what it shows last changed
    changes_ms: int  # when its batch will burn or be thrown out
    sold: int
    in_bag: int
    owed: float  # the part of a ticket that earlier bags could not give it
    # Tallies for the designer. No rule reads them.
    fresh_ms: int  # when its last good batch arrived
    longest_drought_ms: int
    goal_met_ms: int


class Shop(State):
    luck: Luck
    phase: Phase
    level: int
    lives: int
    attempts: Annotated[list[int], Capacity(MAX_LEVELS)]
    # This attempt.
    began_ms: int
    deadline_ms: int
    next_roll_ms: int
    next_change_ms: int  # no station changes by itself before this
    score_before: int
    missing: int  # batches still needed, over all foods
    bars_full: int  # goals met
    bag_left: int
    stations: Annotated[list[Station], Capacity(MAX_FOODS)]
    column: int
    at_counter: bool
    held: Batch
    held_food: int
    # Tallies over the whole run. No rule reads them.
    taps: int
    retries: int
    rolls: int
    rolls_blocked: int
    rolls_missed: int
    batches_burnt: int
    burnt_served: int


class StationSight(Record):
    batch: Batch  # one that is going to burn looks like any good one
    since_ms: int
    sold: int
    goal: int


class Sight(Record):
    """What is on screen."""

    ms: int
    began_ms: int
    deadline_ms: int
    phase: Phase
    lives: int
    bars_full: int
    foods: int
    column: int
    at_counter: bool
    held: Batch
    stations: Annotated[list[StationSight], Capacity(MAX_FOODS)]
