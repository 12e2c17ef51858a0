"""What a game of records tells the general players about its inputs."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple


class Controls(NamedTuple):
    # (values) -> the name of each choice, such as "buy armor"
    choices: Callable[[Any], Mapping[int, str]]
    # (sight) -> the inputs that the game would now take
    legal: Callable[[Any], list[int]]
    # (sight) -> what is on screen, as a list of one length. By default, every field in turn.
    numbers: Callable[[Any], Any] | None = None
    # The input that leaves a screen between levels, and does nothing in play. 0 if there is none.
    onward: int = 0
    # The bits of an input that say which choice it is. The rest are details, such as a place.
    choice_bits: int = -1
