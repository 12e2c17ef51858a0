"""All that stands still: the walls, the floor, the stations, the spots and the counter."""

from labgames.games.pastry.view import look
from labgames.games.pastry.view.look import (
    BERRY,
    BOARD,
    CELL,
    COCOA,
    CREAM,
    GOLD,
    MINT,
    TEAL,
    WHITE,
    Layout,
)
from labgames.games.pastry.view.pastries import pastry
from labgames.games.pastry.view.people import keycap
from labgames.stage.colours import faded, is_dark, mix
from labgames.stage.pen import FANCY_FONT, Pen, sprite

_FLOOR_TOP = look.STATION_TOP + look.STATION - 12
_WALL, _WOOD = "#fbe9d0", "#b9794a"


def ink_on(shade: str) -> str:
    return CREAM if is_dark(shade) else COCOA


@sprite(BOARD, BOARD)
def room(pen: Pen, layout: Layout) -> None:
    _walls(pen)
    _floor(pen)
    if layout.left >= 80:
        _furnish(pen, layout.left)
    count = len(layout.foods)
    for column, name in enumerate(layout.foods):
        with pen.at(*layout.station(column), layout.station_scale):
            draw_station(pen, name, layout.shade(column))
        for at_counter in (False, True):
            with pen.at(*layout.spot(column, at_counter)):
                _spot(pen, 1 + column + count * at_counter)
    _counter(pen, layout)
    awning(pen, 100)


