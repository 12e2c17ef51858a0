"""The player's animation: running, cheering, flinching, what it wears, and its fall."""

import math
from collections.abc import Iterator

from labgames.games.pachinko.params import Params
from labgames.games.pachinko.records import FLOOR, WIDTH, Item, Machine, Phase
from labgames.games.pachinko.rules import items
from labgames.games.pachinko.view import art, figure
from labgames.games.pachinko.view.figure import Face, Ragdoll
from labgames.games.pachinko.view.look import CREAM, GOLD
from labgames.games.pachinko.view.timers import seconds_until
from labgames.stage.effects import Effects, approach
from labgames.stage.pen import Pen, Sprite

_STRIDE_LENGTH = 17  # pixels run for each radian of the legs' swing
_PUFF_EVERY = 45  # pixels run
_BLINKS_A_SECOND = 8


class Player:
    def __init__(self, machine: Machine, params: Params, effects: Effects) -> None:
        self._machine, self._effects = machine, effects
        self._scale = params.player.height / figure.HEIGHT
        self._reach = float(items.half_catch(machine, params)) / self._scale
        self.x, self._lift = float(machine.x), 0.0
        self._now = self._stride = self._lean = self._run = 0.0
        self._glad = self._hurt = 0.0  # seconds left of each
        self.ragdoll: Ragdoll | None = None

    def pictures(self) -> Iterator[Sprite]:
        yield from (figure.head_of(face, glance) for face in Face for glance in (-1, 0, 1))
        yield from (figure.bubble(), art.icon(Item.BASKET))

    def cheer(self) -> None:
        self._glad = 0.3

    def flinch(self, rock_x: float) -> None:
        self._hurt = 0.6
        if self._machine.health == 0:
            push = complex(math.copysign(230, self.x - rock_x), -330)
            walls = (14 - self.x) / self._scale, (WIDTH - 14 - self.x) / self._scale
            self.ragdoll = Ragdoll(self._pose(), push, self._lift / self._scale, walls)

    def update(self, seconds: float) -> None:
        machine, was = self._machine, self.x
        self._now += seconds
        self._glad, self._hurt = max(self._glad - seconds, 0), max(self._hurt - seconds, 0)
        if self.ragdoll:
            self.ragdoll.update(seconds)
            return
        playing = machine.phase == Phase.PLAYING
        # A frame may hold no step, or two. This hides that, and lags by under half a frame.
        self.x = approach(self.x, float(machine.x), seconds, 75)
        self._lift = approach(self._lift, machine.lift * playing, seconds, 75 if playing else 12)
        self._lean = approach(self._lean, int(machine.heading) * playing, seconds, 24)
        self._stride += abs(self.x - was) / _STRIDE_LENGTH + 5 * seconds * (1 - abs(self._lean))
        puffs, self._run = divmod(self._run + abs(self.x - was), _PUFF_EVERY)
        if puffs and seconds_until(machine, machine.boost_until):
            y = FLOOR - self._lift - 20
            self._effects.burst(was, y, [GOLD], 3, speed=60, fall=0, radius=5, life=0.35)
        elif puffs and machine.lift == 0:
            self._effects.burst(was, FLOOR - 3, [CREAM], 1, speed=30, fall=-90, radius=4, life=0.3)
        if not playing:
            self._glad = 0.15 + 0.15 * abs(math.sin(self._now * 7))

    def draw(self, pen: Pen) -> None:
        machine = self._machine
        if self.ragdoll:
            with pen.at(self.x, FLOOR - self._lift, self._scale):
                figure.draw_figure(pen, self.ragdoll.joints, Face.OUT, 0)
            return
        face = Face.HURT if self._hurt else Face.GLAD if self._glad else Face.CALM
        is_safe = seconds_until(machine, machine.safe_until) > 0
        alpha = 0.45 if is_safe and self._now * _BLINKS_A_SECOND % 1 > 0.5 else 1
        joints = self._pose()
        pen.stamp(art.shadow(False), self.x, FLOOR + 4, 1.1)
        with pen.at(self.x, FLOOR - self._lift, self._scale, alpha=alpha):
            figure.draw_figure(pen, joints, face, round(self._lean))
            head = joints[figure.HEAD]
            if machine.baskets:
                pen.stamp(art.icon(Item.BASKET), head.real, head.imag - 25, 0.65)
            if items.armors(machine):
                pen.stamp(figure.bubble(), 0, -36, squash=0.03 * math.sin(self._now * 8))

    def _pose(self) -> figure.Pose:
        return figure.pose(self._stride, self._lean, self._lift > 2, self._reach, self._glad / 0.5)
