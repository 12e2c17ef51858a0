"""Games that people and bots play by the very same rules."""

from labgames.catalog import bot, list_games, load
from labgames.checking import check_game
from labgames.class_games.numbers import number
from labgames.contract.class_game import Game
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.lab.sharing.sharing import share
from labgames.playing import environment, play
from labgames.storage.plays import plays

__all__ = [
    "Design",
    "Game",
    "InputError",
    "bot",
    "check_game",
    "environment",
    "list_games",
    "load",
    "number",
    "play",
    "plays",
    "share",
]
