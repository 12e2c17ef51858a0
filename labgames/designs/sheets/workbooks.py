"""Reading an xlsx workbook, and making a new one. No formula is run here."""

import datetime
import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries
from openpyxl.writer.excel import ExcelWriter

from labgames.designs.sheets.sheet_cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Percent,
    Tab,
    Uncalculated,
    unguarded,
)

MAX_UNPACKED_BYTES = 20_000_000
WORKBOOK, RELATIONS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"

_LONGEST_CELL = 32_767


def read(content: bytes) -> list[Tab]:
    """Every tab whose title does not start with #. Raises a ValueError."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(part.file_size for part in archive.infolist())
            tabs = _tabs(content, archive) if size <= MAX_UNPACKED_BYTES else None
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise ValueError(f"this is not an xlsx workbook, or it is damaged ({error}).") from None
    if tabs is None:
        raise ValueError(f"it unpacks to {size:,} bytes. The most is {MAX_UNPACKED_BYTES:,}.")
    for tab in tabs:
        if len(tab.rows) > MAX_ROWS:
            raise ValueError(
                f"tab {tab.title} has more than {MAX_ROWS:,} rows. If it is no part of the design, "
                "start its name with #."
            )
    return tabs


def sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """Where each tab is in the archive, by its title."""
    relations = ElementTree.fromstring(archive.read(RELATIONS))
    targets = {one.attrib["Id"]: one.attrib["Target"] for one in relations}
    return {
        sheet.attrib["name"]: posixpath.normpath(posixpath.join("/xl", targets[value]))[1:]
        for sheet in ElementTree.fromstring(archive.read(WORKBOOK)).iterfind(".//{*}sheet")
        for attribute, value in sheet.items()
        if attribute.endswith("}id")
    }


def new(tabs: Sequence[Tab]) -> bytes:
    """The first row of each tab is its headings."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for tab in tabs:
        sheet = book.create_sheet(tab.title)
        for number, row in enumerate(tab.rows, 1):
            for column, value in enumerate(row, 1):
                _fill(sheet.cell(number, column), value)
        for cell in sheet[1]:
            cell.font = Font(name="Calibri", bold=True, color="FFFFFF")
            cell.fill = PatternFill("solid", start_color="3B5B7A")
        for column, width in enumerate(widths(tab), 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.freeze_panes = "B2"
    # Workbook.save leaves its archive open on a full disk, which prints a traceback later.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).save()
    return file.getvalue()


def widths(tab: Tab) -> list[float]:
    """For each column, room for its longest line."""
    columns = ([str(cell) for cell in column] for column in zip(*tab.rows, strict=True))
    return [3 + min(90, max(map(_width, column))) for column in columns]


def _width(text: str) -> float:
    drawing = "\n" in text  # which has a wider font
    return max(map(len, text.split("\n"))) * (1.25 if drawing else 1)


def storable(value: object) -> object:
    """`value` in a form that comes back from a cell as it is."""
    if isinstance(value, float) and float(f"{value:.15g}") != value:
        return repr(float(value))  # a spreadsheet keeps only 15 digits of a number
    if isinstance(value, int) and abs(value) >= 10**15:
        return str(value)
    if not isinstance(value, str):
        return value
    if len(value) > _LONGEST_CELL or ILLEGAL_CHARACTERS_RE.search(value):
        raise ValueError(f"a workbook's cell cannot hold the text {value!r:.40}. Use CSV.")
    return f"'{value}" if unguarded(value) != value else value  # the user's own apostrophe


def _fill(cell: Any, value: object) -> None:
    cell.value = stored = storable(value)
    drawing = isinstance(stored, str) and "\n" in stored
    cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=drawing)
    cell.font = Font(name="Courier New" if drawing else "Calibri")
    if isinstance(stored, str) and stored:
        cell.data_type, cell.number_format = "s", "@"
    elif isinstance(stored, Percent):
        cell.number_format = "0.0######%"  # all of it, since CSV is exported as it is shown


def _tabs(content: bytes, archive: zipfile.ZipFile) -> list[Tab]:
    parts, tabs = sheet_parts(archive), []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about what openpyxl would drop, were it to save this
        book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.title.startswith("#"):
                continue
            sheet.reset_dimensions()  # the size that a file states may be wrong
            rows = zip(range(MAX_ROWS + 1), sheet.iter_rows(max_col=MAX_COLUMNS), strict=False)
            tab = Tab(sheet.title, [[_shown(cell) for cell in row] for _, row in rows])
            _mark_formulas_and_merges(tab, ElementTree.fromstring(archive.read(parts[tab.title])))
            for row in tab.rows:
                while row and row[-1] is None:
                    row.pop()
            while tab.rows and not tab.rows[-1]:
                tab.rows.pop()
            tabs.append(tab)
    return tabs


def _shown(cell: Any) -> object:
    """A time becomes the text that its cell shows, since a typed 1:30 is stored as 90 minutes."""
    value = cell.value
    if value is None:
        return None
    style = re.sub(r'"[^"]*"|\\.', "", cell.number_format or "").lower()
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 3), 60)
        if "h" not in style or seconds:
            return f"{minutes:.0f}:{seconds:06.3f}".removesuffix(".000")
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}" + ":00" * ("s" in style)
    return Percent(value) if "%" in style and type(value) in (int, float) else value


def _mark_formulas_and_merges(tab: Tab, sheet: ElementTree.Element) -> None:
    """Mark formulas and merged cells, which could be mistaken for blank ("unchanged") cells."""
    for cell in sheet.iterfind(".//{*}c[@r]"):
        if cell.find("{*}f") is None:
            continue
        row, column = (number - 1 for number in coordinate_to_tuple(cell.attrib["r"]))
        if row < len(tab.rows) and column < MAX_COLUMNS:
            tab.formulas.add((row, column))
            if tab.rows[row][column] is None and cell.get("t") != "str":
                tab.rows[row][column] = Uncalculated()
    for merged in sheet.iterfind(".//{*}mergeCell"):
        left, top, _, bottom = (number or 1 for number in range_boundaries(merged.attrib["ref"]))
        for cells in tab.rows[top:bottom] if left <= MAX_COLUMNS else ():
            cells[left - 1] = tab.rows[top - 1][left - 1]
