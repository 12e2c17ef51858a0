"""A move as one whole number: a verb, a slot or window, and up to two details."""

from enum import IntEnum

from labgames.contract.rules import lowest_bit, rule
from labgames.games.tailoring.records import Order, Patch, Status
from labgames.games.tailoring.regions import load, placements


class Verb(IntEnum):
    NONE = 0
    GRAB = 1  # the patch in a slot
    TURN = 2  # the held patch, clockwise by `detail` quarter turns
    PLACE = 3  # it in a window, with its top left square on the cell `detail`
    PUT_BACK = 4  # in a slot
    DISCARD = 5
    CUT_HELD = 6  # `extra` has a bit for each triangle to keep
    CUT_SEWN = 7  # the same, for the patch on the triangle `detail` in a window
    BOLT = 8  # from the empty triangle `detail` in a window
    DYE = 9  # the patch on the triangle `detail`, to the colour of the triangle `extra`
    FLIP = 10  # a window's hourglass
    FLIP_ALL = 11
    STOP_HAND = 12
    CONTINUE = 13  # to the next level of a campaign


@rule
def move(verb: int, where: int, detail: int, extra: int) -> int:
    return verb + (where << 4) + (detail << 8) + (extra << 16)


@rule
def parts_of(action: int) -> tuple[int, int, int, int]:
    return action & 15, action >> 4 & 15, action >> 8 & 255, action >> 16


@rule
def first_place(order: Order, patch: Patch) -> int:
    """The first cell at which `patch` fits as it is turned, as PLACE wants it, or -1."""
    cells = placements(load(order.free), load(patch.whole))
    return lowest_bit(cells) if cells and patch.serial and order.status == Status.OPEN else -1
