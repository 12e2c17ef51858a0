"""The food. Each is drawn about its centre, in colours that pass through `bake`."""

import math
import zlib
from collections.abc import Callable

from labgames.games.pastry.view.look import COCOA, WHITE
from labgames.stage.colours import faded, mix
from labgames.stage.pen import Pen, Point, sprite

Bake = Callable[[str], str]

_CHARCOAL, _EMBER = "#16110f", "#ff6a2b"
_ICINGS = ("#8fd3c0", "#b69be6", "#f7d154", "#86bdf0", "#f59a6b", "#a5d46a")


@sprite(132, 132)
def pastry(pen: Pen, name: str, burnt: bool) -> None:
    def bake(colour: str) -> str:
        return mix(colour, _CHARCOAL, 0.8) if burnt else colour

    with pen.at(66, 66, 1.1):
        if painter := _PAINTERS.get(name.lower().removesuffix("s")):
            painter(pen, bake)
        else:  # a food that the designer added: a cupcake that bears its initial
            _cupcake(pen, bake, _ICINGS[zlib.crc32(name.encode()) % len(_ICINGS)])
            pen.circle(0, 24, 17, bake(WHITE), bake(COCOA), 2.5)
            pen.text(name.strip()[0].upper(), 0, 25, 26, bake(COCOA), fit=26)
        if burnt:
            for crack in (
                [(-22, 2), (-12, 10), (-15, 20)],
                [(24, -4), (15, 8), (22, 17)],
                [(-6, -18), (2, -13), (9, -18)],
            ):
                pen.line(crack, _EMBER, 2.5)


@sprite(180, 132)
def batch(pen: Pen, name: str, burnt: bool) -> None:
    """Three of a food on a baking tray."""
    pen.ellipse(90, 106, 78, 17, "#8d939b", COCOA, 3)
    pen.ellipse(90, 103, 72, 13, "#777b80" if burnt else "#e4e8ec")
    for x, y, scale in ((49, 72, 0.54), (131, 72, 0.54), (90, 70, 0.76)):
        pen.stamp(pastry(name, burnt), x, y, scale)


def _ring(radius: float, wobble: float, bumps: int, y: float = 0, squash: float = 1) -> list[Point]:
    turns = [
        (math.tau * index / (2 * bumps), radius + wobble * (-1) ** index)
        for index in range(2 * bumps)
    ]
    return [(reach * math.cos(turn), y + reach * math.sin(turn) * squash) for turn, reach in turns]


def _cookie(pen: Pen, bake: Bake) -> None:
    pen.blob(_ring(46, 2.5, 7, 4, 0.94), bake("#b9762f"), bake(COCOA), 3.5)
    pen.blob(_ring(43, 2.5, 7, 0, 0.92), bake("#e9b566"))
    pen.ellipse(-8, -10, 26, 20, bake("#f2c882"), angle=-0.5)
    for index, (x, y) in enumerate(
        [(-20, -17), (6, -25), (25, -7), (-1, -2), (-26, 10), (-6, 24), (19, 19)]
    ):
        with pen.at(x, y, 1 + index % 3 * 0.14, index):
            pen.blob([(-7, -4), (2, -7), (8, 1), (1, 7), (-6, 5)], bake("#53301d"))
            pen.circle(-1, -2, 1.3, bake("#94654a"))


def _brownie(pen: Pen, bake: Bake) -> None:
    pen.polygon([(-48, -12), (-6, 8), (-6, 42), (-48, 20)], bake("#62351f"), bake(COCOA), 3.5)
    pen.polygon([(-6, 8), (48, -10), (48, 22), (-6, 42)], bake("#7a4529"), bake(COCOA), 3.5)
    pen.polygon([(-48, -12), (6, -32), (48, -10), (-6, 8)], bake("#9b5f39"), bake(COCOA), 3.5)
    pen.line(
        [(-33, -12), (-12, -2), (-15, -19), (8, -5), (4, -25), (30, -11)], bake("#fbe6c2"), 3.5
    )
    for x, y in [(-36, 9), (-20, 22), (9, 22), (24, 10), (37, 15)]:
        pen.ellipse(x, y, 4.5, 3, bake("#e2b57b"), angle=x)


