"""Records as ordinary Python objects, whose numbers are Python's own and whose enums are members.

A field keeps what a compiled one keeps: an int drops any fraction, and a record or a list is copied
in. What would not fit raises an error.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cache, partial
from typing import Annotated, Any, ClassVar, NoReturn, get_args, get_origin

import numpy as np

from labgames.contract.records import Byte, Record, fields_of

Convert = Callable[[Any], Any]


class PlainRecord:
    _converters: ClassVar[dict[str, Convert]]

    def __init__(self, source: Any) -> None:
        """From a NumPy record, the tuple of its values, or another plain record."""
        values = source.item() if isinstance(source, np.void) else source
        values = vars(source).values() if isinstance(source, PlainRecord) else values
        for (name, convert), value in zip(self._converters.items(), values, strict=True):
            vars(self)[name] = convert(value)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)[name] = self._converters.get(name, _same)(value)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class PlainList(list[Any]):
    def __init__(self, convert: Convert, entries: Iterable[Any]) -> None:
        super().__init__(map(convert, entries))
        self._convert = convert

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return PlainList(_same, found) if isinstance(index, slice) else found

    def __setitem__(self, index: Any, value: Any) -> None:
        converted = map(self._convert, value) if isinstance(index, slice) else self._convert(value)
        super().__setitem__(index, converted)

    def _as_an_array(self, other: object) -> NoReturn:
        raise TypeError("On a whole list, this means one thing to Python and another to NumPy.")

    __add__ = __iadd__ = __mul__ = __imul__ = __rmul__ = _as_an_array
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _as_an_array


def as_plain(kind: type, record: Any, *, bare_lists: bool = False) -> Any:
    """A copy of a NumPy `record`. Bare lists are Python's own, for code that only reads."""
    return _converter(kind, bare_lists)(record)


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


def field_kinds(kind: type) -> Iterator[tuple[str, Any]]:
    """The name and class of each field, or of a list's entries, with those of inner records."""
    for name, hint in fields_of(kind).items():
        yield name, (held := _entry_of(hint) or hint)
        if isinstance(held, type) and issubclass(held, Record):
            yield from field_kinds(held)


@cache
def _converter(hint: Any, bare_lists: bool = False) -> Convert:
    if entry := _entry_of(hint):
        convert = _converter(entry, bare_lists)
        return (lambda old: [*map(convert, old)]) if bare_lists else partial(PlainList, convert)
    if hint in (int, Byte):
        return _whole
    if issubclass(hint, Record):
        fields = {name: _converter(one, bare_lists) for name, one in fields_of(hint).items()}
        return type(hint.__name__, (PlainRecord,), {"_converters": fields})
    if issubclass(hint, IntEnum):
        members = {int(member): member for member in hint}
        return lambda value: members.get(_whole(value), _whole(value))
    return next(one for one in (bool, float, int) if issubclass(hint, one))


def _entry_of(hint: Any) -> Any:
    """What a list holds, or None if `hint` is no list."""
    is_list = get_origin(hint) is Annotated and hint != Byte
    return get_args(get_args(hint)[0])[0] if is_list else None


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


def _reader(hint: Any) -> Convert:
    if entry := _entry_of(hint):
        if isinstance(entry, type) and issubclass(entry, Record):
            return partial(as_view, entry)
        listed = type("List", (_ListView,), {"convert": staticmethod(_reader(entry))})
        return lambda array: array.view(listed)
    if isinstance(hint, type) and issubclass(hint, Record):
        return partial(as_view, hint)
    return _converter(hint)
