"""A rectangle on the canvas, to lay things out and to tell what the pointer is over."""

from typing import NamedTuple

from labgames.stage.pen import Point


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.left <= self.width and 0 <= point[1] - self.top <= self.height

    def part(self, column: int, columns: int, row: int = 0, rows: int = 1, gap: float = 0) -> "Box":
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return Box(self.left + column * across, self.top + row * down, across - gap, down - gap)
