"""Finding the tables of a sheet that hold a design, among its titles, notes and other tabs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from labgames.designs.design_table import shown
from labgames.designs.outline import Name, Outline, is_whole
from labgames.designs.sheets.headings import NOTE, Block, Headings, holds_numbers, long_block
from labgames.designs.sheets.rows import HEADER, Cell, long_cells, refuse_a_split_value, wide_cells
from labgames.designs.sheets.sheet_cells import Tab


@dataclass
class Layout:
    blocks: list[Block] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # why a table that could be read was not
    unread: list[str] = field(default_factory=list)  # columns of numbers that were taken for notes


def header_of(tabs: Sequence[Tab]) -> dict[str, str]:
    """The format and the game that a sheet states."""
    headers = []
    for tab in tabs:
        header: dict[str, str] = {}
        for block in _blocks(tab, None):
            for row in block.rows:
                name, value = (tab.cell(row, int(column)) for column in block.keys)
                if str(name).strip().lower() in HEADER and value is not None:
                    header.setdefault(name.strip().lower(), shown(value).strip().lower())
        headers += [header] if header else []
    if len(headers) > 1:
        raise ValueError(f"{len(headers)} of its sheets hold a design. Keep one in each workbook.")
    return headers[0] if headers else {}


def find(tabs: Sequence[Tab], outline: Outline) -> Layout:
    """Raises a ValueError at a fault in the layout. A fault in one row is left with its cell."""
    headings, layout = Headings(outline), Layout()
    found = {
        block: _cells(block, outline, headings)
        for tab in tabs
        for block in _blocks(tab, headings)
        if block.rows or not block.table
    }
    sure = [block for block in found if block.sure] or list(found)
    copies = _copies({block: found[block] for block in sure}, outline)
    for block, cells in found.items():
        if block in copies:
            layout.left_out.append(
                f"tab {block.tab.title} is not read, since tab {copies[block]} has those "
                "parameters. If it is notes, start its name with #."
            )
            continue
        numbers = [at for at in block.others if block.table and holds_numbers(block, at)]
        layout.unread += [
            str(block.tab.cell(block.top, at))
            for at in [*numbers, *(() if block in sure else block.columns)]
            if not NOTE.search(block.others.get(at, ""))
        ]
        if block in sure and block.fault:
            raise ValueError(block.fault)
        if block in sure and (block.columns or not block.table):
            layout.blocks.append(block)
            layout.cells += cells
    return layout


def nested(cells: Sequence[tuple[Name, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for name, value in cells:
        parent = table
        for part in name[:-1]:
            parent = parent.setdefault(part, {})
        parent[name[-1]] = value
    return table


def _blocks(tab: Tab, headings: Headings | None) -> list[Block]:
    blocks: list[Block] = []
    title = tab.title
    for row in range(len(tab.rows)):
        if not (cells := tab.filled(row)):
            continue
        block = long_block(tab, row)
        if block is None and headings and not _is_a_long_row(blocks, row):
            block = headings.wide_block(
                tab, row, title, first=not any(one.rows or not one.table for one in blocks)
            )
        if block:
            block.title = title
            blocks.append(block)
        elif blocks:
            blocks[-1].rows.append(row)
        if len(cells) == 1:
            title = str(*cells.values())
    return blocks


def _is_a_long_row(blocks: list[Block], row: int) -> bool:
    """Whether it is a parameter row of the long layout, whose cells could pass for headings."""
    if not blocks or blocks[-1].table:
        return False
    name = str(blocks[-1].tab.cell(row, int(blocks[-1].keys[0])))
    return bool(re.search(r"\w\.\w", name))


def _copies(found: dict[Block, list[Cell]], outline: Outline) -> dict[Block, str]:
    """Tables that duplicate the design's, such as a playtest's, each with the original's tab."""
    long = [cell for block in found if not block.table for cell in found[block] if cell.kind]
    # A whole design in the long layout stands for all of each table that it has.
    whole = is_whole(nested([(cell.name, 0) for cell in long]), outline.schema)
    owners = {cell.name[:1]: cell.block.tab.title for cell in long if whole}
    ranked = sorted(found, key=lambda block: (bool(block.table), not block.titled))
    copies = {}
    for block in ranked:
        names = [cell.name for cell in found[block] if cell.kind and cell.value is not None]
        tops = [(one.table.path or one.inner)[:1] for one in block.columns.values()]
        claims = tops if block.titled else [*tops, *names]
        rivals = {owners[name] for name in claims if name in owners} - {block.tab.title}
        if block.table and rivals:
            copies[block] = min(rivals)
        elif block.titled or not block.table:
            owners = dict.fromkeys(names, block.tab.title) | owners
    return copies


def _cells(block: Block, outline: Outline, headings: Headings) -> list[Cell]:
    """A fault is kept with the block, which may yet prove to be no part of the design."""
    cells: list[Cell] = []
    if block.table:
        block.fault = block.fault or headings.mistaken(block)
    try:
        if not block.table:
            cells += long_cells(block, outline)
        elif block.keyed:
            cells += wide_cells(block, block.table, outline)
        for row in block.rows if block.tab.delimiter else ():
            refuse_a_split_value(block, row)
    except ValueError as error:
        block.fault = block.fault or str(error)
    return cells
