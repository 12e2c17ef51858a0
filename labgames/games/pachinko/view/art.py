"""Fruit, rocks and the pictures of the shop's items."""

import math
from collections.abc import Callable

from labgames.games.pachinko.records import Item, Kind
from labgames.games.pachinko.view.look import (
    CORAL,
    CREAM,
    DANGER,
    GOLD,
    LIME,
    NIGHT,
    SKY,
    STONE,
    VIOLET,
    WHITE,
)
from labgames.stage.colours import faded, mix
from labgames.stage.pen import Pen, Point, Sprite, sprite

_RADIUS = 20  # a ball is drawn this large, then scaled
_LEAF, _WICKER = "#3fae49", "#d99a4e"
_JUICES = {"cherry": "#ef2d4e", "orange": "#ff9526", "grapes": "#a05cf0", "melon": "#58c94b"}
_OTHER_JUICES = ("#f25c54", "#f7d046", "#5aa9f7", "#f78fc0", "#b5e04c", "#48d6c0")


def juice(kind: int, name: str) -> str:
    """The colour of a ball's splash."""
    if kind >= Kind.GOLD:
        return (GOLD, SKY, STONE, STONE)[kind - Kind.GOLD]
    return _JUICES.get(name, _OTHER_JUICES[kind])


def ball(kind: int, name: str, radius: float) -> Sprite:
    side = math.ceil(3.2 * radius)
    return Sprite(side, side, _paint_ball, (kind, name, radius, side))


def _paint_ball(pen: Pen, kind: int, name: str, radius: float, side: int) -> None:
    with pen.at(side / 2, side / 2, radius / _RADIUS):
        if kind >= Kind.GOLD:
            (_gold, _power_ball, _rock, _boulder)[kind - Kind.GOLD](pen)
        elif name in _FRUITS:
            _FRUITS[name](pen)
        else:
            _round_fruit(pen, juice(kind, name))
            pen.text(name[0].upper(), 0, 3, 22, NIGHT)


def _round_fruit(pen: Pen, colour: str) -> None:
    pen.circle(0, 0, _RADIUS, mix(colour, NIGHT, 0.2), NIGHT, 2.5)
    pen.circle(-2, -2, _RADIUS - 4, colour)
    pen.ellipse(-8, -8, 6, 3.5, faded(WHITE, 0.7), angle=-0.8)
    pen.ellipse(8, -20, 9, 4.5, _LEAF, NIGHT, 2, angle=-0.5)


def _cherry(pen: Pen) -> None:
    pen.line([(-9, 0), (-3, -15), (4, -23), (9, -10), (11, 2)], LIME, 3)
    for x, y in ((11, 9), (-10, 7)):
        pen.circle(x, y, 13, _JUICES["cherry"], NIGHT, 2.5)
        pen.ellipse(x - 4, y - 5, 4, 2.5, faded(WHITE, 0.8), angle=-0.8)
    pen.ellipse(12, -22, 9, 4, _LEAF, NIGHT, 2, angle=0.2)


def _orange(pen: Pen) -> None:
    _round_fruit(pen, _JUICES["orange"])
    for x, y in ((6, 6), (11, -1), (-1, 11), (2, -1)):
        pen.circle(x, y, 1.3, "#d96d0c")


def _grapes(pen: Pen) -> None:
    pen.ellipse(6, -20, 11, 5, _LEAF, NIGHT, 2, angle=-0.3)
    for x, y in ((0, 15), (-8, 4), (8, 4), (-14, -8), (14, -8), (0, -9)):
        pen.circle(x, y, 9, _JUICES["grapes"], NIGHT, 2)
        pen.circle(x - 3, y - 3, 2.4, faded(WHITE, 0.7))


def _melon(pen: Pen) -> None:
    for radius, colour in ((26, NIGHT), (24, _LEAF), (20, "#e9f9d2"), (17.5, "#ff5a6e")):
        turns = [math.pi * step / 14 for step in range(15)]
        arc = [(radius * math.cos(turn), radius * math.sin(turn) * 1.12 - 10) for turn in turns]
        pen.polygon(arc, colour, NIGHT if radius == 26 else None)
    for x, y in ((-9, -4), (0, 2), (9, -4)):
        pen.ellipse(x, y, 1.8, 3, NIGHT)


_FRUITS: dict[str, Callable[[Pen], None]] = {
    "cherry": _cherry,
    "orange": _orange,
    "grapes": _grapes,
    "melon": _melon,
}


def star(outer: float, inner: float, points: int = 5) -> list[Point]:
    turns = [(math.pi * step / points, inner if step % 2 else outer) for step in range(2 * points)]
    return [(radius * math.sin(turn), -radius * math.cos(turn)) for turn, radius in turns]


def _halo(pen: Pen, colour: str, strength: float = 0.2) -> None:
    for radius in (31, 28, 25):
        pen.circle(0, 0, radius, faded(colour, strength))


def _gold(pen: Pen) -> None:
    _halo(pen, GOLD)
    pen.circle(0, 0, _RADIUS, "#e59a12", NIGHT, 2.5)
    pen.circle(-1.5, -1.5, 16, GOLD)
    pen.polygon(star(13, 5.5), WHITE)


def _power_ball(pen: Pen) -> None:
    _halo(pen, SKY)
    pen.circle(0, 0, _RADIUS, "#1f8fe0", WHITE, 3)
    pen.text("?", 0, 2, 30, WHITE)


