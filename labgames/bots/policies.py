"""Bots that any game of records can have: one that plays by a policy, and one that loops."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from labgames.bots.bot import MAX_NOTES, Mind, plan
from labgames.contract.game import WAIT, Game
from labgames.contract.luck import uniform
from labgames.contract.records import snapshot
from labgames.contract.rules import rule

_NESTED = list, SimpleNamespace


def seen_and_legal(game: Game, sight: Any) -> tuple[dict[str, Any], list[Any]]:
    """As a policy takes them. The last move is None, which waits."""
    plain, controls = snapshot(sight), game.controls
    numbers = np.array(_flat(controls.numbers(plain) if controls.numbers else plain), float)
    return {"sight": numbers}, [*controls.legal(plain), None]


def _flat(value: Any) -> list[float]:
    numbers: list[float] = []
    for part in value if isinstance(value, list) else vars(value).values():
        numbers += _flat(part) if isinstance(part, _NESTED) else [part]
    return numbers


def by_policy(game: Game, teacher: Any) -> Any:
    """A function for a slow bot."""

    def policy(sight: Any, mind: Mind) -> Any:
        seen, legal = seen_and_legal(game, sight)
        draw = uniform(mind.luck)
        return legal[teacher.policy().choose([(None, 0, seen, legal, None)], [draw])[0]]

    return policy


@rule
def in_a_loop(sight: Any, mind: Mind) -> None:
    """Its notes are how many inputs it has made, how many the loop has, and those inputs.

    The last note is the input that leaves a screen between levels, where no time passes.
    """
    made, length, action = int(mind.notes[0]), int(mind.notes[1]), WAIT
    if length > 0:
        action = int(mind.notes[2 + made % length])
    mind.notes[0] = made + 1
    plan(mind, int(mind.notes[MAX_NOTES - 1]), 0)
    plan(mind, action, round(1000 / mind.taps_per_second))
