"""A class game from a Python file that the designer has named. No design or play ever names one."""

import linecache
import re
import sys
import traceback
import types
from pathlib import Path

from labgames import folders
from labgames.contract.class_game import Game
from labgames.contract.errors import InputError, unknown

_PATH = re.compile(r"(.+\.py)(?::(\w+))?", re.IGNORECASE)

_neighbours: set[str] = set()  # the modules that a game's file has imported from beside it


def is_game_file(source: object) -> bool:
    return isinstance(source, str | Path) and bool(_PATH.fullmatch(str(source)))


def class_in(source: object) -> type[Game]:
    """Runs the file afresh. `source` is its path, and then :Name if it has several games."""
    found = _PATH.fullmatch(str(source))
    assert found
    path, wanted = folders.expanded(found[1]), found[2]
    module = _run(path)
    games = {
        name: one
        for name, one in vars(module).items()
        if isinstance(one, type) and issubclass(one, Game) and one.play is not Game.play
    }
    own = {name: one for name, one in games.items() if one.__module__ == module.__name__} or games
    if wanted and wanted not in games:
        raise InputError(f"{path}: {unknown('game', wanted, games)}")
    if not wanted and len(own) != 1:
        several = f"it has several games. Name one, as in {path}:{next(iter(own), '')}."
        none = "it has no class that is made from labgames.Game and has a method play."
        raise InputError(f"{path}: {several if own else none}")
    return games[wanted] if wanted else next(iter(own.values()))


def function_beside(game: object, name: str) -> types.FunctionType | None:
    """One of that name in the file of a class game."""
    cls = getattr(game, "cls", None)
    found = cls and vars(sys.modules[cls.__module__]).get(name)
    return found if isinstance(found, types.FunctionType) else None


def _run(path: Path) -> types.ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}.") from None
    file = path.resolve()
    module = types.ModuleType(f"game_in_{re.sub(r'[^0-9A-Za-z]', '_', file.stem)}")
    module.__file__, sys.modules[module.__name__] = str(file), module
    while _neighbours:  # which may have been edited too
        sys.modules.pop(_neighbours.pop(), None)
    before = set(sys.modules)
    linecache.checkcache()
    sys.path.insert(0, str(file.parent))
    # Python would trust a neighbour's bytecode after a quick edit that keeps the file's size.
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        exec(compile(source, file, "exec"), vars(module))
    except InputError:
        raise
    except Exception as error:
        inner = error.__traceback__ and error.__traceback__.tb_next
        lines = "".join(traceback.format_exception(type(error), error, inner))
        raise InputError(f"{path} could not be run.\n{lines}".rstrip()) from error
    finally:
        sys.dont_write_bytecode = usual
        sys.path.remove(str(file.parent))
        for name in set(sys.modules) - before:
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == file.parent:
                _neighbours.add(name)
    return module
