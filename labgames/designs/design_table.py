"""How a design shows in a notebook."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from labgames.designs.schema import Schema
from labgames.designs.text_files import FileText

_HEADINGS = ("parameter", "value", "unit", "meaning", "origin")
_DRAWING = "text-align: left; white-space: pre; font-family: monospace; line-height: 1"


def design_table(caption: str, values: Schema, as_written: Schema) -> str:
    """An HTML table of `values`. Whatever differs from `as_written` is marked as tuned."""
    written = {name: value for name, value, _ in as_written.parameters()}
    rows = []
    for name, value, kind in values.parameters():
        if written.get(name, value) != value:
            origin = f"tuned (as written: {shown(written[name])})"
        else:
            origin = "given" if kind.given and name in written else "chosen"
        rows.append((name, shown(value), kind.unit, kind.meaning, origin))
    return html_table(caption, _HEADINGS, rows)


def html_table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    box = Element("div", style="max-height: 24em; overflow-y: auto")
    table = SubElement(box, "table")
    SubElement(table, "caption", style="caption-side: top; font-weight: bold").text = caption
    _add_row(SubElement(table, "thead"), "th", headings)
    body = SubElement(table, "tbody")
    for row in rows:
        _add_row(body, "td", row)
    return tostring(box, encoding="unicode", method="html")


def shown(value: object) -> str:
    """A value as one would type it in a design file."""
    if isinstance(value, FileText):
        return value.name or value.source
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _add_row(parent: Element, tag: str, cells: Sequence[str]) -> None:
    row = SubElement(parent, "tr")
    for text in cells:
        SubElement(row, tag, style=_DRAWING if "\n" in text else "text-align: left").text = text
