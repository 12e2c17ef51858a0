"""A design as a sheet: reading the values in its cells, and laying out a new one."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labgames.designs import spellings
from labgames.designs.design_table import shown
from labgames.designs.outline import Name, Outline, Table, closest_spelling
from labgames.designs.parameters import Chance, Choice, Number, Odds, Parameter, Seconds, Switch
from labgames.designs.schema import Schema
from labgames.designs.sheets import sheet_cells, sheet_layout
from labgames.designs.sheets.headings import HEADINGS
from labgames.designs.sheets.rows import HEADER, NO_RESULT, Cell, entry_named
from labgames.designs.sheets.sheet_cells import Percent, Rows, Tab, Uncalculated
from labgames.designs.sheets.sheet_layout import Layout
from labgames.designs.spellings import Marks
from labgames.designs.targets.intent import EXAMPLES, Intent
from labgames.designs.text_files import FileText

LONG_FORMAT, WIDE_FORMAT = 1, 2

_MOST_VALUES = 5_000  # more than any design may have, so that a huge one is refused early

# What a sheet is to hold. The header and the sentences have no kind.
Contents = dict[Name, tuple[Any, Parameter | None]]


@dataclass
class Sheet:
    """A file's tabs, before its game is known. CSV has one reading for each delimiter."""

    content: bytes
    readings: list[list[Tab]]
    header: dict[str, str]

    @classmethod
    def read(cls, content: bytes, suffix: str) -> "Sheet":
        if suffix == ".csv":
            readings = [[tab] for tab in sheet_cells.csv_readings(content)]
        else:
            from labgames.designs.sheets import workbooks  # slow to import

            readings = [workbooks.read(content)]
        return cls(content, readings, next(filter(None, map(sheet_layout.header_of, readings)), {}))

    def layout(self, outline: Outline) -> tuple[list[Tab], Layout]:
        """The reading that finds a table, and what it finds."""
        # The delimiter that makes the most cells is the likeliest.
        for tabs in sorted(self.readings, key=_filled_columns, reverse=True):
            try:
                layout = sheet_layout.find(tabs, outline)
            except ValueError:
                self._check_quotes(tabs)
                raise
            if layout.blocks:
                self._check_quotes(tabs)
                return tabs, layout
        return self.readings[0], Layout()

    def _check_quotes(self, tabs: list[Tab]) -> None:
        if tabs[0].delimiter:
            sheet_cells.refuse_an_open_quote(self.content, tabs[0].delimiter)


def table_of(layout: Layout, outline: Outline) -> dict[str, Any]:
    """The nested table that the cells spell. Lists are tables that are named from "1"."""
    if not layout.blocks:
        tables = [one for one in outline.tables if len(one.lineage) == 1 and one.fields]
        example = tables[-1] if tables else None
        wide = f", or such as {example.noun} and {next(iter(example.fields))[0]}" if example else ""
        raise ValueError(f"no row has the headings {' and '.join(HEADINGS)}{wide}.")
    marks, intent = marks_of(layout), dict[str, list[str]]()
    found: dict[Name, tuple[Cell, Any]] = {}
    for cell in layout.cells:
        if cell.fault:
            raise ValueError(cell.fault)
        if cell.value is None or cell.name[0] in HEADER:
            continue
        try:
            value = value_of(cell.value, cell.kind, cell.unit, marks)
            if cell.name[0] in EXAMPLES:
                intent.setdefault(cell.name[0], []).append(value)
                continue
            first, same = found.setdefault(cell.name, (cell, value))
            # In a table of foods, a level's own values may be repeated on each row.
            repeats = cell.block.table not in (None, outline.table_of(cell.name)) and same == value
            if first is not cell and not repeats:
                raise ValueError(f"{first.block.tab.where(first.row)} has it too. Keep one.")
        except ValueError as error:
            raise ValueError(f"{cell.where}: {error}") from None
        if len(found) > _MOST_VALUES:
            raise ValueError(f"it has more than {_MOST_VALUES:,} values.")
    _refuse_doubtful_percentages(layout, marks)
    return sheet_layout.nested([(name, value) for name, (_, value) in found.items()]) | intent


def marks_of(layout: Layout) -> Marks:
    numbers = (cell.value for cell in layout.cells if isinstance(cell.kind, Number))
    delimiter = layout.blocks[0].tab.delimiter if layout.blocks else ""
    # Semicolons go with decimal commas, and commas with decimal points.
    usual = {"": "", ";": ","}.get(delimiter, ".")
    return spellings.marks_of((one for one in numbers if isinstance(one, str)), usual)


def value_of(value: Any, kind: Parameter | None, unit: str, marks: Marks) -> Any:
    """What a cell means, under a heading that gives `unit`."""
    if isinstance(value, Uncalculated):
        raise ValueError(NO_RESULT)
    if isinstance(value, datetime.date):
        raise ValueError(
            f"the spreadsheet has made it the date {value}. Format the cell as General, and type "
            "it again."
        )
    if isinstance(kind, Number):
        if (scale := scale_of(unit, kind)) != 1 and is_bare(value):
            value = spellings.scaled(kind.read(value, marks), scale)
        # Odds are checked together, since 9, 7 and 4 call for other advice than 9 alone.
        return kind.read(value, marks) if isinstance(kind, Odds) else kind.clean(value, marks)
    text = value if isinstance(value, str) or isinstance(kind, Switch) else shown(value)
    if isinstance(kind, Choice):
        text = closest_spelling(text.strip(), kind.options) or text
    return kind.clean(text) if kind else text


