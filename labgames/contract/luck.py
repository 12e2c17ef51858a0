"""Random streams that give the same numbers on every machine, compiled or not."""

import math
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.contract.records import Record
from labgames.contract.rules import rule

MAX_SEED = 2**32 - 1
BOT_STREAM = 0  # a game numbers its own streams from 1

_MASK = 0xFFFFFFFF
_ENDLESS = 2**52
_STIRS = 15  # so that neighbouring runs share nothing


class Luck(Record):
    """An sfc32 generator. Its words sit in 64-bit fields, so no sum or shift overflows."""

    a: int
    b: int
    c: int
    counter: int


@rule
def _next_word(luck: Luck) -> int:
    word = (luck.a + luck.b + luck.counter) & _MASK
    luck.counter = (luck.counter + 1) & _MASK
    luck.a = luck.b ^ (luck.b >> 9)
    luck.b = (luck.c * 9) & _MASK
    luck.c = (((luck.c << 21) | (luck.c >> 11)) + word) & _MASK
    return word


@rule
def reseed(luck: Luck, seed: int, run: int, stream: int) -> None:
    luck.a, luck.b, luck.c, luck.counter = seed & _MASK, run & _MASK, stream & _MASK, 1
    for _ in range(_STIRS):
        _next_word(luck)


@rule
def uniform(luck: Luck) -> float:
    """A number from 0 up to, but not including, 1."""
    return _next_word(luck) / 2.0**32


@rule
def pick(luck: Luck, odds: list[float]) -> int:
    """An index, by odds that sum to 1. Rounding never picks one whose odds are 0."""
    draw, picked = uniform(luck), 0
    for index in range(len(odds)):
        if draw >= 0 and odds[index] > 0:
            picked = index
        draw -= odds[index]
    return picked


@rule
def wobble(luck: Luck, deviation: int) -> int:
    """A bell-shaped whole number with mean 0: three 10-bit dice, scaled to `deviation`."""
    word = _next_word(luck)
    dice = (word & 1023) + ((word >> 10) & 1023) + ((word >> 20) & 1023)
    return ((2 * dice - 3 * 1023) * deviation + 512) >> 10


@rule
def streak(luck: Luck, chance: float) -> int:
    """How many tries pass before something with this `chance` a try happens. For bots only:
    the logarithm may differ in its last digit between machines, which a rule cannot afford."""
    if chance <= 0 or chance >= 1:
        return _ENDLESS if chance <= 0 else 0
    return int(min(math.log1p(-uniform(luck)) / math.log1p(-chance), _ENDLESS))


def luck_paths(dtype: np.dtype[Any]) -> list[tuple[str, ...]]:
    """The names that lead to each random stream within a record."""
    if dtype.base == Luck.dtype:
        return [()]
    names = dtype.base.names or ()
    return [(name, *rest) for name in names for rest in luck_paths(dtype.base[name])]


def has_been_used(streams: NDArray[Any]) -> bool:
    """Whether any of these has given a number since it was seeded."""
    return bool((streams["counter"] > 1 + _STIRS).any())


def reseed_all(streams: NDArray[Any], seed: int, runs: NDArray[np.int64], first: int) -> int:
    """`reseed` an array of streams with a row for each run. Returns the next unused stream."""
    beyond = first + math.prod(streams.shape[1:])
    numbers = np.arange(first, beyond).reshape(streams.shape[1:])
    words: Any = SimpleNamespace()
    reseed(words, seed, runs.reshape(-1, *[1] * numbers.ndim), numbers)  # type: ignore[arg-type]
    for name, values in vars(words).items():
        streams[name] = values
    return beyond
