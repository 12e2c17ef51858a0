"""Changing some cells of an xlsx workbook, and nothing else in it.

openpyxl would save a workbook without its formulas' results, its shapes and much of its charts.
So the XML of the cells is edited here, with minidom, which keeps the prefixes that Excel needs.
"""

import io
import zipfile
from collections.abc import Iterator, Set
from itertools import count
from typing import Any
from xml.dom import minidom

from openpyxl.formula.translate import Translator
from openpyxl.utils import coordinate_to_tuple, get_column_letter, rows_from_range
from openpyxl.worksheet.cell_range import CellRange

from labgames.designs.sheets import workbooks
from labgames.designs.sheets.sheet_cells import Edits, Place, Tab
from labgames.designs.sheets.workbook_formulas import outdated
from labgames.designs.sheets.workbooks import RELATIONS, WORKBOOK

_TYPES, _STYLES, _CHAIN = "[Content_Types].xml", "xl/styles.xml", "xl/calcChain.xml"
_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def edited(
    content: bytes, tabs: list[Tab], edits: Edits, used: Set[Place]
) -> tuple[bytes, list[str]]:
    """The workbook with `edits`, and the formulas that had to give way to plain values.

    `used` are the cells that the design is read from. They must keep their values even when the
    spreadsheet next calculates.
    """
    book, cells = _Workbook(content), dict(edits.cells)
    values = {tab.title: tab for tab in tabs}
    for (title, last), rows in edits.below.items():
        for row, added in enumerate(rows, last + 1):
            cells |= {(title, row, column): value for column, value in added.items()}
        book.extend_tables(title, last, len(rows))
    for title, row, column in list(cells):
        for place in book.unmerge((title, row, column)):
            cells.setdefault(place, values[title].cell(row, column))
    formulas = book.formulas()
    stale = outdated(formulas, book.named_ranges(), set(cells), used)
    lost = sorted((stale & used) | (formulas.keys() & cells.keys()))
    for place in lost:
        book.drop_formula(place, formulas)
    for place in sorted(stale - used):
        book.drop_result(place)
    for place in sorted(cells):
        book.put(place, cells[place])
    for tab in edits.tabs:
        book.add_tab(tab)
    listed = [f"{place[0]}!{_reference(place)} (={formulas[place]})" for place in lost]
    return book.as_bytes(recalculate=bool(stale or lost)), listed


