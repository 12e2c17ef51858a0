"""A design as a sheet: one row for each parameter, under its dotted name."""

import datetime
import re
from collections.abc import Mapping
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from labgames.core.design_table import shown
from labgames.core.errors import unknown
from labgames.core.intent import EXAMPLES, Intent
from labgames.core.parameters import Chance, Choice, Number, Parameter, Switch, composed
from labgames.core.schema import Schema
from labgames.core.sheets import Sheet
from labgames.core.text_files import FileText

HEADINGS = ("parameter", "value")

_MOST_ENTRIES = 100  # more than any table may have, so that a huge one is refused early

Cell = tuple[int, str, Any]  # its row's number and parameter, and itself


def rows_of(
    values: Schema, header: Mapping[str, object], intent: Intent, folder: Path
) -> list[list[object]]:
    rows: list[list[object]] = [[*HEADINGS, "unit", "meaning"]]
    rows += [[name, value, "", "Leave this as it is"] for name, value in header.items()]
    for name, value, kind in values.parameters():
        cell = value.as_saved(folder) if isinstance(value, FileText) else value
        whole = isinstance(cell, float) and cell.is_integer()
        rows.append([name, int(cell) if whole else cell, kind.unit, kind.meaning])
    for name, sentences in intent.items():
        rows += [[f"{name}.{number}", one, "", ""] for number, one in enumerate(sentences, 1)]
    return rows


def cells_of(sheet: Sheet) -> list[Cell]:
    """Without blank rows and repeated headings."""
    cells = []
    for number, (name, value) in sheet.rows:
        name = "" if name is None else composed(str(name).strip())
        blank = value is None or (isinstance(value, str) and not value.strip())
        if not name and not blank:
            raise ValueError(f"row {number}: it has the value {value!r:.40} but no parameter.")
        if name and (name.lower(), str(value).strip().lower()) != HEADINGS:
            cells.append((number, name, None if blank else value))
    return cells


def table_of(cells: list[Cell], schema: type[Schema], model: Any, delimiter: str) -> dict[str, Any]:
    """The nested table that the rows spell. `model` shows the usual case of its names."""
    table: dict[str, Any] = {}
    rows: dict[tuple[str, ...], int] = {}
    intent: dict[str, list[str]] = {}
    for number, name, value in cells:
        if (listed := name.split(".")[0].lower()) in EXAMPLES:
            # Their numbers mean nothing, so a row may be copied or deleted freely.
            intent.setdefault(listed, []).append("" if value is None else str(value))
            continue
        if value is None and re.search(r"\s", name.split(".")[0]):
            continue  # a heading or a note among the rows
        try:
            path, kind = _follow(name, schema, table, model)
            if path in rows:
                raise ValueError(f"row {rows[path]} has it too. Keep one.")
            rows[path], parent = number, table
            for part in path[:-1]:
                parent = parent.setdefault(part, {})
            parent[path[-1]] = _read(value, kind, delimiter)
        except ValueError as error:
            raise ValueError(f"row {number}: {name[:80]}: {error}") from None
    return dict(_with_lists(table, schema)) | intent


def _follow(name: str, holder: Any, table: Any, model: Any) -> tuple[tuple[str, ...], Parameter]:
    """The true spelling of each part of a dotted name, and the kind of parameter at its end."""
    path: list[str] = []
    notes: list[Any] = []
    recased = name.split(".")[0] != name.split(".")[0].lower()
    for typed in name.split("."):
        if get_origin(holder) in (dict, list):
            if len(table or ()) > _MOST_ENTRIES:
                raise ValueError(f"{'.'.join(path)} has more than {_MOST_ENTRIES} entries.")
            # A user's own names keep their case, unless the whole name has been given another.
            known = {
                one.lower(): one for one in [*(model or ()), *(table or ())] if isinstance(one, str)
            }
            part, holder = (
                known.get(typed.lower(), typed) if recased else typed,
                get_args(holder)[-1],
            )
        elif isinstance(holder, type) and issubclass(holder, Schema):
            part = re.sub(r"[\s-]+", "_", typed.strip().lower())
            if part not in holder.model_fields:
                raise ValueError(unknown("parameter", typed, holder.model_fields))
            notes, holder = holder.model_fields[part].metadata, _required(holder, part)
        else:
            raise ValueError(f"{'.'.join(path)} is one value, with nothing inside it.")
        path.append(part)
        table, model = (one.get(part) if isinstance(one, dict) else None for one in (table, model))
    kind = next((note for note in notes if isinstance(note, Parameter)), None)
    if kind is None:
        raise ValueError("this is a table. Give each value inside it a row.")
    return tuple(path), kind


def _required(schema: type[Schema], field: str) -> Any:
    annotation = schema.model_fields[field].annotation
    return get_args(annotation)[0] if isinstance(annotation, UnionType) else annotation


def _with_lists(table: Any, holder: Any) -> Any:
    """The same, with a list wherever the schema has one."""
    if not isinstance(table, dict):
        return table
    if get_origin(holder) is None:
        return {name: _with_lists(one, _required(holder, name)) for name, one in table.items()}
    entries = {name: _with_lists(one, get_args(holder)[-1]) for name, one in table.items()}
    if get_origin(holder) is dict:
        return entries
    numbers = [str(number + 1) for number in range(len(entries))]
    if set(numbers) != set(entries):
        raise ValueError(f"a list is numbered {', '.join(entries)}. Number it from 1, with no gap.")
    return [entries[number] for number in numbers]


def _read(value: Any, kind: Parameter, delimiter: str) -> Any:
    if value is None:
        raise ValueError(
            "it has no value. If it is a formula, open the file in a spreadsheet and save it again."
        )
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        raise ValueError(
            f"the spreadsheet has made it the date or time {value}. Format the cell as General, "
            "and type it again. Times are in seconds."
        )
    if not isinstance(value, str):
        return kind.clean(value if isinstance(kind, Number | Switch) else shown(value))
    if isinstance(kind, Switch):
        return kind.clean({"true": True, "false": False}.get(value.strip().lower(), value))
    if isinstance(kind, Choice):
        return kind.clean(value.strip().lower())
    return kind.clean(_number(value, kind, delimiter) if isinstance(kind, Number) else value)


def _number(typed: str, kind: Number, delimiter: str) -> str | float:
    """`typed` with a decimal point and no grouping, if that can be known."""
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)|\s+(?=%)", "", typed.strip())
    text, percent = text.removesuffix("%").replace("−", "-"), text.endswith("%")
    if kind.unit == "$":
        text = text.strip("$")
    if marks := re.findall(r"[.,]", text):
        # Semicolons go with decimal commas, and commas with decimal points.
        usual = {",": ".", ";": ","}.get(delimiter, ".")
        grouped = re.fullmatch(
            rf"[-+]?[1-9]\d{{0,2}}(\{marks[0]}\d{{3}})+((?!\{marks[0]})[.,]\d+)?", text
        )
        if grouped and len(marks) > 1:
            text = text.replace(marks[0], "")
        elif grouped and (marks[0] != usual or not delimiter):
            digits = text.replace(marks[0], "")
            raise ValueError(
                f"{typed!r} could be {digits} or {float(text.replace(',', '.')):g}. "
                "Write it with no thousands mark, or with another number of decimals."
            )
        text = text.replace(",", ".")
    if percent and not isinstance(kind, Chance) and not kind.unit:  # a share, such as a gain
        return round(Number("", -1e18, 1e18).clean(text) / 100, 14)
    return text + "%" * percent
