"""A class's `numbers`, which are plain dicts and lists, as a schema and back again."""

import re
import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, create_model

from labgames.contract.errors import InputError
from labgames.designs.open_kinds import HUGE, OpenCount, OpenNumber
from labgames.designs.parameters import Choice, Parameter, Switch, Words, composed
from labgames.designs.schema import Schema, entries_of
from labgames.engine.plain.classes.tables import FrozenList, FrozenTable

_TAKEN = ("format", "game", "knobs", "parameters", "targets")  # by a design or its file
_A_CHANCE = re.compile("chance|prob|odds")


@dataclass(frozen=True)
class Described:
    default: Any
    meaning: str
    unit: str
    low: float
    high: float
    options: tuple[str, ...]


def number(
    default: float | str,
    meaning: str = "",
    *,
    unit: str = "",
    low: float = -HUGE,
    high: float = HUGE,
    options: Sequence[str] = (),
) -> Any:
    """An entry of a game's `numbers`, with a meaning, a unit, a range or, for text, its options."""
    return Described(default, str(meaning), str(unit), low, high, tuple(options))


class _UnlikeError(Exception):
    """Some values that stand side by side are of different kinds."""


class Shape(ABC):
    """What one or more places in the numbers hold."""

    @abstractmethod
    def annotation(self) -> Any: ...

    @abstractmethod
    def frozen(self, value: Any) -> Any:
        """A design's value, as the game reads it."""


@dataclass(frozen=True)
class _Value(Shape):
    kind: Parameter

    def annotation(self) -> Any:
        return Annotated[Any, self.kind]

    def frozen(self, value: Any) -> Any:
        return value


@dataclass(frozen=True)
class _List(Shape):
    entry: Shape
    is_tuple: bool

    def annotation(self) -> Any:
        return list[self.entry.annotation()]  # type: ignore[misc]

    def frozen(self, value: Any) -> Any:
        return (tuple if self.is_tuple else FrozenList)(map(self.entry.frozen, value))


@dataclass(frozen=True)
class _Rows(Shape):
    """Entries that are alike, such as cards, to which a design may add."""

    entry: Shape
    is_numbered: bool

    def annotation(self) -> Any:
        return dict[str, self.entry.annotation()]  # type: ignore[misc]

    def frozen(self, value: Any) -> Any:
        return FrozenTable(
            (int(name) if self.is_numbered and name.isdecimal() else name, self.entry.frozen(entry))
            for name, entry in value.items()
        )


@dataclass(frozen=True)
class Fields(Shape):
    shapes: dict[str, Shape]
    keys: dict[str, Any]  # as the designer wrote them, which may be numbers
    defaults: dict[str, Any]  # for those that may be left out
    sequence: type | None = None  # for a list of unlike things

    def annotation(self) -> Any:
        schema = self.schema()
        return Annotated[schema, BeforeValidator(_by_position)] if self.sequence else schema

    def schema(self) -> type[Schema]:
        fields: Any = {
            name: (shape.annotation(), _field(self.defaults.get(name, ...)))
            for name, shape in self.shapes.items()
        }
        with warnings.catch_warnings(action="ignore"):  # of a name that pydantic has, such as copy
            return create_model("Numbers", __base__=_AnyNames, **fields)

    def frozen(self, value: Any) -> Any:
        given = {name: self.shapes[name].frozen(one) for name, one in value if one is not None}
        if self.sequence:
            return (tuple if self.sequence is tuple else FrozenList)(given.values())
        return FrozenTable({self.keys[name]: one for name, one in given.items()})


class _AnyNames(Schema):
    model_config = ConfigDict(protected_namespaces=())


def read_numbers(numbers: object, owner: str) -> Fields:
    """Every number has its default, so a design still opens after one is added to the class."""
    if not isinstance(numbers, Mapping):
        raise InputError(f'{owner}.numbers: give a dict, such as {{"goal": 100}}.')
    if taken := [name for name in numbers if name in _TAKEN]:
        raise InputError(f"{owner}.numbers: a design keeps the name {taken[0]!r}. Use another.")
    fields = _fields([numbers], f"{owner}.numbers")
    return replace(fields, defaults=_plain(numbers))


