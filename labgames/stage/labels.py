"""Text as a sprite."""

from collections.abc import Hashable

from labgames.stage.pen import Pen, Sprite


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
