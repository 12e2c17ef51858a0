"""CSV and xlsx files as rows of cells. Text that is written never becomes a formula."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

SUFFIXES = (".csv", ".xlsx")
MAX_ROWS, MAX_UNPACKED_BYTES = 20_000, 20_000_000

_LONGEST_XLSX_CELL = 32_767
# A spreadsheet would run a CSV cell that starts so. An apostrophe in front keeps it text.
_RISKY = r"'*[=+\-@\t\r]"
_DELIMITERS = ",;\t"


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, list[Any]]]  # each with its number, and only the columns asked for
    delimiter: str  # or "" for a workbook


def as_csv_cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and re.match(_RISKY, value) else value


def _unguarded(cell: object) -> object:
    """In a workbook too, which may have been saved from our CSV."""
    return re.sub(f"^'(?={_RISKY})", "", cell) if isinstance(cell, str) else cell


def to_bytes(rows: Sequence[Sequence[object]], suffix: str) -> bytes:
    if suffix == ".csv":
        text = io.StringIO()
        csv.writer(text).writerows([as_csv_cell(cell) for cell in row] for row in rows)
        return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
    return _workbook(rows)


def read(content: bytes, suffix: str, headings: Sequence[str]) -> Sheet:
    """What lies under `headings`, in the first row that has them all. Raises a ValueError."""
    tables = _csv_readings(content) if suffix == ".csv" else _worksheets(content)
    found = [sheet for delimiter, rows in tables if (sheet := _under(headings, rows, delimiter))]
    if len(found) > 1 and suffix == ".xlsx":
        raise ValueError(f"{len(found)} of its sheets hold a design. Keep one in each workbook.")
    if not found:
        raise ValueError(f"no row has the headings {' and '.join(headings)}.")
    if found[0].delimiter:  # a quote that is left open would swallow the rows below it
        unspaced = re.sub(rb'" +(?![ "])', b'"', content)  # spaces after a quote do no harm
        _csv_rows(unspaced, found[0].delimiter, strict=True)
    return found[0]


def _under(headings: Sequence[str], rows: list[list[Any]], delimiter: str) -> Sheet | None:
    if len(rows) > MAX_ROWS:
        raise ValueError(f"it has more than {MAX_ROWS:,} rows.")
    for top, row in enumerate(rows):
        names = [str(cell).strip().lower() for cell in row]
        if set(headings) <= set(names):
            if twice := [name for name in headings if names.count(name) > 1]:
                raise ValueError(f"row {top + 1} has two columns headed {twice[0]}. Keep one.")
            columns = [names.index(name) for name in headings]
            body = list(enumerate(rows[top + 1 :], top + 2))
            for number, cells in body if delimiter else ():
                _refuse_a_split_value(number, cells, names, columns[-1], delimiter)
            picked = [
                (
                    number,
                    [
                        _unguarded(cells[column]) if column < len(cells) else None
                        for column in columns
                    ],
                )
                for number, cells in body
            ]
            return Sheet(picked, delimiter)
    return None


def _refuse_a_split_value(
    number: int, cells: list[str], names: list[str], column: int, delimiter: str
) -> None:
    """A row that is typed by hand may hold 1,500 or "easy, hard" without its quotes."""
    advice = f"Put a value that holds {delimiter!r} in double quotes"
    filled = [index for index, cell in enumerate(cells) if cell.strip()]
    if filled and filled[-1] >= len(names):
        raise ValueError(f"row {number} has more cells than there are headings. {advice}.")
    # A spreadsheet gives all rows one length. A row that reaches the last heading is whole.
    last = max(index for index, name in enumerate(names) if name)
    ragged = delimiter == "," and len(cells) != len(names)
    if ragged and column + 1 in filled and filled[-1] < last:
        both = delimiter.join(cells[column : column + 2])
        raise ValueError(
            f"row {number}: {both[:60]!r} could be one value or two cells. {advice}, or give the "
            f"row {len(names)} cells."
        )


def _csv_readings(content: bytes) -> list[tuple[str, list[list[Any]]]]:
    """The file as each delimiter would split it. Only the right one finds the headings."""
    return [(mark, _csv_rows(content, mark, strict=False)) for mark in _DELIMITERS]


def _csv_rows(content: bytes, delimiter: str, strict: bool) -> list[list[Any]]:
    lines, rows = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig"), []
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            rows.append(row)
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8 text. Save it again as CSV UTF-8, or xlsx.") from None
    except csv.Error as error:
        raise ValueError(
            f"row {len(rows) + 1}: this is not valid CSV: {error}. A cell that starts with a "
            "double quote must end with one."
        ) from None
    return rows


def _worksheets(content: bytes) -> list[tuple[str, list[list[Any]]]]:
    import openpyxl  # slow to import, and only workbooks need it

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(part.file_size for part in archive.infolist())
        if size <= MAX_UNPACKED_BYTES:
            # The results that the spreadsheet stored for its formulas. None is run here.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return [("", _cells(sheet)) for sheet in book.worksheets]
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise ValueError(f"this is not an xlsx workbook, or it is damaged ({error}).") from None
    raise ValueError(f"it unpacks to {size:,} bytes. The most is {MAX_UNPACKED_BYTES:,}.")


def _cells(sheet: Any) -> list[list[Any]]:
    sheet.reset_dimensions()  # the size that a file states may be wrong
    rows = sheet.iter_rows(max_col=100, values_only=True)
    return [list(row) for _, row in zip(range(MAX_ROWS + 1), rows, strict=False)]


def _workbook(rows: Sequence[Sequence[object]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.writer.excel import ExcelWriter

    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet: Any = book.active
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, float) and float(f"{value:.15g}") != value:
                value = repr(value)  # a spreadsheet keeps only 15 digits of a number
            if _unguarded(value) != value:  # the user's own apostrophe must survive
                value = f"'{value}"
            text = value if isinstance(value, str) else ""
            if len(text) > _LONGEST_XLSX_CELL or ILLEGAL_CHARACTERS_RE.search(text):
                raise ValueError(f"a workbook's cell cannot hold the text of {row[0]}. Use CSV.")
            cell = sheet.cell(number, column, value)
            cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text="\n" in text)
            cell.font = Font(name="Courier New" if "\n" in text else "Calibri", bold=number == 1)
            if text:
                cell.data_type, cell.number_format = "s", "@"
    for letter, width in zip("ABCD", (40, 54, 16, 60), strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = "A2"
    # Workbook.save leaves its archive open on a full disk, which prints a traceback later.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).save()
    return file.getvalue()
