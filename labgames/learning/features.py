"""Whatever a player sees, and any list of moves, as arrays for a network."""

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

MAX_COLUMNS, MAX_MOVES = 4000, 1000
LARGEST = 1e15

_DEEPEST = 4
_USUAL_PLACES, _MOST_PLACES = 8, 400  # of a list: as in a hand of cards, and as on a board
_PLACES_FOR_OBJECTS = 4  # each of which has several columns
_MOST_WORDS = 120  # in one place, where a log of messages would have no end of them
_LARGE = 1000  # beyond which a number also gets a column for its logarithm

Rows = NDArray[np.intp]
_NUMBER, _WORD, _LIST, _TABLE, _ARRAY = range(5)


class Features(BaseModel):
    """A column for each number and word that it has met, named by its path.

    It reads many sights at once, one path at a time, which is many times faster than one by one.
    """

    seats: int
    columns: dict[str, int] = {}
    places: dict[str, int] = {}  # how many entries of each list have columns of their own
    words: dict[str, int] = {}  # how many each path has
    optional: list[int] = []  # numbers in lists, which are NaN where a list is too short

    @property
    def later_objects(self) -> list[int]:
        """The columns of numbers that belong to the second object in a list, or to a later one."""
        names = list(self.columns)
        return [column for column in self.optional if re.search(r"\[[1-9]\]\.", names[column])]

    def of(
        self, sights: Sequence[dict[str, Any]], seats: Sequence[int], grow: bool = False
    ) -> NDArray[np.float64]:
        """A row for each sight. With `grow`, what is new gets a column, and is otherwise unseen."""
        reading = _Reading(self, seats, grow)
        reading.tables("", sights, np.arange(len(sights)), 0)
        found = np.zeros((len(sights), len(self.columns) + 1))  # the last is for what has none
        found[:, self.optional] = np.nan
        for rows, column, values in reading.cells:
            found[rows, column] = values
        for rows, columns in reading.counts:
            np.add.at(found, (rows, np.array(columns)), 1)
        return found[:, :-1]


