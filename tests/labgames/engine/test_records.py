from typing import Annotated

import pytest

from labgames.contract.records import Byte, Capacity, Record, snapshot


class Inner(Record):
    flag: bool
    amount: float


class Outer(Record):
    count: int
    inners: Annotated[list[Inner], Capacity(2)]


def test_a_snapshot_is_plain_and_independent():
    record = Outer.new()
    record.count, record.inners[1].amount = 3, 0.5
    copy = snapshot(record)
    record.inners[1].amount = 9
    assert (copy.count, copy.inners[1].amount, copy.inners[0].flag) == (3, 0.5, False)
    assert type(copy.count) is int


@pytest.mark.parametrize("name", ["size", "round"])
def test_a_field_that_numpy_would_shadow_is_refused(name):
    with pytest.raises(TypeError, match=name):
        type("Bad", (Record,), {"__annotations__": {name: int}})


def test_a_list_needs_a_capacity():
    with pytest.raises(TypeError, match="Capacity"):
        type("Bad", (Record,), {"__annotations__": {"items": list[int]}})


def test_a_list_of_bytes_takes_a_byte_each_and_leaves_the_next_field_aligned():
    class Grid(Record):
        cells: Annotated[list[Byte], Capacity(13)]
        count: int

    grid = Grid.new()
    grid.cells[12], grid.count = 255, -1
    assert (Grid.dtype.itemsize, Grid.dtype.fields["count"][1]) == (24, 16)
    assert snapshot(grid).cells == [0] * 12 + [255]
