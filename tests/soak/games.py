"""Each game, cut short so that random input reaches its last screens, and the input it takes."""

from dataclasses import dataclass

ARROWS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight")


@dataclass(frozen=True)
class Game:
    name: str
    changes: dict  # to `as_written`
    keys: tuple[str, ...]  # that play it
    pointing: float  # the share of its input that comes from the pointer
    # Where drags begin, as a share of the stage's height, if the game has drags.
    drags_from: tuple[float, float] | None = None


_PASTRY = {"lives": 2, **{f"levels.{level}.time_limit": 5 for level in "123"}}
_FARM = {
    "goal": 300,
    "bonuses": [{"amount": 40, "reward": 50, "length": 3, "time_limit": 3}],
    "fruits.apple.value": 10,
    "fruits.orange.unlock_cost": 20,
    "fruits.banana.unlock_cost": 60,
}
_PACHINKO = {"round_seconds": 4, "coins": 900, "levels.1.rock_rate": 3, "health": 2}
_TAILORING = {
    **{f"levels.{level}.seconds_per_triangle": 0.5 for level in range(1, 10)},
    **{f"levels.{level}.hangers": 2 for level in range(1, 10)},
    **{f"tools.{tool}.owned": 3 for tool in ("scissors", "bolt", "dye", "flip", "stop_hand")},
}

GAMES = {
    game.name: game
    for game in (
        Game("pastry", _PASTRY, ARROWS, 0.15),
        Game("farm", _FARM, tuple("111223b"), 0.5),
        Game("pachinko", _PACHINKO, (*"aadd en15", "ArrowLeft", "ArrowRight"), 0.15),
        Game("tailoring", _TAILORING, ("r", "r", "h", "Delete"), 0.6, drags_from=(0.82, 0.93)),
    )
}
