"""Words and numbers as a player reads them."""

import math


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
