"""A design's values as the record that the rules read, derived from its schema."""

import inspect
from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, get_args

from labgames.contract.records import Capacity, Record, entry_of
from labgames.designs.parameters import (
    Choice,
    Count,
    Number,
    Parameter,
    Seconds,
    Switch,
    milliseconds,
)
from labgames.designs.schema import Schema, entries_of, holder_of, is_schema, kind_of


class Form(NamedTuple):
    """How a kind of parameter is stored. A game's own kind gives its form as `stored`."""

    held_as: type
    convert: Callable[[Any], Any]
    unit: str = ""  # takes the place of "seconds" in the field's name, or else ends the name

    def field_name(self, name: str) -> str:
        if "seconds" in name.split("_"):
            return name.replace("seconds", self.unit or "seconds")
        return f"{name}_{self.unit}" if self.unit else name


class _Field(NamedTuple):
    name: str
    hint: Any
    source: str  # the field of the schema that it is made from
    convert: Callable[[Any], Any]


class Packed(Record):
    """A record with a field for each parameter of a table: `class Params(Packed, table=Pastry)`.

    A Count is an int, a Number a float, a Switch a bool, a Choice its index, and Seconds whole
    milliseconds, so `burn_delay` becomes `burn_delay_ms`. An inner table is an inner record, all
    zeros if it is absent. A dict or list of `Food` that is annotated with a Capacity is a list,
    beside its `food_count`. Text, and a dict or list with no Capacity, are left out.

    The class itself declares what the game computes. It may also declare an inner table's field,
    with a Packed class of its own.
    """

    _derived: ClassVar[list[_Field]]

    def __init_subclass__(cls, table: type[Schema]) -> None:
        declared = inspect.get_annotations(cls, eval_str=True)
        cls._derived = [
            field
            for name in table.model_fields
            for field in _derive(table, name, declared.get(name))
        ]
        names = [field.name for field in cls._derived]
        if twice := sorted({name for name in names if names.count(name) > 1}):
            raise TypeError(f"{table.__name__}: two fields would be called {twice[0]}. Rename one.")
        cls.__annotations__ = declared | {field.name: field.hint for field in cls._derived}
        super().__init_subclass__()

    @classmethod
    def of(cls, values: Schema | None) -> Self:
        """With every derived field filled in, and the rest zero."""
        record: Any = cls.new()
        for field in cls._derived if values is not None else ():
            stored = field.convert(getattr(values, field.source))
            if isinstance(stored, list):
                for index, entry in enumerate(stored):
                    record[field.name][index] = entry
            else:
                record[field.name] = stored
        packed: Self = record
        return packed

    if TYPE_CHECKING:  # a type checker cannot see the derived fields

        def __getattr__(self, name: str) -> Any: ...


def packed_record(table: type[Schema]) -> type[Packed]:
    """A Packed class, without a class statement."""
    return type(table.__name__, (Packed,), {}, table=table)


def options(choices: type[IntEnum]) -> tuple[str, ...]:
    """For a Choice whose index a rule compares with `choices`, which must count from 0."""
    return tuple(choices(index).name.lower() for index in range(len(choices)))


def _derive(table: type[Schema], name: str, declared: Any) -> list[_Field]:
    if kind := kind_of(table, name):
        form = _form_of(kind)
        return [_Field(form.field_name(name), form.held_as, name, form.convert)] if form else []
    holder = holder_of(table, name)
    if is_schema(holder):
        inner = declared or packed_record(holder)
        return [_Field(name, inner, name, inner.of)]
    entry_table = get_args(holder)[-1]
    notes = table.model_fields[name].metadata
    if capacity := next((note for note in notes if isinstance(note, Capacity)), None):
        listed: Any = list
        declared = declared or Annotated[listed[packed_record(entry_table)], capacity]
    if not declared:
        return []
    pack_entry = entry_of(declared).of
    return [
        _Field(f"{entry_table.__name__.lower()}_count", int, name, len),
        _Field(name, declared, name, lambda all_: [*map(pack_entry, entries_of(all_).values())]),
    ]


def _form_of(kind: Parameter) -> Form | None:
    own: Form | None = getattr(kind, "stored", None)
    match kind:
        case _ if own:
            return own
        case Seconds():
            return Form(int, milliseconds, "ms")
        case Count():
            return Form(int, int)
        case Number():
            return Form(float, float)
        case Switch():
            return Form(bool, bool)
        case Choice():
            return Form(int, kind.options.index)
    return None
