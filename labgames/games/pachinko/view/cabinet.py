"""All of a level that stands still, as one picture: the sky, the spline, the pegs and the floor."""

import math

import numpy as np

from labgames.games.pachinko.records import FLOOR, WIDTH
from labgames.games.pachinko.view.art import star
from labgames.games.pachinko.view.look import (
    CAMERA_TRAVEL,
    CANVAS_WIDTH,
    CORAL,
    CREAM,
    DUSK,
    GOLD,
    HUD_HEIGHT,
    LIME,
    MARGIN,
    NIGHT,
    SKIES,
    SKY,
    TRAY_TOP,
    WHITE,
)
from labgames.stage.colours import faded, mix, rgb
from labgames.stage.pen import Pen, Point, sprite

_SIDE, _TOP, _BOTTOM = MARGIN + CAMERA_TRAVEL, HUD_HEIGHT - CAMERA_TRAVEL, TRAY_TOP + CAMERA_TRAVEL
CENTRE = WIDTH / 2, (_TOP + _BOTTOM) / 2

_BULBS = np.array([(x, y) for x in (-15, WIDTH + 15) for y in range(94, FLOOR, 47)])
_RUSH_COLOURS = np.array([rgb(colour) for colour in (GOLD, CORAL, LIME, SKY)])


@sprite(CANVAS_WIDTH + 2 * CAMERA_TRAVEL, _BOTTOM - _TOP, slot="cabinet")
def cabinet(
    pen: Pen, level: int, spline: tuple[Point, ...], pegs: tuple[Point, ...], radius: float
) -> None:
    with pen.at(_SIDE, -_TOP):
        _paint_landscape(pen, *SKIES[level % len(SKIES)])
        for colour, thickness in ((faded(GOLD, 0.15), 16), (NIGHT, 9), (GOLD, 5), (CREAM, 1.5)):
            pen.line(spline, colour, thickness)
        for x, y in (spline[0], spline[-1]):
            pen.circle(x, y, 8, CORAL, NIGHT, 2)
        for x, y in pegs:
            pen.circle(x + 2, y + 4, radius + 1, faded(NIGHT, 0.45))
            pen.circle(x, y, radius, "#d9d2f5", NIGHT, 1.5)
            pen.circle(x - radius / 4, y - radius / 4, radius / 2.4, WHITE)
        _paint_frame(pen)


def _paint_landscape(pen: Pen, top: str, foot: str, hills: str) -> None:
    for band in range(0, FLOOR, 8):
        pen.rect(0, band, WIDTH, 10, mix(top, foot, (band / FLOOR) ** 1.6))
    for ray in range(0, 18, 2):
        edges = [math.pi * (ray + side + 0.5) / 18 for side in (0, 1)]
        tips = [(WIDTH / 2 + 900 * math.cos(edge), FLOOR - 900 * math.sin(edge)) for edge in edges]
        pen.polygon([(WIDTH / 2, FLOOR), *tips], faded(WHITE, 0.03))
    pen.circle(WIDTH / 2, FLOOR - 30, 130, faded(CREAM, 0.08))
    for number in range(26):
        with pen.at(number * 347 % WIDTH, 70 + number * number * 53 % 380):
            pen.polygon(star(2 + number % 3, 1, 4), faded(WHITE, 0.22))
    for height, shade, phase in ((95, mix(hills, foot, 0.5), 1), (48, hills, 4)):
        ridge = [(x, FLOOR - height - 20 * math.sin(x / 105 + phase)) for x in range(0, 801, 10)]
        for x, y in ridge[3 + phase :: 11]:
            pen.rect(x - 2.5, y - 16, 5, 20, shade)
            pen.ellipse(x, y - 25, 17, 15, shade)
        pen.polygon([*ridge, (WIDTH, FLOOR), (0, FLOOR)], shade)


def _paint_frame(pen: Pen) -> None:
    pen.rect(-_SIDE, FLOOR, WIDTH + 2 * _SIDE, _BOTTOM - FLOOR, "#6b4030")
    for x in range(0, WIDTH, 20):
        pen.circle(x + 10, FLOOR + 10, 10, "#3f9e4d")
    pen.rect(0, FLOOR, WIDTH, 11, "#5cc45a")
    for left, edge in ((-_SIDE, -3), (WIDTH, WIDTH)):
        pen.rect(left, _TOP, _SIDE, _BOTTOM - _TOP, DUSK)
        pen.rect(edge, _TOP, 3, _BOTTOM - _TOP, GOLD)
    for x, y in _BULBS:
        pen.circle(x, y, 6, "#8a6a4a", NIGHT, 2)


@sprite(72, 64)
def spawner(pen: Pen, rushing: bool) -> None:
    """A little hopper that runs on the spline."""
    for x in (20, 52):
        pen.circle(x, 46, 7, CREAM, NIGHT, 2.5)
    pen.polygon([(7, 14), (65, 14), (54, 44), (18, 44)], GOLD if rushing else CORAL, NIGHT, 3)
    pen.rect(3, 8, 66, 10, CREAM, 5, NIGHT, 2.5)
    for x in (28, 44):
        pen.circle(x, 28, 5, WHITE, NIGHT, 1.5)
        pen.circle(x, 30, 2.4, NIGHT)
    pen.arc(36, 33, 6, 0.36, 0.64, NIGHT, 2)


def draw_lights(pen: Pen, now: float, rushing: bool) -> None:
    """Every third bulb is lit, and they chase. Rush Mode makes them race, in colour."""
    lit = _BULBS[int(-now * (12 if rushing else 3)) % 3 :: 3]
    colours = np.resize(_RUSH_COLOURS if rushing else _RUSH_COLOURS[:1], (len(lit), 3))
    pen.dots(lit, np.full(len(lit), 7 if rushing else 5.5), colours, np.ones(len(lit)))