def lenient_kind(default: Any, name: str) -> Parameter | None:
    """For a bot's trait, whose whole default may also be given a fraction."""
    values = [default, 0.5] if type(default) is int else [default]
    return _kind(values, name) if isinstance(default, Real | str) else None


def _shape(values: list[Any], path: str) -> Shape:
    """Of `values`, which stand in the same place, as every card's cost does."""
    if all(isinstance(value, Mapping) for value in values):
        entries = [entry for value in values for entry in value.values()]
        if _are_alike(entries) and max(map(len, values)) > 1:
            keys = [key for value in values for key in _names(value, path).values()]
            with suppress(_UnlikeError):
                return _Rows(_shape(entries, f"{path}.*"), all(type(key) is int for key in keys))
        return _fields(values, path)
    if all(isinstance(value, list | tuple | range) for value in values):
        try:
            entries = [entry for value in values for entry in value] or [""]
            return _List(_shape(entries, f"{path}.*"), isinstance(values[0], tuple))
        except _UnlikeError:
            by_position = _fields([entries_of(list(value)) for value in values], path)
            return replace(by_position, sequence=type(values[0]))
    return _Value(_kind(values, path))


def _are_alike(entries: list[Any]) -> bool:
    tables = bool(entries) and all(isinstance(entry, Mapping) for entry in entries)
    return tables and bool(set.intersection(*map(set, entries)))


def _fields(tables: list[Any], path: str) -> Fields:
    keys = {name: key for table in tables for name, key in _names(table, path).items()}
    shapes, defaults = {}, {}
    for name, key in keys.items():
        values = [table[key] for table in tables if key in table]
        shapes[name] = _shape(values, f"{path}.{name}")
        # A sheet has no cell for what is empty.
        empty = [_plain(value) for value in values if _plain(value) in ([], {}, "")]
        if empty or len(values) < len(tables):
            defaults[name] = empty[0] if len(values) == len(tables) else None
    return Fields(shapes, keys, defaults)


def _names(table: Mapping[Any, Any], path: str) -> dict[str, Any]:
    for key in table:
        if type(key) not in (str, int) or not re.fullmatch(r"[^_.\s]([^.]*[^.\s])?", str(key)):
            raise InputError(
                f"{path}: {key!r:.60} cannot name an entry. Use a whole number, or text with no "
                "dot in it, no _ at its start and no space at either end."
            )
    return {composed(str(key)): key for key in table}


def _kind(values: list[Any], path: str) -> Parameter:
    told = next((one for one in values if isinstance(one, Described)), number(0))
    values = [one.default if isinstance(one, Described) else one for one in values]
    for value in values:
        if not isinstance(value, Real | str | Mapping | list | tuple | range):
            raise InputError(
                f"{path}: {value!r:.60} cannot go in a design's file. Numbers hold numbers, "
                "switches, text, lists and dicts. Keep anything else in another attribute."
            )
    if all(isinstance(value, bool) for value in values):
        return Switch(told.meaning, readings=(True, False))
    if all(isinstance(value, str) for value in values):
        options = told.options
        return Choice(told.meaning, options, readings=options) if options else Words(told.meaning)
    if not all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        raise _UnlikeError
    whole = [isinstance(value, Integral) for value in values]
    low = 0 if told.low == -HUGE and min(values) >= 0 else told.low
    is_chance = _A_CHANCE.search(path) and not all(whole) and max(values) <= 1
    high = 1 if told.high == HUGE and is_chance else told.high
    kind = OpenCount if all(whole) else OpenNumber
    allowed = told.low, told.high
    return kind(told.meaning, low, high, unit=told.unit, allowed=allowed, keeps_whole=any(whole))


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {composed(str(key)): _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple | range):
        return list(map(_plain, value))
    return value.default if isinstance(value, Described) else value


def _field(default: Any) -> Any:
    return Field(default, validate_default=default is not None)


def _by_position(value: Any) -> Any:
    return entries_of(list(value)) if isinstance(value, list | tuple) else value
