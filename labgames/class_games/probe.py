"""What a few runs at random show of a design: its columns, its clock and its length."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from labgames.contract.errors import InputError
from labgames.contract.game import NEVER, Columns
from labgames.engine.decisions import Hands
from labgames.engine.plain.classes import columns
from labgames.engine.plain.classes.referee import Numbers, Referee, State
from labgames.engine.plain.classes.runs import ClassRuns
from labgames.engine.plain.classes.seats import Player
from labgames.own_code.class_code import attributes_set
from labgames.own_code.printing import diverted_prints

_MOST_RUNS, _MOST_STEPS = 20, 5000
_SINGLE_STEPS = 30  # with which the first run starts, to see how its clock moves


class Probe(NamedTuple):
    no_runs: Columns
    counters: tuple[str, ...]
    steps: float  # moves and ticks in a run
    clock_step_ms: int | None


def probe(referee: Referee, numbers: Numbers) -> Probe:
    """A run that fails here is left for a simulation to report, under its own seed."""
    players = [Player("random", None, hands=Hands(gap_ms=200))] * referee.players
    until_ms = round(_MOST_STEPS * referee.tick_ms) if referee.tick else NEVER
    states: list[State] = []
    rows, steps = [], 0
    while len(states) < _MOST_RUNS and steps < _MOST_STEPS:
        states.append(state := referee.new(numbers, 0, len(states)))
        run = ClassRuns(referee, numbers, players, [state], "")
        stops = range(_SINGLE_STEPS if len(states) == 1 and not referee.tick else 0)
        with suppress(InputError), diverted_prints():
            for run.most_moves in *stops, _MOST_STEPS:
                run.play(until_ms)
                rows.append(columns.row_of(state, referee, numbers))
        steps += 1 + state.moves_made + state.ticks
    rows.append(columns.row_of(referee.new(numbers, 0, 0), referee, numbers))
    names = dict.fromkeys(name for row in rows for name in row)
    found = {
        name: columns.as_array([row[name] for row in rows if name in row])[:0] for name in names
    }
    assigned = attributes_set(referee.cls)
    met = {name: value for state in states for name, value in vars(state.game).items()}
    expected = [
        columns.column_name(name) for name in assigned if name not in met and name[0] != "_"
    ]
    expected += _likely_entries(met, numbers.table)
    clocks = [min(round(1000 * row["seconds"]), NEVER) for row in rows]
    has_clock = "seconds" in assigned or any(clocks)
    return Probe(
        found | {name: np.empty(0) for name in expected if name not in found},
        columns.counters(states),
        steps / len(states),
        1 if referee.tick else (int(np.gcd.reduce(clocks)) or 1) if has_clock else None,
    )


def _likely_entries(attributes: Mapping[str, Any], table: Mapping[Any, Any]) -> list[str]:
    """Columns that rarer runs may add: a dict keyed by some cards may gain the other cards."""
    tables = [table[name] for name in table if isinstance(table[name], dict | list)]
    names = [[key for key in one if isinstance(key, str | int)] for one in tables]
    return [
        f"{name}_{key}"
        for name, value in attributes.items()
        if type(value).__module__ in {"builtins", "collections"} and isinstance(value, dict)
        for keys in names
        if value and set(value) <= set(keys) and name[0] != "_"
        for key in keys
    ]
