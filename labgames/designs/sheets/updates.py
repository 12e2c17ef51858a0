"""Saving a design over a sheet: the fewest changes to its cells, in the layout that it has."""

from contextlib import suppress
from typing import Any

from labgames.designs.outline import Name, Outline
from labgames.designs.parameters import Odds, Parameter
from labgames.designs.schema import unrounded
from labgames.designs.sheets import design_sheets, sheet_cells
from labgames.designs.sheets.cell_writing import CellWriter
from labgames.designs.sheets.design_sheets import (
    LONG_FORMAT,
    WIDE_FORMAT,
    Contents,
    Sheet,
    key_cell,
)
from labgames.designs.sheets.headings import Block, Column
from labgames.designs.sheets.rows import Cell
from labgames.designs.sheets.sheet_cells import Edits, Place
from labgames.designs.sheets.sheet_layout import Layout
from labgames.designs.targets.intent import EXAMPLES

_OUR_NOTES = ("unit", "meaning")  # the columns that a saved sheet comes with


def updated(sheet: Sheet, contents: Contents, outline: Outline) -> tuple[bytes, list[str]]:
    """The file with `contents` in it, and a sentence for each thing that could not be kept."""
    tabs, layout = sheet.layout(outline)
    update = _Update(layout, contents, outline, in_csv=bool(tabs[0].delimiter))
    if tabs[0].delimiter:
        return sheet_cells.edited_csv(tabs[0], update.edits), update.losses
    from labgames.designs.sheets import workbook_edits  # slow to import

    try:
        content, formulas = workbook_edits.edited(sheet.content, tabs, update.edits, update.used())
    except Exception as error:  # the parts that reading skips may hold nearly anything
        raise ValueError(f"its cells could not be changed ({error}).") from error
    if formulas:
        update.losses.append(
            "these formulas would not give the design's values, and are now plain values: "
            f"{_some(formulas)}."
        )
    return content, update.losses


