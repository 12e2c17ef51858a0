"""Records as ordinary Python objects, whose numbers are Python's own and whose enums are members.

A field keeps what a compiled one keeps: an int drops any fraction, and a record or a list is copied
in. What would not fit raises an error.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cache, partial
from typing import Any, ClassVar, Literal, NoReturn

import numpy as np

from labgames.contract.errors import InputError, unknown
from labgames.contract.records import READ_ONLY, Byte, Record, dtype_of, entry_of, fields_of
from labgames.own_code.errors import WRITES_NUMBERS

Convert = Callable[[Any], Any]
Lists = Literal["arrays", "strict", "bare"]


class PlainRecord:
    dtype: ClassVar[np.dtype[Any]]
    _converters: ClassVar[dict[str, Convert]]

    def __init__(self, source: Any) -> None:
        """From a NumPy record, the tuple of its values, or another plain record."""
        values = source.item() if isinstance(source, np.void) else source
        values = vars(source).values() if isinstance(source, PlainRecord) else values
        for (name, convert), value in zip(self._converters.items(), values, strict=True):
            self.__dict__[name] = convert(value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._converters:
            raise InputError(f"Within a record, {unknown('field', name, self._converters)}")
        self.__dict__[name] = self._converters[name](value)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self, name, value)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class _ReadOnlyRecord(PlainRecord):
    def __setattr__(self, name: str, value: Any) -> None:
        raise InputError(WRITES_NUMBERS)


class _Entries(list[Any]):
    """A list that converts what is put into it."""

    def __init__(self, convert: Convert, entries: Iterable[Any]) -> None:
        super().__init__(map(convert, entries))
        self._convert = convert

    def __setitem__(self, index: Any, value: Any) -> None:
        converted = map(self._convert, value) if isinstance(index, slice) else self._convert(value)
        super().__setitem__(index, converted)


class StrictList(_Entries):
    """Python's own list, without the operations that would mean something else to NumPy."""

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return StrictList(_same, found) if isinstance(index, slice) else found

    def _as_an_array(self, other: object) -> NoReturn:
        raise TypeError("On a whole list, this means one thing to Python and another to NumPy.")

    __add__ = __iadd__ = __mul__ = __imul__ = __rmul__ = _as_an_array
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _as_an_array


def as_plain(kind: type, record: Any, lists: Lists = "arrays") -> Any:
    """A copy of either backend's `record`.

    A list of numbers is an array that gives Python's numbers, since a rule may use NumPy on it. The
    other `lists` are a StrictList, and a bare list for code that only reads.
    """
    return _converter(kind, lists)(record)


def as_view(kind: type, record: Any) -> Any:
    """The NumPy `record` itself, which compiled functions take, but read as Python's values."""
    return record.view((_view_class(kind), record.dtype))


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each number in a plain record, with its path, such as `.cards[2].rank`."""
    if isinstance(value, PlainRecord):
        for name, field in vars(value).items():
            yield from leaves(field, f"{path}.{name}")
    elif isinstance(value, list):
        for index, entry in enumerate(value):
            yield from leaves(entry, f"{path}[{index}]")
    else:
        yield path, value


@cache
def _converter(hint: Any, lists: Lists = "arrays") -> Convert:
    if entry := entry_of(hint):
        convert = _converter(entry, lists)
        if lists == "bare":
            return lambda old: [*map(convert, old)]
        if lists == "strict" or _is_record(entry):
            return partial(StrictList if lists == "strict" else _Entries, convert)
        view, stored = _reader(hint), dtype_of(entry)
        return lambda old: view(np.array(old, stored))
    if hint in (int, Byte):
        return _whole
    if _is_record(hint):
        fields = {name: _converter(one, lists) for name, one in fields_of(hint).items()}
        base = _ReadOnlyRecord if READ_ONLY in fields else PlainRecord
        return type(hint.__name__, (base,), {"_converters": fields, "dtype": hint.dtype})
    if issubclass(hint, IntEnum):
        members = {int(member): member for member in hint}
        return lambda value: members.get(_whole(value), _whole(value))
    return next(one for one in (bool, float, int) if issubclass(hint, one))


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Record)


def _same(value: Any) -> Any:
    return value


def _whole(value: Any) -> int:
    whole = int(value)
    if not -(2**63) <= whole < 2**63:
        raise OverflowError("a whole number has passed 9.2e18, the most that a field holds")
    return whole


class _ListView(np.ndarray[Any, Any]):
    convert: Convert = staticmethod(np.generic.item)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return found if isinstance(found, np.ndarray) else self.convert(found)

    def __repr__(self) -> str:
        return repr(list(self))

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array.item() if return_scalar else np.asarray(array)


@cache
def _view_class(kind: type) -> type[np.record]:
    readers = {name: _reader(hint) for name, hint in fields_of(kind).items()}

    def read(record: np.record, name: str) -> Any:
        if name in readers:
            return readers[name](np.void.__getitem__(record, name))
        return np.record.__getattribute__(record, name)

    return type(kind.__name__, (np.record,), {"__getattribute__": read})


@cache
def _reader(hint: Any) -> Convert:
    if entry := entry_of(hint):
        if _is_record(entry):
            return partial(as_view, entry)
        listed = type("List", (_ListView,), {"convert": staticmethod(_reader(entry))})
        return lambda array: array.view(listed)
    if _is_record(hint):
        return partial(as_view, hint)
    return _converter(hint)
