"""Telling a designer where a run of their class game went wrong, and how to see it again."""

import linecache
import traceback
from pathlib import Path

from labgames import folders
from labgames.contract.class_game import Game
from labgames.contract.errors import InputError, RuleError, did_you_mean, unknown
from labgames.engine.plain.classes.referee import Referee, State
from labgames.engine.plain.classes.seats import Sight
from labgames.engine.plain.classes.tables import FrozenTable
from labgames.own_code.references import is_installed

_MOST_FRAMES = 12


def run_error(error: Exception, state: State, referee: Referee, again: str) -> RuleError:
    """`again` is the call that shows this run."""
    own = isinstance(error, InputError)
    summary = str(error) if own else f"{type(error).__name__}: {_explained(error)}"
    when = f"move {state.moves_made:,}" if state.moves_made else "the start"
    when = f"{state.ms / 1000:g} s" if referee.tick else when
    lines = [f"{referee.cls.__name__} stopped in run {state.run} of seed {state.seed}, at {when}."]
    if frames := _own_frames(error):
        lines += ["Traceback (most recent call last):", *frames]
    failure = RuleError("\n".join([*lines, summary, _moves_so_far(state, referee), again]).strip())
    failure.summary = summary
    return failure


def _own_frames(error: Exception) -> list[str]:
    frames = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        file, name = frame.f_code.co_filename, frame.f_code.co_name
        is_ours = (
            Path(file).is_relative_to(folders.PACKAGE) and Path(file).parent.name != "examples"
        )
        if not is_ours and not is_installed(file):
            place = "a cell" if "ipykernel" in file or file.startswith("<ipython") else f'"{file}"'
            text = linecache.getline(file, line).strip()
            frames.append(f"  File {place}, line {line}, in {name}\n    {text}".rstrip())
    return frames[-_MOST_FRAMES:]


def _explained(error: Exception) -> str:
    if isinstance(error, AttributeError) and isinstance(error.obj, Sight):
        seen = [name for name in vars(error.obj) if name[0] != "_"]
        if hasattr(error.obj._lab_state.game, str(error.name)):
            return f"a bot cannot see {error.name!r}. It sees: {', '.join(seen)}."
        return f"in what a bot sees, {unknown('attribute', error.name, seen)}"
    if isinstance(error, AttributeError) and isinstance(error.obj, FrozenTable):
        return f"in these numbers, {unknown('entry', error.name, map(str, error.obj))}"
    if isinstance(error, AttributeError) and isinstance(error.obj, Game):
        hint = did_you_mean(error.name, vars(error.obj))
        return f"{error}. {hint or f'Give self.{error.name} its first value in start.'}".strip()
    return str(error)


def _moves_so_far(state: State, referee: Referee) -> str:
    if not state.moves_made:
        return "No move had been made."
    moves = [
        f"{move!r:.60}" + f" (seat {seat})" * (referee.players > 1)
        for seat, move in state.last_moves
    ]
    which = "The moves so far" if len(moves) == state.moves_made else f"The last {len(moves)} moves"
    return f"{which}: {', '.join(moves)}."
