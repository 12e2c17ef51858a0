"""Each section's own background: an orchard, a grove at sunset, and a tropical shore."""

import math

from labgames.games.farm.view import look
from labgames.games.farm.view.art import skin
from labgames.games.farm.view.look import BARK, PAPER, RED, WHITE, WOOD, Layout
from labgames.stage.colours import faded, mix
from labgames.stage.pen import FANCY_FONT, Pen, Sprite, sprite

_TALL = look.SHED_TOP - look.FIELD_TOP


@sprite(look.WIDTH, look.FIELD_BOTTOM - look.FIELD_TOP)
def field(pen: Pen, layout: Layout) -> None:
    for index, name in enumerate(layout.fruits):
        box = layout.section(index)
        width = math.ceil(box.width)
        pen.stamp(Sprite(width, _TALL, _scene, (width, index, name)), layout.x(index), _TALL / 2)
        for plank, y in enumerate(range(_TALL, round(box.height), 44)):
            wood = mix(WOOD, BARK, 0.1 + plank % 2 * 0.08)
            pen.rect(box.left, y, box.width, 44, wood, 0, faded(BARK, 0.5))
        pen.rect(box.left, -5, box.width, box.height + 10, None, 0, BARK, 5)


def _scene(pen: Pen, width: int, index: int, name: str) -> None:
    (_orchard, _grove, _shore)[index % 3](pen, width, skin(name))
    sign = min(width - 30, 190)
    pen.rect((width - sign) / 2, 12, sign, 46, WOOD, 12, BARK, 3)
    pen.text(name[:1].upper() + name[1:], width / 2, 36, 28, PAPER, font=FANCY_FONT, fit=sign - 20)
    plate = min(width - 20, 290)
    pen.rect((width - plate) / 2, _TALL - 66, plate, 60, faded(BARK, 0.82), 14)


def _sky(pen: Pen, width: int, top: str, bottom: str) -> None:
    for y in range(0, 280, 4):
        pen.rect(0, y, width, _TALL, mix(top, bottom, y / 280))


def _cloud(pen: Pen, x: float, y: float, colour: str) -> None:
    for across, down, radius in ((-22, 4, 14), (0, -4, 20), (22, 4, 14), (0, 6, 13)):
        pen.ellipse(x + across, y + down, radius * 1.25, radius * 0.85, colour)


def _tree(pen: Pen, x: float, y: float, scale: float, green: str, crop: str) -> None:
    with pen.at(x, y, scale):
        pen.rect(-5, -30, 10, 32, "#6b4423", 3)
        for across, down in ((-18, -42), (18, -42), (0, -60), (0, -38)):
            pen.circle(across, down, 22, green)
        for across, down in ((-22, -42), (-4, -64), (20, -48), (4, -36)):
            pen.circle(across, down, 4.5, crop)


def _orchard(pen: Pen, width: int, crop: str) -> None:
    _sky(pen, width, "#6fbef2", "#dff3fb")
    _cloud(pen, width * 0.14, 92, WHITE)
    _cloud(pen, width * 0.88, 112, WHITE)
    pen.ellipse(width * 0.15, 290, width * 0.6, 85, "#a4d672")
    pen.ellipse(width * 0.95, 300, width * 0.6, 85, "#8cc95e")
    with pen.at(width - 36, 238):
        barn = [(-26, 0), (-26, -30), (-16, -46), (0, -54), (16, -46), (26, -30), (26, 0)]
        pen.polygon(barn, RED, WHITE, 3)
        pen.polygon([(-10, 0), (10, -22), (-10, -22), (10, 0), (10, -22), (-10, -22)], None, WHITE)
    pen.ellipse(width / 2, 400, width * 1.1, 135, "#6db648")
    for x in range(8, width, 27):
        pen.polygon([(x, 312), (x, 282), (x + 5, 275), (x + 10, 282), (x + 10, 312)], PAPER)
    pen.rect(0, 290, width, 5, PAPER)
    _tree(pen, 34, 268, 1, "#3f9440", crop)


def _grove(pen: Pen, width: int, crop: str) -> None:
    _sky(pen, width, "#7a5fb5", "#ffc9a0")
    pen.circle(width * 0.84, 196, 46, "#fff0b8")
    _cloud(pen, width * 0.13, 104, "#f6c3cf")
    peaks = [(0, 210), (0.14, 172), (0.34, 222), (0.6, 190), (0.82, 232), (1, 204)]
    ridge = [(width * share, y) for share, y in peaks]
    pen.polygon([*ridge, (width, 400), (0, 400)], "#9a6a9e")
    pen.rect(0, 250, width, _TALL, "#c98a55")
    for x in range(-width, 2 * width, 62):
        pen.line([(width / 2 + (x - width / 2) * 0.35, 254), (x, _TALL)], "#ad6f41", 6)
    for x in range(14, width, 52):
        _tree(pen, x, 260, 0.5, "#3d6f47", crop)
    for x in (26, width - 26):
        _tree(pen, x, 318, 0.95, "#2f6b3c", crop)


def _shore(pen: Pen, width: int, crop: str) -> None:
    _sky(pen, width, "#16a9c4", "#c4f5ec")
    _cloud(pen, width * 0.3, 92, WHITE)
    island = [(width * 0.5, 228), (width * 0.76, 160), (width * 0.83, 164), (width * 1.1, 228)]
    pen.polygon(island, "#3f9c8c")
    pen.rect(0, 226, width, _TALL, "#1593c0")
    for x in range(6, width, 46):
        pen.line([(x, 240 + x % 3 * 11), (x + 20, 240 + x % 3 * 11)], "#9fe3f2", 3)
    pen.ellipse(width / 2, 400, width, 122, WHITE)
    pen.ellipse(width / 2, 406, width, 120, "#f6dfa4")
    for foot, top in ((14, 34), (width - 10, width - 26)):
        pen.line([(foot, 322), ((foot + top) / 2 - 2, 220), (top, 132)], "#8a5a33", 12)
        for frond in range(6):
            with pen.at(top, 128, angle=frond * 0.78 - 3.5):
                pen.ellipse(34, 0, 38, 10, ("#2e9a48", "#48b85a")[frond % 2])
        for across in (-8, 1, 10):
            pen.ellipse(top + across, 146, 4.5, 12, crop, BARK, 1.5, -across / 26)
