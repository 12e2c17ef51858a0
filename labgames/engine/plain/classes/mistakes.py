"""Mistakes that would silently make a class game's results wrong, sought on first use."""

import copy
import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import Any

import numpy as np

from labgames.contract.errors import InputError, RuleError
from labgames.contract.game import NEVER
from labgames.engine.plain.classes.referee import Numbers, Referee, State
from labgames.engine.plain.classes.runs import ClassRuns
from labgames.engine.plain.classes.seats import Player
from labgames.own_code import class_code, parcels
from labgames.own_code.printing import diverted_prints

_TRIAL_STEPS = 3000  # moves or ticks of each trial run
_WATCHED_CHOICES = 150  # in a run, around each of which the whole state is compared
_HASH_SEEDS = "1", "2", "3", "4"

_GLOBAL_RANDOM = (
    "{who} uses Python's or NumPy's global random numbers, so no run could be played again{place}"
    "\nUse self.random in the game, and game.random in a bot. They have the same methods as the "
    "random module."
)


class _MistakeError(InputError):
    pass


def look_for(
    referee: Referee, numbers: Numbers, players: Sequence[Player], seed: int, runs: int
) -> None:
    """Raises an InputError. An exception in a trial run is left for the real one to report."""
    cls, bots = referee.cls, [player.choose for player in players if player.choose]
    functions = class_code.functions_of(cls, bots)
    if found := class_code.global_random(functions):
        raise InputError(_GLOBAL_RANDOM.format(who=found[0], place=f", at {found[1]}"))
    trial = partial(trial_runs, referee, numbers, players, seed, runs)
    shared = class_code.shared_values(cls, functions)
    before, luck = written_out(shared), _global_luck()
    with diverted_prints():  # what the code prints belongs to the real runs
        first = trial(watch=True)
        after, drew = written_out(class_code.shared_values(cls, functions)), _global_luck() != luck
        luck, second = _global_luck(), trial()
    if drew and _global_luck() != luck:  # check twice: another thread may have drawn once
        raise InputError(_GLOBAL_RANDOM.format(who=cls.__name__, place="."))
    changed = [name for name in after if after[name] != before.get(name)]
    # A private cache does no harm, so long as the runs come out the same.
    if public := [
        name for name in changed if name.startswith(f"{cls.__name__}.") and "._" not in name
    ]:
        raise _shared(public[0])
    if first != second:
        raise _shared(changed[0]) if changed else _unrepeatable(cls.__name__, first, second)
    if place := class_code.first_set(functions, shared):
        _refuse_set_order(cls.__name__, trial, first, place)


def trial_runs(
    referee: Referee,
    numbers: Numbers,
    players: Sequence[Player],
    seed: int,
    runs: int,
    watch: bool = False,
) -> list[dict[str, str]]:
    """Each trial run's final state. With `watch`, refuse unexpected changes to the game."""
    endings = []
    for number in range(runs):
        state = referee.new(numbers, seed, number)
        own_referee, own_players = (
            _watched(referee, players, state) if watch else (referee, players)
        )
        run = ClassRuns(own_referee, numbers, own_players, [state], "")
        run.most_moves = _TRIAL_STEPS
        try:
            run.play_logged(round(_TRIAL_STEPS * referee.tick_ms) if referee.tick else NEVER)
        except RuleError as error:
            if isinstance(error.__cause__, _MistakeError):
                raise
        referee.copy(state)  # which refuses what cannot be copied
        endings.append(written_out(vars(state.game) | {"the order of its moves": run.logs}))
    return endings


def written_out(values: Mapping[str, Any]) -> dict[str, str]:
    """Each as text that is the same in every process."""
    return {name: repr(_bare(value, ())) for name, value in values.items() if name != "numbers"}


