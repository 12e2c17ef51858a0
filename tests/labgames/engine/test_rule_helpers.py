import random

import numba
import numpy as np
import pytest

from labgames.contract.rules import (
    copy,
    count_bits,
    lowest_bit,
)
from labgames.engine.compiled import primitives  # noqa: F401  (it registers them)
from labgames.games.tailoring.records import Order


def count_and_find(bits):
    return count_bits(bits), lowest_bit(bits)


def copy_first(records):
    copy(records[0], records[1])


@pytest.mark.parametrize(
    "run", [count_and_find, numba.njit(count_and_find)], ids=["plain", "compiled"]
)
def test_bits_are_counted_and_found(run):
    luck = random.Random(1)
    for lowest in range(63):
        bits = (luck.getrandbits(63 - lowest) | 1) << lowest
        assert run(bits) == run(np.int64(bits)) == (f"{bits:b}".count("1"), lowest)


@pytest.mark.parametrize("run", [copy_first, numba.njit(copy_first)], ids=["plain", "compiled"])
def test_a_copy_takes_every_field_and_touches_nothing_else(run):
    noise = random.Random(1).randbytes(3 * Order.dtype.itemsize)
    records = np.frombuffer(bytearray(noise), Order.dtype)
    first, _, last = (record.tobytes() for record in records)
    run(records)
    assert records.tobytes() == first + first + last