class _Update:
    """Works out `edits`. No row of a workbook shifts, so that what refers to it stays right."""

    def __init__(self, layout: Layout, contents: Contents, outline: Outline, in_csv: bool) -> None:
        self.edits, self.losses = Edits(), list[str]()
        self._layout, self._outline, self._in_csv = layout, outline, in_csv
        self._writer = CellWriter(design_sheets.marks_of(layout), in_csv)
        self._long = [block for block in layout.blocks if not block.table]
        self._is_long = len(self._long) == len(layout.blocks) == 1
        version = LONG_FORMAT if self._is_long else WIDE_FORMAT
        self._contents = contents | {("format",): (version, None)}
        self._number_sentences()
        wanted = [cell for cell in layout.cells if cell.name in self._contents]
        moved = self._out_of_order(wanted)
        self._kept = [cell for cell in wanted if not any(_is_in(cell.name, one) for one in moved)]
        left = [one for one in moved if any(_is_in(cell.name, one) for cell in layout.cells)]
        if left and not in_csv:
            self.losses.append(
                "to keep the design's order, these moved to the end of their table, and their "
                f"colours and cell comments stayed behind: {_some(sorted(map('.'.join, left)))}."
            )
        self._clear_the_rest()
        self._rewrite()
        placed = {cell.name for cell in self._kept}
        self._add({name: one for name, one in self._contents.items() if name not in placed})

    def used(self) -> set[Place]:
        """The cells that the design is read from."""
        places = set()
        for cell in self._kept:
            keys = [one for one in cell.block.keys if isinstance(one, int)]
            places |= {(cell.block.tab.title, cell.row, at) for at in [cell.column, *keys]}
        return places

    def _number_sentences(self) -> None:
        """Give each row of a target or a knob the number of the sentence that it is to hold."""
        for listed in EXAMPLES:
            cells = [cell for cell in self._layout.cells if cell.name == (listed,)]
            wanted = [one for name, (one, _) in self._contents.items() if name[0] == listed]
            spare, number = len(cells) - len(wanted), 0
            for cell in cells:
                if spare > 0 and " ".join(str(cell.value).split()) not in wanted:
                    spare -= 1
                else:
                    number += 1
                    cell.name = (listed, str(number))

    def _out_of_order(self, cells: list[Cell]) -> set[Name]:
        """Entries whose rows must move to the end, since the order of foods or fruits matters."""
        have = self._entries([cell.name for cell in cells])
        moved: set[Name] = set()
        for parent, wanted in self._entries(list(self._contents)).items():
            rows = iter(have.get(parent, ()))
            moved |= {(*parent, key) for key in wanted if key not in rows}
        return moved

    def _entries(self, names: list[Name]) -> dict[Name, dict[str, None]]:
        entries: dict[Name, dict[str, None]] = {}
        for name in names:
            for table in self._outline.table_of(name).lineage:
                if not table.numbered and not table.fixed:
                    at = len(table.path) - 1
                    entries.setdefault(name[:at], {})[name[at]] = None
        return entries

    def _clear_the_rest(self) -> None:
        kept = {id(cell) for cell in self._kept}
        rows = {(cell.block, cell.row) for cell in self._kept}
        gone = [one for one in self._layout.cells if id(one) not in kept and one.value is not None]
        for cell in gone:
            self.edits.cells[cell.place] = None
            if (cell.block, cell.row) not in rows:
                self._clear_row(cell)
        if strays := [f"{cell.where} = {cell.value!r:.40}" for cell in gone if cell.fault]:
            self.losses.append(f"these rows name no parameter, and were emptied: {_some(strays)}.")

    def _clear_row(self, cell: Cell) -> None:
        """All but the user's notes."""
        block = cell.block
        if block.table:
            # The rows below may rely on this one to name their level.
            outer = [cell.name[: len(table.path)] for table in block.table.lineage[:-1]]
            needed = [any(_is_in(name, one) for name in self._contents) for one in outer]
            keys = [
                key for key, stays in zip(block.keys, [*needed, False], strict=False) if not stays
            ]
        else:
            keys = [*block.keys, *(at for at in block.others if block.others[at] in _OUR_NOTES)]
        self.edits.cells |= {
            (block.tab.title, cell.row, at): None for at in keys if isinstance(at, int)
        }

    def _rewrite(self) -> None:
        columns: dict[tuple[Block, int], list[Cell]] = {}
        for cell in self._kept:
            columns.setdefault((cell.block, cell.column), []).append(cell)
        rounded = self._rounded_odds()
        for cells in columns.values():
            self._rewrite_column([cell for cell in cells if cell.name not in rounded])

    def _rewrite_column(self, cells: list[Cell]) -> None:
        given = {cell.name for cell in cells if cell.value is not None}
        # Under a heading with %, bare numbers that are all below 1 would be in doubt.
        shares = [self._contents[cell.name][0] for cell in cells if cell.unit == "%"]
        in_doubt = 0 < max(shares, default=0) < 0.01
        for cell in cells:
            if cell.value is None and cell.name in given:
                continue  # another row of its level has it
            given.add(cell.name)
            (value, kind), like = self._contents[cell.name], cell.value
            same = self._writer.means(like, value, kind, cell.unit)
            if not same or (in_doubt and design_sheets.is_bare(like)):
                like = _above(cell.block, cell.column, cell.row) if like is None else like
                self.edits.cells[cell.place] = self._writer.cell(value, kind, cell.unit, like)

    def _rounded_odds(self) -> set[Name]:
        """Odds such as 33.33%, whose cells give the design's values when taken together."""
        groups: dict[Name, dict[Name, float]] = {}
        for cell in self._kept:
            if isinstance(cell.kind, Odds) and cell.value is not None:
                with suppress(ValueError):
                    share = design_sheets.value_of(
                        cell.value, cell.kind, cell.unit, self._writer.marks
                    )
                    groups.setdefault((*cell.name[:-2], cell.name[-1]), {})[cell.name] = share
        return {
            name
            for odds in groups.values()
            if unrounded(list(odds.values())) == [self._contents[name][0] for name in odds]
            for name in odds
        }

    def _add(self, contents: Contents) -> None:
        homeless: Contents = {}
        rows: dict[tuple[Block, Name], dict[int, Any]] = {}
        for name, (value, kind) in contents.items():
            if (block := self._block_for(name)) is None:
                homeless[name] = value, kind
                continue
            entry = name[: len(block.table.path)] if block.table else name
            at = self._column_for(block, name, kind)
            unit = block.columns[at].unit if at in block.columns else ""
            row = _row_of(block, entry, self._kept) if block.table else None
            like = _above(block, at, self._end_of(block) + 1 if row is None else row)
            cell = self._writer.cell(value, kind, unit, like)
            if row is not None:
                self.edits.cells[block.tab.title, row, at] = cell
                continue
            if (block, entry) not in rows:
                rows[block, entry] = self._new_row(block, entry, kind)
                below = self.edits.below.setdefault((block.tab.title, self._end_of(block)), [])
                below.append(rows[block, entry])
            rows[block, entry][at] = cell
        self.edits.tabs = design_sheets.wide_tabs(homeless, self._outline)
        if self._in_csv:
            for tab in self.edits.tabs:
                tab.rows = [self._for_csv(cells) for cells in tab.rows]

    def _block_for(self, name: Name) -> Block | None:
        """Where the sheet has such parameters, if there is room for another."""
        table = self._outline.home_of(name)
        akin = [
            cell.block
            for cell in self._layout.cells
            if cell.name[:1] == name[:1] and not cell.block.table
        ]
        if self._is_long or (not table.path and name[0] not in EXAMPLES):
            akin = akin or self._long[:1]
        wide = [
            block
            for block in self._layout.blocks
            if block.table is table
            and table.path
            and all(
                key == own or isinstance(key, int)
                for key, own in zip(block.keys, table.keys_of(name), strict=True)
            )
        ]
        for block in wide:
            if _row_of(block, name[: len(table.path)], self._kept) is not None:
                return block
        if not (blocks := wide or akin):
            return None
        last_of_tab = {one.tab: one for one in self._layout.blocks}
        return blocks[-1] if self._in_csv or blocks[-1] in last_of_tab.values() else None

    def _end_of(self, block: Block) -> int:
        """The row that new ones go below."""
        if not self._in_csv:
            return max([block.top, *block.rows])
        return max([block.top, *(cell.row for cell in self._layout.cells if cell.block is block)])

    def _column_for(self, block: Block, name: Name, kind: Parameter | None) -> int:
        """A new one, if the table lacks it."""
        if not block.table or not kind:
            return int(block.keys[1])
        inner = name[len(block.table.path) :]
        for at, column in block.columns.items():
            if column == Column(block.table, inner):
                return at
        filled = [max(block.tab.filled(row)) for row in [block.top, *block.rows]]
        at = 1 + max(*filled, *block.columns)
        block.columns[at] = Column(block.table, inner)
        self.edits.cells[block.tab.title, block.top, at] = design_sheets.heading_of(inner, kind)
        return at

    def _new_row(self, block: Block, entry: Name, kind: Parameter | None) -> dict[int, Any]:
        row: dict[int, Any] = {}
        if block.table:
            keys = zip(block.keys, block.table.keys_of(entry), block.table.lineage, strict=True)
            row |= {at: key_cell(key, table) for at, key, table in keys if isinstance(at, int)}
        else:
            ours = dict(zip(_OUR_NOTES, (kind.unit, kind.meaning), strict=True)) if kind else {}
            row |= {at: ours[heading] for at, heading in block.others.items() if heading in ours}
            row[int(block.keys[0])] = ".".join(entry)
        return row | self._take_notes(block, entry)

    def _take_notes(self, block: Block, entry: Name) -> dict[int, Any]:
        """The notes of an entry that moves, which its old row gives up."""
        old = _row_of(block, entry, self._layout.cells)
        if old is None:
            return {}
        notes = {
            at: note
            for at, note in block.tab.filled(old).items()
            if at not in [*block.keys, *block.columns] and (old, at) not in block.tab.formulas
        }
        self.edits.cells |= {(block.tab.title, old, at): None for at in notes}
        return notes

    def _for_csv(self, row: list[Any]) -> list[Any]:
        return [self._writer.text(one) if isinstance(one, float) else one for one in row]


def _is_in(name: Name, entry: Name) -> bool:
    return name[: len(entry)] == entry


def _row_of(block: Block, entry: Name, cells: list[Cell]) -> int | None:
    return next((one.row for one in cells if one.block is block and _is_in(one.name, entry)), None)


def _above(block: Block, column: int, row: int) -> Any:
    """The nearest value up a column, whose manner a new cell follows."""
    cells = (block.tab.cell(one, column) for one in reversed(block.rows) if one < row)
    return next((cell for cell in cells if cell is not None), None)


def _some(items: list[str]) -> str:
    return ", ".join(items[:8]) + f" and {len(items) - 8} more" * (len(items) > 8)
