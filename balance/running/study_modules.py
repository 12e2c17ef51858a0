"""What a game's study adds to the general tools. A game need have no study."""

import importlib
import importlib.util
from functools import cache
from types import ModuleType

from labgames.contract.game import Game


@cache
def study_module(game: Game, name: str) -> ModuleType | None:
    study = f"balance.studies.{game.name}"
    package = importlib.util.find_spec(study)
    if not (package and package.submodule_search_locations):
        return None
    found = importlib.util.find_spec(f"{study}.{name}")
    return importlib.import_module(found.name) if found else None
