"""A game's schema as tables of rows and columns, and the names that people type for them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_origin

from labgames.contract.errors import unknown
from labgames.designs.parameters import Parameter
from labgames.designs.schema import (
    Schema,
    entries_of,
    entry_holder,
    entry_kind,
    holder_of,
    is_schema,
    kind_of,
)

Name = tuple[str, ...]  # the parts of a dotted name
ANY = "*"  # in a table's path, where an entry's name goes


@dataclass(eq=False)
class Table:
    """Entries with the same fields, such as every level's foods. The top table has one entry."""

    path: Name  # such as ("levels", "*", "foods", "*")
    outer: "Table | None" = None
    fields: dict[Name, Parameter] = field(default_factory=dict)
    known: list[str] = field(default_factory=list)  # the names that its entries usually have
    numbered: bool = False
    fixed: bool = False  # whether the schema names its entries

    @property
    def title(self) -> str:
        return self.path[-2] if self.path else ""

    @property
    def noun(self) -> str:
        return singular(self.title)

    @property
    def lineage(self) -> list["Table"]:
        """The tables whose entries must be named to find one of this, outermost first."""
        return [*self.outer.lineage, self] if self.outer else []

    def can_hold(self, entry: str) -> bool:
        return entry.isdecimal() if self.numbered else not self.fixed or entry in self.known

    def name_of(self, keys: Sequence[str], inner: Name = ()) -> Name:
        names = iter(keys)
        return (*(next(names) if part == ANY else part for part in self.path), *inner)

    def keys_of(self, name: Name) -> Name:
        return tuple(key for key, part in zip(name, self.path, strict=False) if part == ANY)


class Outline:
    """`model` is a design in plain tables, which shows what entries are usually called."""

    def __init__(self, schema: type[Schema], model: Mapping[str, Any]) -> None:
        self.schema, self.tables = schema, [Table(())]
        self._add_fields(self.tables[0], schema, (), [model])

    def table_of(self, name: Name) -> Table:
        """The innermost table that holds the parameter."""
        return next(
            table
            for table in reversed(self.tables)
            if len(name) > len(table.path)
            and all(part in (ANY, given) for part, given in zip(table.path, name, strict=False))
        )

    def home_of(self, name: Name) -> Table:
        """The table that has a column for the parameter, or else the top one."""
        table = self.table_of(name)
        return table if name[len(table.path) :] in table.fields else self.tables[0]

    def follow(self, typed: Sequence[str], recase: bool = False) -> tuple[Name, Parameter]:
        """The true spelling of a name, and its kind. `recase` gives entries their usual case."""
        name: list[str] = []
        holder: Any = self.schema
        kind = None
        for part in typed:
            if get_origin(holder) in (dict, list):
                known = self.table_of((*name, part, "")).known if recase else []
                name.append(closest_spelling(part, known) or part)
                kind = entry_kind(holder := entry_holder(holder))
            elif is_schema(holder):
                if not (found := closest_spelling(part, list(holder.model_fields))):
                    raise ValueError(unknown("parameter", part, holder.model_fields))
                name.append(found)
                kind, holder = kind_of(holder, found), holder_of(holder, found)
            else:
                raise ValueError(f"{'.'.join(name)} is one value, with nothing inside it.")
        if kind is None:
            raise ValueError("this is a table. Give each value inside it a row.")
        return tuple(name), kind

    def _add_fields(self, table: Table, schema: Any, prefix: Name, models: list[Any]) -> None:
        for name in schema.model_fields:
            holder, inner = holder_of(schema, name), (*prefix, name)
            examples = [model[name] for model in models if name in model]
            if kind := kind_of(schema, name):
                table.fields.setdefault(inner, kind)
            elif not _ends_in_tables(holder):
                continue  # a list of values has no columns: each goes in a row of its own
            elif is_schema(holder) and not _holds_like_entries(holder):
                self._add_fields(table, holder, inner, examples)
            else:
                self._add_table(Table((*table.path, *inner, ANY), table), holder, examples)

    def _add_table(self, table: Table, holder: Any, examples: list[Any]) -> None:
        self.tables.append(table)
        if is_schema(holder):
            table.known, table.fixed = list(holder.model_fields), True
            for name in table.known:
                self._add_fields(table, holder_of(holder, name), (), [])
            return
        entries = [pair for example in examples for pair in entries_of(example).items()]
        table.known = list(dict.fromkeys(name for name, _ in entries))
        counted = bool(entries) and all(name.isdecimal() for name in table.known)
        table.numbered = get_origin(holder) is list or (counted and table.outer is self.tables[0])
        self._add_fields(table, entry_holder(holder), (), [entry for _, entry in entries])


