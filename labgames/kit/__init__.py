"""The parts for a game or a bot of your own. See docs/kit.md."""

from labgames.bots.bot import plan
from labgames.contract.game import State
from labgames.contract.luck import Luck, uniform, wobble
from labgames.contract.records import Capacity, Record
from labgames.designs.parameters import Chance, Count, Number, Seconds, reading
from labgames.designs.schema import Schema
from labgames.kit.games import new_game
from labgames.kit.rules import BLANK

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
