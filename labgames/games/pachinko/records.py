"""What Project Pachinko's rules read and write. Lengths are in pixels, and y grows downward."""

from enum import IntEnum
from typing import Annotated

from labgames.contract.game import WAIT, State
from labgames.contract.luck import Luck
from labgames.contract.records import Capacity, Record

STEPS_A_SECOND = 60
STEP_SECONDS = 1 / STEPS_A_SECOND
WIDTH, FLOOR = 800, 640

CELL = 8  # of the grid that tells which peg is near
GRID_COLUMNS, GRID_ROWS = WIDTH // CELL, FLOOR // CELL + 2  # a last step may pass the floor
RAIL_POINTS = 97

MAX_LEVELS = 10
MAX_PEGS = 150
MAX_FRUITS = 6
MAX_TIERS = 5
MAX_INVENTORY = 8
MAX_RIDING, MAX_FALLING, MAX_GROUNDED = 64, 256, 64
MAX_NEWS = 32


class Key(IntEnum):
    NONE = WAIT
    LEFT = 1  # a direction holds until the next one
    RIGHT = 2
    STOP = 3
    JUMP = 4
    EQUIP = 5
    NEXT = 6  # leave the shop
    BUY = 10  # plus an Item


class Item(IntEnum):
    HEALTH = 0
    RUN_SPEED = 1
    CATCH_WIDTH = 2
    FRUIT_VALUE = 3
    SPEED_BOOST = 4
    ARMOR = 5
    RUSH = 6
    BASKET = 7


UPGRADES, ITEMS = 4, 8  # the permanent upgrades come first


class Kind(IntEnum):
    """What a ball is. The kinds below GOLD are the design's fruits, in order."""

    GOLD = MAX_FRUITS
    POWER = MAX_FRUITS + 1
    ROCK = MAX_FRUITS + 2
    BOULDER = MAX_FRUITS + 3  # a rock that will roll


COLLECTABLES = int(Kind.ROCK)


class Source(IntEnum):
    FRUIT = 0
    ROCKS = 1
    RUSH = 2


class Phase(IntEnum):
    PLAYING = 0
    SHOP = 1
    OVER = 2


class Reason(IntEnum):
    SURVIVED = 0
    KNOCKED_OUT = 1


class Happening(IntEnum):
    BOUNCE = 0
    CATCH = 1
    HIT = 2
    ARMOR_BREAKS = 3
    BASKET_BREAKS = 4
    LANDING = 5
    VANISHING = 6  # fruit spoils, or a boulder reaches a wall
    JUMP = 7
    EQUIP = 8


class Ball(Record):
    x: float
    y: float
    vx: float  # of a grounded boulder: the speed at which it will roll
    vy: float
    kind: int
    gift: int  # the power-up in a power-up ball
    due_step: int  # on the floor: when it spoils, or starts to roll


class Rider(Record):
    """A ball on the spline, between two distances along it."""

    kind: int
    gift: int
    start: float
    end: float
    born_step: int
    drop_step: int
    vx: float


class Spawns(Record):
    luck: Luck
    period: int  # how many have gone by. Each holds one spawn, at a random moment
    due_step: int


class News(Record):
    """Something that the view may want to show."""

    what: Happening
    x: float
    y: float
    kind: int  # of the ball, or the item
    amount: int  # coins gained or lost


class Tally(Record):
    """The last attempt at one level. Only the verdict reads `survived`, and no rule the rest."""

    attempts: int
    survived: bool
    steps: int
    score: int
    earned: int
    lost: int
    wallet: int  # as the round ended
    spent: int  # in the shop after it
    bought: int
    caught: int
    missed: int
    hits: int
    rolling_hits: int
    armor_saves: int
    basket_saves: int
    first_hit_step: int
    ball_steps: int  # summed over all falling balls
    crowded_steps: int  # with two or more boulders on the floor
    held_steps: int  # for which a ball waited because the board was full


class Machine(State):
    phase: Phase
    level: int
    began_ms: int
    step: int  # in this round
    # The player. `lift` is the height of the feet above the floor.
    x: float
    lift: float
    rising: float
    heading: int
    jump_until: int  # a jump asked for in the air is made on landing, until this step
    health: int
    coins: int
    safe_until: int
    # What the player owns.
    tiers: Annotated[list[int], Capacity(UPGRADES)]
    inventory: Annotated[list[int], Capacity(MAX_INVENTORY)]
    stocked: int
    boost_until: int
    rush_until: int
    armor_until: int
    armors: int
    baskets: int
    # The balls.
    next_rail_step: int  # nothing spawns or drops before this
    riders: int
    fallers: int
    grounders: int
    sources: Annotated[list[Spawns], Capacity(len(Source))]
    riding: Annotated[list[Rider], Capacity(MAX_RIDING)]
    falling: Annotated[list[Ball], Capacity(MAX_FALLING)]
    grounded: Annotated[list[Ball], Capacity(MAX_GROUNDED)]
    # No rule reads these.
    news_count: int
    news: Annotated[list[News], Capacity(MAX_NEWS)]  # a ring of the latest
    tallies: Annotated[list[Tally], Capacity(MAX_LEVELS)]


class BallSight(Record):
    x: float
    y: float
    vx: float
    vy: float
    kind: int
    wait: float  # on the floor: seconds until it spoils or rolls


class Sight(Record):
    """What is on screen, and what a player has learnt of how things move. It holds no peg."""

    ms: int
    began_ms: int
    phase: Phase
    level: int
    x: float
    lift: float
    health: int
    coins: int
    speed: float
    half_body: float
    half_catch: float
    height: float
    air_seconds: float  # of a jump
    gravity: float
    top_speed: float
    ball_radius: float
    lowest_peg: float
    spoil_seconds: float
    usual_worth: float  # the mean score of a collectable, or 1 if that is less
    rest_seconds: float  # of a boulder
    next_item: int  # -1 with an empty inventory
    armored: bool
    fallers: int
    grounders: int
    worth: Annotated[list[int], Capacity(COLLECTABLES)]  # each kind's score
    can_buy: Annotated[list[int], Capacity(ITEMS)]
    owned: Annotated[list[int], Capacity(ITEMS)]
    falling: Annotated[list[BallSight], Capacity(MAX_FALLING)]
    grounded: Annotated[list[BallSight], Capacity(MAX_GROUNDED)]
