"""What a design is meant to do, and which numbers may move to get there.

Both are sentences that `balance` reads. They change no game, so they are no part of a design's id.
"""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from labgames.contract.errors import InputError

Intent = Mapping[str, Sequence[str]]

EXAMPLES = {
    "targets": "average wins level 2 between 60% and 70%",
    "knobs": "levels.*.time_limit from 60 to 300",
}
MAX_SENTENCES, MAX_LENGTH = 200, 500


def read_intent(table: Mapping[str, Any], source: str) -> dict[str, list[str]]:
    """The lists that `table` has, without blank sentences or spare spaces."""
    intent = {}
    for name, example in EXAMPLES.items():
        given = table.get(name) or []
        sentences = [given] if isinstance(given, str) else given
        if not isinstance(sentences, list | tuple) or not all(
            isinstance(sentence, str) for sentence in sentences
        ):
            raise InputError(
                f'{source}: {name}: give a list of sentences, as in {name} = ["{example}"], '
                f"not {reprlib.repr(given)}."
            )
        if len(sentences) > MAX_SENTENCES or any(len(one) > MAX_LENGTH for one in sentences):
            raise InputError(
                f"{source}: {name}: give at most {MAX_SENTENCES}, of {MAX_LENGTH} characters each."
            )
        if tidy := [" ".join(sentence.split()) for sentence in sentences if sentence.strip()]:
            intent[name] = tidy
    return intent
