"""Games that people and bots play by the very same rules."""

from labgames.catalog import bot, list_games, load
from labgames.contract import check_game
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.playing import play
from labgames.recorded import plays

__all__ = ["Design", "InputError", "bot", "check_game", "list_games", "load", "play", "plays"]
