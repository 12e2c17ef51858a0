"""A design as TOML, whose comments and layout a saved copy keeps."""

import re
import tomllib
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit

from labgames.designs.targets.intent import Intent

# Slips that people make in TOML, and what to type instead.
_TYPING_HINTS = {
    "^```": "Remove the lines of backticks that were copied with the text.",
    "\xa0": "This line has a no-break space, as pasted text may. Type a plain one.",
    r"[“”‘’]": 'Use straight quotes: "like this".',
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


def loads(text: str) -> dict[str, Any]:
    """Raises a ValueError that says how to mend the text."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explain(error, text)) from None
    except ValueError:
        raise ValueError("a number in it has too many digits.") from None
    except RecursionError:
        raise ValueError("its brackets nest too deeply to be a design.") from None


def dumps(header: Mapping[str, Any], intent: Intent, table: Mapping[str, Any], text: str) -> str:
    """With the layout and comments of `text`."""
    document = tomlkit.parse(text)
    lists = {name: tomlkit.item(list(intent[name])).multiline(True) for name in intent}
    _update(document, {**header, **lists, **_with_drawings(table)})
    return tomlkit.dumps(document)


def _with_drawings(value: Any) -> Any:
    """With each drawing on lines of its own, so that it can still be read and edited."""
    if isinstance(value, Mapping):
        return {name: _with_drawings(entry) for name, entry in value.items()}
    if isinstance(value, str) and "\n" in value:
        quoted = tomlkit.string(value.replace("\r\n", "\n").lstrip("\n"), multiline=True)
        # TOML drops a line end that follows the opening quotes.
        return tomlkit.value(quoted.as_string().replace('"""', '"""\n', 1))
    return value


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
