import labgames
from labgames.engine import plain_engine
from labgames.games.farm import inputs
from labgames.games.farm.records import DOLLAR, Move
from labgames.sessions.session import Session

encode, decode = inputs.encode, inputs.decode


def upgrade(base_cost, growth, gain):
    return {"base_cost": base_cost, "growth": growth, "gain": gain}


def bonus(amount, reward=7, length=3, time_limit=5):
    return {"amount": amount, "reward": reward, "length": length, "time_limit": time_limit}


FRUITS = {
    "apple": {"unlock_cost": 0, "value": 1, "arrow": upgrade(10, 2, 3), "hand": upgrade(5, 1.5, 2)},
    "orange": {"unlock_cost": 20, "value": 10, "hand": upgrade(50, 1, 1)},
    "banana": {"unlock_cost": 30, "value": 100},
}


def design(**changes):
    """A small economy in round numbers. Write a dotted name with two underscores."""
    dotted = {name.replace("__", "."): value for name, value in changes.items()}
    small = {"goal": 100_000, "bonuses": [], "bonus_lead_in": 1, "fruits": FRUITS}
    return labgames.load("farm", "as_written").replace(small).replace(dotted)


class Player:
    def __init__(self, design, wallet=0, unlock=1, seed=1):
        self.session = Session(
            plain_engine(design.game),
            design.game.pack(design.values, None, {"wallet": wallet}),
            seed,
        )
        self.farm = self.session.state
        for fruit in range(unlock):
            self.do(Move.UNLOCK, fruit)

    def do(self, move, fruit=0, count=1, gap_ms=0):
        self.session.press(encode(move, fruit, count, gap_ms))
        return self

    def click(self, fruit=0, times=1):
        for _ in range(times):
            self.do(Move.CLICK, fruit)
        return self

    def wait(self, seconds):
        self.session.advance_to(int(self.farm.ms) + round(seconds * 1000))
        return self

    def follow(self, steps):
        for fruit in self.farm.pattern[self.farm.followed :][:steps].tolist():
            self.do(Move.PATTERN, fruit)
        return self

    @property
    def wallet(self):
        return self.farm.wallet / DOLLAR
