import labgames
from labgames.engine import plain_engine
from labgames.games.pastry.records import Key
from labgames.sessions.session import Session

KEYS = {
    "u": Key.UP,
    "d": Key.DOWN,
    "l": Key.LEFT,
    "r": Key.RIGHT,
    "c": Key.CONTINUE,
    "x": Key.RESTART,
}
DELIVER = "uddu"


def level(goal=2, burn_chance=0, time_limit=30, spawn_interval=3, foods=None):
    """By default every roll is a cookie, at the first of three stations."""
    foods = foods or {"cookies": (1, goal), "brownies": (0, 0), "cakes": (0, 0)}
    return {
        "time_limit": time_limit,
        "spawn_interval": spawn_interval,
        "burn_chance": burn_chance,
        "foods": {name: {"odds": odds, "goal": goal} for name, (odds, goal) in foods.items()},
    }


def design(*levels, **changes):
    return labgames.load("pastry", "as_written").replace(
        {"levels": dict(enumerate(levels, 1)), **changes}
    )


class Player:
    def __init__(self, design, seed=1, level=None):
        self.session = Session(
            plain_engine(design.game), design.game.pack(design.values, level, {}), seed
        )
        self.shop = self.session.state

    def press(self, letters):
        for letter in letters:
            self.session.press(KEYS[letter])
        return self.shop

    def until(self, seconds):
        self.session.advance_to(round(seconds * 1000))
        return self.shop

    def batches(self):
        return [
            station.batch
            for station in self.shop.stations[
                : self.session.params.levels[self.shop.level].food_count
            ]
        ]
