"""Columns, put together from slices of runs that finish in any order."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from labgames.contract.game import Columns


class Gathering:
    """A slice may lack a column, or hold it as another kind: a class game's runs can differ."""

    def __init__(self, runs: int, blank: Callable[[str], Any]) -> None:
        self.missing, self._runs, self._blank = runs, runs, blank
        self._columns: Columns = {}
        self._places: dict[str, tuple[int, int]] = {}  # where each name first comes
        self._parts: list[tuple[slice, set[str]]] = []

    def put(self, part: slice, columns: Columns) -> None:
        for index, (name, values) in enumerate(columns.items()):
            self._room_for(name, values)[part] = values
            self._places[name] = min(self._places.get(name, (self._runs, 0)), (part.start, index))
        self._parts.append((part, set(columns)))
        self.missing -= len(range(self._runs)[part])

    def columns(self) -> Columns:
        for part, names in self._parts:
            for name in self._columns.keys() - names:
                blank = np.array([self._blank(name)])
                self._room_for(name, blank)[part] = blank
        return {
            name: self._columns[name] for name in sorted(self._places, key=self._places.__getitem__)
        }

    def _room_for(self, name: str, values: Any) -> Any:
        if (old := self._columns.get(name)) is None:
            self._columns[name] = np.zeros((self._runs, *values.shape[1:]), values.dtype)
        elif old.dtype != values.dtype:
            self._columns[name] = old.astype(np.result_type(old, values))
        return self._columns[name]


def joined(parts: Sequence[Columns], blank: Callable[[str], Any]) -> Columns:
    """One after another."""
    sizes = [len(next(iter(part.values()), ())) for part in parts]
    gathering, first = Gathering(sum(sizes), blank), 0
    for size, part in zip(sizes, parts, strict=True):
        if size:
            gathering.put(slice(first, first := first + size), part)
    return gathering.columns()
