"""The palette, and where things stand in the workshop."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from labgames.games.tailoring import geometry
from labgames.games.tailoring.geometry import Shape, Triangle
from labgames.stage.app import Theme
from labgames.stage.box import Box
from labgames.stage.pen import Point

INK, LINEN, WHITE = "#33232b", "#fff7ee", "#ffffff"
SALMON, BLUSH, ROSE, BRASS = "#fa8f78", "#fdd9c8", "#cf4f45", "#e8b44f"
MAT, WOOD, WALNUT = "#2c6a64", "#d9a873", "#7a4a30"
PAPER, DARK_PAPER, CHALK = "#b9def5", "#6ea6d4", "#2f5580"
FITS, MISFITS = "#27e07d", "#ff4040"
THEME = Theme(paper=LINEN, ink=INK, accent=ROSE, highlight=BRASS)
CONFETTI = (SALMON, BRASS, MAT, WHITE, DARK_PAPER)

WIDTH, HEIGHT = 1040, 720
_GAP, _LARGEST_SQUARE = 8, 64


RACK, TALLY = Box(10, 0, 830, 116), Box(850, 8, 180, 102)
WINDOWS, TOOLBOX = Box(10, 120, 924, 452), Box(942, 120, 88, 452)
COACH, HINT = Box(10, 120, 924, 64), Box(812, 130, 112, 44)
TABLE, TRASH = Box(10, 580, 924, 106), Box(942, 580, 88, 106)
FOOTER = Box(0, 692, WIDTH, 28)


@dataclass(frozen=True)
class Layout:
    """The windows of one level. All share one size of square, so that fits can be compared."""

    windows: tuple[Box, ...]
    square: float
    wide: bool  # the name stands beside the pattern, and not above it

    @classmethod
    def of(cls, count: int, patterns: Sequence[Shape], training: bool) -> "Layout":
        room = WINDOWS
        if training:
            room = room._replace(top=room.top + 72, height=room.height - 72)
        across, down = (max(sides) for sides in zip(*map(geometry.size, patterns), strict=True))
        options = []
        for rows, wide in ((1, False), (2, True)):
            columns = math.ceil(count / rows)
            boxes = [
                room.part(n % columns, columns, n // columns, rows, _GAP) for n in range(count)
            ]
            if spare := rows * columns - count:  # a short last row stands in the middle
                shift = spare * (boxes[0].width + _GAP) / 2
                boxes[columns:] = [box._replace(left=box.left + shift) for box in boxes[columns:]]
            free = cls(tuple(boxes), 0, wide).cloth_area(0)
            square = min(free.width / across, free.height / down, _LARGEST_SQUARE)
            options.append(cls(tuple(boxes), int(square), wide))
        return max(options, key=lambda layout: layout.square)

    def cloth_area(self, window: int) -> Box:
        left, top, width, height = self.windows[window]
        if self.wide:
            return Box(left + 8, top + 8, width - 124, height - 16)
        return Box(left + 6, top + 38, width - 64, height - 74)

    def hourglass(self, window: int) -> Point:
        box = self.windows[window]
        return box.left + box.width - (58 if self.wide else 32), box.centre[1]

    def caption(self, window: int, below: bool) -> tuple[float, float, int]:
        """The centre and width of the line above the pattern, or below it."""
        box = self.windows[window]
        y = box.top + (box.height - 20 if below else 22)
        if self.wide:
            return self.hourglass(window)[0], y, 112
        return box.centre[0], y, min(int(box.width) - 8, 240)

    def origin(self, window: int, pattern: Shape) -> Point:
        (x, y), (across, down) = self.cloth_area(window).centre, geometry.size(pattern)
        return x - across * self.square / 2, y - down * self.square / 2


def triangle_at(point: Point, origin: Point, square: float) -> Triangle:
    (x, across), (y, down) = (divmod((point[axis] - origin[axis]) / square, 1) for axis in (0, 1))
    nearness = (down, 1 - across, 1 - down, across)  # to each side of the square, clockwise
    return int(x), int(y), nearness.index(min(nearness))


def bounds(shape: Shape) -> Box:
    """In squares, and tight: a triangle may fill only half of one."""
    xs, ys = zip(*(corner for one in shape for corner in geometry.corners(one)), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