def scale_of(unit: str, kind: Number) -> float:
    """What 1 stands for, under a heading that gives `unit`."""
    if isinstance(kind, Seconds):
        return spellings.SECONDS_IN.get(unit, 1)
    return 0.01 if unit == "%" and kind.is_share else 1


def contents_of(game: str, version: int, values: Schema, intent: Intent, folder: Path) -> Contents:
    contents: Contents = {("format",): (version, None), ("game",): (game, None)}
    for name, value, kind in values.parameters():
        cell = value.as_saved(folder) if isinstance(value, FileText) else value
        whole = isinstance(cell, float) and cell.is_integer()
        contents[tuple(name.split("."))] = int(cell) if whole else cell, kind
    for name, sentences in intent.items():
        contents |= {(name, str(number)): (one, None) for number, one in enumerate(sentences, 1)}
    return contents


def long_rows(contents: Contents) -> Rows:
    """A row for each parameter."""
    rows: Rows = [[*HEADINGS, "unit", "meaning"]]
    for name, (value, kind) in contents.items():
        note = "Leave this as it is" if name[0] in HEADER else ""
        rows.append([".".join(name), value, *((kind.unit, kind.meaning) if kind else ("", note))])
    return rows


def wide_tabs(contents: Contents, outline: Outline) -> list[Tab]:
    """A tab for each table, one for the parameters that are in none, and one for the sentences."""
    groups: dict[Table, Contents] = {table: {} for table in outline.tables}
    sentences = {name: one for name, one in contents.items() if name[0] in EXAMPLES}
    for name, one in contents.items():
        if name not in sentences:
            groups[outline.home_of(name)][name] = one
    tabs = [
        Tab(_title(table), _wide_rows(table, group) if table.path else long_rows(group))
        for table, group in groups.items()
        if group
    ]
    return tabs + [Tab("Targets", [row[:2] for row in long_rows(sentences)])] * bool(sentences)


def heading_of(inner: Name, kind: Parameter) -> str:
    words = " ".join(inner).replace("_", " ").capitalize()
    plain = isinstance(kind, Chance) or not kind.unit or kind.unit in words.lower().split()
    return words if plain else f"{words} ({kind.unit})"


def key_cell(name: str, table: Table) -> object:
    """The cell that names an entry. A name that would be read as another goes in quotes."""
    if table.numbered and name.isdecimal():
        return int(name)
    return name if entry_named(name, table) == name else f'"{name}"'


def _wide_rows(table: Table, contents: Contents) -> Rows:
    entries: dict[Name, dict[Name, Any]] = {}
    headings = {inner: heading_of(inner, kind) for inner, kind in table.fields.items()}
    for name, (value, kind) in contents.items():
        inner = name[len(table.path) :]
        cell = Percent(value) if isinstance(kind, Chance) else value
        entries.setdefault(table.keys_of(name), {})[inner] = cell
        if kind and kind.unit != table.fields[inner].unit:  # the column has no one unit
            headings[inner] = headings[inner].split(" (")[0]
    nouns = [holder.noun.replace("_", " ").capitalize() for holder in table.lineage]
    rows: Rows = [[*nouns, *headings.values()]]
    for keys, values in entries.items():
        names = [key_cell(key, holder) for key, holder in zip(keys, table.lineage, strict=True)]
        rows.append([*names, *(values.get(inner) for inner in table.fields)])
    return rows


def _title(table: Table) -> str:
    return table.title.replace("_", " ").capitalize()[:28] or "General"


def is_bare(value: object) -> bool:
    """Whether a number is without a unit of its own."""
    if isinstance(value, str):
        return value.rstrip()[-1].isdigit() and ":" not in value
    return not isinstance(value, Percent)


def _refuse_doubtful_percentages(layout: Layout, marks: Marks) -> None:
    """Refuse a "%" column with nothing above 1, since 0.5 could mean 0.5% or 50%."""
    columns: dict[tuple[object, int], list[tuple[float, Cell]]] = {}
    for cell in layout.cells:
        if not isinstance(cell.kind, Number) or scale_of(cell.unit, cell.kind) != 0.01:
            continue
        if cell.value and is_bare(cell.value):
            number = cell.kind.read(cell.value, marks)
            columns.setdefault((cell.block, cell.column), []).append((number, cell))
    for column in columns.values():
        most, cell = max(column, key=lambda pair: pair[0])
        if 0 < most < 1:
            raise ValueError(
                f"{cell.where}: under a heading with %, {most:g} could be {most:g}% or "
                f"{100 * most:g}%. Put the % sign in the cells, or take it out of the heading."
            )


def _filled_columns(tabs: Sequence[Tab]) -> int:
    return sum(len(row) > 1 for tab in tabs for row in tab.rows)
