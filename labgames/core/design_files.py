"""Finding, reading and writing design files."""

import io
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from labgames.core import design_sheets, folders, sheets
from labgames.core.design_table import shown
from labgames.core.errors import InputError, unknown
from labgames.core.intent import Intent
from labgames.core.schema import Schema, as_table
from labgames.core.text_files import FileText

FORMAT = 1
MAX_BYTES = 1_000_000
SUFFIXES = (".toml", *sheets.SUFFIXES)

_OTHER_WORKBOOKS = (".ods", ".xls", ".xlsb", ".xlsm", ".numbers")
_PRESET_NAME = re.compile(r"[\w -]+")
# Slips that people make in TOML, and what to type instead.
_TYPING_HINTS = {
    "^```": "Remove the lines of backticks that were copied with the text.",
    "\xa0": "This line has a no-break space, as pasted text may. Type a plain one.",
    r"[“”‘’]": 'Use straight quotes: "like this".',  # noqa: RUF001
    r"^[^=\[\"]*(\w +\w|[^\x00-\x7f])[^=\"]*=": "Put a name with a space or an accent in quotes.",
    r"=\s*[\d._]+\s+\w+\s*=": "Put a comma between two values.",
    r"=\s*[$€£¥]": "Give the bare number, with no currency sign and no commas, as in 1000.",
    r"=\s*[\d.]+\s*%": 'Put a percentage in quotes, as in "20%".',
    r"=\s*\d+,\d": "Write numbers with a decimal point and no commas, as in 0.25 or 1000.",
    r"=\s*\.\d": "Put a digit before the point, as in 0.25.",
    r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b": "Write true or false, in lower case.",
    r"=\s*[\d.]+\s*[A-Za-z:]": "Give the bare number, with no unit. Times are in seconds.",
    r"=\s*(?!true|false)[A-Za-z]": 'Put text in quotes, "like this".',
}


@dataclass(frozen=True)
class DesignFile:
    game: str | None  # None if the file does not say
    table: Callable[[str, type[Schema]], dict[str, Any]]  # a sheet's rows need their game to read
    text: str


def as_written(game: str) -> Path:
    return folders.shipped_data() / game / "as_written.toml"


def locate(game: str, source: str | os.PathLike[str]) -> Path:
    """The file that a preset name or a path stands for. The user's own presets come first."""
    if not is_preset_name(source):
        return folders.expanded(source)
    known = presets(game)
    if source not in known:
        raise InputError(f"{game}: {unknown('preset', source, known)} Or give a .toml path.")
    return known[str(source)]


def presets(game: str) -> dict[str, Path]:
    places = (folders.shipped_data() / game, folders.own_presets(game))
    return {path.stem: path for place in places for path in sorted(place.glob("*.toml"))}


def read(path: Path) -> DesignFile:
    try:
        with path.open("rb") as opened:
            content = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{path}: cannot read it: {error.strerror}. Paths start from {Path.cwd()}."
        ) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path}: a design file may hold at most {MAX_BYTES:,} bytes.")
    if not content.strip():
        raise InputError(f"{path}: the file is empty.")
    suffix = path.suffix.lower()
    if suffix in _OTHER_WORKBOOKS:
        raise InputError(f"{path}: save it as .xlsx or .csv, which labgames can read.")
    version, file = (_read_sheet if suffix in sheets.SUFFIXES else _read_toml)(path, content)
    if str(version) != str(FORMAT):
        raise InputError(
            f"{path}: format is {version!r}, and this labgames reads format = {FORMAT}. "
            "If a newer labgames wrote the file, upgrade."
        )
    return file


def _read_toml(path: Path, content: bytes) -> tuple[object, DesignFile]:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
        table = tomllib.loads(text)
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {_explain(error, text)}") from None
    except ValueError:
        raise InputError(f"{path}: a number in it has too many digits.") from None
    except RecursionError:
        raise InputError(f"{path}: its brackets nest too deeply to be a design.") from None
    version, game = table.pop("format", FORMAT), table.pop("game", None)
    return version, DesignFile(None if game is None else str(game), lambda *_: table, text)