def _donut(pen: Pen, bake: Bake) -> None:
    pen.ellipse(0, 4, 48, 42, bake("#dc9c50"), bake(COCOA), 3.5)
    pen.blob(_ring(42, 5, 8, -3, 0.8), bake("#f58bb0"))
    pen.arc(0, 0, 30, 0.8, 0.93, bake("#ffd1e1"), 4)
    pen.ellipse(0, -3, 15, 12, bake("#c8843c"), bake("#c75583"), 3)
    pen.ellipse(0, 1, 11, 7, bake(COCOA))
    for index, (x, y) in enumerate(_ring(29, 4, 6, -3, 0.76)):
        with pen.at(x, y, angle=index * 2.2):
            pen.line([(-3, 0), (3, 0)], bake((WHITE, "#4fb6e6", "#ffe066")[index % 3]), 3.5)


def _scone(pen: Pen, bake: Bake) -> None:
    """A blueberry wedge."""
    side = [(-54, 10), (-52, 40), (-36, 42), (36, 42), (52, 40), (54, 10), (0, -10)]
    pen.blob(side, bake("#f3dba6"), bake(COCOA), 3.5)
    pen.line([(-38, 31), (-22, 28), (-8, 33), (10, 28), (24, 33), (38, 29)], bake("#cf9f58"), 2.5)
    front = [(-56, 18), (-36, 22), (36, 22), (56, 18)]
    tip = [(40, -4), (10, -40), (0, -46), (-10, -40), (-40, -4)]
    pen.blob(front + tip, bake("#e8ae5c"), bake(COCOA), 3.5)
    pen.line([(-9, -24), (11, -20), (-22, -6), (25, -2), (-34, 12), (36, 13)], bake("#fffaf0"), 3.5)
    for x, y in [(1, -30), (-13, -13), (13, -9), (-24, 3), (0, 7), (27, 7), (-27, 33), (17, 34)]:
        pen.circle(x, y, 4.6, bake("#4a4a9c"), bake("#2c2759"), 1.5)


def _cake(pen: Pen, bake: Bake) -> None:
    pen.rect(-44, -16, 88, 60, bake("#f3cf86"), 12, bake(COCOA), 3.5)
    pen.rect(-42, 16, 84, 7, bake("#d8405f"))
    pen.rect(-42, 23, 84, 6, bake("#fffaf0"))
    for index, x in enumerate(range(-35, 36, 14)):
        pen.rect(x - 7.5, -16, 15, (26, 19, 29)[index % 3], bake("#fffaf0"), 7.5)
    pen.ellipse(0, -16, 44, 13, bake(WHITE), bake(COCOA), 3)
    for x, y in [(-27, -21), (27, -21), (0, -25)]:
        berry = [(x, y - 21), (x + 14, y + 3), (x, y + 10), (x - 14, y + 3)]
        pen.blob(berry, bake("#e0314f"), bake(COCOA), 2.5)
        pen.circle(x - 2, y - 3, 1.8, faded(bake(WHITE), 0.9))


def _cupcake(pen: Pen, bake: Bake, icing: str) -> None:
    pen.polygon([(-36, 4), (36, 4), (26, 44), (-26, 44)], bake("#e9b566"), bake(COCOA), 3.5)
    for x in (-20, -7, 7, 20):
        pen.line([(x, 10), (x * 0.76, 40)], bake("#b9762f"), 2.5)
    for y, width in ((0, 42), (-15, 32), (-28, 19)):
        pen.ellipse(0, y, width, 13, bake(icing), bake(COCOA), 3)
    pen.circle(0, -42, 7, bake("#e0314f"), bake(COCOA), 2.5)


_PAINTERS = {
    "cookie": _cookie,
    "brownie": _brownie,
    "donut": _donut,
    "scone": _scone,
    "cake": _cake,
}
