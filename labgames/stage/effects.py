"""Decoration that moves: easing, sparks and floating things. None of it touches the rules."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from labgames.stage.colours import rgb
from labgames.stage.labels import label
from labgames.stage.pen import Pen, Point

_SPARK = np.dtype(
    [
        ("xy", float, 2),
        ("speed", float, 2),
        ("fall", float),
        ("radius", float),
        ("rgb", np.uint8, 3),
        ("left", float),
        ("life", float),
    ]
)


def ease_out(progress: float) -> float:
    return 1 - (1 - min(max(progress, 0), 1)) ** 3


def pop(progress: float) -> float:
    """From 0 to 1, overshooting a little on the way."""
    left = min(max(progress, 0), 1) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2


def approach(value: float, target: float, seconds: float, rate: float) -> float:
    """Ease `value` toward `target`, the same at any frame rate."""
    return target + (value - target) * math.exp(-rate * seconds)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Camera:
    """An offset that eases toward a target and can be shaken, never by more than `travel`."""

    def __init__(self, travel: float) -> None:
        self.x = self.y = 0.0
        self._travel, self._aim, self._shaking, self._now = travel, 0j, 0.0, 0.0

    def shake(self, strength: float) -> None:
        self._shaking = max(self._shaking, strength)

    def follow(self, x: float, y: float, seconds: float) -> None:
        self._now += seconds
        self._aim += (complex(x, y) - self._aim) * approach(0, 1, seconds, 5)
        self._shaking = approach(self._shaking, 0, seconds, 7)
        offset = self._aim + self._shaking * complex(
            math.sin(self._now * 71), math.cos(self._now * 53)
        )
        self.x, self.y = (
            min(max(part, -self._travel), self._travel) for part in (offset.real, offset.imag)
        )


@dataclass
class _Animation:
    draw: Callable[[Pen, float], None]
    seconds: float
    age: float = 0


class Effects:
    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._sparks = np.zeros(0, _SPARK)
        self._animations: list[_Animation] = []

    def burst(
        self,
        x: float,
        y: float,
        colours: Sequence[str],
        count: int,
        *,
        speed: float = 220,
        fall: float = 600,
        radius: float = 5,
        life: float = 0.7,
    ) -> None:
        """Throw sparks out from a point. With a negative `fall` they rise, like smoke."""
        new = np.zeros(count, _SPARK)
        heading = self._random.uniform(0, math.tau, count)
        new["xy"], new["fall"] = (x, y), fall
        new["speed"] = (
            np.c_[np.cos(heading), np.sin(heading)]
            * self._random.uniform(0.3, 1, (count, 1))
            * speed
        )
        new["radius"] = radius * self._random.uniform(0.6, 1.2, count)
        new["rgb"] = self._random.choice([rgb(colour) for colour in colours], count)
        new["left"] = new["life"] = life * self._random.uniform(0.7, 1.2, count)
        self._sparks = np.concatenate([self._sparks, new])

    def animate(self, seconds: float, draw: Callable[[Pen, float], None]) -> None:
        """Call `draw(pen, progress)` in each frame, as progress goes from 0 to 1."""
        self._animations.append(_Animation(draw, seconds))

    def float_text(
        self,
        words: str,
        x: float,
        y: float,
        colour: str,
        outline: str,
        size: float = 30,
        seconds: float = 0.8,
    ) -> None:
        def draw(pen: Pen, progress: float) -> None:
            rise = 40 * (ease_out(progress) + progress)
            with pen.at(x, y - rise, pop(progress * 5), alpha=3 * (1 - progress)):
                pen.text(words, 0, 0, size, colour, outline=outline)

        self.animate(seconds, draw)

    def float_label(self, words: str, x: float, y: float, colour: str, outline: str) -> None:
        """`float_text` for a few short words that come again and again, at far less cost."""
        picture = label(words, 24 + 16 * len(words), 24, colour, outline, slot=None)

        def draw(pen: Pen, progress: float) -> None:
            pen.stamp(picture, x, y - 46 * ease_out(progress), alpha=min(4 * (1 - progress), 1))

        self.animate(0.7, draw)

    def update(self, seconds: float) -> None:
        sparks = self._sparks
        sparks["speed"][:, 1] += sparks["fall"] * seconds
        sparks["xy"] += sparks["speed"] * seconds
        sparks["left"] -= seconds
        self._sparks = sparks[sparks["left"] > 0]
        for animation in self._animations:
            animation.age += seconds
        self._animations = [one for one in self._animations if one.age < one.seconds]

    def draw(self, pen: Pen) -> None:
        sparks = self._sparks
        pen.dots(
            sparks["xy"],
            sparks["radius"],
            sparks["rgb"],
            (2 * sparks["left"] / sparks["life"]).clip(0, 0.9),
        )
        for animation in self._animations:
            animation.draw(pen, animation.age / animation.seconds)
