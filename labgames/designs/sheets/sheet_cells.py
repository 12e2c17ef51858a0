"""A spreadsheet as tabs of cells, and CSV. Text that is written never becomes a formula."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from labgames.designs.text_files import decoded

SUFFIXES = (".csv", ".xlsx")
MAX_ROWS, MAX_COLUMNS = 20_000, 100

# A spreadsheet would run a CSV cell that starts so. An apostrophe in front keeps it text.
_RISKY = r"'*[=+\-@\t\r]"
_DELIMITERS = ",;\t"

Rows = list[list[Any]]
Place = tuple[str, int, int]  # a tab's title, and a row and a column that count from 0


class Percent(float):
    """A number that its cell shows as a percentage."""


class Uncalculated:
    """A formula whose result the workbook does not hold."""


@dataclass(eq=False)
class Tab:
    title: str  # or "" for CSV
    rows: Rows
    delimiter: str = ""  # or "" in a workbook
    formulas: set[tuple[int, int]] = field(default_factory=set)

    def cell(self, row: int, column: int) -> Any:
        """None if it is blank."""
        value = self.rows[row][column] if column < len(self.rows[row]) else None
        return None if isinstance(value, str) and not value.strip() else unguarded(value)

    def filled(self, row: int) -> dict[int, Any]:
        cells = ((column, self.cell(row, column)) for column in range(len(self.rows[row])))
        return {column: value for column, value in cells if value is not None}

    def where(self, row: int) -> str:
        return f"tab {self.title}, row {row + 1}" if self.title else f"row {row + 1}"


@dataclass
class Edits:
    """Changes to a spreadsheet. None empties a cell."""

    cells: dict[Place, Any] = field(default_factory=dict)
    # Rows to put below a tab's row. In a workbook, that is its last.
    below: dict[tuple[str, int], list[dict[int, Any]]] = field(default_factory=dict)
    tabs: list[Tab] = field(default_factory=list)


def as_csv_cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and re.match(_RISKY, value) else value


def unguarded(cell: object) -> object:
    """Strip the apostrophe that escapes a formula. A workbook saved from our CSV has it too."""
    return re.sub(f"^'(?={_RISKY})", "", cell) if isinstance(cell, str) else cell


def csv_readings(content: bytes) -> list[Tab]:
    """The file as each delimiter would split it. Only the right one finds the headings."""
    text = decoded(content)
    return [Tab("", _csv_rows(text, mark, strict=False), mark) for mark in _DELIMITERS]


def refuse_an_open_quote(content: bytes, delimiter: str) -> None:
    """Raise on an unclosed quote, which would merge the rows below it into one cell."""
    unspaced = re.sub(r'" +(?![ "])', '"', decoded(content))  # spaces after a quote do no harm
    _csv_rows(unspaced, delimiter, strict=True)


def new_csv(rows: Sequence[Sequence[object]]) -> bytes:
    return _csv_bytes([[as_csv_cell(cell) for cell in row] for row in rows], ",")


def edited_csv(tab: Tab, edits: Edits) -> bytes:
    """New tabs go below the rest. A row that the edits have emptied is dropped."""
    rows = [dict(enumerate(row)) for row in tab.rows]
    for (_, row, column), value in edits.cells.items():
        rows[row][column] = as_csv_cell(value)
    edited, lines = {row for _, row, _ in edits.cells}, []
    for number, cells in enumerate(rows):
        if number not in edited or any(cell not in (None, "") for cell in cells.values()):
            lines.append(cells)
        for added in edits.below.get(("", number), ()):
            lines.append({column: as_csv_cell(cell) for column, cell in added.items()})
    for new in edits.tabs:
        lines += [dict(enumerate(map(as_csv_cell, row))) for row in [[], *new.rows]]
    width = 1 + max(max(line, default=0) for line in lines)
    return _csv_bytes([[line.get(at) for at in range(width)] for line in lines], tab.delimiter)


def _csv_bytes(rows: Rows, delimiter: str) -> bytes:
    text = io.StringIO()
    for row in rows:
        if re.fullmatch("sep=.?", str(row[0])):  # Excel's hint at the delimiter
            text.write(f"sep={delimiter}\r\n")
        else:
            csv.writer(text, delimiter=delimiter).writerow(row)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _csv_rows(text: str, delimiter: str, strict: bool) -> Rows:
    lines, rows = io.StringIO(text), []
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            rows.append(row)
    except csv.Error as error:
        raise ValueError(
            f"row {len(rows) + 1}: this is not valid CSV: {error}. A cell that starts with a "
            "double quote must end with one."
        ) from None
    if len(rows) > MAX_ROWS:
        raise ValueError(f"it has more than {MAX_ROWS:,} rows.")
    return rows
