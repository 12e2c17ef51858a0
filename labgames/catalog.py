"""Finding games, designs and bots by name."""

import importlib
import os
import pkgutil
from functools import cache
from pathlib import Path

from labgames import folders
from labgames.bots import own_bots
from labgames.bots.bot import Bot
from labgames.bots.finding import AnyBot
from labgames.class_games.files import class_in, is_game_file
from labgames.class_games.game import game_of, name_of
from labgames.contract import class_game
from labgames.contract.errors import InputError, unknown
from labgames.contract.game import Game, Rules
from labgames.designs.design import Design
from labgames.designs.files import design_files

AnyGame = str | os.PathLike[str] | type[class_game.Game]
AnyDesign = Design | AnyGame

# Spelt out, so that a misspelt name imports no game.
_TITLES = {
    "let's farm": "farm",
    "pastry shop": "pastry",
    "project pachinko": "pachinko",
    "salmon": "tailoring",
}

_NO_DESIGN = (
    "The design is None. That is what tune gives as .design when it finds no answer, and its "
    ".nearest then has the nearest miss. Give a design, or the name of a game."
)

_own_games: dict[str, Game] = {}


def list_games() -> list[str]:
    """The names of the four games, and of any that `kit.new_game` has made."""
    return sorted([*shipped_games(), *_own_games])


@cache
def shipped_games() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules([folders.PACKAGE / "games"]))


def register(game: Game) -> Design:
    """Let a designer's own game be found by its name, in place of any earlier version."""
    design = Design.as_written(game)
    _own_games[game.name] = game
    return design


def game_name(source: object) -> str | None:
    """The name of the game that a name, a design or a class stands for, if it stands for one."""
    if isinstance(source, Design):
        return source.game.name
    if isinstance(source, type) and issubclass(source, class_game.Game):
        name = name_of(source)
        return f"my_{name}" if name in shipped_games() else name
    return source if isinstance(source, str) and source in [*list_games(), *_classes()] else None


def _classes() -> dict[str | None, type[class_game.Game]]:
    return {game_name(cls): cls for cls in list(class_game.defined.values())}


def find_game(name: object) -> Game:
    if isinstance(name, Design):
        return name.game
    if isinstance(name, type) and issubclass(name, class_game.Game):
        return game_of(name, str(game_name(name)))
    if isinstance(name, type):
        raise InputError(f"game: write class {name.__name__}(labgames.Game).")
    if hasattr(name, "design"):
        raise InputError(
            f"game: this is a {type(name).__name__}. Give its design, as in found.design."
        )
    if not game_name(name):
        titles = _TITLES | {game.title.lower(): game.name for game in _own_games.values()}
        if meant := titles.get(str(name).lower()):
            raise InputError(f"game: {name} is called {meant!r} here.")
        raise InputError(f"game: {unknown('game', name, list_games())}")
    if name in _own_games:
        return _own_games[str(name)]
    if name not in shipped_games():
        return find_game(_classes()[str(name)])
    game: Game = importlib.import_module(f"labgames.games.{name}").GAME
    return game


def load(game: AnyGame, design: str | os.PathLike[str] | None = None) -> Design:
    """Load a design of `game`: a preset name or the path of a file, by default "balanced".

    `game` is a name, a class made from `labgames.Game`, or the path of a .py file with one.
    A path alone will do for a file that names its game, as every saved design does. A sheet or
    a JSON file that gives only some values is laid over "balanced", with a warning.
    """
    if game is None:
        raise InputError(_NO_DESIGN)
    game = class_in(game) if is_game_file(game) else game
    _redirect_a_stray_preset(game, design)
    if design is None and str(game).lower().endswith(design_files.SUFFIXES):
        design = folders.expanded(str(game))
        named = design_files.read(design).game
        if named is None:
            raise InputError(
                f"{design}: it does not name its game. Give the game first: load(GAME, path)."
            )
        if not game_name(named):
            raise InputError(
                f"{design}: game: {unknown('game', named, list_games())} If it is a game of your "
                "own, run its code first."
            )
        game = named
    found, design = find_game(game), "balanced" if design is None else design
    if design in found.presets and design not in design_files.presets(found.name):
        return Design(found, found.presets[str(design)], "as_written")
    return Design.read(found, design_files.locate(found.name, design), lambda: load(game))


def _redirect_a_stray_preset(game: object, design: object) -> None:
    """Refuse `load("mine")` and `load("pastry", "mine.toml")` with the call that was meant."""
    wanted = Path(str(game if design is None else design))
    if (game_name(game) and (design is None or game not in list_games())) or os.path.isfile(wanted):  # noqa: PTH113
        return
    stem = wanted.name if design_files.is_preset_name(wanted.name) else wanted.stem
    calls = [
        f'labgames.load("{name}", "{stem}")'
        for name in list_games()
        if stem in design_files.presets(name)
        and (design is None or (name == game and stem != wanted.name))
    ]
    if calls:
        advice = f"For the preset, use {' or '.join(calls)}."
        raise InputError(f"{wanted}: there is no such game or file. {advice}")


def as_design(design: AnyDesign) -> Design:
    """Wherever a design is wanted, a game stands for its balanced preset."""
    return design.current() if isinstance(design, Design) else load(design)


def bot(
    game: AnyDesign, name: AnyBot = "average", *, slow: bool = False, **limits: float | str
) -> Bot:
    """One of the game's bots or a function of your own, with some limits or traits changed.

    Use it wherever a bot's name goes. With `slow`, your function runs as plain Python.
    """
    found = find_game(class_in(game) if is_game_file(game) else game)
    is_compiled = isinstance(found.rules, Rules)
    wanted = own_bots.own_bot(name, slow=True) if slow and is_compiled else name
    return found.bots.find(wanted).with_limits(limits)
