"""The cells in the rows of one table, and the parameter that each is for."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from labgames.contract.errors import unknown
from labgames.designs.design_table import shown
from labgames.designs.outline import Name, Outline, Table, closest_spelling
from labgames.designs.parameters import Number, Parameter, Switch, composed
from labgames.designs.sheets.headings import NOTE, NUMERIC, Block, entry_in, is_unit
from labgames.designs.sheets.sheet_cells import Place, Uncalculated
from labgames.designs.targets.intent import EXAMPLES

HEADER = ("format", "game")
NO_RESULT = (
    "it is a formula with no stored result. Open the file in a spreadsheet and save it again."
)

_BLANKS = ("-", "–", "—", "n/a")
_SUMMARY = re.compile(r"#.*|(totals?|sum|average|avg|mean):?", re.IGNORECASE)


@dataclass
class Cell:
    block: Block
    row: int
    column: int
    name: Name  # empty if the row names no parameter
    kind: Parameter | None  # None for the header and for sentences
    value: Any
    unit: str = ""
    fault: str = ""

    @property
    def place(self) -> Place:
        return self.block.tab.title, self.row, self.column

    @property
    def where(self) -> str:
        block = self.block
        typed = "" if block.table else block.tab.cell(self.row, int(block.keys[0]))
        return f"{block.tab.where(self.row)}: {str(typed or '.'.join(self.name)).strip()[:80]}"


def entry_named(typed: object, table: Table) -> str | None:
    """The entry that a cell names, or None for a total or a note. Quotes keep it as it is."""
    text = composed(shown(typed).strip())
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1]
    if text not in table.known and _SUMMARY.fullmatch(text) and not re.fullmatch(r"#\d+", text):
        return None
    if table.numbered and (number := re.fullmatch(r"[^\d-]{0,12}(\d{1,9})(?:[.,]0*)?", text)):
        return str(int(number[1]))
    return closest_spelling(text, table.known) or text


def long_cells(block: Block, outline: Outline) -> Iterator[Cell]:
    names, values = map(int, block.keys)
    title = block.title
    for row in block.rows:
        typed, value = block.tab.cell(row, names), block.tab.cell(row, values)
        if typed is None and value is None:
            continue
        cell, text = Cell(block, row, values, (), None, value), composed(str(typed).strip())
        first = text.split(".")[0]
        if typed is None:
            cell.fault = f"{block.tab.where(row)}: it has the value {value!r:.40} but no parameter."
        elif first.lower() in EXAMPLES or text.lower() in HEADER:
            # The numbers of sentences mean nothing, so a row may be copied or deleted freely.
            cell.name = (first.lower(),)
        else:
            try:
                cell.name, cell.kind = _follow(text, title, outline)
            except ValueError as error:
                cell.fault = f"{cell.where}: {error}"
        if value is None and not cell.kind:
            title = text  # a heading or a note among the rows
        elif not text.startswith("#"):
            yield cell


def _follow(text: str, title: str, outline: Outline) -> tuple[Name, Parameter]:
    """A name may leave out the table that its heading or its tab gives: "Score", or "Level 2"."""
    parts = text.split(".")
    try:
        # A user's own names keep their case, unless the whole name has been given another.
        return outline.follow(parts, recase=parts[0] != parts[0].lower())
    except ValueError:
        tables = [table for table in outline.tables if len(table.lineage) == 1]
        entries = [one.name_of([key]) for one in tables if (key := entry_in(title, one))]
        for prefix in [(title,), *entries]:
            with suppress(ValueError):
                return outline.follow([*prefix, *parts], recase=True)
        raise


def wide_cells(block: Block, table: Table, outline: Outline) -> Iterator[Cell]:
    tab = block.tab
    held = [key if isinstance(key, str) else None for key in block.keys]
    for row in block.rows:
        values = {at: tab.cell(row, at) for at in block.columns}
        given = {at: one for at, one in values.items() if not _is_blank(one)}
        keys = _keys(block, table, row, held, has_values=bool(given))
        if keys is None or _takes_units(block, row, given):
            continue
        held = [*keys[:-1], None]  # a blank or merged level is that of the row above
        for at, column in block.columns.items():
            lacking = [one for one, key in zip(column.table.lineage, keys, strict=False) if not key]
            if lacking:
                is_sum = (row, at) in tab.formulas  # of the rows above, with no label
                if not is_sum and NUMERIC.fullmatch(shown(given.get(at))):
                    fault = f"it has the value {given[at]!r:.40} but no {lacking[0].noun}."
                    raise ValueError(f"{tab.where(row)}: {fault}")
                continue
            name = column.table.name_of([key or "" for key in keys], column.inner)
            try:
                name, kind = outline.follow(name)
            except ValueError as error:
                if at in given:
                    raise ValueError(f"{tab.where(row)}: {'.'.join(name)}: {error}") from None
                continue
            value = given.get(at) if isinstance(kind, Number | Switch) else values[at]
            yield Cell(block, row, at, name, kind, value, column.unit)


def _keys(
    block: Block, table: Table, row: int, held: list[str | None], has_values: bool
) -> list[str | None] | None:
    """The entries that a row is for, or None if it is a heading, a note or a total."""
    keys, filled = list(held[: len(block.keys)]), block.tab.filled(row)
    where = block.tab.where(row)
    for depth, (key, holder) in enumerate(zip(block.keys, table.lineage, strict=True)):
        if isinstance(key, str):
            if len(filled) == 1 and (name := entry_in(next(iter(filled.values())), holder)):
                held[depth] = block.keys[depth] = name
                return None
        elif (typed := filled.get(key)) is not None:
            if isinstance(typed, Uncalculated):
                raise ValueError(f"{where}: {holder.noun}: {NO_RESULT}")
            if (name := entry_named(typed, holder)) is None:
                return None
            if not holder.can_hold(name):
                if has_values:
                    raise ValueError(f"{where}: {unknown(holder.noun, name, holder.known)}")
                return None
            keys[depth] = name
    return keys


def _takes_units(block: Block, row: int, given: dict[int, Any]) -> bool:
    """Whether the row below the headings holds their units, which the columns then take."""
    units = {at: str(one).strip("()[] ").lower() for at, one in given.items()}
    kinds = {at: block.columns[at].table.fields.get(block.columns[at].inner) for at in units}
    known = {at: unit for at, unit in units.items() if (kind := kinds[at]) and is_unit(unit, kind)}
    if row != block.rows[0] or not known or any(NUMERIC.fullmatch(one) for one in units.values()):
        return False
    for at, unit in known.items():
        block.columns[at].unit = unit
    return True


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _BLANKS)


def refuse_a_split_value(block: Block, row: int) -> None:
    """A row that is typed by hand may hold 1,500 or "easy, hard" without its quotes."""
    tab = block.tab
    cells, width, filled = tab.rows[row], len(tab.rows[block.top]), list(tab.filled(row))
    advice = f"Put a value that holds {tab.delimiter!r} in double quotes"
    if filled[-1] >= width:
        raise ValueError(f"row {row + 1} has more cells than there are headings. {advice}.")
    # A spreadsheet gives all rows one length. A row that reaches the last heading is whole.
    ragged = len(cells) != width and filled[-1] < max(tab.filled(block.top))
    for at in block.columns if block.table else [int(block.keys[1])]:
        both = ",".join(cells[at : at + 2])
        # In a wide table, a note that is only digits suggests a number split at its comma.
        noted = NOTE.fullmatch(block.others.get(at + 1, "")) and re.fullmatch(r"\$?\d+,\d+%?", both)
        if tab.delimiter == "," and (noted if block.table else ragged and at + 1 in filled):
            whole = "start the note with a word" if block.table else f"give the row {width} cells"
            raise ValueError(
                f"row {row + 1}: {both[:60]!r} could be one value or two cells. {advice}, "
                f"or {whole}."
            )
