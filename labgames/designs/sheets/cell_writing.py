"""Writing a value in the manner of the sheet that it goes into: as 1:35, 7% or 2,5."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from labgames.designs.design_table import shown
from labgames.designs.parameters import Number, Parameter, Seconds, Switch
from labgames.designs.sheets.design_sheets import scale_of, value_of
from labgames.designs.sheets.sheet_cells import Percent
from labgames.designs.spellings import CLOCK, Marks, scaled


@dataclass(frozen=True)
class CellWriter:
    marks: Marks
    in_csv: bool

    def means(self, cell: Any, value: Any, kind: Parameter | None, unit: str) -> bool:
        """Whether `cell` is read as `value`, under a heading that gives `unit`."""
        if cell is None:
            return False
        try:
            read = value_of(cell, kind, unit, self.marks)
        except ValueError:
            return False
        if kind is None:
            return " ".join(read.split()) == str(value)
        return bool(read == (value if isinstance(kind, Number) else kind.clean(value)))

    def cell(self, value: Any, kind: Parameter | None, unit: str, like: Any) -> Any:
        """`value` in the manner of the cell `like`, as far as that reads back the same."""
        if isinstance(kind, Switch) and str(like).strip().lower() in ("yes", "no"):
            return "yes" if value else "no"
        spellings = self._spellings(value, kind, unit, like) if isinstance(kind, Number) else ()
        return next((one for one in spellings if self.means(one, value, kind, unit)), value)

    def text(self, number: float) -> str:
        text = shown(float(number))
        if len(text.partition(".")[2]) == 3 and not self.marks.decimal:
            text += "0"  # or the point could be read as a thousands separator
        return text.replace(".", ",") if self.marks.decimal == "," else text

    def _spellings(self, value: float, kind: Number, unit: str, like: Any) -> Iterator[Any]:
        """The best first."""
        typed = like.strip() if isinstance(like, str) else ""
        exact = Decimal(repr(value)).scaleb(2)
        decimals = max(15, len(f"{exact:f}"))
        percentages = [f"{self.text(round(100 * value, 12))}%", f"{exact:.{decimals}f}%"]
        if CLOCK.fullmatch(typed):  # a number in a cell that is formatted as a time means days
            yield f"{value // 60:.0f}:{value % 60:09.6f}".rstrip("0").rstrip(".")
            yield self.text(value)
        if isinstance(like, Percent):
            yield Percent(value)
        if unit == "%" and 0 < value < 0.01:  # without a % sign, it would be ambiguous
            yield from percentages
        if typed.endswith("%"):
            yield percentages[0]
        number = scaled(value, 1 / scale_of(unit, kind))
        yield self.text(number) if self.in_csv else number
        yield from [f"{self.text(value)} s"] if isinstance(kind, Seconds) else percentages
