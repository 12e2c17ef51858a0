"""The rack as it is seen: garments fly to it from their windows, and then hang."""

import math
from functools import partial

from labgames.games.tailoring.records import Order, Status
from labgames.games.tailoring.view.art import room
from labgames.games.tailoring.view.art.cloth import Garment, garment_of
from labgames.games.tailoring.view.look import RACK
from labgames.stage.effects import Effects, between, ease_out
from labgames.stage.pen import Pen, Point

FLIGHT_SECONDS = 0.9


class Rack:
    def __init__(self, hangers: int, square: float, effects: Effects) -> None:
        self._hangers, self._square, self._effects = hangers, square, effects
        self.hung: list[room.Hung] = []
        self._arrivals: list[float] = []
        self._now = 0.0

    def hang(self, order: Order, start: Point | None) -> None:
        """Without a `start`, it is on its hanger already."""
        garment = garment_of(order)
        if start:
            flight = partial(self._draw_flight, garment, start, len(self.hung))
            self._effects.animate(FLIGHT_SECONDS, flight)
        self.hung.append((garment, order.status == Status.COMPLETED))
        self._arrivals.append(self._now + (FLIGHT_SECONDS if start else 0))

    def update(self, seconds: float) -> None:
        self._now += seconds

    def draw(self, pen: Pen) -> None:
        arrived = sum(arrival <= self._now for arrival in self._arrivals)
        pen.stamp(room.rack(self._hangers, tuple(self.hung[:arrived])), *RACK.centre)

    def _draw_flight(
        self, garment: Garment, start: Point, hanger: int, pen: Pen, progress: float
    ) -> None:
        (x, y), square = room.hanger_place(hanger, self._hangers)
        way = ease_out(2 * progress - 1)  # it first stays a moment, to be admired
        scale = 1 + (square / self._square - 1) * way
        with pen.at(
            *between(start, (x, y + 2 * square), way), angle=0.08 * math.sin(progress * 14)
        ):
            pen.stamp(room.garment_picture(garment, self._square, "flying"), 0, 0, scale)
