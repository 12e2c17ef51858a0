"""Telling a designer what went wrong in their function: at which line, and in which run."""

import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from labgames.contract.errors import InputError
from labgames.own_code.references import with_helpers
from labgames.own_code.source_code import quoted, with_inner

WRITES_NUMBERS = (
    "A rule must leave the design's numbers alone, since every run shares them. Keep what changes "
    "in the state."
)
RETURNS_SOMETHING = {  # by whether it is a bot
    False: "must return nothing. Write its result into a field of the record that it is given.",
    True: "must return nothing. Press a key with kit.plan(mind, input, delay_ms).",
}


class CodeError(Exception):
    """What a designer's function did wrong, and where. The engine adds in which run."""

    def __init__(self, name: str, fault: str, place: str = "", advice: str = "") -> None:
        self.name, self._fault, self._place, self._advice = name, fault, place, advice

    @classmethod
    def of(cls, function: types.FunctionType, error: Exception) -> "CodeError":
        """At the last line of the traceback that is in `function` or one of its helpers."""
        name, place, codes = function.__name__, "", codes_of(function)
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_code in codes:
                name, place = name_of(frame.f_code, name), quoted(frame.f_code.co_filename, line)
        if isinstance(error, InputError):  # one of our own checks
            return cls(name, "was stopped", place, str(error))
        return cls(name, f"raised {error!r}", place)

    def in_run(self, state: Any) -> InputError:
        return InputError(
            f"{self.name} {self._fault} in run {state.run} of seed {state.seed}, "
            f"{state.ms / 1000:g} s into the game{f', at {self._place}' if self._place else '.'}"
            f"\n{self._advice}".rstrip()
        )


@contextmanager
def naming_the_run(state: Any) -> Iterator[None]:
    try:
        yield
    except CodeError as error:
        raise error.in_run(state) from error.__cause__  # which a debugger can then open


def codes_of(function: types.FunctionType) -> set[types.CodeType]:
    return {code for one in with_helpers(function) for code in with_inner(one.__code__)}


def name_of(code: types.CodeType, otherwise: str) -> str:
    return code.co_name if code.co_name.isidentifier() else otherwise
