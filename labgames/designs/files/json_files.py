"""A design as JSON.

Named entries are arrays of objects, such as [{"food": "cakes", "goal": 10}]. Unity's JsonUtility
cannot read an object whose keys vary, and not every engine keeps the order of keys.
"""

import json
from collections.abc import Mapping
from typing import Any, NoReturn, get_origin

from labgames.designs.design_table import shown
from labgames.designs.outline import singular
from labgames.designs.schema import entry_holder, holder_of, is_schema


def dumps(table: Mapping[str, Any], schema: Any) -> str:
    return json.dumps(_with_arrays(table, schema), indent=2, ensure_ascii=False) + "\n"


def loads(text: str) -> dict[str, Any]:
    """Raises a ValueError. A null counts as left out."""
    try:
        table = json.loads(
            text, object_pairs_hook=_object, parse_constant=_refuse, parse_int=_whole
        )
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()[:200]
        raise ValueError(
            f"this is not valid JSON: {error}.\n    {line}\n"
            "JSON has double quotes, no comments, and no comma after a last value."
        ) from None
    except RecursionError:
        raise ValueError("its brackets nest too deeply to be a design.") from None
    if not isinstance(table, dict):
        raise ValueError('a design is one object of named values, as in {"game": "pastry", ...}.')
    return table


def with_names(value: Any, holder: Any, field: str = "") -> Any:
    """The same, with each array of entries as a table of them by name."""
    if is_schema(holder) and isinstance(value, dict):
        return {name: with_names(one, holder_of(holder, name), name) for name, one in value.items()}
    if get_origin(holder) not in (dict, list):
        return value
    entry_schema = entry_holder(holder)
    if (
        isinstance(value, list)
        and is_schema(entry_schema)
        and all(isinstance(one, dict) for one in value)
    ):
        value = _named(value, field, _key(field, entry_schema), get_origin(holder) is list)
    if not isinstance(value, dict):
        return value
    return {name: with_names(entry, entry_schema) for name, entry in value.items()}


def _named(entries: list[dict[str, Any]], field: str, key: str, listed: bool) -> dict[str, Any]:
    table = {}
    for number, entry in enumerate(entries, 1):
        if key not in entry and not listed:
            raise ValueError(f'{field}: entry {number} has no "{key}" to say which it is.')
        if (name := shown(entry.get(key, number))) in table:
            raise ValueError(f"{field}: {key} {name!r} is given twice. Keep one.")
        table[name] = {one: value for one, value in entry.items() if one != key}
    return table


def _with_arrays(value: Any, holder: Any, field: str = "") -> Any:
    if is_schema(holder):
        return {key: _with_arrays(one, holder_of(holder, key), key) for key, one in value.items()}
    if get_origin(holder) is list:
        return [_with_arrays(entry, entry_holder(holder)) for entry in value]
    if get_origin(holder) is dict:
        entry_schema = entry_holder(holder)
        numbered = field == "levels" and all(name.isdecimal() for name in value)
        return [
            {_key(field, entry_schema): int(name) if numbered else name}
            | _with_arrays(entry, entry_schema)
            for name, entry in value.items()
        ]
    return value


def _key(field: str, entry_schema: Any) -> str:
    """What holds an entry's name: "food" among foods."""
    noun = singular(field)
    return f"{noun}_name" if noun in entry_schema.model_fields else noun


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for name, value in pairs:
        if name in table:
            raise ValueError(f"the name {name!r:.60} is used twice in one object. Keep one.")
        table[name] = value
    return {name: value for name, value in table.items() if value is not None}


def _whole(digits: str) -> int:
    if len(digits) > 310:
        raise ValueError("a number in it has too many digits.")
    return int(digits)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"it holds {constant}, which is not a number that a design can have.")
