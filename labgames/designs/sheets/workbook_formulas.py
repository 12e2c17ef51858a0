"""Which formulas of a workbook would give another result once some cells have changed."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import range_boundaries

from labgames.designs.sheets.sheet_cells import Place

_LAST = 2**20  # no row or column is beyond this


class _Area(NamedTuple):
    tab: str | None  # None if a formula may read any cell at all
    rows: range = range(_LAST)
    columns: range = range(_LAST)

    def holds(self, place: Place) -> bool:
        tab, row, column = place
        return self.tab in (None, tab.lower()) and row in self.rows and column in self.columns


def outdated(
    formulas: Mapping[Place, str], names: Mapping[str, str], changed: Set[Place], kept: Set[Place]
) -> set[Place]:
    """The formulas that read a changed cell, at any remove. One in `kept` will keep its value."""
    waiting = {
        place: list(_areas(text, place[0], names))
        for place, text in formulas.items()
        if place not in changed
    }
    found: set[Place] = set()
    while changed:
        reached = {
            place
            for place, areas in waiting.items()
            if any(area.holds(one) for area in areas for one in changed)
        }
        waiting = {place: areas for place, areas in waiting.items() if place not in reached}
        found |= reached
        changed = reached - kept
    return found


def _areas(formula: str, tab: str, names: Mapping[str, str]) -> Iterator[_Area]:
    """`names` has what each named range stands for, by its name in lower case."""
    try:
        tokens = Tokenizer(f"={formula}").items
    except (TokenizerError, IndexError):
        yield _Area(None)
        return
    for token in tokens:
        text = token.value.lower()
        if token.type == Token.FUNC and text.endswith(("indirect(", "offset(")):
            yield _Area(None)
        elif token.subtype == Token.RANGE and text in names:
            yield from _areas(names[text], tab, {one: names[one] for one in names if one != text})
        elif token.subtype == Token.RANGE:
            yield _area(text, tab.lower())


def _area(reference: str, own_tab: str) -> _Area:
    tab, _, cells = reference.rpartition("!")
    try:
        left, top, right, bottom = range_boundaries(cells)
    except ValueError:  # such as a column of an Excel table
        return _Area(None)
    if ":" in tab:  # a run of tabs
        return _Area(None)
    title = tab[1:-1].replace("''", "'") if tab.startswith("'") else tab
    rows, columns = range((top or 1) - 1, bottom or _LAST), range((left or 1) - 1, right or _LAST)
    return _Area(title or own_tab, rows, columns)