def slug(text: object) -> str:
    """The same for "Time limit", "time_limit" and "TimeLimit"."""
    return re.sub(r"[\W_]+", "", str(text).casefold())


def singular(plural: str) -> str:
    return re.sub(r"(?:(?<=us)|(?<=ss)|(?<=[cs]h)|(?<=x))es$|s$", "", re.sub("ies$", "y", plural))


def closest_spelling(typed: str, known: Sequence[str]) -> str | None:
    """The one of `known` that differs from `typed` in no more than case and spacing."""
    if typed in known:
        return typed
    return next((name for name in known if slug(name) == slug(typed) != ""), None)


def missing(table: Any, holder: Any, prefix: str = "") -> Iterator[str]:
    """The dotted names of what the schema needs and `table` lacks."""
    if is_schema(holder) and isinstance(table, dict):
        for name, declared in holder.model_fields.items():
            if name in table:
                yield from missing(table[name], holder_of(holder, name), f"{prefix}{name}.")
            elif declared.is_required():
                yield prefix + name
    elif get_origin(holder) in (dict, list) and isinstance(table, dict | list):
        for name, entry in entries_of(table).items():
            yield from missing(entry, entry_holder(holder), f"{prefix}{name}.")


def is_whole(table: Mapping[str, Any], schema: type[Schema]) -> bool:
    """Whether `table` is a whole design. If all fields have defaults, it must still give them."""
    fields = schema.model_fields
    has_required = any(field.is_required() for field in fields.values())
    given = all(name in table or field.default in ([], {}, "") for name, field in fields.items())
    return (has_required or given) and not any(missing(table, schema))


def laid_over(base: Any, partial: Any) -> Any:
    """`base` with the values of `partial`. Lists become tables that are named from "1"."""
    if not isinstance(base, dict | list) or not isinstance(partial, dict | list):
        return partial
    if isinstance(partial, list) and not any(isinstance(entry, dict) for entry in partial):
        return partial
    kept = entries_of(base)
    return kept | {
        name: laid_over(kept.get(name), one) for name, one in entries_of(partial).items()
    }


def with_lists(table: Any, holder: Any) -> Any:
    """The same, with a list wherever the schema has one."""
    if not isinstance(table, dict):
        return table
    if is_schema(holder):
        return {name: with_lists(one, holder_of(holder, name)) for name, one in table.items()}
    if get_origin(holder) not in (dict, list):
        return table
    entries = {name: with_lists(one, entry_holder(holder)) for name, one in table.items()}
    if get_origin(holder) is dict:
        return entries
    numbers = [str(number + 1) for number in range(len(entries))]
    if set(numbers) != set(entries):
        raise ValueError(f"a list is numbered {', '.join(entries)}. Number it from 1, with no gap.")
    return [entries[number] for number in numbers]


def _ends_in_tables(holder: Any) -> bool:
    return is_schema(holder) or is_schema(entry_holder(holder))


def _holds_like_entries(schema: Any) -> bool:
    """Whether its fields are tables with a field in common, as a shop's wares have a price."""
    holders = [holder_of(schema, name) for name in schema.model_fields]
    return (
        len(holders) > 1
        and all(is_schema(one) for one in holders)
        and all(kind_of(one, name) for one in holders for name in one.model_fields)
        and bool(set.intersection(*(set(one.model_fields) for one in holders)))
    )
