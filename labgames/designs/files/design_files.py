"""Finding and reading design files."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from labgames import folders
from labgames.contract.errors import InputError, unknown
from labgames.designs.design_table import shown
from labgames.designs.files import json_files, toml_files
from labgames.designs.outline import Outline
from labgames.designs.schema import Schema
from labgames.designs.sheets import design_sheets, sheet_cells
from labgames.designs.sheets.design_sheets import LONG_FORMAT, WIDE_FORMAT, Sheet
from labgames.designs.text_files import decoded

FORMAT = 1  # of TOML and JSON
MAX_BYTES, MAX_WORKBOOK_BYTES = 1_000_000, 20_000_000
SUFFIXES = (".toml", *sheet_cells.SUFFIXES, ".json")

_OTHER_WORKBOOKS = (".ods", ".xls", ".xlsb", ".xlsm", ".numbers")
_PRESET_NAME = re.compile(r"[\w -]+(\.\d[\w -]*)*")  # as in v1.2, where .2 is no file type


@dataclass(frozen=True)
class Values:
    """What a file gives, in nested tables."""

    table: dict[str, Any]
    may_be_partial: bool = False
    blanks: list[str] = field(default_factory=list)  # the rows that name a parameter and no value
    left_out: list[str] = field(default_factory=list)  # a sentence for each table that is not read
    unread: list[str] = field(default_factory=list)  # columns of numbers that are taken for notes


@dataclass(frozen=True)
class DesignFile:
    game: str | None  # None if the file does not say
    # Reading needs the game's schema. Only a sheet calls for its outline, which takes a moment.
    values: Callable[[type[Schema], Callable[[], Outline]], Values]
    text: str = ""


def as_written(game: str) -> Path:
    return folders.shipped_data() / game / "as_written.toml"


def locate(game: str, source: str | os.PathLike[str]) -> Path:
    """The file that a preset name or a path stands for. The user's own presets come first."""
    if not is_preset_name(source):
        return folders.expanded(source)
    known = presets(game)
    if source not in known:
        file = f"{source}.toml"
        hint = f"For the file, give {file}." if Path(file).is_file() else "Or give a .toml path."
        raise InputError(f"{game}: {unknown('preset', source, known)} {hint}")
    return known[str(source)]


def presets(game: str) -> dict[str, Path]:
    places = (folders.shipped_data() / game, folders.own_presets(game))
    return {path.stem: path for place in places for path in sorted(place.glob("*.toml"))}


def is_preset_name(source: object) -> bool:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Give a preset name or a path, not {source!r}.")
    return isinstance(source, str) and bool(_PRESET_NAME.fullmatch(source))


def read(path: Path) -> DesignFile:
    suffix = path.suffix.lower()
    with naming(path):
        content = content_of(path)
        if not content.strip():
            raise ValueError("the file is empty.")
        if suffix in _OTHER_WORKBOOKS:
            raise ValueError("save it as .xlsx or .csv, which labgames can read.")
        if suffix in sheet_cells.SUFFIXES:
            return sheet_file(Sheet.read(content, suffix))
        text = decoded(content)
        table = json_files.loads(text) if suffix == ".json" else toml_files.loads(text)
        _check_format(table.pop("format", FORMAT), FORMAT)
    game = str(table.pop("game")) if "game" in table else None
    if suffix == ".json":
        return DesignFile(
            game, lambda schema, _: Values(json_files.with_names(table, schema), True)
        )
    return DesignFile(game, lambda *_: Values(table), text)


def content_of(path: Path) -> bytes:
    try:
        if not path.is_file():
            folders.refuse_a_device(path.name)  # on Windows, reading con would wait for ever
        with path.open("rb") as opened:
            content = opened.read(MAX_WORKBOOK_BYTES + 1)
    except OSError as error:
        raise ValueError(
            f"cannot read it: {error.strerror}. Paths start from {Path.cwd()}."
        ) from None
    check_size(path, content)
    return content


def check_size(path: Path, content: bytes) -> None:
    most = MAX_WORKBOOK_BYTES if path.suffix.lower() == ".xlsx" else MAX_BYTES
    if len(content) > most:
        raise ValueError(f"a design file may hold at most {most:,} bytes.")


def sheet_file(sheet: Sheet) -> DesignFile:
    version = _check_format(sheet.header.get("format", LONG_FORMAT), WIDE_FORMAT)

    def values(_: type[Schema], make_outline: Callable[[], Outline]) -> Values:
        outline = make_outline()
        layout = sheet.layout(outline)[1]
        table = design_sheets.table_of(layout, outline)
        long = [cell for cell in layout.cells if not cell.block.table]
        # What `save` wrote in the long layout is whole, so a gap in it is an accident.
        whole = "format" in sheet.header and version == LONG_FORMAT and long == layout.cells
        blanks = [cell.where for cell in long if cell.kind and cell.value is None]
        return Values(table, not whole, blanks, layout.left_out, layout.unread)

    return DesignFile(sheet.header.get("game"), values)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Makes a ValueError an InputError that starts with the path."""
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _check_format(stated: object, newest: int) -> int:
    """A spreadsheet may show the version as 1.00."""
    version = re.sub(r"[.,]0*$", "", shown(stated))
    if version not in map(str, range(1, newest + 1)):
        raise ValueError(
            f"format is {stated!r:.40}, and this labgames reads up to format = {newest}. "
            "If a newer labgames wrote the file, upgrade."
        )
    return int(version)
