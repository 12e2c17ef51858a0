"""Finding games, designs and bots by name."""

import importlib
import os
import pkgutil
from pathlib import Path

from labgames import folders
from labgames.bots import own_bots
from labgames.bots.bot import Bot
from labgames.bots.finding import AnyBot
from labgames.contract.errors import InputError, unknown
from labgames.contract.game import Game
from labgames.designs.design import Design
from labgames.designs.files import design_files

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
    """The names that `load`, `play` and `bot` accept."""
    return sorted([*shipped_games(), *_own_games])


def shipped_games() -> list[str]:
    return [module.name for module in pkgutil.iter_modules([folders.PACKAGE / "games"])]


def register(game: Game) -> Design:
    """Let a designer's own game be found by its name, in place of any earlier version."""
    design = Design.as_written(game)
    _own_games[game.name] = game
    return design


def find_game(name: object) -> Game:
    if not isinstance(name, str) or name not in list_games():
        titles = _TITLES | {game.title.lower(): game.name for game in _own_games.values()}
        if meant := titles.get(str(name).lower()):
            raise InputError(f"game: {name} is called {meant!r} here.")
        raise InputError(f"game: {unknown('game', name, list_games())}")
    if name in _own_games:
        return _own_games[name]
    game: Game = importlib.import_module(f"labgames.games.{name}").GAME
    return game


def load(game: str | os.PathLike[str], design: str | os.PathLike[str] | None = None) -> Design:
    """Load a design of `game`: a preset name or the path of a file, by default "balanced".

    A path alone will do for a file that names its game, as every saved design does. A sheet or
    a JSON file that gives only some values is laid over "balanced", with a warning.
    """
    if game is None:
        raise InputError(_NO_DESIGN)
    _redirect_a_stray_preset(game, design)
    if design is None and str(game).lower().endswith(design_files.SUFFIXES):
        design = folders.expanded(game)
        named = design_files.read(design).game
        if named is None:
            raise InputError(
                f"{design}: it does not name its game. Give the game first: load(GAME, path)."
            )
        if named not in list_games():
            raise InputError(f"{design}: game: {unknown('game', named, list_games())}")
        game = named
    found, design = find_game(game), "balanced" if design is None else design
    if design in found.presets and design not in design_files.presets(found.name):
        return Design(found, found.presets[str(design)], "as_written")
    return Design.read(found, design_files.locate(found.name, design), lambda: load(game))


def _redirect_a_stray_preset(game: object, design: object) -> None:
    """Refuse `load("mine")` and `load("pastry", "mine.toml")` with the call that was meant."""
    wanted = Path(str(game if design is None else design))
    if (design is None and game in list_games()) or os.path.isfile(wanted):  # noqa: PTH113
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


def as_design(design: Design | str) -> Design:
    """Wherever a design is wanted, a game's name stands for its balanced preset."""
    return design if isinstance(design, Design) else load(design)


def bot(game: str, name: AnyBot = "average", *, slow: bool = False, **limits: float | str) -> Bot:
    """One of the game's bots or a function of your own, with some limits changed.

    Use it wherever a bot's name goes. With `slow`, your function runs as plain Python.
    """
    bots = find_game(game).bots
    return bots.find(own_bots.own_bot(name, slow=True) if slow else name).with_limits(limits)