def _watched(referee: Referee, players: Sequence[Player], state: State) -> tuple[Referee, Any]:
    turns = iter(range(3 * _WATCHED_CHOICES))

    def harmless(function: Callable[..., Any], who: str, advice: str) -> Callable[..., Any]:
        def call(game: Any, *more: Any) -> Any:
            if next(turns, None) is None:
                return function(game, *more)
            own, real = dict(vars(game)), written_out(vars(state.game))
            answer = function(game, *more)
            now = written_out(vars(state.game))
            altered = [name for name in now | real if now.get(name) != real.get(name)]
            if game is not state.game:  # a bot's own view of it
                altered += [
                    name for name, value in own.items() if vars(game).get(name) is not value
                ]
            if altered:
                raise _MistakeError(f"{who} alters the game: it changes {altered[0]}. {advice}")
            return answer

        return call

    watched, in_play = copy.copy(referee), "Change the game, and draw its luck, only in play()."
    watched.legal = harmless(referee.legal, "moves()", in_play)  # type: ignore[method-assign]
    if referee.see:
        watched.see = harmless(referee.see, "see()", in_play)
    advice = "A bot only looks, and returns a move. Copy a list before you sort or change it."
    return watched, [
        replace(player, choose=harmless(player.choose, f"The bot {player.name}", advice))
        if player.choose
        else player
        for player in players
    ]


def _bare(value: Any, within: tuple[int, ...]) -> Any:
    if value is None or isinstance(value, int | float | str | Enum):
        return value
    if id(value) in within:
        return "itself"
    inner = partial(_bare, within=(*within, id(value)))
    if isinstance(value, Mapping):
        return sorted((repr(inner(key)), inner(entry)) for key, entry in dict(value).items())
    if isinstance(value, set | frozenset):
        return sorted(repr(inner(entry)) for entry in value)
    if isinstance(value, random.Random):
        return hash(value.getstate()[1])
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if hasattr(value, "__len__") and hasattr(value, "__iter__"):
        return [inner(entry) for entry in value]
    if callable(value) or isinstance(value, type(sys)):
        return getattr(value, "__name__", "")
    with suppress(TypeError):
        return type(value).__name__, inner(value.__getstate__())
    return type(value).__name__


def _global_luck() -> object:
    numpy: Any = "numpy.random" in sys.modules and np.random.get_state()
    return random.getstate(), numpy and (numpy[1].tobytes(), numpy[2])


def _shared(name: str) -> InputError:
    return InputError(
        f"{name} is changed during a run and is shared by all of them, so one run changes the "
        f"next. Give each its own in start(), as in self.{name.rpartition('.')[2].lower()} = ..."
    )


def _unrepeatable(title: str, first: list[Any], second: list[Any]) -> InputError:
    return InputError(
        f"{title} plays differently each time on the same seed: {_differing(first, second)} "
        "differs. Draw all luck from self.random, and read neither the time nor a file."
    )


def _differing(first: list[dict[str, str]], second: list[dict[str, str]]) -> str:
    pairs = zip(first, second, strict=True)
    return next(name for a, b in pairs for name in a | b if a.get(name) != b.get(name))


def _refuse_set_order(title: str, trial: Any, here: list[Any], place: str) -> None:
    """The order of a set of text is fixed as Python starts, so only new processes can show it."""
    if (parcel := parcels.packed(trial)) is None:
        return

    def elsewhere(hash_seed: str) -> Any:
        settings = {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command, environment = [sys.executable, "-m", __name__], os.environ | settings
        done = subprocess.run(command, input=parcel, capture_output=True, env=environment)
        return json.loads(done.stdout) if done.returncode == 0 else here

    with ThreadPoolExecutor(len(_HASH_SEEDS)) as pool:
        others = [found for found in pool.map(elsewhere, _HASH_SEEDS) if found != here]
    if others:
        raise InputError(
            f"{title} depends on the order of a set, which changes each time Python starts: "
            f"{_differing(here, others[0])} differs. Its first set is at {place}\nUse sorted(...) "
            "wherever you go through a set, or keep a list."
        )


if __name__ == "__main__":
    with diverted_prints():
        answer = pickle.load(sys.stdin.buffer)()  # sent by the process that started this one
    json.dump(answer, sys.stdout)