def _rock(pen: Pen) -> None:
    _halo(pen, DANGER, 0.4)
    outline = [(-21, -5), (-12, -19), (4, -22), (19, -12), (22, 6), (10, 21), (-8, 20), (-20, 10)]
    pen.polygon(outline, None, WHITE, 7)
    pen.polygon(outline, STONE, NIGHT, 2.5)
    pen.polygon([(-18, -5), (-11, -16), (4, -19), (-2, -9)], "#cfcad6")
    pen.polygon([(19, 6), (9, 18), (-7, 17), (7, 10)], "#6f687a")
    _scowl(pen, "#b3001b")


def _boulder(pen: Pen) -> None:
    _halo(pen, DANGER, 0.4)
    pen.polygon(star(30, 17, 8), WHITE, NIGHT, 2)
    pen.circle(0, 0, 19, "#3d3646", WHITE, 2.5)
    _scowl(pen, "#ffe14d")


def _scowl(pen: Pen, eyes: str) -> None:
    for side in (-1, 1):
        pen.polygon([(side * 14, -7), (side * 2, -1), (side * 6, 4), (side * 12, 2)], eyes)
    pen.line([(-6, 11), (0, 8), (6, 11)], NIGHT, 2.5)


@sprite(44, 14)
def shadow(pen: Pen, warns: bool) -> None:
    if warns:
        pen.ellipse(22, 7, 20, 5.5, faded(DANGER, 0.85), WHITE, 1.5)
    else:
        pen.ellipse(22, 7, 14, 4, faded(NIGHT, 0.4))


@sprite(36, 26)
def arrow(pen: Pen, way: int) -> None:
    """Which way a resting boulder is going to roll."""
    shape = [(-15, -4), (1, -4), (1, -11), (16, 0), (1, 11), (1, 4), (-15, 4)]
    pen.polygon([(18 + way * x, 13 + y) for x, y in shape], DANGER, WHITE, 2)


@sprite(28, 28)
def coin(pen: Pen) -> None:
    pen.circle(14, 14, 12, GOLD, "#a86a08", 2)
    pen.circle(14, 14, 7.5, None, "#e59a12", 2)
    pen.line([(14, 10), (14, 18)], "#a86a08", 2.5)


@sprite(64, 64)
def icon(pen: Pen, item: int) -> None:
    with pen.at(32, 32):
        _ICONS[item](pen)


def _heart(pen: Pen) -> None:
    turns = [math.tau * step / 40 for step in range(40)]
    outline = [
        (26 * math.sin(t) ** 3, -21 * math.cos(t) + 8 * math.cos(2 * t) + 3 * math.cos(3 * t) - 1)
        for t in turns
    ]
    pen.polygon(outline, CORAL, NIGHT, 3)
    pen.ellipse(-13, -10, 6, 3.5, faded(WHITE, 0.7), angle=-0.7)


def _shoe(pen: Pen) -> None:
    for y in (-10, 0):
        pen.line([(-29, y), (-21, y)], SKY, 3)
    outline = [(-16, -18), (-1, -18), (4, -4), (24, 2), (28, 13), (-16, 13)]
    pen.polygon(outline, LIME, NIGHT, 3)
    pen.rect(-18, 11, 47, 9, WHITE, 4, NIGHT, 3)
    pen.line([(2, -7), (-4, -3)], WHITE, 3)


def _reach(pen: Pen) -> None:
    half = [(12, -6), (12, -16), (30, 0), (12, 16), (12, 6)]
    pen.polygon([*half, *((-x, -y) for x, y in half)], VIOLET, NIGHT, 3)
    pen.circle(0, 0, 11, WHITE, NIGHT, 3)


def _prize_fruit(pen: Pen) -> None:
    with pen.at(-4, 4):
        _orange(pen)
    with pen.at(16, 14):
        pen.polygon(star(15, 7), GOLD, NIGHT, 2.5)


def _bolt(pen: Pen) -> None:
    pen.polygon([(8, -28), (-18, 5), (-3, 5), (-9, 28), (19, -8), (3, -8)], GOLD, NIGHT, 3)


def _shield(pen: Pen) -> None:
    half = [(0, -26), (23, -19), (22, 4), (13, 19), (0, 28)]
    pen.polygon([*half, *((-x, y) for x, y in half[::-1])], SKY, NIGHT, 3)
    pen.polygon([(x * 0.72, y * 0.74) for x, y in half], "#c9f2ff")


def _shower(pen: Pen) -> None:
    for x, y, paint in ((-15, 2, _grapes), (15, -2, _orange), (0, 16, _cherry)):
        pen.line([(x, y - 27), (x, y - 17)], CREAM, 3)
        with pen.at(x, y, 0.62):
            paint(pen)


def _basket(pen: Pen) -> None:
    pen.polygon([(-26, -8), (26, -8), (18, 21), (-18, 21)], _WICKER, NIGHT, 3)
    for y, half in ((3, 21), (12, 19)):
        pen.line([(-half, y), (half, y)], "#9c6428", 2)
    for x in (-12, 0, 12):
        pen.line([(x * 1.2, -6), (x * 0.9, 19)], "#9c6428", 2)
    pen.rect(-29, -15, 58, 10, "#f0bd77", 5, NIGHT, 3)


_ICONS: dict[int, Callable[[Pen], None]] = {
    Item.HEALTH: _heart,
    Item.RUN_SPEED: _shoe,
    Item.CATCH_WIDTH: _reach,
    Item.FRUIT_VALUE: _prize_fruit,
    Item.SPEED_BOOST: _bolt,
    Item.ARMOR: _shield,
    Item.RUSH: _shower,
    Item.BASKET: _basket,
}
