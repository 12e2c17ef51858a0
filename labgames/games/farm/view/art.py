"""The fruit, and the small things: Arrow, Hand, Lock, trophy and star."""

import colorsys
import math
import zlib

from labgames.games.farm.view.look import BARK, PAPER, RED, STRAW, WHITE
from labgames.stage.colours import faded, mix
from labgames.stage.pen import Pen, sprite

_SKINS = {
    **{"apple": "#e0392f", "orange": "#f7901e", "banana": "#ffd93b", "cherry": "#b5122e"},
    **{"lemon": "#fff04d", "lime": "#8cc63f", "plum": "#8e4fb5", "peach": "#ffab85"},
    **{"grape": "#6f3c9e", "blueberry": "#4f6fd0", "melon": "#4fae5a", "pear": "#c5d64e"},
}
_METALS = {"blue": "#4a9df0", "green": "#4cc760", "purple": "#b071ea", "yellow": "#ffd83a"}


def skin(name: str) -> str:
    """A fruit that we do not know gets a hue from its name."""
    hue = zlib.crc32(name.encode()) % 360 / 360
    made = "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hsv_to_rgb(hue, 0.6, 0.9))
    return _SKINS.get(name.lower(), made)


@sprite(220, 220)
def fruit(pen: Pen, name: str) -> None:
    """Any but the farm's first three wears its name, since its look alone may not tell."""
    shapes = {"apple": _apple, "banana": _banana, "cherry": _cherries}
    shapes |= {"lemon": _lemon, "lime": _lemon}
    with pen.at(110, 116):
        shapes.get(name.lower(), _round_fruit)(pen, skin(name))
        if name.lower() not in {"apple", "orange", "banana"}:
            pen.rect(-100, 56, 200, 44, PAPER, 14, BARK, 4)
            pen.text(name, 0, 78, 34, BARK, fit=186)


def _cherries(pen: Pen, colour: str) -> None:
    for x, y in (-48, 14), (48, 8):
        pen.line([(x, y - 40), (x / 3, -70), (6, -96)], "#4d8b31", 8)
        pen.circle(x, y, 50, colour, BARK, 6)
        pen.ellipse(x - 22, y - 22, 7, 13, faded(WHITE, 0.55), angle=0.75)
        with pen.at(x, y + 2, 0.62):
            _face(pen, 0, 0)
    _leaf(pen, 38, -90)


def _lemon(pen: Pen, colour: str) -> None:
    for side in -1, 1:
        pen.ellipse(side * 84, -2, 20, 15, mix(colour, BARK, 0.2), BARK, 6)
    pen.ellipse(0, -2, 86, 66, mix(colour, BARK, 0.2), BARK, 6)
    pen.ellipse(-5, -7, 77, 57, colour)
    pen.ellipse(-46, -32, 9, 18, faded(WHITE, 0.7), angle=0.95)
    _leaf(pen, 34, -74)
    _face(pen, 0, 2)


def _apple(pen: Pen, colour: str) -> None:
    cheek = [(28, -80), (88, -62), (94, 18), (48, 94)]
    shape = [(0, -50), *cheek, (0, 76), *((-x, y) for x, y in cheek[::-1])]
    pen.blob(shape, mix(colour, BARK, 0.25), BARK, 6)
    pen.blob([(x * 0.88 - 6, y * 0.88 - 5) for x, y in shape], colour)
    pen.ellipse(-48, -28, 11, 22, faded(WHITE, 0.55), angle=0.55)
    pen.line([(0, -52), (2, -76), (10, -96)], BARK, 9)
    _leaf(pen, 36, -88)
    _face(pen, 0, 14)


def _round_fruit(pen: Pen, colour: str) -> None:
    pen.ellipse(0, 4, 86, 82, mix(colour, BARK, 0.2), BARK, 6)
    pen.ellipse(-6, -2, 76, 72, colour)
    for index in range(22):
        reach = 48 + index * 37 % 24
        pen.circle(
            reach * math.cos(index * 2.4), 3 + reach * math.sin(index * 2.4), 2, faded(BARK, 0.2)
        )
    pen.ellipse(-44, -34, 10, 20, faded(WHITE, 0.55), angle=0.75)
    pen.ellipse(0, -74, 11, 7, "#4d8b31", BARK, 4)
    _leaf(pen, 32, -88)
    _face(pen, 0, 12)


