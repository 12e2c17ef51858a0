"""The patches on the table as they are seen: sliding along, and falling into the trash."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from labgames.games.tailoring.records import HAND, Patch
from labgames.games.tailoring.view.art import room
from labgames.games.tailoring.view.art.cloth import piece_of
from labgames.games.tailoring.view.look import TABLE, TRASH
from labgames.stage.effects import Effects, approach, between, ease_out
from labgames.stage.pen import Pen, Point, Sprite

_OFF_THE_LEFT = -40


@dataclass
class _Lying:
    picture: Sprite
    canvas: int  # one of a few that are used again, so that the browser's memory stays flat
    slot: int
    x: float


class SlidingTable:
    def __init__(self, slots: int, square: float, effects: Effects) -> None:
        self._slots, self._square, self._effects = slots, square, effects
        self._lying: dict[int, _Lying] = {}  # by serial
        self._newest = 0

    @property
    def is_full(self) -> bool:
        return len(self._lying) == self._slots

    def centre(self, slot: int) -> Point:
        return TABLE.part(slot, self._slots).centre

    def slot_at(self, point: Point) -> int | None:
        """The slot of the patch that shows under `point`, even if it is still sliding there."""
        reach = TABLE.width / self._slots / 2
        near = [one for one in self._lying.values() if abs(one.x - point[0]) <= reach]
        if not near or not TABLE.holds(point):
            return None
        return min(near, key=lambda one: abs(one.x - point[0])).slot

    def follow(self, patches: Sequence[Patch]) -> bool:
        """Catch up with the table and the hand. Returns whether a new patch has arrived."""
        slots = {patch.serial: slot for slot, patch in enumerate(patches[:HAND]) if patch.serial}
        for serial in self._lying.keys() - slots.keys():
            gone = self._lying.pop(serial)
            if serial != patches[HAND].serial:
                self.drop_in_trash(gone.picture, (gone.x, TABLE.centre[1]))
        for serial, slot in slots.items():
            if serial not in self._lying:
                canvas = min(set(range(HAND + 1)) - {one.canvas for one in self._lying.values()})
                patch = patches[slot]
                picture = room.patch_picture(piece_of(patch), patch.tool, self._square, canvas)
                x = _OFF_THE_LEFT if serial > self._newest else self.centre(slot)[0]
                self._lying[serial] = _Lying(picture, canvas, slot, x)
            self._lying[serial].slot = slot
        before, self._newest = self._newest, max([self._newest, *slots])
        return self._newest > before

    def drop_in_trash(self, picture: Sprite, start: Point) -> None:
        falling = replace(picture, slot="falling")

        def draw(pen: Pen, progress: float) -> None:
            x, y = between(start, (TRASH.centre[0], TRASH.top + 28), ease_out(progress))
            lift = 34 * math.sin(math.pi * progress)
            pen.stamp(falling, x, y - lift, 1 - 0.4 * progress, 2 * progress, 3 * (1 - progress))

        self._effects.animate(0.45, draw)

    def update(self, seconds: float) -> None:
        for lying in self._lying.values():
            lying.x = approach(lying.x, self.centre(lying.slot)[0], seconds, 14)

    def draw(self, pen: Pen) -> None:
        for lying in self._lying.values():
            pen.stamp(lying.picture, lying.x, TABLE.centre[1])
