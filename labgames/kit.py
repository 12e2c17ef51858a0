"""The parts for a game or a bot of your own. See docs/own-game.md."""

from labgames.core.bots import plan
from labgames.core.game import State
from labgames.core.luck import Luck, uniform, wobble
from labgames.core.parameters import Chance, Count, Number, Seconds, reading
from labgames.core.records import Capacity, Record
from labgames.core.schema import Schema
from labgames.own_games import BLANK, new_game

__all__ = [
    "BLANK",
    "Capacity",
    "Chance",
    "Count",
    "Luck",
    "Number",
    "Record",
    "Schema",
    "Seconds",
    "State",
    "new_game",
    "plan",
    "reading",
    "uniform",
    "wobble",
]