def _banana(pen: Pen, colour: str) -> None:
    pen.rect(44, -104, 22, 40, "#9bab3c", 5, BARK, 6)
    outer_curve = [(46, -84), (74, -70), (106, -6), (62, 84), (-50, 92), (-104, 44)]
    inner_curve = [(-98, 24), (-40, 26), (26, 2), (44, -48)]
    pen.blob(outer_curve + inner_curve, "#e6b01e", BARK, 6)
    lit_outer = [(48, -78), (70, -66), (92, -8), (52, 66), (-48, 74), (-98, 38)]
    lit_inner = [(-92, 29), (-40, 31), (29, 6), (48, -46)]
    pen.blob(lit_outer + lit_inner, colour)
    pen.circle(-97, 36, 8, BARK)
    pen.line([(57, -48), (53, -24), (44, -4)], faded(WHITE, 0.7), 7)
    with pen.at(18, 40, 0.78, -0.42):
        _face(pen, 0, 0)


def _leaf(pen: Pen, x: float, y: float) -> None:
    with pen.at(x, y, angle=-0.35):
        pen.blob([(-30, 0), (-30, 0), (-4, -22), (34, 0), (34, 0), (-4, 20)], "#5cb440", BARK, 4)
        pen.line([(-24, 0), (18, 0)], "#2e7d3a", 3)


def _face(pen: Pen, x: float, y: float) -> None:
    for side in (-1, 1):
        pen.ellipse(x + side * 26, y - 6, 7, 9.5, BARK)
        pen.circle(x + side * 26 - 2, y - 10, 2.8, WHITE)
        pen.ellipse(x + side * 44, y + 12, 10, 6, faded("#ff8f8f", 0.6))
    pen.arc(x, y + 4, 16, 0.33, 0.67, BARK, 5)


@sprite(56, 56)
def hand(pen: Pen) -> None:
    """A glove that points up."""
    finger = [(21, 30), (21, 6), (25, 3), (29, 6), (29, 21)]
    fist = [(44, 24), (46, 28), (44, 42), (41, 46), (22, 46)]
    thumb = [(10, 31), (13, 27), (17, 28), (21, 33)]
    pen.polygon(finger + fist + thumb, WHITE, BARK, 3)
    for x in (34, 39):
        pen.line([(x, 24), (x, 30)], BARK, 2)
    pen.rect(20, 45, 23, 8, "#4a9df0", 2, BARK, 3)


@sprite(56, 56)
def turned_hand(pen: Pen, angle: float) -> None:
    pen.stamp(hand(), 28, 28, 0.75, angle)


@sprite(56, 56)
def arrow(pen: Pen) -> None:
    pen.polygon([(28, 4), (51, 29), (38, 29), (38, 52), (18, 52), (18, 29), (5, 29)], RED, BARK, 3)
    pen.line([(27, 13), (17, 24)], faded(WHITE, 0.7), 3)


@sprite(150, 190)
def lock(pen: Pen, ready: bool) -> None:
    metal = STRAW if ready else "#85898f"
    for colour, thickness in ((mix(metal, BARK, 0.6), 24), ("#d9dde2", 15)):
        pen.arc(75, 58, 36, -0.25, 0.25, colour, thickness)
        for x in (39, 111):
            pen.line([(x, 58), (x, 90)], colour, thickness)
    pen.rect(12, 82, 126, 100, metal, 20, mix(metal, BARK, 0.6), 5)
    pen.rect(22, 91, 106, 14, faded(WHITE, 0.35), 7)
    pen.circle(75, 128, 13, BARK)
    pen.polygon([(70, 130), (80, 130), (84, 162), (66, 162)], BARK)


@sprite(64, 64)
def trophy(pen: Pen, name: str | None) -> None:
    """With no name, the shadow of one yet to be won."""
    metal = "#5c4733" if name is None else _METALS.get(name.lower(), "#d9dde2")
    edge = metal if name is None else mix(metal, BARK, 0.7)
    for x in (15, 49):
        pen.circle(x, 20, 9, None, metal, 4.5)
    pen.rect(28, 36, 8, 16, metal, 0, edge)
    pen.rect(18, 50, 28, 9, metal, 3, edge)
    pen.polygon([(15, 6), (49, 6), (48, 24), (43, 35), (32, 41), (21, 35), (16, 24)], metal, edge)
    if name is not None:
        pen.line([(22, 12), (23, 24), (26, 30)], faded(WHITE, 0.75), 3)


@sprite(32, 32)
def star(pen: Pen, colour: str) -> None:
    turns = [(math.tau * point / 10, 6.5 if point % 2 else 14) for point in range(10)]
    pen.polygon(
        [(16 + reach * math.sin(turn), 17 - reach * math.cos(turn)) for turn, reach in turns],
        colour,
        BARK,
    )
