"""What the tailoring puzzle's rules read and write."""

from enum import IntEnum
from typing import Annotated

from labgames.contract.game import State
from labgames.contract.luck import Luck
from labgames.contract.records import Byte, Capacity, Record
from labgames.games.tailoring.regions import TRIANGLES

MAX_LEVELS = 20
MAX_WINDOWS = 6
MAX_HANGERS = 16
MAX_SLOTS = 12
MAX_COLOURS = 8
MAX_PATTERNS = 64
MAX_SHAPES = 48  # in the catalogue, not counting mirror images
MAX_PATCH, MAX_PATCH_SPAN = 12, 3  # triangles; squares across or down
MAX_BOLT = 24

HAND = MAX_SLOTS  # the held patch's index, after those of the table
TIERS = ("basic", "simple", "geometric", "abstract")
RATINGS = ("booched", "poor", "fine", "good", "excellent", "incredible")
QUALITIES = ("basic", "skilled", "expert")  # each spans two ratings

Planes = Annotated[list[int], Capacity(4)]


class Tool(IntEnum):
    SCISSORS = 0
    BOLT = 1
    DYE = 2
    FLIP = 3
    FLIP_ALL = 4
    STOP_HAND = 5


TOOLS, NO_TOOL = len(Tool), -1


class Phase(IntEnum):
    PLAYING = 0
    WON = 1
    LOST = 2


class Reason(IntEnum):
    RACK_FULL = 0
    ALL_BLOCKED = 1


class Status(IntEnum):
    OPEN = 0
    COMPLETED = 1
    CANCELED = 2


class Earning(IntEnum):
    """The lines of the end report. Each has a count and its points."""

    PATCH = 0
    ORDER = 1
    HALF_TIME = 2
    QUARTER_TIME = 3
    ONE_COLOUR = 4
    TWO_TONE = 5
    TRASH = 6
    CANCELED = 7


EARNINGS = len(Earning)


class Patch(Record):
    serial: int  # from 1, in the order dealt. 0 is an empty place
    whole: Planes
    second: Planes  # the part in the second colour
    colour: int
    second_colour: int
    tool: int


class Order(Record):
    serial: int
    status: Status
    pattern: int
    whole: Planes
    dark: Planes
    free: Planes
    began_ms: int
    allowed_ms: int
    deadline_ms: int
    frozen_until_ms: int
    patches: int
    light_colours: int  # a bit for each colour on its light areas
    dark_colours: int
    points: int
    earned: int  # a bit for each Earning that it got on leaving its window
    # For each triangle that is sewn: which patch covers it, counted from 1, and its colour.
    covered_by: Annotated[list[Byte], Capacity(TRIANGLES)]
    colours: Annotated[list[Byte], Capacity(TRIANGLES)]


class Workshop(State):
    phase: Phase
    level: int
    began_ms: int
    score_before: int
    rating: int  # of the level last finished
    patch_luck: Luck
    order_luck: Luck
    next_patch_ms: int
    stopped_until_ms: int
    dealt: int
    ordered: int
    hung: int
    completed: int  # on this level
    canceled: int
    tools: Annotated[list[int], Capacity(TOOLS)]
    patches: Annotated[list[Patch], Capacity(MAX_SLOTS + 1)]
    orders: Annotated[list[Order], Capacity(MAX_WINDOWS)]
    rack: Annotated[list[Order], Capacity(MAX_HANGERS)]
    # Tallies over the whole run. No rule reads them.
    counts: Annotated[list[int], Capacity(EARNINGS)]
    points: Annotated[list[int], Capacity(EARNINGS)]
    tools_used: Annotated[list[int], Capacity(TOOLS)]
    discarded: int
    dealt_triangles: int
    trashed_triangles: int
    completed_triangles: int
    completed_patches: int
    completed_ms: int
    idle_ms: int  # with nothing in hand, and nothing on the table that fits an order
    idle_since_ms: int  # or -1


class Sight(Record):
    """What is on screen."""

    ms: int
    phase: Phase
    windows: int
    slots: int
    bolt_triangles: int
    patch_ms: int  # the table's beat
    stopped: bool
    tools: Annotated[list[int], Capacity(TOOLS)]
    patches: Annotated[list[Patch], Capacity(MAX_SLOTS + 1)]
    orders: Annotated[list[Order], Capacity(MAX_WINDOWS)]
