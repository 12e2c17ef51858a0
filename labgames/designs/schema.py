"""Tables of parameters: validating them, and walking them by dotted name."""

import math
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from types import UnionType
from typing import Annotated, Any, Self, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from labgames.contract.errors import InputError, unknown
from labgames.designs.parameters import Odds, Parameter, composed

_ODDS_TOLERANCE = 1e-6
_MOST_FAULTS_SHOWN = 8


class Schema(BaseModel):
    """A table. A field is a Parameter, a Schema (perhaps optional), or a dict or list of them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_names(cls, table: object) -> object:
        for name in table if isinstance(table, Mapping) else ():
            if name not in cls.model_fields:
                raise ValueError(unknown("parameter", name, cls.model_fields))
        return table

    @field_validator("*", mode="before")
    @classmethod
    def _compose_names(cls, value: object) -> object:
        if not isinstance(value, dict) or all(str(name).isascii() for name in value):
            return value
        table = {composed(str(name)): entry for name, entry in value.items()}
        if len(table) < len(value):
            raise ValueError("two names differ only in how an accent is typed. Keep one.")
        return table

    @field_validator("*", mode="before")
    @classmethod
    def _settle_odds(cls, entries: Any, info: ValidationInfo) -> object:
        """Odds are judged together, before each is judged alone."""
        holder = holder_of(cls, str(info.field_name))
        if get_origin(holder) is not dict or not isinstance(entries, dict):
            return entries
        entry_schema = get_args(holder)[-1]
        for field in entry_schema.model_fields if is_schema(entry_schema) else ():
            if isinstance(kind := kind_of(entry_schema, field), Odds):
                entries = _with_settled_odds(entries, field, kind)
        return entries

    @classmethod
    def read(cls, table: object, source: str) -> Self:
        """Validate `table`, or raise an InputError that lists its faults under `source`."""
        try:
            return cls.model_validate(table)
        except ValidationError as error:
            faults = [f"{source}: {_describe(fault)}" for fault in error.errors()]
            if (more := len(faults) - _MOST_FAULTS_SHOWN) > 0:
                faults[_MOST_FAULTS_SHOWN:] = [f"and {more} more."]
            raise InputError("\n".join(faults)) from None

    def parameters(self, prefix: str = "") -> Iterator[tuple[str, Any, Parameter]]:
        """Every value in this table and below it: its dotted name, itself and its kind."""
        for name, value in self:
            if isinstance(value, Schema | dict | list):
                yield from _parameters(value, holder_of(type(self), name), f"{prefix}{name}")
            elif value is not None and (kind := kind_of(type(self), name)):
                yield prefix + name, value, kind


def _parameters(value: Any, holder: Any, name: str) -> Iterator[tuple[str, Any, Parameter]]:
    if isinstance(value, Schema):
        yield from Schema.parameters(value, f"{name}.")  # a field may hide the method
    elif isinstance(value, dict | list):
        for key, entry in entries_of(value).items():
            yield from _parameters(entry, entry_holder(holder), f"{name}.{key}")
    elif kind := entry_kind(holder):
        yield name, value, kind


def entry_holder(holder: Any) -> Any:
    """What a dict or a list holds."""
    entry = get_args(holder)[-1]
    return get_args(entry)[0] if get_origin(entry) is Annotated and not entry_kind(entry) else entry


def entry_kind(holder: Any) -> Parameter | None:
    """For an entry that is one value, and no table."""
    notes = get_args(holder)[1:] if get_origin(holder) is Annotated else ()
    return next((note for note in notes if isinstance(note, Parameter)), None)


def is_schema(holder: Any) -> bool:
    return isinstance(holder, type) and issubclass(holder, Schema)


def holder_of(schema: type[Schema], field: str) -> Any:
    """The type of a field, optional or not. None if there is no such field."""
    annotation = schema.model_fields[field].annotation if field in schema.model_fields else None
    return get_args(annotation)[0] if isinstance(annotation, UnionType) else annotation


def kind_of(schema: type[Schema], field: str) -> Parameter | None:
    """None for a field that is a table."""
    notes = schema.model_fields[field].metadata
    return next((note for note in notes if isinstance(note, Parameter)), None)


def unrounded(odds: list[float]) -> list[float]:
    """Odds that miss 1 only by their rounding, as 33.33% three times does, scaled to sum to 1."""
    total = math.fsum(odds)
    # With fewer than 3 decimals, a miss is as likely to be a slip.
    decimals = next((n for n in range(7) if all(abs(round(x, n) - x) < 1e-12 for x in odds)), 7)
    if decimals >= 3 and _ODDS_TOLERANCE < abs(total - 1) <= len(odds) / 2 / 10**decimals:
        return [round(share / total, 14) for share in odds]
    return odds


def _with_settled_odds(entries: dict[str, Any], field: str, kind: Odds) -> dict[str, Any]:
    try:
        odds = [kind.read(entry[field]) for entry in entries.values()]
    except (LookupError, TypeError, ValueError):
        return entries  # each entry reports its own fault
    if not all(0 <= share < 1e15 for share in odds):
        return entries
    if sum(share >= 1 for share in odds) > 1:
        shares = [round(weight / math.fsum(odds), 4) for weight in odds]
        decimals = 2 if all(round(share, 2) == share for share in shares) else 4
        raise ValueError(
            f"the {field} are {_listed([f'{weight:g}' for weight in odds])}, and must sum to 1. "
            f"For the same proportions, write {_listed([f'{one:.{decimals}f}' for one in shares])}."
        )
    scaled = zip(entries.items(), unrounded(odds), strict=True)
    return {name: {**entry, field: share} for (name, entry), share in scaled}


def _listed(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}"


def entries_of(table: Any) -> dict[str, Any]:
    """The parts of a Schema, dict or list by name. Those of a list are named from "1"."""
    if isinstance(table, list):
        return {str(number): entry for number, entry in enumerate(table, 1)}
    return {name: entry for name, entry in table} if isinstance(table, Schema) else dict(table)  # noqa: C416  (a field may be called keys)


def as_table(value: Any) -> Any:
    """A copy in plain dicts and lists. Keys become text, so levels may be numbered {1: ...}."""
    if isinstance(value, Schema):
        return {name: as_table(entry) for name, entry in value if entry is not None}
    if isinstance(value, Mapping):
        return {str(key): as_table(entry) for key, entry in value.items()}
    return [as_table(entry) for entry in value] if isinstance(value, list | tuple) else value


def check_entries(entries: Mapping[str, Schema], noun: str, most: int, least: int = 1) -> None:
    """Check a table that a user can add to: its size, its names, and that its odds sum to 1."""
    if not least <= len(entries) <= most:
        raise ValueError(f"there are {len(entries)}. Give from {least} to {most}.")
    odds: dict[str, dict[str, float]] = {}
    for name, entry in entries.items():
        if "." in name or not name.strip() or not name.isprintable() or len(name) > 40:
            raise ValueError(
                f"{name[:80]!r} cannot name a {noun}. Use 1 to 40 characters, and no dot or "
                "invisible one."
            )
        for field, value, kind in entry.parameters():
            if isinstance(kind, Odds) and "." not in field:
                odds.setdefault(field, {})[name] = value
    for field, shares in odds.items():
        total = math.fsum(shares.values())
        if abs(total - 1) > _ODDS_TOLERANCE:
            listed = ", ".join(f"{name}.{field} = {share:.10g}" for name, share in shares.items())
            fix = f"{'Lower' if total > 1 else 'Raise'} them by {abs(total - 1):.6g} in all."
            raise ValueError(f"the {field} sum to {total:.7g}, not 1 ({listed}). {fix}")


def named_from(names: Sequence[str], noun: str) -> AfterValidator:
    """Annotates a table whose entries are some of `names`."""

    def check(entries: Mapping[str, Schema]) -> Mapping[str, Schema]:
        for name in entries:
            if name not in names:
                raise ValueError(unknown(noun, name, names))
        check_entries(entries, noun, len(names))
        return entries

    return AfterValidator(check)


def numbered_levels(most: int) -> AfterValidator:
    """Annotates a table whose names must be 1, 2, 3 and so on, and sorts it."""

    def in_order(levels: Mapping[str, Schema]) -> dict[str, Schema]:
        check_entries(levels, "level", most)
        expected = [str(number + 1) for number in range(len(levels))]
        if set(levels) != set(expected):
            called = ", ".join(levels)
            raise ValueError(f"they are called {called}. Number them from 1, with no gap.")
        return {number: levels[number] for number in expected}

    return AfterValidator(in_order)


def _describe(fault: ErrorDetails) -> str:
    if fault["type"] == "value_error":
        message = str(fault["ctx"]["error"])
    elif fault["type"] == "missing":
        message = "it is missing. Give it a value."
    elif fault["type"] in {"model_type", "dict_type"}:
        message = (
            f"it must be a table of named values, not {reprlib.repr(fault['input'])}. "
            "Write name = { ... }, and mind that a line belongs to the [table] above it."
        )
    elif fault["type"] == "list_type":
        message = f"it must be a list of tables, not {reprlib.repr(fault['input'])}."
    else:
        message = fault["msg"]
    name = ".".join(str(part + 1) if isinstance(part, int) else part for part in fault["loc"])
    return f"{name}: {message}" if name else message
