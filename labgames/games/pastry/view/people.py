"""The baker, the customers, and the small signs that go with them."""

import math

from labgames.games.pastry.view.look import BERRY, COCOA, CREAM, GOLD, TEAL, WHITE
from labgames.games.pastry.view.pastries import pastry
from labgames.stage.colours import faded, mix
from labgames.stage.pen import Pen, sprite

_SKINS = ("#f6cfa8", "#c98d5e", "#8a5636", "#e8b48a")
_HAIRS = ("#3b2a22", "#d9a441", "#a8452a", "#1f1b20", "#c9c4c0")
_COATS = (TEAL, "#5b84c4", GOLD, BERRY, "#8a6bbf", "#e07b45")


@sprite(60, 120)
def _baker(pen: Pen, worried: bool) -> None:
    with pen.at(30, 60):
        for side in (-1, 1):
            pen.ellipse(side * 11, 54, 10, 5, "#8c5a3c", COCOA)
        pen.rect(-22, 2, 44, 50, WHITE, 15, COCOA)
        pen.rect(-15, 19, 30, 32, TEAL, 8, COCOA)
        pen.rect(-7, 32, 14, 10, mix(TEAL, WHITE, 0.4), 3)
        pen.polygon([(-13, 3), (13, 3), (0, 18)], BERRY, COCOA)
        for side in (-1, 1):
            pen.circle(side * 23, 29, 5.5, _SKINS[0], COCOA)
        pen.ellipse(0, -13, 21, 19, _SKINS[0], COCOA)
        for x, y, radius in ((-15, -43, 12), (15, -43, 12), (0, -46, 12.5)):
            pen.circle(x, y, radius, WHITE, COCOA)
        pen.rect(-17, -46, 34, 14, WHITE)
        pen.rect(-19, -35, 38, 11, WHITE, 3, COCOA)
        _face(pen, 0, -14, worried)


def draw_baker(pen: Pen, food: str | None = None, burnt: bool = False) -> None:
    """The piece, about its centre, with what it carries."""
    pen.stamp(_baker(burnt), 0, 0)
    if food is not None:
        pen.ellipse(0, 47, 30, 7, "#e4e8ec", COCOA)
        pen.stamp(pastry(food, burnt), 0, 25, 0.48)


@sprite(76, 100)
def customer(pen: Pen, number: int, upset: bool) -> None:
    skin, hair = _SKINS[number * 3 % 4], _HAIRS[number * 2 % 5]
    with pen.at(38, 38):
        if number % 3 == 0:
            pen.circle(0, -25, 10, hair, COCOA)
        elif number % 3 == 1:
            pen.rect(-25, -16, 50, 44, hair, 16, COCOA)
        pen.rect(-28, 17, 56, 60, _COATS[number % 6], 20, COCOA)
        pen.circle(0, 0, 21, skin, COCOA)
        pen.blob([(-26, 2), (-22, -24), (0, -26), (22, -24), (26, 2), (12, -14), (-8, -8)], hair)
        _face(pen, 0, 2, upset)


def _face(pen: Pen, x: float, y: float, upset: bool) -> None:
    for side in (-1, 1):
        pen.ellipse(x + side * 8, y, 2.3, 3, COCOA)
        pen.circle(x + side * 13, y + 7, 3.6, faded("#f0707a", 0.5))
    if upset:
        pen.arc(x, y + 14, 6, -0.14, 0.14, COCOA, 2)
    else:
        pen.arc(x, y + 4, 7, 0.36, 0.64, COCOA, 2)


@sprite(48, 48)
def heart(pen: Pen, full: bool) -> None:
    turns = [math.tau * step / 40 for step in range(40)]
    outline = [
        (
            24 + 20 * math.sin(turn) ** 3,
            21 - 16 * math.cos(turn) + 6.5 * math.cos(2 * turn) + 2.5 * math.cos(3 * turn),
        )
        for turn in turns
    ]
    pen.polygon(outline, "#ee4468" if full else "#6b5145", CREAM if full else "#8d7466", 2.5)
    if full:
        pen.ellipse(14, 16, 4, 2.5, faded(WHITE, 0.8), angle=-0.7)


@sprite(56, 56)
def keycap(pen: Pen, label: str) -> None:
    """A letter, or an arrow for "up", "right", "down" or "left"."""
    pen.rect(3, 7, 50, 46, "#cdb79a", 10, COCOA, 3)
    pen.rect(3, 3, 50, 43, WHITE, 10, COCOA, 3)
    arrows = ("up", "right", "down", "left")
    if label in arrows:
        with pen.at(28, 24.5, angle=arrows.index(label) * math.tau / 4):
            pen.polygon([(0, -14), (12, 0), (4, 0), (4, 13), (-4, 13), (-4, 0), (-12, 0)], COCOA)
    else:
        pen.text(label, 28, 26, 30, COCOA)