@sprite(BOARD, BOARD)
def brick_wall(pen: Pen) -> None:
    pen.rect(0, 0, BOARD, BOARD, MINT)
    for y in range(0, BOARD, 36):
        for x in range(-(y // 36 % 2) * 45, BOARD, 90):
            pen.rect(x + 2, y + 2, 86, 32, mix(MINT, WHITE, 0.15 + (x * 7 + y * 3) % 4 * 0.07), 4)


@sprite(BOARD, BOARD)
def shopfront(pen: Pen) -> None:
    pen.stamp(brick_wall(), BOARD / 2, BOARD / 2)
    pen.rect(70, 300, 760, 340, _WOOD, 18, COCOA, 5)
    pen.rect(88, 318, 724, 304, "#ffe9bd", 8, COCOA, 3)
    for x in (200, 450, 700):
        pen.polygon(
            [(x - 18, 356), (x + 18, 356), (x + 110, 620), (x - 110, 620)], faded(WHITE, 0.4)
        )
    pen.rect(56, 622, 788, 30, CREAM, 10, COCOA, 4)
    pen.rect(0, 806, BOARD, 94, "#d9c3a5")
    pen.line([(0, 806), (BOARD, 806)], COCOA, 4)
    with pen.at(y=210):
        awning(pen, 110)
    pen.rect(-10, 196, BOARD + 20, 18, _WOOD, 0, COCOA, 4)
    pen.rect(120, 36, 660, 146, COCOA, 34)
    pen.rect(132, 48, 636, 122, None, 24, GOLD, 3)
    pen.text("Pastry Shop", 450, 108, 84, CREAM, font=FANCY_FONT, fit=590)


@sprite(BOARD, 34)
def footer(pen: Pen, muted: bool, replay_hint: str) -> None:
    pen.rect(0, 0, BOARD, 34, COCOA)
    if replay_hint:
        pen.text(replay_hint, BOARD / 2, 18, 21, CREAM, bold=False)
        return
    hints = [
        (22, ("left", "right"), "walk"),
        (168, ("up",), "pick up"),
        (312, ("down",), "sell"),
        (500, ("Z",), "pause"),
        (630, ("X",), "quit"),
        (738, ("M",), "unmute" if muted else "mute"),
    ]
    for x, keys, meaning in hints:
        for index, key in enumerate(keys):
            pen.stamp(keycap(key), x + 14 + index * 30, 17, 0.52)
        pen.text(meaning, x + 6 + len(keys) * 30, 18, 21, CREAM, align="left", bold=False)


def awning(pen: Pen, height: float) -> None:
    for shadow in (True, False):
        for index, x in enumerate(range(0, BOARD, 60)):
            stripe = faded(COCOA, 0.14) if shadow else CREAM if index % 2 else BERRY
            pen.rect(x, 0, 60, height - 28, None if shadow else stripe)
            pen.rect(x, height - 60 + 8 * shadow, 60, 60, stripe, 30)
    pen.rect(0, 0, BOARD, 14, faded(COCOA, 0.15))


def draw_station(pen: Pen, name: str, shade: str) -> None:
    """An oven, about its centre."""
    pen.rect(-88.5, -88.5, 177, 177, shade, 14, COCOA, 3)
    pen.rect(-83, -84, 166, 34, faded(WHITE, 0.16), 10)
    pen.text(name, 0, -66, 23, ink_on(shade), fit=156)
    pen.rect(-78, -46, 156, 112, "#5a3526", 12, COCOA, 3)
    for step in range(6):  # the glow of the coals
        pen.rect(-76, 54 - step * 16, 152, 10 + step * 16, faded("#ff9a3c", 0.11), 10)
    for x in range(-60, 61, 20):
        pen.line([(x * 0.8, 42), (x, 60)], faded(COCOA, 0.55), 3)
    pen.line([(-52, 42), (52, 42)], faded(COCOA, 0.55), 3)
    for x in (-66, -46, 46, 66):
        pen.circle(x, 77, 5.5, CREAM, COCOA)
    pen.rect(-28, 73, 56, 8, "#d5d9de", 4, COCOA)


@sprite(152, 108)
def lit_oven(pen: Pen, burnt: bool) -> None:
    pen.rect(0, 0, 152, 108, "#a39d99" if burnt else "#ffe7ad", 10)


def _walls(pen: Pen) -> None:
    pen.rect(0, 0, BOARD, _FLOOR_TOP, _WALL)
    for x in range(0, BOARD, CELL):
        pen.rect(x, 0, CELL / 2, _FLOOR_TOP, mix(_WALL, GOLD, 0.13))
    pen.rect(0, _FLOOR_TOP - 20, BOARD, 20, _WOOD)


def _floor(pen: Pen) -> None:
    pen.rect(0, _FLOOR_TOP, BOARD, BOARD, mix(MINT, WHITE, 0.62))
    for row, y in enumerate(range(_FLOOR_TOP + 12 - CELL, BOARD, CELL)):
        for x in range(row % 2 * CELL, BOARD, 2 * CELL):
            top = max(y, _FLOOR_TOP)
            pen.rect(x, top, CELL, y + CELL - top, MINT)
    pen.rect(0, _FLOOR_TOP, BOARD, 22, faded(COCOA, 0.1))
    pen.line([(0, _FLOOR_TOP), (BOARD, _FLOOR_TOP)], COCOA, 3)


def _furnish(pen: Pen, margin: float) -> None:
    """Fill the space beside the stations with a sign, shelves and plants."""
    scale = min(margin / 180, 1)
    with pen.at(margin / 2, 190, scale, -0.07):
        pen.line([(-40, -36), (0, -68), (40, -36)], COCOA, 3)
        pen.rect(-68, -38, 136, 88, "#33473f", 8, _WOOD, 7)
        pen.text("SALE", 0, -10, 38, GOLD, font=FANCY_FONT, fit=116)
        pen.text("today only", 0, 26, 19, CREAM, bold=False, fit=116)
    with pen.at(BOARD - margin / 2, 190, scale):
        for y, jams in ((-12, (BERRY, GOLD, "#8a6bbf")), (56, (TEAL, "#e07b45", BERRY))):
            for x, jam in zip((-44, 0, 44), jams, strict=True):
                pen.rect(x - 16, y - 38, 32, 38, jam, 8, COCOA)
                pen.rect(x - 13, y - 45, 26, 9, CREAM, 3, COCOA)
                pen.rect(x - 9, y - 25, 18, 14, CREAM, 3)
            pen.rect(-72, y, 144, 9, _WOOD, 3, COCOA)
    for middle in (margin / 2, BOARD - margin / 2):
        with pen.at(middle, 740, min(margin / 130, 1)):
            pen.ellipse(0, 52, 38, 10, faded(COCOA, 0.15))
            for lean in (-0.9, 0.9, -0.45, 0.45, 0):
                with pen.at(angle=lean):
                    pen.ellipse(0, -36, 13, 36, mix(TEAL, "#a5d46a", 0.7 - abs(lean) / 2), COCOA)
            pen.polygon([(-28, 4), (28, 4), (20, 52), (-20, 52)], "#d9784a", COCOA, 3)
            pen.rect(-33, -6, 66, 16, "#e89363", 5, COCOA, 3)


def _spot(pen: Pen, number: int) -> None:
    width, height = look.PIECE_WIDTH, look.PIECE_HEIGHT
    pen.rect(-width / 2, -height / 2, width, height, "#35514d", 12)
    pen.rect(-width / 2, -height / 2, width, height / 2, "#52746d", 12)
    pen.rect(-width / 2, -14, width, 14, "#52746d")
    pen.text(str(number), 0, height / 4, 28, MINT)


def _counter(pen: Pen, layout: Layout) -> None:
    height = look.COUNTER_ROWS * CELL
    pen.rect(layout.left, look.COUNTER_TOP + height, layout.width, 12, faded(COCOA, 0.2))
    for food, name in enumerate(layout.foods):
        (top, band), shade, bar = layout.band(food), layout.shade(food), layout.bar(food)
        middle, icon = top + band / 2, min(band, 44)
        pen.rect(layout.left, top, layout.width, band, shade)
        pen.line([(layout.left, top), (layout.left + layout.width, top)], faded(COCOA, 0.35), 1.5)
        pen.stamp(pastry(name, False), layout.left + 28, middle, icon / 128)
        room_for_name = bar[0] - layout.left - 62
        if room_for_name > 40:
            size, ink = min(band - 4, 21), ink_on(shade)
            pen.text(name, layout.left + 54, middle + 1, size, ink, align="left", fit=room_for_name)
        pen.rect(*bar, "#3f2418cc", bar[3] / 2)
    pen.rect(layout.left, look.COUNTER_TOP, layout.width, height, None, 3, COCOA, 3)