def _read_sheet(path: Path, content: bytes) -> tuple[object, DesignFile]:
    with _naming(path):
        sheet = sheets.read(content, path.suffix.lower(), design_sheets.HEADINGS)
        cells = design_sheets.cells_of(sheet)
    header = {name.lower(): shown(value).strip().lower() for _, name, value in cells}
    body = [cell for cell in cells if cell[1].lower() not in ("format", "game")]

    def table(game: str, schema: type[Schema]) -> dict[str, Any]:
        model = read(as_written(game)).table(game, schema) if as_written(game).exists() else {}
        with _naming(path):
            return design_sheets.table_of(body, schema, model, sheet.delimiter)

    return header.get("format", FORMAT), DesignFile(header.get("game"), table, "")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def write(
    game: str, values: Schema, intent: Intent, text: str, target: str | os.PathLike[str]
) -> Path:
    """Save a design, and return the path."""
    named = is_preset_name(target)
    path = folders.own_presets(game) / f"{target}.toml" if named else folders.expanded(target)
    suffix, header = path.suffix.lower(), {"format": FORMAT, "game": game}
    if suffix not in SUFFIXES:
        raise InputError(
            f"{path}: give a path that ends in .toml, .csv or .xlsx, or a plain preset name."
        )
    guarded = (as_written(game), folders.own_presets(game) / "as_written.toml")
    if path.resolve() in [one.resolve() for one in guarded]:
        raise InputError(f"{path}: as_written holds the designer's numbers. Use another name.")
    try:  # making a workbook needs the disk too
        if suffix in sheets.SUFFIXES:
            with _naming(path):
                rows = design_sheets.rows_of(values, header, intent, path.parent)
                content = sheets.to_bytes(rows, suffix)
        else:
            content = as_toml(game, values, intent, text, path.parent).encode()
        if len(content) > MAX_BYTES:
            raise InputError(f"{path}: a design file may hold at most {MAX_BYTES:,} bytes.")
        if named:
            path.parent.mkdir(parents=True, exist_ok=True)
        folders.write_atomically(path, content)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}. Nothing changed.") from None
    return path


def as_toml(game: str, values: Schema, intent: Intent, text: str, folder: Path) -> str:
    """A file for `folder`, with the layout and comments of `text`."""
    document = tomlkit.parse(text)
    header = {"format": FORMAT, "game": game}
    lists = {name: tomlkit.item(list(intent[name])).multiline(True) for name in intent}
    _update(document, {**header, **lists, **_as_saved(as_table(values), folder)})
    return tomlkit.dumps(document)


def is_preset_name(source: object) -> bool:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Give a preset name or a path, not {source!r}.")
    return isinstance(source, str) and bool(_PRESET_NAME.fullmatch(source))


def _as_saved(value: Any, folder: Path) -> Any:
    """With each drawing on lines of its own, so that it can still be read and edited."""
    if isinstance(value, Mapping):
        return {name: _as_saved(entry, folder) for name, entry in value.items()}
    text = value.as_saved(folder) if isinstance(value, FileText) else value
    if isinstance(text, str) and "\n" in text:
        quoted = tomlkit.string(text.replace("\r\n", "\n").lstrip("\n"), multiline=True)
        # TOML drops a line end that follows the opening quotes.
        return tomlkit.value(quoted.as_string().replace('"""', '"""\n', 1))
    return text


def _update(written: MutableMapping[str, Any], table: Mapping[str, Any]) -> None:
    """Make `written` equal to `table`, touching only what differs."""
    for name in [name for name in written if name not in table]:
        del written[name]
    for name, value in table.items():
        old = written.get(name)
        if isinstance(value, dict) and isinstance(old, dict) and _can_update(old, value):
            _update(old, value)
        elif _are_tables(value) and _are_tables(old) and len(written[name]) == len(value):
            for written_entry, entry in zip(written[name], value, strict=True):
                _update(written_entry, entry)
        elif isinstance(value, dict) or not _same(old, value):
            whole = isinstance(value, float) and value.is_integer()
            written[name] = int(value) if whole else value


def _are_tables(entries: object) -> bool:
    return isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)


def _same(old: object, new: object) -> bool:
    if isinstance(old, str) and isinstance(new, str):
        return old.strip() == new.strip()  # a drawing may or may not start on a line of its own
    return old == new


def _can_update(written: Mapping[str, Any], table: Mapping[str, Any]) -> bool:
    """Whether updating leaves named entries, such as foods, in their order, which matters."""
    if not all(isinstance(entry, dict) for entry in table.values()):
        return True
    kept = [name for name in written if name in table]
    return kept == list(table)[: len(kept)]


def _explain(error: tomllib.TOMLDecodeError, text: str) -> str:
    """Quote the line that the parser stopped at, and say how to mend it if the slip is known."""
    position = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(position[1]) - 1 if position else -1].strip()[:200]
    code = line.partition("#")[0]
    hint = next((fix for slip, fix in _TYPING_HINTS.items() if re.search(slip, code)), "")
    if re.search("Cannot (overwrite|declare)", str(error)):
        hint = "This name is used twice. Rename or remove one."
    return f"this is not valid TOML: {error}.\n    {line}\n{hint}".rstrip()
