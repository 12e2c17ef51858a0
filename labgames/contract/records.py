"""Flat records: annotated classes to a reader and to mypy, NumPy records to compiled rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from types import SimpleNamespace
from typing import (
    Annotated,
    Any,
    ClassVar,
    Self,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np

AnyRecord = TypeVar("AnyRecord", bound="Record")
# From 0 to 255, for a long list that must stay small enough for the processor's cache.
Byte = Annotated[int, np.uint8]
# A designer's code may not write to a record that has a field of this name.
READ_ONLY = "_read_only"


@dataclass(frozen=True)
class Capacity:
    """The length of a list field: `Annotated[list[int], Capacity(8)]`.

    A fixed length means that adding a food or a level to a design compiles nothing.
    """

    length: int


def fields_of(kind: type) -> dict[str, Any]:
    """The annotation of each field of a record."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: hint for name, hint in hints.items() if get_origin(hint) is not ClassVar}


class Record:
    """Declares a record. A field is a bool, or an int, IntEnum, float or Record, or a list."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = fields_of(cls)
        if shadowed := sorted(fields.keys() & set(dir(np.record))):
            raise TypeError(f"{cls.__name__}: NumPy would shadow {shadowed}. Rename those fields.")
        # Padded by hand to 8 bytes: NumPy forgets the alignment of a record inside another.
        formats = [_dtype(hint) for hint in fields.values()]
        *offsets, size = accumulate((-(-one.itemsize // 8) * 8 for one in formats), initial=0)
        layout: Any = {
            "names": list(fields),
            "formats": formats,
            "offsets": offsets,
            "itemsize": size,
        }
        cls.dtype = np.dtype((np.record, np.dtype(layout)))

    @classmethod
    def new(cls) -> Self:
        """A record with every field zero."""
        return cast(Self, np.zeros(1, cls.dtype)[0])


def snapshot(record: AnyRecord) -> AnyRecord:
    """A copy in plain Python values, which a view reads much faster."""
    stored = cast(np.void, record)
    return cast(AnyRecord, _plain(stored.dtype, stored.item()))


def duplicate(record: AnyRecord) -> AnyRecord:
    stored = cast(np.void, record)
    return cast(AnyRecord, np.frombuffer(bytearray(stored.tobytes()), stored.dtype)[0])


def fill(record: Any, fields: Mapping[str, Any]) -> None:
    """Set every field from nested dicts and lists, such as a snapshot read back from JSON."""
    if set(fields) != set(record.dtype.names):
        raise ValueError("its fields are not those of this game")
    for name, value in fields.items():
        if record.dtype[name].names:
            fill(record[name], value)
        elif record.dtype[name].base.names:
            for entry, entry_fields in zip(record[name], value, strict=True):
                fill(entry, entry_fields)
        else:
            record[name] = value


def _plain(dtype: np.dtype[Any], value: Any) -> Any:
    if dtype.shape:
        entries = value.tolist()
        return [_plain(dtype.base, entry) for entry in entries] if dtype.base.names else entries
    if dtype.names:
        fields = zip(dtype.names, value, strict=True)
        return SimpleNamespace(**{name: _plain(dtype[name], entry) for name, entry in fields})
    return value


def _dtype(hint: Any) -> np.dtype[Any]:
    if hint == Byte:
        return np.dtype(np.uint8)
    if get_origin(hint) is Annotated:
        listed, capacity = get_args(hint)
        return np.dtype((_dtype(get_args(listed)[0]), (capacity.length,)))
    if isinstance(hint, type):
        if issubclass(hint, Record):
            return hint.dtype
        for kind in (bool, int, float):
            if issubclass(hint, kind):
                return np.dtype(kind)
    raise TypeError(f"A record cannot hold {hint}. A list needs a Capacity.")
