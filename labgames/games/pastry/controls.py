"""Pastry Shop's keys, for the general players."""

from typing import Any

from labgames.contract.controls import Controls
from labgames.games.pastry.records import MAX_FOODS, Key, Phase, Sight

_NAMES = {int(key): key.name.lower() for key in Key if key}
_ARROWS = Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT


def _legal(sight: Sight) -> list[int]:
    between = [Key.CONTINUE, Key.RESTART] if sight.phase == Phase.FAILED else [Key.CONTINUE]
    return list(map(int, _ARROWS if sight.phase == Phase.PLAYING else between))


def _numbers(sight: Sight) -> list[Any]:
    *own, stations = vars(sight).values()
    return [own, stations[: sight.foods], [0, 0, 0, 0] * (MAX_FOODS - sight.foods)]


CONTROLS = Controls(lambda values: _NAMES, _legal, _numbers, Key.CONTINUE)
