"""Any value or move of a class game, in a few words."""

from collections.abc import Collection, Mapping
from enum import Enum
from numbers import Real
from typing import Any

from labgames.stage.app import KEY_NAMES
from labgames.words import amount

_DEEPEST = 3
_MOST_ENTRIES = 200


def heading(name: object) -> str:
    words = str(name).replace("_", " ")
    return words[:1].upper() + words[1:]


def key_name(key: str) -> str:
    return KEY_NAMES.get(key) or heading(key)


def move_name(move: Any) -> str:
    return heading(" ".join(map(in_words, move)) if isinstance(move, tuple) else in_words(move))


def in_words(value: Any, depth: int = 0) -> str:
    if value is None or isinstance(value, bool):
        return {None: "–", True: "yes", False: "no"}[value]
    if isinstance(value, Enum):
        return value.name.lower().replace("_", " ")
    if isinstance(value, Real):
        return amount(value)  # type: ignore[arg-type]
    if isinstance(value, str):
        return value.replace("_", " ")
    if (entries := parts(value, depth + 1)) is None:
        return str(value)
    return "…" if depth >= _DEEPEST else ", ".join(entries) or "none"


def parts(value: Any, depth: int = 0) -> list[str] | None:
    """The words for each entry of a list, a dict or an object. None for anything else."""
    if depth > _DEEPEST:
        return []
    has_own_words = any("__str__" in vars(base) for base in type(value).__mro__[:-1])
    if hasattr(value, "__dict__") and not has_own_words and not isinstance(value, Collection):
        value = {name: one for name, one in vars(value).items() if name[0] != "_"}
    if isinstance(value, Mapping):
        entries = dict(value).items()
        return [
            f"{in_words(name)} {_inner(one, depth)}".removeprefix("name ") for name, one in entries
        ]
    if isinstance(value, Collection) and not isinstance(value, str):
        listed = sorted(value, key=repr) if isinstance(value, set | frozenset) else list(value)
        return [in_words(one, depth) for one in listed[:_MOST_ENTRIES]]
    return None


def _inner(value: Any, depth: int) -> str:
    words = in_words(value, depth)
    return f"({words})" if ", " in words else words


def about_a_move(move: Any, numbers: Mapping[str, Any]) -> str:
    """The numbers of the card or item that it names, if it names one."""
    names = [one for one in (move if isinstance(move, tuple) else [move]) if isinstance(one, str)]
    tables = [table for table in dict(numbers).values() if isinstance(table, dict)]
    rows = [table[name] for name in names for table in tables if name in table]
    return next((in_words(row) for row in rows if isinstance(row, dict)), "")
