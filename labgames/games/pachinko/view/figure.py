"""The player: a skeleton that is posed while the round lasts, and a ragdoll once it falls."""

import math
from enum import IntEnum

from labgames.games.pachinko.view.look import CORAL, NIGHT, SKY, WHITE
from labgames.stage.colours import faded
from labgames.stage.pen import Pen, sprite

HEIGHT = 70  # the figure is drawn this tall, then scaled

# A place is a complex number, from the point on the floor under the player.
Pose = list[complex]
HEAD, NECK, HIP, L_ELBOW, L_HAND, R_ELBOW, R_HAND, L_KNEE, L_FOOT, R_KNEE, R_FOOT = range(11)

_ARMS, _LEGS = (L_HAND, L_ELBOW, NECK, R_ELBOW, R_HAND), (L_FOOT, L_KNEE, HIP, R_KNEE, R_FOOT)
_BONES = [
    *((HEAD, NECK), (NECK, HIP), (HEAD, HIP)),
    *((limb[index], limb[index + 1]) for limb in (_ARMS, _LEGS) for index in range(4)),
]
_MOUTH, _SKIN, _HAIR, _SHIRT, _JEANS = "#a8223f", "#ffd0a6", "#7a3b1d", "#ffd84d", "#3f8cf2"
_RAGDOLL_STEP, _RAGDOLL_GRAVITY = 1 / 120, 1300j


class Face(IntEnum):
    CALM = 0
    GLAD = 1
    HURT = 2
    OUT = 3


def pose(stride: float, lean: float, airborne: bool, reach: float, cheer: float = 0) -> Pose:
    """`stride` is an angle that grows as it runs, and `lean` goes from -1 to 1 with its heading.

    The hands are `reach` from the middle, so the catch width shows. `cheer` raises them.
    """
    running = abs(lean)
    bob = 2.5 * running * abs(math.sin(stride)) + (1 - running) * 0.8 * math.sin(stride / 2)
    hip = complex(0, -21 - bob)
    neck = hip + complex(4 * lean, -19)
    joints = [neck + complex(2 * lean, -15), neck, hip]
    for side in (-1, 1):
        wave = 3 * running * side * math.sin(stride)
        hand = complex(side * (reach - 4), neck.imag - 9 - 20 * cheer - 8 * airborne + wave)
        joints += [(neck + hand) / 2 + complex(side * 2, 7), hand]
    for side in (-1, 1):
        swing = stride + (side + 1) * math.pi / 2
        foot = complex(side * 7 * (1 - running) + 14 * lean * math.sin(swing), -3)
        foot -= 9j * running * max(math.cos(swing), 0)
        if airborne:
            foot = complex(side * 11 - 5 * lean, -6)
        joints += [(hip + foot) / 2 + 5 * lean + side * (1 + 5 * airborne), foot]
    return joints


def draw_figure(pen: Pen, joints: Pose, face: Face, glance: int) -> None:
    for limbs, colour, thickness in ((_LEGS, _JEANS, 7), (_ARMS, _SHIRT, 5.5)):
        points = [(joints[joint].real, joints[joint].imag) for joint in limbs]
        pen.line(points, colour, thickness, outline=NIGHT)
    spine, skull = joints[HIP] - joints[NECK], joints[HEAD] - joints[NECK]
    chest, head = joints[NECK] + spine / 2, joints[HEAD]
    pen.stamp(_torso(), chest.real, chest.imag, angle=math.atan2(-spine.real, spine.imag))
    for joint in (L_FOOT, R_FOOT, L_HAND, R_HAND):
        pen.stamp(_shoe() if joint in _LEGS else _glove(), joints[joint].real, joints[joint].imag)
    pen.stamp(
        head_of(face, glance), head.real, head.imag, angle=math.atan2(skull.real, -skull.imag)
    )


