"""Slips in how a class game is declared, which can be told before it is run."""

import dis
import inspect
import re
from collections.abc import Mapping
from typing import Any

from labgames.contract.class_game import Game
from labgames.contract.errors import InputError, did_you_mean
from labgames.designs.parameters import Count, Number
from labgames.own_code import class_code

RELEASE = "release "  # before a key's name, for the move that letting go of it makes

NAMED_KEYS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Backspace", "Shift")
_NEAR_MISSES = {name[:-1]: name for name in ("players", "targets", "knobs", "bots", "numbers")}
_NEAR_MISSES |= {"setup": "start", "reset": "start", "update": "tick", "legal_moves": "moves"}
_ARGUMENTS = {"start": (), "moves": (), "see": ("player",), "tick": ("seconds",), "click": "xy"}


def check_class(cls: type[Game]) -> None:
    name, own = cls.__name__, class_code.members(cls)
    if "play" not in own:
        raise InputError(f"{name} needs a method play(self, move), which makes one move.")
    Count("Players", 1, 100).check(f"{name}.players", cls.players)
    Number("Tick", 0.001, 10**6).check(f"{name}.tick_seconds", cls.tick_seconds)
    for method, wanted in _ARGUMENTS.items():
        if method in own and not _takes(own[method], len(wanted)):
            raise InputError(f"{name}: write def {method}({', '.join(['self', *wanted])}).")
    if not _takes(cls.play, 1) and (not _takes(cls.play, 0) or "moves" in own or cls.keys):
        raise InputError(f"{name}: write def play(self, move).")
    if not _takes(own.get("__init__", lambda self: None), 0):
        raise InputError(f"{name}: set a game up in start(self), and put its settings in numbers.")
    if taken := [one for one in ("end", "random") if one in own]:
        raise InputError(f"{name}: the lab gives self.{taken[0]}. Call yours something else.")
    if "moves" not in own and not cls.keys and _reads_its_move(cls):
        hint = did_you_mean("moves", own).replace("Did you mean", "Is it misspelt as")
        raise InputError(
            f"{name}: play looks at its move, but there is no method moves(self) to list the legal "
            f"ones. {hint}".rstrip()
        )
    used = class_code.names_used(class_code.functions_of(cls))
    _check_near_misses(cls, used)
    _check_hidden(cls, used)
    _check_keys(name, cls.keys)


def keys_of(cls: type[Game]) -> dict[str, Any]:
    return {_spelt_as_the_stage_does(key): move for key, move in cls.keys.items()}


def _spelt_as_the_stage_does(key: object) -> str:
    return re.sub("(?i)space$", " ", str(key)) if "Backspace" not in str(key) else str(key)


def _takes(method: object, count: int) -> bool:
    try:
        inspect.signature(method).bind(*[None] * (1 + count))  # type: ignore[arg-type]
    except TypeError:
        return False
    return True


def _reads_its_move(cls: type[Game]) -> bool:
    code = cls.play.__code__
    move = code.co_varnames[1 : code.co_argcount][:1]
    steps = dis.get_instructions(code)
    loaded = [step.argval for step in steps if step.opname.startswith("LOAD_FAST")]
    return any(one in move or (isinstance(one, tuple) and set(move) & set(one)) for one in loaded)


def _check_near_misses(cls: type[Game], used: set[str]) -> None:
    """Names that the lab would ignore, and that the class's own rules never use either."""
    name, own = cls.__name__, class_code.members(cls)
    for written, meant in _NEAR_MISSES.items():
        if written in own and meant not in own and (written not in used or written == "player"):
            raise InputError(f"{name}: the lab does not read {written}. Call it {meant}.")
    flags = {"won", "done", "over", "game_over"} & set(class_code.attributes_set(cls))
    if flags and "end" not in used:
        raise InputError(
            f"{name}: setting self.{min(flags)} ends nothing. Call self.end(won=True)."
        )


def _check_hidden(cls: type[Game], used: set[str]) -> None:
    """A misspelt name would leave the deck in plain view."""
    for name in [cls.hidden] if isinstance(cls.hidden, str) else cls.hidden:
        if name not in used:
            hint = did_you_mean(name, class_code.attributes_set(cls))
            raise InputError(f"{cls.__name__}.hidden: the game has no {name!r}. {hint}".rstrip())


def _check_keys(name: str, keys: object) -> None:
    if not isinstance(keys, Mapping):
        raise InputError(
            f'{name}.keys: give a dict of keys and moves, as in {{"ArrowUp": "jump"}}.'
        )
    for written in keys:
        key = _spelt_as_the_stage_does(written).removeprefix(RELEASE)
        if key in {"m", "Escape"}:
            raise InputError(f"{name}.keys: the key m mutes, and Escape pauses. Use another.")
        if key not in NAMED_KEYS and (len(key) != 1 or key != key.lower()):
            raise InputError(
                f"{name}.keys: no key is called {key!r}. Give one character in lower case, or one "
                f"of Space, {', '.join(NAMED_KEYS)}."
            )
