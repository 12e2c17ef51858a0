"""A simple rule that overrides a bot's own choice, for finding exploits and dead choices."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple


class Habit(NamedTuple):
    """Its parts are choices: a move, or the card or item that several moves name."""

    never: Hashable = None  # unless nothing else is legal
    always: Hashable = None  # whenever it is legal
    loop: tuple[Hashable, ...] | None = None  # in turn, over and over. An empty one idles
    most_moves: int | None = None  # after which a game of turns is cut off


def makes(move: Any, choice: Hashable) -> bool:
    return bool(move == choice or (isinstance(move, tuple) and choice in move))


def choices_in(moves: Sequence[Any]) -> list[Hashable]:
    """The choices in `moves`: a tuple's strings, and the move itself unless it is only those."""
    found: list[Hashable] = []
    for move in moves:
        words = [part for part in move if isinstance(part, str)] if isinstance(move, tuple) else []
        is_just_words = bool(words) and len(words) == len(move)
        found += words + [move] * (isinstance(move, Hashable) and not is_just_words)
    return list(dict.fromkeys(found))
