"""Games that people and bots play by the very same rules."""

from labgames.catalog import bot, list_games, load
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.playing import play

__all__ = ["Design", "InputError", "bot", "list_games", "load", "play"]