class Ragdoll:
    """Points joined by sticks, moved by Verlet's method. It is decoration."""

    def __init__(
        self, joints: Pose, push: complex, floor: float, walls: tuple[float, float]
    ) -> None:
        self.joints, self._floor, self._walls = list(joints), floor, walls
        self._lengths = [abs(joints[one] - joints[other]) for one, other in _BONES]
        # The head takes more of the push than the feet, so the body topples.
        self._before = [
            joint - (push.real * -joint.imag / 40 + push.imag * 1j) * _RAGDOLL_STEP
            for joint in joints
        ]
        self._owed = 0.0

    def update(self, seconds: float) -> None:
        steps, self._owed = divmod(self._owed + seconds, _RAGDOLL_STEP)
        for _ in range(int(steps)):
            self._step()

    def _step(self) -> None:
        now = self.joints
        joints = [
            joint + (joint - before) * 0.995 + _RAGDOLL_GRAVITY * _RAGDOLL_STEP**2
            for joint, before in zip(now, self._before, strict=True)
        ]
        for _ in range(3):
            for (one, other), length in zip(_BONES, self._lengths, strict=True):
                stick = joints[other] - joints[one]
                slack = stick * (1 - length / (abs(stick) or length)) / 2
                joints[one], joints[other] = joints[one] + slack, joints[other] - slack
        for index, joint in enumerate(joints):
            lowest = self._floor - {HEAD: 14, NECK: 9, HIP: 9}.get(index, 4)
            x = min(max(joint.real, self._walls[0]), self._walls[1])
            if joint.imag > lowest:  # the floor drags
                x = (x + now[index].real) / 2
            joints[index] = complex(x, min(joint.imag, lowest))
        self._before, self.joints = now, joints


@sprite(44, 42)
def head_of(pen: Pen, face: Face, glance: int) -> None:
    pen.circle(22, 22, 15, _SKIN, NIGHT, 2)
    fringe = [(6, 22), (6, 11), (14, 5), (19, 1), (22, 5), (31, 6), (38, 12), (38, 22), (32, 14)]
    pen.polygon([*fringe, (24, 16), (19, 12), (12, 15)], _HAIR, NIGHT, 2)
    middle = 22 + 3 * glance
    for x in (middle - 6, middle + 6):
        if face == Face.OUT:
            pen.line([(x - 3, 19), (x + 3, 25)], NIGHT, 2)
            pen.line([(x + 3, 19), (x - 3, 25)], NIGHT, 2)
        elif face == Face.HURT:
            inward = 3 if x < middle else -3
            pen.line([(x - inward, 19), (x + inward, 22), (x - inward, 25)], NIGHT, 2)
        else:
            pen.ellipse(x, 22, 3.8, 4.4, WHITE)
            pen.circle(x + glance, 20.6, 2.3, NIGHT)
        pen.circle(x + (x - middle) / 2, 28, 2.4, faded(CORAL, 0.45))
    if face == Face.CALM:
        pen.arc(middle, 27, 4.5, 0.34, 0.66, NIGHT, 1.8)
    elif face == Face.GLAD:
        grin = [(-5, 28.5), (5, 28.5), (3.5, 32.5), (0, 34), (-3.5, 32.5)]
        pen.polygon([(middle + x, y) for x, y in grin], _MOUTH, NIGHT, 1.2)
    else:
        pen.ellipse(middle, 31, 2.8, 3.4, _MOUTH, NIGHT, 1.2)


@sprite(28, 30)
def _torso(pen: Pen) -> None:
    pen.rect(4, 3, 20, 25, _SHIRT, 7, NIGHT, 2)
    pen.polygon(
        [(9, 10), (19, 10), (20, 17), (23, 18), (22, 26), (6, 26), (5, 18), (8, 17)], _JEANS
    )
    for x in (10, 18):
        pen.line([(x, 4), (x, 11)], _JEANS, 2.5)


@sprite(16, 16)
def _glove(pen: Pen) -> None:
    pen.circle(8, 8, 6, WHITE, NIGHT, 2)


@sprite(18, 12)
def _shoe(pen: Pen) -> None:
    pen.ellipse(9, 6, 7, 4.2, CORAL, NIGHT, 2)


@sprite(104, 104)
def bubble(pen: Pen) -> None:
    """The armor."""
    pen.circle(52, 52, 49, faded(SKY, 0.2), SKY, 3)
    pen.arc(52, 52, 41, 0.8, 0.93, faded(WHITE, 0.8), 4)
