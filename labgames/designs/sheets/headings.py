"""Telling which row of a sheet heads a table, and what each of its columns holds."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from labgames.designs.outline import Name, Outline, Table, closest_spelling, slug
from labgames.designs.parameters import Number, Parameter, Seconds
from labgames.designs.sheets.sheet_cells import Tab
from labgames.designs.spellings import CURRENCIES, SECONDS_IN

HEADINGS = ("parameter", "value")  # of the long layout, which has a row for each parameter
NOTE = re.compile(r"^\s*#|\b(notes?|comments?|remarks?)\b", re.IGNORECASE)
NUMERIC = re.compile(rf"\s*[-+−{CURRENCIES}]?[\d.,:]*\d\s*[%a-z]{{0,3}}\s*")

_IDS = ("", "name", "id", "no", "nr", "num", "number")  # as in "Level no."
_WITH_UNIT = re.compile(
    rf"(.+?)\s*[(\[](?:in )?(.*)[)\]]|(.+?)\s*([%{CURRENCIES}])|(.+?)(?:[\s_]in)?[\s_,]+([a-z]+)"
)


@dataclass
class Column:
    """Two are equal if they hold the same parameter, in whatever unit."""

    table: Table
    inner: Name  # the parameter's name inside an entry of the table
    unit: str = field(default="", compare=False)  # as the heading gives it


@dataclass(eq=False)
class Block:
    """A row of headings and the rows below it."""

    tab: Tab
    top: int
    table: Table | None  # None in the long layout
    title: str = ""  # the last lone cell above it, or else its tab's title
    # For each table of the lineage, the column that names its entry, or the name itself.
    keys: list[int | str] = field(default_factory=list)
    columns: dict[int, Column] = field(default_factory=dict)
    others: dict[int, str] = field(default_factory=dict)  # the headings of its notes
    rows: list[int] = field(default_factory=list)
    fault: str = ""
    sure: bool = True  # that it is meant as part of a design

    @property
    def titled(self) -> bool:
        return self.table is not None and names_table(self.tab.title, self.table)

    @property
    def keyed(self) -> bool:
        return self.table is not None and len(self.keys) == len(self.table.lineage)


def long_block(tab: Tab, row: int) -> Block | None:
    """Its `keys` are the columns of the names and of the values."""
    names = [str(cell).strip().lower() for cell in tab.rows[row]]
    if not set(HEADINGS) <= set(names):
        return None
    block = Block(tab, row, None, keys=[names.index(name) for name in HEADINGS])
    block.others = {at: name for at, name in enumerate(names) if name not in HEADINGS}
    if twice := [name for name in HEADINGS if names.count(name) > 1]:
        block.fault = f"{tab.where(row)} has two columns headed {twice[0]}. Keep one."
    return block


def names_table(title: str, table: Table) -> bool:
    return bool(table.path) and slug(title) in (slug(table.title), slug(table.noun))


def entry_in(title: object, table: Table) -> str | None:
    """The entry that a title such as "Level 2" names."""
    found = re.match(rf"{re.escape(table.noun)}[\s_#]*(.+)", str(title).strip(), re.IGNORECASE)
    if found and table.numbered:
        digits = re.match(r"\d{1,9}\b", found[1])
        return digits and str(int(digits[0]))
    return found and closest_spelling(found[1], table.known)


def is_unit(text: str, kind: Parameter) -> bool:
    """Whether a number of this kind can be given in the unit."""
    if isinstance(kind, Seconds):
        return text in SECONDS_IN or text in ("m:ss", "mm:ss")
    if isinstance(kind, Number) and kind.is_share and text in ("%", "0-1"):
        return True
    return text in (kind.unit.lower(), {"×": "x", "$": "dollars"}.get(kind.unit))


class Headings:
    """The headings that a game's tables can have."""

    def __init__(self, outline: Outline) -> None:
        self._tables = outline.tables
        self._aliases = {table: self._aliases_of(table) for table in outline.tables}

    def wide_block(self, tab: Tab, row: int, title: str, first: bool) -> Block | None:
        """The table that the row heads, if any. `first` says that none is above it."""
        cells = tab.filled(row)
        if not all(isinstance(one, str) and not NUMERIC.fullmatch(one) for one in cells.values()):
            return None
        texts = {at: " ".join(text.lower().split())[:100] for at, text in cells.items()}
        blocks = [self._as_heading_of(table, tab, row, title, texts) for table in self._tables]
        best = max(blocks, key=_fit)
        keyed, own = _fit(best)[:2]
        named = any(isinstance(key, int) for key in best.keys)
        alone = first and bool(tab.delimiter)
        if best.table and not best.table.path:  # one row of values, for parameters of no table
            plain = all(NOTE.search(text) for text in best.others.values())
            below = [tab.cell(row + 1, at) for at in best.columns if row + 1 < len(tab.rows)]
            has_values = any(NUMERIC.fullmatch(str(one)) for one in below)
            return best if has_values and (own > 1 or (plain and alone)) else None
        if (own and (keyed or named)) or own > 1:
            best.sure = keyed or named or best.titled or bool(tab.delimiter)
            return best
        # With every parameter misspelt, the keys alone show which table was meant.
        for block in reversed(blocks):
            if block.table and block.table.path and block.keyed and len(cells) > 1:
                block.sure = block.titled or bool(tab.delimiter)
                if (first or block.fault) and isinstance(block.keys[-1], int):
                    return block
        return None

    def mistaken(self, block: Block) -> str:
        """A fault for the first heading that is taken for a note, and looks like a parameter."""
        table, taken = block.table or self._tables[0], [one.inner for one in block.columns.values()]
        absent = {
            alias: ".".join(names[0][0])
            for holder in table.lineage or [table]
            for alias, names in self._aliases[holder].items()
            if not any(name in taken for name, _ in names)
        }
        for at, heading in block.others.items():
            if NOTE.search(heading) or all(block.tab.cell(row, at) is None for row in block.rows):
                continue
            if advice := self._advice(heading, absent, block, at):
                return (
                    f"{block.tab.where(block.top)}: the column {block.tab.cell(block.top, at)!r} "
                    f"{advice} If it is a note, start its heading with #."
                )
        return ""

    def _advice(self, heading: str, absent: dict[str, str], block: Block, at: int) -> str:
        table, bare = block.table or self._tables[0], re.sub(r"\s*[(\[].*", "", heading)
        several = self._aliases[table].get(slug(bare), [])
        if len(several) > 1 and slug(bare) in absent:
            return f"could be {' or '.join('.'.join(name) for name, _ in several[:3])}. Say which."
        if slug(bare) in absent:
            return f"is {absent[slug(bare)]} in a unit that it cannot have."
        if near := difflib.get_close_matches(slug(bare), absent, n=1, cutoff=0.75):
            block.sure = True
            return f"is no parameter. Did you mean {absent[near[0]]!r}?"
        if not holds_numbers(block, at):
            return ""
        for name in absent.values():  # such as "Time" for time_limit
            if slug(bare) in re.split(r"[._]", name) and name.count(".") < 2:
                return f"is no parameter. Did you mean {name!r}?"
        for other in self._tables if not several else ():
            if any(slug(bare) == slug("".join(name)) for name in other.fields):
                owner = f"each {other.noun}" if other.path else "the whole game"
                return f"is a parameter of {owner}. Give it a table of its own, on other rows."
        return ""

    def _as_heading_of(
        self, table: Table, tab: Tab, row: int, title: str, texts: dict[int, str]
    ) -> Block:
        block, group = Block(tab, row, table, title), ""
        above = tab.filled(row - 1) if row else {}
        for at, text in texts.items():
            group = str(above.get(at, group)).lower()  # as "Arrow" above "cost" and "gain"
            column = self._column(table, text)
            if column is None and slug(text.partition("(")[0]) in self._aliases[table]:
                column = self._column(table, f"{group[:100]} {text}")
            if column is None or text.startswith("#"):
                block.others[at] = text
            elif column in block.columns.values():
                name = ".".join(column.inner)
                block.fault = f"{tab.where(row)} has two columns headed {name}. Keep one."
            else:
                block.columns[at] = column
        for holder in table.lineage:
            self._find_key(block, holder)
        return block

    def _find_key(self, block: Block, holder: Table) -> None:
        nouns = {slug(noun) + end for noun in (holder.noun, holder.title) for end in _IDS}
        found = [at for at, text in block.others.items() if slug(text) in nouns]
        titled = names_table(block.title, holder) or block.titled or block.tab.delimiter
        if not found and holder is block.table and titled and block.columns:
            ids = [one or "#" for one in _IDS if one != "name" or not holder.numbered]
            found = [at for at, text in block.others.items() if (slug(text) or text) in ids]
        if found:
            block.keys.append(found[0])
            del block.others[found[0]]
        elif holder is not block.table and (
            name := entry_in(block.title, holder) or entry_in(block.tab.title, holder)
        ):
            block.keys.append(name)
        else:
            block.fault = (
                f"{block.tab.where(block.top)}: this table needs a column headed {holder.noun}, "
                f"to say which {holder.noun} each row is for."
            )

    def _column(self, table: Table, text: str) -> Column | None:
        spellings = [(text, "")]
        if with_unit := _WITH_UNIT.fullmatch(text):
            name, unit = (part.strip() for part in with_unit.groups() if part is not None)
            spellings.insert(0, (name, {"percent": "%", "pct": "%"}.get(unit, unit)))
        elif text.startswith("%"):
            spellings.insert(0, (text, "%"))
        for holder in reversed(table.lineage or [table]):
            for name, unit in spellings:
                found = self._aliases[holder].get(slug(name), [])
                if len(found) == 1 and (not unit or is_unit(unit, found[0][1])):
                    return Column(holder, found[0][0], unit)
                if found and unit == "%":
                    return None  # without its sign, it would pass for the bare name
            for inner in self._inner_tables(holder):  # such as foods.pies.goal, for a new food
                parts = tuple(part.strip() for part in text.split("."))
                if parts[0] == inner.title and parts[2:] in inner.fields:
                    return Column(holder, parts)
        return None

    def _aliases_of(self, table: Table) -> dict[str, list[tuple[Name, Parameter]]]:
        """A field goes by its whole name, or by the end of it."""
        aliases: dict[str, list[tuple[Name, Parameter]]] = {}
        fields = dict(table.fields)
        for inner in self._inner_tables(table) if table.path else ():  # such as "cakes goal"
            for entry in inner.known:
                prefix = (*inner.path[len(table.path) : -1], entry)
                fields |= {(*prefix, *name): kind for name, kind in inner.fields.items()}
        for name, kind in fields.items():
            for alias in {slug("".join(parts)) for parts in _short_forms(name)}:
                aliases.setdefault(alias, []).append((name, kind))
        return aliases | {slug("".join(name)): [(name, kind)] for name, kind in fields.items()}

    def _inner_tables(self, table: Table) -> list[Table]:
        return [one for one in self._tables if one.outer is table]


def holds_numbers(block: Block, column: int) -> bool:
    return any(NUMERIC.fullmatch(str(block.tab.cell(row, column))) for row in block.rows)


def _short_forms(name: Name) -> Iterator[Name]:
    yield from (name[start:] for start in range(len(name)))
    yield name[-2:][::-1]  # as in "Goal (cakes)"


def _fit(block: Block) -> tuple[bool, int, int]:
    """A sort key: whether it has keys and a column of its own, then its column and key counts."""
    own = sum(column.table is block.table for column in block.columns.values())
    keyed = block.keyed and bool(block.keys) and own > 0
    return keyed, len(block.columns) if own else 0, len(block.keys)
