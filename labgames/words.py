"""Words and numbers as a player reads them."""

import math
from collections.abc import Hashable

from labgames.stage.pen import Pen, Sprite


def clock(seconds: float) -> str:
    """Such as 4:05 or 1:02:03, rounded up so that 0:00 means that no time is left."""
    minutes, spare = divmod(math.ceil(seconds), 60)
    return (
        f"{minutes}:{spare:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{spare:02}"
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def points(score: int) -> str:
    return counted(score, "point")


def label(
    words: str, width: int, size: int, colour: str, outline: str | None = None, *, slot: Hashable
) -> Sprite:
    """A line of text that is stamped far more often than it changes."""
    return Sprite(
        width, round(1.5 * size), _paint_label, (words, width, size, colour, outline), slot
    )


def _paint_label(
    pen: Pen, words: str, width: int, size: int, colour: str, outline: str | None
) -> None:
    pen.text(words, width / 2, 0.75 * size, size, colour, outline=outline, fit=width - 8)
