"""What a run of a class game reports: the usual columns, and the game's public attributes."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from enum import Enum
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.contract.game import Columns
from labgames.engine.plain.classes.referee import Numbers, Referee, State

MAX_ENTRIES = 100  # a longer list or dict gives no columns

_NOT_COLUMNS = {"numbers", "random", "player", "score", "seconds"}
_TAKEN = {"run", "won", "cut_off", "reason", "moves", "seed", "bot", "level", "design_id", "done"}
_BARE = {bool, int, float, str, type(None)}
_NUMBERS = _BARE - {str}
_LARGEST_WHOLE = 2**53  # a float holds every whole number up to this


def columns_of(states: Sequence[State], referee: Referee, numbers: Numbers) -> Columns:
    return as_columns([row_of(state, referee, numbers) for state in states], counters(states))


def row_of(state: State, referee: Referee, numbers: Numbers) -> dict[str, Any]:
    row = {
        "run": state.run,
        "won": state.won,
        "cut_off": not state.done,
        "seconds": float(referee.seconds(state)),
        "score": state.game.score,
        "reason": state.reason or "cut_off",
        "moves": state.moves_made,
    }
    if referee.players > 1:
        row["winner"] = math.nan if state.winner is None else float(state.winner)
        row["draw"] = state.done and state.winner is None and not state.won
    if len(numbers.levels) > 1:
        row["level_reached"] = state.level_index + 1
    for name, value in vars(state.game).items():
        if name in _NOT_COLUMNS or name[0] == "_" or (name == "level" and numbers.levels):
            continue
        if type(value) in _BARE:
            row[f"final_{name}" if name in row or name in _TAKEN else name] = value
        else:
            _add_other(row, name, value)
    return row


def column_name(attribute: str) -> str:
    return f"final_{attribute}" if attribute in _TAKEN else attribute


def counters(states: Sequence[State]) -> tuple[str, ...]:
    """The prefixes of Counter and defaultdict columns, in which a missing entry is 0, not blank."""
    own = vars(states[0].game).items() if states else ()
    return tuple(f"{name}_" for name, value in own if isinstance(value, Counter | defaultdict))


def as_columns(rows: Sequence[Mapping[str, Any]], counted: tuple[str, ...]) -> Columns:
    names: dict[str, Any] = {}
    for row in rows:
        names.update(row)
    blanks = {name: 0 if name.startswith(counted) else None for name in names}
    return {name: as_array([row.get(name, blanks[name]) for row in rows]) for name in names}


def _add_other(row: dict[str, Any], name: str, value: Any) -> None:
    if isinstance(value, Enum | Real | str | np.generic):
        row[f"final_{name}" if name in row or name in _TAKEN else name] = _bare(value)
        return
    value = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(value, dict | list | tuple | deque) or len(value) > MAX_ENTRIES:
        return
    keys, entries = (
        (value, value.values()) if isinstance(value, dict) else (range(len(value)), value)
    )
    if not _NUMBERS.issuperset(map(type, entries)):
        # Text is ruled out first, since `isinstance` is slow on an abstract class.
        if str in map(type, entries) or not all(
            entry is None or isinstance(entry, Real | np.bool_) for entry in entries
        ):
            return
        entries = [_bare(entry) for entry in entries]
    for key, entry in zip(keys, entries, strict=True):
        column = f"{name}_{key.name if isinstance(key, Enum) else key}"
        row[f"final_{column}" if column in row else column] = entry


def _bare(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, bool | str):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


def as_array(values: list[Any]) -> NDArray[Any]:
    kinds = set(map(type, values))
    if kinds == {bool}:
        return np.array(values, bool)
    if kinds <= {bool, int} and max(map(abs, values)) <= _LARGEST_WHOLE:
        return np.array(values, np.int64)
    if str in kinds:
        return np.array([math.nan if value is None else value for value in values], object)
    return np.array(list(map(_as_float, values)))


def _as_float(value: Any) -> float:
    try:
        return math.nan if value is None else float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf
