"""The workshop as it is seen and heard. It reads the state, and changes nothing."""

import math
from collections.abc import Iterator

import numpy as np

from labgames.contract.records import snapshot
from labgames.games.tailoring.design import Tailoring
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.records import TOOLS, Earning, Order, Patch, Status, Tool, Workshop
from labgames.games.tailoring.regions import shape_of
from labgames.games.tailoring.rules import orders, scoring
from labgames.games.tailoring.view.art import props, room
from labgames.games.tailoring.view.art.cloth import Garment, Piece, garment_of, piece_of
from labgames.games.tailoring.view.hanging import FLIGHT_SECONDS, Rack
from labgames.games.tailoring.view.look import (
    BRASS,
    CONFETTI,
    HEIGHT,
    INK,
    LINEN,
    MISFITS,
    RACK,
    ROSE,
    TABLE,
    TALLY,
    TOOLBOX,
    TRASH,
    WHITE,
    WIDTH,
    Layout,
    bounds,
)
from labgames.games.tailoring.view.sliding import SlidingTable
from labgames.games.tailoring.view.words import EARNINGS, goal
from labgames.sessions.session import Session
from labgames.stage.colours import rgb
from labgames.stage.effects import Effects, ease_out, pop
from labgames.stage.game_app import GameApp
from labgames.stage.labels import label
from labgames.stage.pen import Pen, Point

_HURRY_SECONDS = 20
_SAND_STEPS = 60
_HOT_SAND = "#ff8a7a"


