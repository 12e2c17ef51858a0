import random
from typing import Annotated

import numpy as np
import pytest

from labgames.contract.records import Capacity, Record
from labgames.contract.rules import (
    copy,
    count_bits,
    lowest_bit,
    rule,
)
from labgames.games.tailoring.records import Order


def count_and_find(bits):
    return count_bits(bits), lowest_bit(bits)


def copy_first(records):
    copy(records[0], records[1])


@pytest.mark.parametrize("run", [count_and_find, rule(count_and_find)], ids=["plain", "compiled"])
def test_bits_are_counted_and_found(run):
    luck = random.Random(1)
    for lowest in range(63):
        bits = (luck.getrandbits(63 - lowest) | 1) << lowest
        assert run(bits) == run(np.int64(bits)) == (f"{bits:b}".count("1"), lowest)


@pytest.mark.parametrize("run", [copy_first, rule(copy_first)], ids=["plain", "compiled"])
def test_a_copy_takes_every_field_and_touches_nothing_else(run):
    noise = random.Random(1).randbytes(3 * Order.dtype.itemsize)
    records = np.frombuffer(bytearray(noise), Order.dtype)
    first, _, last = (record.tobytes() for record in records)
    run(records)
    assert records.tobytes() == first + first + last


class Row(Record):
    before: int
    entries: Annotated[list[int], Capacity(3)]
    after: int


def read_entry(row, index):
    return row.entries[index]


def write_entry(row, index):
    row.entries[index] = 7.9


def test_a_list_in_a_record_is_indexed_as_in_python():
    read, write = rule(read_entry), rule(write_entry)
    for index in range(-3, 3):
        row, expected = Row.new(), Row.new()
        row.entries[:] = expected.entries[:] = 1, 2, 3
        assert read(row, index) == read_entry(row, index)
        write(row, index)
        write_entry(expected, index)
        assert row.tobytes() == expected.tobytes()
    for index in 3, -4, 2**63 - 1, -(2**63):
        for run in read, write:
            with pytest.raises(IndexError):
                run(row, index)


def hinted_sum(one, other):
    one.after = other.before + 1
    return (one.after + other.after) / 2


@pytest.mark.parametrize("run", [hinted_sum, rule(hinted_sum)], ids=["plain", "compiled"])
def test_hints_to_the_compiler_change_no_result(run):
    one, other = Row.new(), Row.new()
    other.before, other.after = 1, 5
    assert (run(one, other), one.after) == (3.5, 2)
