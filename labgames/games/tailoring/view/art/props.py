"""The workshop's things: tools, hourglasses, hangers and the trash."""

from collections.abc import Callable

from labgames.games.tailoring.view.look import BRASS, INK, LINEN, ROSE, SALMON, WALNUT, WHITE, WOOD
from labgames.stage.colours import faded
from labgames.stage.pen import Pen, sprite

TOOL_NAMES = ("Scissors", "Bolt", "Dye", "Flip", "Flip All", "Stop Hand")
TOOL_USES = (
    "Scissors: drop them on a patch, on the table or sewn, to cut part of it off.",
    "Bolt of Fabric: drop it on a small gap of any shape to fill it, or on part of a large one.",
    "Bottle of Dye: drop it on a sewn patch, near a neighbour whose colour it should take.",
    "Flip Timer: drop it on an order to gain time.",
    "Flip All Timers: drop it on any order to gain time on all of them.",
    "Stop Hand: drop it on the table, and for a while a full table stands still.",
)
ICE = "#7fd4ff"

_STEEL, _PLUM = "#cfd6dd", "#8e4fc4"


@sprite(56, 56)
def tool(pen: Pen, which: int) -> None:
    with pen.at(28, 28):
        _TOOLS[which](pen)


def _scissors(pen: Pen) -> None:
    for side in (-1, 1):
        pen.polygon(
            [(side * 8, 11), (-side * 15, -24), (-side * 2, -12), (side * 11, 8)], _STEEL, INK, 1.8
        )
        pen.circle(side * 12, 16, 7, None, INK, 6.5)
        pen.circle(side * 12, 16, 7, None, ROSE, 3.5)
    pen.circle(0, -4, 2.2, BRASS, INK, 1)


def _bolt(pen: Pen) -> None:
    pen.polygon([(-20, -4), (16, -4), (22, 21), (-14, 21)], SALMON, INK, 2)
    for x in (-10, 0, 10):
        pen.line([(x - 1, 2), (x + 3, 18)], LINEN, 2)
    pen.rect(-24, -20, 42, 20, ROSE, 9, INK, 2)
    pen.ellipse(16, -10, 7, 10, SALMON, INK, 2)
    pen.ellipse(16, -10, 2.2, 3.6, INK)


def _dye(pen: Pen) -> None:
    pen.rect(-6, -18, 12, 14, "#e8dff2", 2, INK, 2)
    pen.rect(-8, -25, 16, 8, WOOD, 3, INK, 2)
    pen.rect(-17, -7, 34, 31, _PLUM, 11, INK, 2)
    pen.rect(-10, 2, 20, 14, LINEN, 3)
    pen.circle(0, 9, 4, _PLUM)


def _flip(pen: Pen) -> None:
    with pen.at(0, 0, 0.5):
        draw_hourglass(pen, 0.6, BRASS)
    pen.arc(0, 0, 24, 0.1, 0.4, ROSE, 3.5)
    pen.polygon([(9, 24), (12, 13), (20, 23)], ROSE)
    pen.arc(0, 0, 24, 0.6, 0.9, ROSE, 3.5)
    pen.polygon([(-9, -24), (-12, -13), (-20, -23)], ROSE)


def _flip_all(pen: Pen) -> None:
    for x, y in ((-16, -5), (16, -5), (0, 7)):
        with pen.at(x, y, 0.48):
            draw_hourglass(pen, 0.6, BRASS)


def _stop_hand(pen: Pen) -> None:
    edge = [(-10, -25), (10, -25), (25, -10), (25, 10), (10, 25), (-10, 25), (-25, 10), (-25, -10)]
    pen.polygon(edge, ROSE, INK, 2)
    for x, top in ((-6, -12), (-0.5, -16), (5, -15), (10, -10)):
        pen.line([(x, top), (x, 4)], WHITE, 4.4)
    pen.line([(-14, 1), (-6, 11)], WHITE, 4.6)
    pen.rect(-8.2, -1, 20.4, 18, WHITE, 7)


_TOOLS: tuple[Callable[[Pen], None], ...] = (_scissors, _bolt, _dye, _flip, _flip_all, _stop_hand)


def draw_hourglass(pen: Pen, share: float, sand: str) -> None:
    """40 wide and 76 tall, about the origin. `share` of the sand is still in the top."""
    half = [(15, -33), (15, -20), (2, -2), (2, 2), (15, 20), (15, 33)]
    glass = [*half, *((-x, y) for x, y in half[::-1])]
    pen.polygon(glass, "#e6f4f4")
    with pen.clipped([glass]):
        level = 29 * share**0.6
        pen.rect(-16, -level, 32, level, sand)
        heap = 33 - 22 * (1 - share)
        pen.polygon([(-16, 34), (-16, heap + 3), (0, heap - 4), (16, heap + 3), (16, 34)], sand)
    pen.polygon(glass, None, INK, 2)
    for y in (-38, 32):
        pen.rect(-20, y, 40, 6, WOOD, 3, INK, 2)


def draw_hanger(pen: Pen, x: float, width: float) -> None:
    pen.arc(x, 13, 5, -0.3, 0.5, INK, 2)
    pen.polygon([(x, 18), (x + width / 2, 32), (x - width / 2, 32)], None, WALNUT, 3)


@sprite(88, 106)
def trash(pen: Pen, open_wide: bool) -> None:
    pen.polygon([(12, 30), (76, 30), (68, 102), (20, 102)], SALMON if open_wide else WOOD, INK, 2.5)
    for y in (48, 84):
        pen.line([(17 + y / 24, y), (71 - y / 24, y)], faded(WALNUT, 0.6), 2)
    pen.ellipse(44, 29, 35, 9, INK, WALNUT, 4)
    pen.text("Trash", 44, 67, 17, INK, fit=52)
