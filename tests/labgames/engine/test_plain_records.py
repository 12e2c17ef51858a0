from enum import IntEnum
from typing import Annotated

import pytest

from labgames.contract.luck import Luck, uniform
from labgames.contract.records import Capacity, Record
from labgames.engine.plain.records import as_plain, as_view, leaves


class Suit(IntEnum):
    CLUBS = 0
    HEARTS = 1


class Card(Record):
    suit: Suit
    rank: int


class Table(Record):
    luck: Luck
    pot: int
    open: bool
    trumps: Annotated[list[Suit], Capacity(2)]
    bets: Annotated[list[int], Capacity(3)]
    cards: Annotated[list[Card], Capacity(2)]


@pytest.fixture
def record():
    table = Table.new()
    table.pot, table.open, table.bets[0], table.cards[1].suit = 2**62, True, 2**62, 1
    return table


@pytest.mark.parametrize("read", [as_plain, as_view])
def test_values_are_pythons_own(record, read):
    table = read(Table, record)
    assert table.open is True
    assert table.pot * 4 == table.bets[0] * 4 == next(iter(table.bets[:2])) * 4 == 2**64
    assert table.trumps[0] is Suit.CLUBS
    assert [card.suit is Suit.HEARTS for card in table.cards] == [False, True]


@pytest.mark.parametrize("read", [as_plain, as_view])
def test_a_whole_number_drops_its_fraction_and_never_wraps(record, read):
    table = read(Table, record)
    table.pot, table.bets[1], table.cards[0].rank = 2.9, -2.9, 1.5
    assert (table.pot, table.bets[1], table.cards[0].rank) == (2, -2, 1)
    with pytest.raises(OverflowError):
        table.pot = 2**63


def test_a_plain_record_is_a_copy_and_so_is_one_put_into_it(record):
    table = as_plain(Table, record)
    table.cards[0] = table.cards[1]
    table.cards[1].rank = 9
    values = dict(leaves(table))
    assert [values[f".cards[{index}].rank"] for index in (0, 1)] == [0, 9]
    assert (values[".cards[0].suit"], record.cards[0].suit) == (Suit.HEARTS, 0)


def test_a_view_writes_through_and_can_be_given_to_compiled_code(record):
    table = as_view(Table, record)
    table.bets[2], table.cards[0].rank = 5, 7
    uniform(table.luck)
    assert (record.bets[2], record.cards[0].rank, record.luck.counter) == (5, 7, 1)