class Bench:
    def __init__(self, app: GameApp, session: Session) -> None:
        design: Tailoring = app.setup.values
        self._app, self.session, self.design = app, session, design
        self.shop: Workshop = session.state
        self.level = design.levels[str(self.shop.level + 1)]
        patterns = [design.library()[index].whole for index in design.patterns_of(self.level)]
        self.layout = Layout.of(self.level.windows, patterns, self.level.training)
        span = max(max(bounds(shape)[2:]) for shape in design.tile_set(self.level))
        slot = min(TABLE.part(0, design.table_slots)[2:]) - 14
        self.effects, square = Effects(), int(min(slot / span, self.layout.square, 44))
        self.table = SlidingTable(design.table_slots, square, self.effects)
        self.rack = Rack(self.level.hangers, self.layout.square, self.effects)
        self.orders: list[Order] = []
        self.garments: list[Garment] = []
        self.patches: list[Patch] = []
        self.pieces: list[Piece] = []
        self._opened_at = [0.0] * self.level.windows
        self._flipped_at = [-math.inf] * self.level.windows
        self.version: tuple[int, ...] = ()  # changes whenever the table or an order does
        self._now, self._tools, self._urgent_second = 0.0, self.tools, 0
        self._trashed = self.shop.counts[Earning.TRASH]
        self._names = [pattern.name for pattern in design.library()]
        self.refresh()

    @property
    def tools(self) -> tuple[int, ...]:
        return tuple(map(int, self.shop.tools))

    def name_of(self, order: Order) -> str:
        return self._names[order.pattern]

    def free(self, window: int) -> Shape:
        return shape_of(self.orders[window].free)

    def press(self, action: int) -> None:
        self.session.press(action)
        self.refresh()

    def refresh(self) -> None:
        """Read the state again if a move or an event has changed it, and show what happened."""
        shop = self.shop
        seen = len(self.session.inputs), shop.dealt, shop.counts[Earning.CANCELED]
        if seen == self.version:
            return
        self.version, before, pictures = seen, self.orders, self.garments
        self.orders = [snapshot(order) for order in shop.orders[: self.level.windows]]
        self.garments = [
            pictures[window] if before and before[window] == order else garment_of(order)
            for window, order in enumerate(self.orders)
        ]
        self.patches = [snapshot(patch) for patch in shop.patches]
        self.pieces = [piece_of(patch) for patch in self.patches]
        self._follow_the_table()
        self._follow_the_orders(before)
        for tool, (had, has) in enumerate(zip(self._tools, self.tools, strict=True)):
            if has > had:
                self.effects.burst(*TOOLBOX.part(0, 1, tool, TOOLS).centre, CONFETTI, 24, fall=100)
                self._app.sound("tool")
        self._tools = self.tools

    def update(self, seconds: float) -> None:
        self._now += seconds
        self.refresh()
        self.table.update(seconds)
        self.rack.update(seconds)
        self.effects.update(seconds)
        left = min((self._seconds_left(one) for one in self.orders if not one.status), default=0)
        if 0 < left <= 5 and left != self._urgent_second:
            self._app.sound("tick")
        self._urgent_second = left

    def origin(self, window: int) -> Point:
        return self.layout.origin(window, self.garments[window].whole)

    def draw(self, pen: Pen, trash_open: bool = False) -> None:
        shop, level = self.shop, self.level
        workshop = room.workshop(self.layout, self.design.table_slots, level.training)
        pen.stamp(workshop, WIDTH / 2, HEIGHT / 2)
        self.rack.draw(pen)
        seconds = int(shop.ms - shop.began_ms) // 1000
        aim = goal(shop, level.hangers, self.design.win_share)
        score = int(shop.score - shop.score_before)
        pen.stamp(room.tally(level.name, score, seconds, *aim), *TALLY.centre)
        pen.stamp(room.toolbox(self._tools), *TOOLBOX.centre)
        for window in range(level.windows):
            self._draw_order(pen, window)
        grains = np.array(list(self._grains())).reshape(-1, 2)
        count = len(grains)
        pen.dots(grains, np.full(count, 1.3), np.tile(rgb(BRASS), (count, 1)), np.ones(count))
        self.table.draw(pen)
        pen.stamp(props.trash(trash_open), *TRASH.centre)
        if (stopped := shop.stopped_until_ms - shop.ms) > 0:
            x, y = TRASH.centre
            pen.stamp(props.tool(Tool.STOP_HAND), x - 34, y - 26)
            pen.stamp(
                label(f"{math.ceil(stopped / 1000)}", 60, 20, WHITE, INK, slot="stop"), x, y - 38
            )

    def _draw_order(self, pen: Pen, window: int) -> None:
        order, layout = self.orders[window], self.layout
        if order.status == Status.COMPLETED or (order.status and self.shop.phase):
            return
        picture = room.garment_picture(self.garments[window], layout.square, window)
        age, canceled = self._now - self._opened_at[window], order.status == Status.CANCELED
        if age > 0:
            x, y = layout.cloth_area(window).centre
            pen.stamp(picture, x, y, 0.7 + 0.3 * pop(4 * age), alpha=0.35 if canceled else 1)
        bonus = scoring.colour_bonus(order.light_colours, order.dark_colours)
        note = f"★ {EARNINGS[bonus.bit_length() - 1]}" if bonus and order.patches > 1 else ""
        for below, words, colour in (
            (False, self.name_of(order), LINEN),
            (True, "Canceled" if canceled else note, _HOT_SAND if canceled else BRASS),
        ):
            x, y, width = layout.caption(window, below)
            if words:
                pen.stamp(label(words, width, 18, colour, slot=("caption", window, below)), x, y)
        if not canceled:
            self._draw_hourglass(pen, window, order)

    def _draw_hourglass(self, pen: Pen, window: int, order: Order) -> None:
        seconds = self._seconds_left(order)
        steps = round(orders.ms_left(order, self.shop.ms) / order.allowed_ms * _SAND_STEPS)
        frozen, hurry = self.shop.ms < order.frozen_until_ms, seconds <= _HURRY_SECONDS
        sand = props.ICE if frozen else _HOT_SAND if hurry else BRASS
        angle = math.pi * (ease_out(2 * (self._now - self._flipped_at[window])) - 1)
        if hurry and not frozen:
            angle += 0.06 * math.sin(self._now * 16)
        picture = room.hourglass(window, steps / _SAND_STEPS, seconds, sand)
        pen.stamp(picture, *self.layout.hourglass(window), angle=angle)

    def _grains(self) -> Iterator[Point]:
        for window, order in enumerate(self.orders):
            x, y = self.layout.hourglass(window)
            if order.status == Status.OPEN and self.shop.ms >= order.frozen_until_ms:
                yield from ((x, y - 11 + (self.shop.ms / 30 + drop) % 21) for drop in (0, 7, 14))

    def _seconds_left(self, order: Order) -> int:
        return math.ceil(orders.ms_left(order, self.shop.ms) / 1000)

    def _follow_the_table(self) -> None:
        if self.table.follow(self.patches):
            self._app.sound("arrive")
        trashed, self._trashed = self._trashed, self.shop.counts[Earning.TRASH]
        if (points := (self._trashed - trashed) * self.design.score.trash) > 0:
            self.effects.float_label(f"−{points:,}", TRASH.centre[0], TRASH.top + 62, ROSE, WHITE)
        if self._trashed > trashed:
            self._app.sound("trash")

    def _follow_the_orders(self, before: list[Order]) -> None:
        places = {old.serial: self.layout.cloth_area(n).centre for n, old in enumerate(before)}
        hung = [snapshot(order) for order in self.shop.rack[len(self.rack.hung) : self.shop.hung]]
        for order in hung:  # on a fast clock, one may come and go between two frames
            self.rack.hang(order, places.get(order.serial, RACK.centre) if before else None)
        for window, (old, new) in enumerate(zip(before, self.orders, strict=False)):
            if old.status == Status.OPEN and (new.serial != old.serial or new.status != old.status):
                final = next((order for order in hung if order.serial == old.serial), old)
                self._announce(final, *places[old.serial])
            elif new.deadline_ms != old.deadline_ms:
                self._flipped_at[window] = self._now
            if new.serial != old.serial:
                self._opened_at[window] = self._now + FLIGHT_SECONDS / 2

    def _announce(self, order: Order, x: float, y: float) -> None:
        """What an order that is over has earned or cost."""
        x, completed = min(max(x, 130), WIDTH - 130), order.status == Status.COMPLETED
        self._app.sound("completed" if completed else "canceled")
        if not completed:
            lost = f"Canceled  −{self.design.score.canceled:,}"
            self.effects.float_text(lost, x, y, MISFITS, WHITE, 26, 1.8)
            return
        self.effects.burst(x, y, CONFETTI, 40, speed=340, life=1)
        self.effects.float_text(f"+{order.points:,}", x, y, WHITE, INK, 38, 2)
        bonuses = [name for bit, name in enumerate(EARNINGS) if order.earned >> bit & 1][1:]
        for row, words in enumerate(bonuses, 1):
            self.effects.float_text(words, x, y + 34 * row, BRASS, INK, 24, 2)