class _Workbook:
    def __init__(self, content: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
            self._sheets = workbooks.sheet_parts(archive)
        self._documents: dict[str, Any] = {}
        self._changed: set[str] = set()
        self._rows: dict[str, dict[int, Any]] = {}
        self._new_rows: set[tuple[str, int]] = set()

    def formulas(self) -> dict[Place, str]:
        """Each cell's formula, with shared formulas translated to the cell's own position."""
        found: dict[Place, str] = {}
        for title, part in self._sheets.items():
            shared: dict[str, Translator] = {}
            for formula in _all(self._root(part), "f"):
                if formula.parentNode.localName != "c":
                    continue
                at, text = formula.parentNode.getAttribute("r"), _text(formula)
                if formula.getAttribute("t") == "shared":
                    first = shared.setdefault(
                        formula.getAttribute("si"), Translator(f"={text}", at)
                    )
                    text = first.translate_formula(at)[1:]
                filled = formula.getAttribute("ref") if formula.getAttribute("t") == "array" else at
                found |= dict.fromkeys(_places(title, filled), text)
        return found

    def named_ranges(self) -> dict[str, str]:
        names: dict[str, list[str]] = {}  # each tab may have its own meaning for a name
        for name in _all(self._root(WORKBOOK), "definedName"):
            names.setdefault(name.getAttribute("name").lower(), []).append(_text(name))
        return {name: "+".join(meanings) for name, meanings in names.items()}

    def drop_formula(self, place: Place, formulas: dict[Place, str]) -> None:
        """The cell keeps its last result."""
        title, cell = place[0], self._cell(place)
        groups = [one.getAttribute("si") for one in _all(cell, "f") if one.hasAttribute("si")]
        for formula in _all(self._root(self._sheets[title]), "f"):
            kind, owner = formula.getAttribute("t"), formula.parentNode
            spills = kind == "array" and place in _places(title, formula.getAttribute("ref"))
            if owner is cell or spills:
                owner.removeChild(formula)
                _unset(owner, "cm")
            elif kind == "shared" and formula.getAttribute("si") in groups:
                _unset(formula, "t", "si", "ref")
                _set_text(formula, formulas[next(_places(title, owner.getAttribute("r")))])

    def drop_result(self, place: Place) -> None:
        """The spreadsheet then works it out when it opens the file."""
        cell = self._cell(place)
        for result in _all(cell, "v"):
            cell.removeChild(result)
        _unset(cell, "t")

    def put(self, place: Place, value: object) -> None:
        cell, stored = self._cell(place), workbooks.storable(value)
        for child in list(cell.childNodes):
            cell.removeChild(child)
        _unset(cell, "t")
        if isinstance(stored, str):
            cell.setAttribute("t", "inlineStr")
            _set_text(_add(_add(cell, "is"), "t", {"xml:space": "preserve"}), stored)
        elif stored is not None:
            cell.setAttribute("t", "b" if isinstance(stored, bool) else "n")
            _set_text(_add(cell, "v"), str(int(stored) if isinstance(stored, bool) else stored))

    def unmerge(self, place: Place) -> list[Place]:
        """Part any cells that are merged down a column with this one, and return them."""
        title, row, column = place
        for merged in _all(self._root(self._sheets[title]), "mergeCell"):
            area, holder = CellRange(merged.getAttribute("ref")), merged.parentNode
            if not area.isdisjoint(CellRange(_reference(place))):
                holder.removeChild(merged)
                _unset(holder, "count")
                if not _all(holder, "mergeCell"):
                    holder.parentNode.removeChild(holder)
                rows = (
                    range(area.min_row - 1, area.max_row) if area.min_col == column + 1 else [row]
                )
                return [(title, one, column) for one in rows]
        return []

    def extend_tables(self, title: str, last: int, rows: int) -> None:
        """An Excel table or a filter that ends at row `last` takes in the rows added below it."""
        sheet = self._sheets[title]
        folder, _, file = sheet.rpartition("/")
        links = self._parts.get(f"{folder}/_rels/{file}.rels", b"").decode()
        tables = [one for one in self._parts if one.startswith("xl/tables/") and one[3:] in links]
        for part in [sheet, *tables]:
            root = self._root(part, change=True)
            if root.getAttribute("totalsRowCount") not in ("", "0"):
                continue
            for holder in [root, *_all(root, "autoFilter")]:
                if holder.hasAttribute("ref"):
                    area = CellRange(holder.getAttribute("ref"))
                    area.expand(down=rows * (area.max_row == last + 1))
                    holder.setAttribute("ref", area.coord)

    def add_tab(self, tab: Tab) -> None:
        taken = {title.lower() for title in self._sheets}
        titles = (f"{tab.title} {number}".removesuffix(" 1") for number in count(1))
        title = next(one for one in titles if one.lower() not in taken)
        book, relations = self._root(WORKBOOK, change=True), self._root(RELATIONS, change=True)
        ids = [int(sheet.getAttribute("sheetId")) for sheet in _all(book, "sheet")]
        number = next(
            n for n in count(max(ids) + 1) if f"xl/worksheets/sheet{n}.xml" not in self._parts
        )
        part, link = f"xl/worksheets/sheet{number}.xml", f"rIdTab{number}"
        sheet = {"name": title, "sheetId": str(number), "xmlns:r": _OFFICE, "r:id": link}
        _add(_all(book, "sheets")[0], "sheet", sheet)
        relation = {"Id": link, "Type": f"{_OFFICE}/worksheet", "Target": part[3:]}
        _add(relations, "Relationship", relation)
        kind = {"PartName": f"/{part}", "ContentType": _SHEET_TYPE}
        _add(self._root(_TYPES, change=True), "Override", kind)
        self._sheets[title] = part
        self._parts[part] = f'<worksheet xmlns="{book.namespaceURI}"/>'.encode()
        columns = _add(self._root(part), "cols")
        for at, width in enumerate(workbooks.widths(tab), 1):
            size = {"min": str(at), "max": str(at), "width": str(width), "customWidth": "1"}
            _add(columns, "col", size)
        _add(self._root(part), "sheetData")
        for row, cells in enumerate(tab.rows):
            for column, value in enumerate(cells):
                self.put((title, row, column), value)
        bold = self._bold_style()
        for column in range(len(tab.rows[0])):
            self._cell((title, 0, column)).setAttribute("s", bold)

    def as_bytes(self, recalculate: bool) -> bytes:
        if recalculate:
            for settings in _all(self._root(WORKBOOK, change=True), "calcPr"):
                settings.setAttribute("fullCalcOnLoad", "1")
            # Excel builds its list of formulas afresh, and calls a file damaged if it is wrong.
            self._parts.pop(_CHAIN, None)
            for root in self._root(_TYPES, change=True), self._root(RELATIONS, change=True):
                for entry in [one for one in root.childNodes if "calcChain.xml" in one.toxml()]:
                    root.removeChild(entry)
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in self._parts.items():
                changed = name in self._changed
                archive.writestr(name, self._documents[name].toxml("utf-8") if changed else content)
        return file.getvalue()

    def _root(self, part: str, change: bool = False) -> Any:
        if part not in self._documents:
            self._documents[part] = minidom.parseString(self._parts[part])
        if change:
            self._changed.add(part)
        return self._documents[part].documentElement

    def _cell(self, place: Place) -> Any:
        """A new one looks like the cell above it, or a new heading like the one before."""
        title, row, column = place
        sheet = self._root(self._sheets[title], change=True)
        if title not in self._rows:
            self._rows[title] = {int(one.getAttribute("r")) - 1: one for one in _all(sheet, "row")}
            for size in _all(sheet, "dimension"):  # optional, and our edits may make it stale
                sheet.removeChild(size)
        rows = self._rows[title]
        if row not in rows:
            self._new_rows.add((title, row))
            later = rows.get(min((one for one in rows if one > row), default=-1))
            rows[row] = _add(_all(sheet, "sheetData")[0], "row", {"r": str(row + 1)}, later)
        cells = _cells_in(rows[row])
        if column not in cells:
            _unset(rows[row], "spans")
            later = cells.get(min((one for one in cells if one > column), default=-1))
            cells[column] = _add(rows[row], "c", {"r": _reference(place)}, later)
            above = _cells_in(rows[row - 1]).get(column) if row - 1 in rows else None
            if above is None:
                model = cells.get(column - 1) if _is_text(cells.get(column - 1)) else None
            else:  # in an old row, the text above may be a heading
                model = above if (title, row) in self._new_rows or not _is_text(above) else None
            if model is not None and model.hasAttribute("s"):
                cells[column].setAttribute("s", model.getAttribute("s"))
        return cells[column]

    def _bold_style(self) -> str:
        if _STYLES not in self._parts:
            return "0"
        styles = self._root(_STYLES, change=True)
        fonts, formats = _all(styles, "fonts")[0], _all(styles, "cellXfs")[0]
        bold = fonts.appendChild(_all(fonts, "font")[0].cloneNode(deep=True))
        if not _all(bold, "b"):
            _add(bold, "b", before=bold.firstChild)
        _add(formats, "xf", {"fontId": str(len(_all(fonts, "font")) - 1), "applyFont": "1"})
        for holder, tag in (fonts, "font"), (formats, "xf"):
            holder.setAttribute("count", str(len(_all(holder, tag))))
        return str(len(_all(formats, "xf")) - 1)


def _reference(place: Place) -> str:
    return f"{get_column_letter(place[2] + 1)}{place[1] + 1}"


def _places(title: str, area: str) -> Iterator[Place]:
    for references in rows_from_range(area):
        for row, column in map(coordinate_to_tuple, references):
            yield title, row - 1, column - 1


def _is_text(cell: Any) -> bool:
    return cell is not None and cell.getAttribute("t") in ("s", "str", "inlineStr")


def _cells_in(row: Any) -> dict[int, Any]:
    return {coordinate_to_tuple(cell.getAttribute("r"))[1] - 1: cell for cell in _all(row, "c")}


def _all(parent: Any, tag: str) -> list[Any]:
    return list(parent.getElementsByTagNameNS(parent.namespaceURI, tag))


def _add(
    parent: Any, tag: str, attributes: dict[str, str] | None = None, before: Any = None
) -> Any:
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    element = parent.ownerDocument.createElementNS(parent.namespaceURI, name)
    for attribute, value in (attributes or {}).items():
        element.setAttribute(attribute, value)
    return parent.insertBefore(element, before)


def _unset(element: Any, *attributes: str) -> None:
    for attribute in filter(element.hasAttribute, attributes):
        element.removeAttribute(attribute)


def _text(element: Any) -> str:
    return "".join(node.data for node in element.childNodes)


def _set_text(element: Any, text: str) -> None:
    element.childNodes[:] = []
    element.appendChild(element.ownerDocument.createTextNode(text))
