"""The contract's four functions, around a designer's own."""

import math
from collections.abc import Mapping
from typing import Any

from labgames.bots.bot import Mind
from labgames.contract.errors import InputError
from labgames.contract.game import Rules, State
from labgames.contract.luck import luck_paths, reseed
from labgames.contract.records import Record
from labgames.contract.rules import rule
from labgames.engine.own_rules import OwnRules
from labgames.own_code.functions import OwnFunction

BLANK = math.nan  # for what has not happened. The tools leave it out of their means.


def own_rules(
    own: Mapping[str, OwnFunction],
    state: type[State],
    params: type[Record],
    sight: type[Record],
    tick_ms: int,
) -> OwnRules:
    prepare, kinds = _preparing(state), (state, params, sight, Mind)

    def around(functions: Mapping[str, Any]) -> Rules:
        start, tick = functions["start"], functions["tick"]

        def begin(state: State, params: Any) -> None:
            prepare(state)
            state.next_event_ms = tick_ms
            start(state, params)

        def advance(state: State, params: Any, until_ms: int) -> None:
            """Fixed ticks give the same game however time is sliced."""
            while not state.done and state.next_event_ms <= until_ms:
                state.ms = state.next_event_ms
                state.next_event_ms += tick_ms
                tick(state, params)
            if not state.done:
                state.ms = max(state.ms, until_ms)

        return Rules(*kinds, begin, functions["act"], advance, functions["observe"])

    functions = {role: own[role] for role in ("start", "act", "tick", "observe")}
    as_written = around({role: one.frozen for role, one in functions.items()})
    return OwnRules(**vars(as_written), functions=functions, around=around, tick_ms=tick_ms)


def blank_fields(record: type[Record]) -> list[str]:
    defaults = {name: getattr(record, name, 0) for name in record.dtype.names or ()}
    floats = [name for name in defaults if record.dtype[name].kind == "f"]
    return [name for name in floats if isinstance(it := defaults[name], float) and math.isnan(it)]


def _preparing(state: type[State]) -> Any:
    """A rule that seeds the state's `luck`, and blanks the fields that start blank."""
    if (streams := luck_paths(state.dtype)) not in ([], [("luck",)]):
        raise InputError("state: give it one field of Luck, called luck.")
    prepare: Any = (
        rule(lambda it: reseed(it.luck, it.seed, it.run, 1)) if streams else rule(lambda it: None)
    )
    for name in blank_fields(state):
        prepare = _then_blanking(prepare, name)
    return prepare


def _then_blanking(first: Any, name: str) -> Any:
    @rule
    def blank(state: Any) -> None:
        first(state)
        state[name] = BLANK

    return blank
