"""What a game's study adds to the general tools. A game need have no study."""

import importlib
import importlib.util
from functools import cache
from types import ModuleType

from labgames.contract.game import Game


@cache
def study_module(game: Game, name: str) -> ModuleType | None:
    study = f"balance.studies.{game.name}"
    if game.own_code or not all(map(importlib.util.find_spec, (study, f"{study}.{name}"))):
        return None
    return importlib.import_module(f"{study}.{name}")
