"""Project Pachinko's keys and purchases, for the general players."""

from typing import Any

from labgames.contract.controls import Controls
from labgames.games.pachinko.records import Item, Key, Phase, Sight

_BALLS_SHOWN = 12  # of those that fall, and of those on the floor
_NAMES = {int(key): key.name.lower() for key in Key if key} | {
    Key.BUY + item: f"buy {item.name.lower().replace('_', ' ')}" for item in Item
}


def _legal(sight: Sight) -> list[int]:
    if sight.phase == Phase.SHOP:
        return [int(Key.NEXT), *(Key.BUY + item for item in Item if sight.can_buy[item])]
    keys = [Key.LEFT, Key.RIGHT, Key.STOP, Key.JUMP] + [Key.EQUIP] * bool(sight.next_item >= 0)
    return list(map(int, keys))


def _numbers(sight: Sight) -> list[Any]:
    *own, falling, grounded = vars(sight).values()
    lowest = sorted(falling[: sight.fallers], key=lambda ball: -ball.y)
    nearest = sorted(grounded[: sight.grounders], key=lambda ball: abs(ball.x - sight.x))
    no_balls = [[0] * len(vars(falling[0]))] * _BALLS_SHOWN
    return [own, *([*balls, *no_balls][:_BALLS_SHOWN] for balls in (lowest, nearest))]


CONTROLS = Controls(lambda values: _NAMES, _legal, _numbers, Key.NEXT)
