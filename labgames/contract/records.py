"""Flat records: annotated classes that a backend holds as NumPy records or as plain objects."""

from collections.abc import Iterator, Mapping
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


def field_kinds(kind: type) -> Iterator[tuple[str, Any]]:
    """The name and class of each field, or of a list's entries, with those of inner records."""
    for name, hint in fields_of(kind).items():
        yield name, (held := entry_of(hint) or hint)
        if isinstance(held, type) and issubclass(held, Record):
            yield from field_kinds(held)


def entry_of(hint: Any) -> Any:
    """What a list holds, or None if `hint` is no list."""
    is_list = get_origin(hint) is Annotated and hint != Byte
    return get_args(get_args(hint)[0])[0] if is_list else None


class Record:
    """Declares a record. A field is a bool, or an int, IntEnum, float or Record, or a list."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = fields_of(cls)
        if shadowed := sorted(fields.keys() & set(dir(np.record))):
            raise TypeError(f"{cls.__name__}: NumPy would shadow {shadowed}. Rename those fields.")
        # Padded by hand to 8 bytes: NumPy forgets the alignment of a record inside another.
        formats = [dtype_of(hint) for hint in fields.values()]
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
    """A copy in bare Python values, from either backend. It is the fastest form to read."""
    return cast(AnyRecord, _plain(record.dtype, _values(record)))


def as_record(record: Any) -> Any:
    """A NumPy record, from either backend's."""
    return record if isinstance(record, np.void) else np.array([_values(record)], record.dtype)[0]


def duplicate(record: AnyRecord) -> AnyRecord:
    """Of a NumPy record."""
    stored = cast(np.void, record)
    return cast(AnyRecord, np.frombuffer(bytearray(stored.tobytes()), stored.dtype)[0])


def filled(kind: type[AnyRecord], fields: Mapping[str, Any]) -> AnyRecord:
    """A record from nested dicts and lists, such as a snapshot read back from JSON."""
    _fill(record := kind.new(), fields)
    return record


def _fill(record: Any, fields: Mapping[str, Any]) -> None:
    if set(fields) != set(record.dtype.names):
        raise ValueError("its fields are not those of this game")
    for name, value in fields.items():
        if record.dtype[name].names:
            _fill(record[name], value)
        elif record.dtype[name].base.names:
            for entry, entry_fields in zip(record[name], value, strict=True):
                _fill(entry, entry_fields)
        else:
            record[name] = value


def _values(value: Any) -> Any:
    """A record as a tuple of its fields, and likewise any inside it."""
    if isinstance(value, np.void):
        return value.item()
    if isinstance(value, list):
        return [_values(entry) for entry in value]
    is_record = hasattr(value, "dtype") and not isinstance(value, np.ndarray)
    return tuple(map(_values, vars(value).values())) if is_record else value


def _plain(dtype: np.dtype[Any], value: Any) -> Any:
    if dtype.shape:
        entries = value if isinstance(value, list) else value.tolist()
        return [_plain(dtype.base, entry) for entry in entries] if dtype.base.names else entries
    if dtype.names:
        fields = zip(dtype.names, value, strict=True)
        return SimpleNamespace(**{name: _plain(dtype[name], entry) for name, entry in fields})
    return value


def dtype_of(hint: Any) -> np.dtype[Any]:
    if hint == Byte:
        return np.dtype(np.uint8)
    if get_origin(hint) is Annotated:
        listed, capacity = get_args(hint)
        return np.dtype((dtype_of(get_args(listed)[0]), (capacity.length,)))
    if isinstance(hint, type):
        if issubclass(hint, Record):
            return hint.dtype
        for kind, stored in (bool, np.bool_), (int, np.int64), (float, np.float64):
            if issubclass(hint, kind):
                return np.dtype(stored)
    raise TypeError(f"A record cannot hold {hint}. A list needs a Capacity.")