class _Reading:
    def __init__(self, features: Features, seats: Sequence[int], grow: bool) -> None:
        self._features, self._seats, self._grow = features, np.array(seats), grow
        self.cells: list[tuple[Rows, Any, Any]] = []
        self.counts: list[tuple[Rows, list[int]]] = []

    def tables(self, path: str, tables: Sequence[Any], rows: Rows, depth: int) -> None:
        for key in dict.fromkeys(chain.from_iterable(tables)):
            if (key == "numbers" and not depth) or (isinstance(key, str) and key[:1] == "_"):
                continue
            own = rows
            if len(values := [table[key] for table in tables if key in table]) < len(rows):
                own = rows[[key in table for table in tables]]
            self._values(f"{path}.{key}", values, own, depth + 1)

    def _values(self, path: str, values: list[Any], rows: Rows, depth: int) -> None:
        kinds = {_kind(one) for one in set(map(type, values))}
        if len(kinds) > 1:
            for kind in sorted(kinds):
                chosen = [at for at, value in enumerate(values) if _kind(type(value)) == kind]
                self._values(path, [values[at] for at in chosen], rows[chosen], depth)
        elif _NUMBER in kinds:
            self._numbers(path, values, rows)
        elif _WORD in kinds:
            self.cells.append((rows, self._word_columns(path, values), 1))
        elif _ARRAY in kinds:
            self._arrays(path, values, rows)
        elif _LIST in kinds and depth < _DEEPEST:
            self._lists(
                path, [one if type(one) is list else _listed(one) for one in values], rows, depth
            )
        elif _TABLE in kinds and depth < _DEEPEST:
            self.tables(
                path, [one if type(one) is dict else _table(one) for one in values], rows, depth
            )

    def _numbers(self, path: str, values: list[Any], rows: Rows) -> None:
        try:
            found = np.array(values, float)
        except OverflowError:
            found = np.array([max(min(value, 1e300), -1e300) for value in values], float)
        if not (is_small := np.abs(found).max() <= _LARGE):
            found = np.nan_to_num(found)
        if not is_small or f"log {path}" in self._features.columns:  # as for an idle game's money
            logs = np.sign(found) * np.log1p(np.abs(found))
            self.cells.append((rows, self._column(f"log {path}"), logs))
            found = found.clip(-LARGEST, LARGEST)
        if self._grow and "[" in path and path not in self._features.columns:
            self._features.optional += {self._column(path)} - {-1}
        self.cells.append((rows, self._column(path), found))

    def _arrays(self, path: str, arrays: list[NDArray[Any]], rows: Rows) -> None:
        """Add columns for NumPy arrays. The first array seen at `path` fixes how many."""
        places, first = self._features.places, f"{path}[0]"
        if self._grow and path not in places and arrays[0].dtype.kind in "biuf":
            places[path] = sum(self._column(f"{path}[{at}]") >= 0 for at in range(arrays[0].size))
        if width := places.get(path, 0):
            block = np.zeros((len(rows), width))
            for row, array in zip(block, arrays, strict=True):
                row[: array.size] = array.ravel()[:width]
            columns = self._column(first) + np.arange(width)
            self.cells.append(
                (rows[:, None], columns, np.nan_to_num(block).clip(-LARGEST, LARGEST))
            )

    def _lists(self, path: str, lists: list[list[Any]], rows: Rows, depth: int) -> None:
        lengths, places = list(map(len, lists)), self._features.places
        if (count := self._features.seats) > 1 and count in lengths:  # its own seat comes first
            seated = zip(lists, self._seats[rows].tolist(), strict=True)
            lists = [one[at:] + one[:at] if at and len(one) == count else one for one, at in seated]
        longest = max(lists, key=len)
        if self._grow and longest and path not in places:
            is_board = len(set(lengths)) == 1
            places[path] = min(max(len(longest) * is_board, _USUAL_PLACES), _MOST_PLACES)
            if _kind(type(longest[0])) == _TABLE:
                places[path] = _PLACES_FOR_OBJECTS
        self.cells.append((rows, self._column(f"length {path}"), lengths))
        for place in range(min(places.get(path, 0), len(longest))):
            values = [one[place] for one in lists if len(one) > place]
            own = rows if len(values) == len(rows) else rows[np.array(lengths) > place]
            self._values(f"{path}[{place}]", values, own, depth + 1)
        entries = list(chain.from_iterable(lists))
        if _WORD in map(_kind, set(map(type, entries))):  # in a hand, the order seldom matters
            words = [entry if _kind(type(entry)) == _WORD else None for entry in entries]
            self.counts.append((rows.repeat(lengths), self._word_columns(f"count {path}", words)))

    def _word_columns(self, path: str, words: list[Any]) -> list[int]:
        columns, used = {}, self._features.words
        for word in dict.fromkeys(words):
            if (name := f"{path}={word}") not in self._features.columns and self._grow:
                used[path] = used.get(path, 0) + 1
            is_allowed = name in self._features.columns or used.get(path, 0) <= _MOST_WORDS
            columns[word] = self._column(name) if is_allowed else -1
        return [columns[word] for word in words]

    def _column(self, name: str) -> int:
        columns = self._features.columns
        if self._grow and len(columns) < MAX_COLUMNS:
            return columns.setdefault(name, len(columns))
        return columns.get(name, -1)


class Moves(BaseModel):
    """A number for each move that it has met. Any other shares the number 0."""

    numbers: dict[str, int] = {}

    def places(self, lists: Sequence[list[Any]], grow: bool = False) -> NDArray[np.int32]:
        """For each list and each number, where such a move is in the list, or -1."""
        texts = list(map(repr, chain.from_iterable(lists)))
        for text in dict.fromkeys(texts) if grow else ():
            if len(self.numbers) + 1 < MAX_MOVES:
                self.numbers.setdefault(text, len(self.numbers) + 1)
        lengths, number = np.array(list(map(len, lists))), self.numbers.get
        rows = np.arange(len(lists)).repeat(lengths)
        found = np.full((len(lists), len(self.numbers) + 1), -1, np.int32)
        within = np.arange(len(texts)) - (lengths.cumsum() - lengths)[rows]
        found[rows, [number(text, 0) for text in texts]] = within
        return found


def _kind_of(kind: Any) -> int:
    if issubclass(kind, str | Enum | type(None)):
        return _WORD
    if issubclass(kind, Real | np.bool_):
        return _NUMBER
    if issubclass(kind, np.ndarray):
        return _ARRAY
    return _LIST if issubclass(kind, list | tuple | set | frozenset | deque | range) else _TABLE


_kind: Callable[[Any], int] = cache(_kind_of)


def _listed(value: Any) -> list[Any]:
    return sorted(value, key=repr) if isinstance(value, set | frozenset) else list(value)


def _table(value: Any) -> Mapping[Any, Any]:
    if isinstance(value, Mapping):
        return value
    slots = getattr(value, "__slots__", ())
    return getattr(value, "__dict__", None) or {name: getattr(value, name, None) for name in slots}
