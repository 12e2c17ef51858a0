import math
from functools import cache

import numpy as np

import labgames
from labgames.contract.records import as_record
from labgames.engine import plain_engine
from labgames.games.pachinko import layout
from labgames.games.pachinko.records import (
    FLOOR,
    MAX_PEGS,
    STEPS_A_SECOND,
    WIDTH,
    Key,
    Kind,
    Phase,
    Rider,
)
from labgames.sessions.session import Session

CHERRY = 0
NO_PEGS = "." * layout.COLUMNS
MIDDLE = WIDTH / 2


@cache
def written():
    return labgames.load("pachinko", "as_written")


def design(changes=None, levels=3, **level):
    """`as_written`, with levels that have no peg and no ball unless `level` says so."""
    empty = {**written()["levels.1"], "fruit_rate": 0, "rock_rate": 0, "pegs": NO_PEGS, **level}
    return written().replace(
        {"levels": dict.fromkeys(range(1, levels + 1), empty)} | (changes or {})
    )


def drawing(cells):
    """The text for pegs at these (row, column) pairs, which count from 0."""
    return "\n".join(
        "".join("o" if (row, column) in cells else "." for column in range(layout.COLUMNS))
        for row in range(layout.MAX_ROWS)
    )


def that_fit(cells, ball_radius, peg_radius):
    """Each of `cells` in turn that leaves a ball room to pass."""
    gap, kept = 2 * ball_radius + layout.CLEARANCE, {}
    for row, column in cells:
        x, y = column * layout.COLUMN_WIDTH, row * layout.ROW_HEIGHT
        from_wall = min(x, WIDTH - x)
        if (from_wall == 0 or from_wall - peg_radius >= gap) and all(
            math.dist((x, y), other) - 2 * peg_radius >= gap for other in kept.values()
        ):
            kept[row, column] = x, y
    return list(kept)[:MAX_PEGS]


def densest(ball_radius, peg_radius):
    """Staggered rows, as close as the layout's check allows."""
    apart = math.ceil((2 * (ball_radius + peg_radius) + layout.CLEARANCE) / layout.COLUMN_WIDTH)
    cells = [
        (row, column)
        for row in range(layout.MAX_ROWS)
        for column in range(row % 2 * (apart // 2), layout.COLUMNS, apart)
    ]
    return drawing(that_fit(cells, ball_radius, peg_radius))


class Player:
    """A game in which a test can also put a ball just where it wants one."""

    def __init__(self, design, seed=1, level=None, start=None, engine=plain_engine):
        params = design.game.pack(design.values, level, start or {})
        self.session = Session(engine(design.game), params, seed)
        self.machine = self.session.state

    def press(self, *keys):
        for key in keys:
            self.session.press(key)
        return self.machine

    def buy(self, *items):
        return self.press(*(Key.BUY + item for item in items))

    def step(self, steps=1):
        ms = math.ceil((self.machine.step + steps) * 1000 / STEPS_A_SECOND)
        self.session.advance_to(self.machine.began_ms + ms)
        return self.machine

    def wait(self, seconds):
        return self.step(round(seconds * STEPS_A_SECOND))

    def finish_round(self):
        return self.wait(600)

    def put(self, kind, across=0, up=100, vx=0, vy=0, gift=0):
        """A falling ball, `across` from the player, with its middle `up` from the floor."""
        ball = self.machine.falling[self.machine.fallers]
        ball.x, ball.y, ball.vx, ball.vy = self.machine.x + across, FLOOR - up, vx, vy
        ball.kind, ball.gift = kind, gift
        self.machine.fallers += 1

    def drop(self, kind, across=0, **ball):
        """`put` a ball, and wait until it has landed or met the player."""
        self.put(kind, across, **ball)
        while self.machine.fallers and self.machine.phase == Phase.PLAYING:
            self.step()
        return self.machine

    def knock_out(self):
        while self.machine.phase == Phase.PLAYING:
            self.put(Kind.ROCK, up=40)
            self.wait(written()["safe_seconds"] + 0.1)
        return self.machine

    def speed(self):
        """Measured over the next step."""
        before = self.press(Key.LEFT if self.machine.x > MIDDLE else Key.RIGHT).x
        moved = abs(self.step().x - before)
        self.press(Key.STOP)
        return round(moved * STEPS_A_SECOND, 6)

    @property
    def tally(self):
        return self.machine.tallies[self.machine.level]

    @property
    def inventory(self):
        return self.machine.inventory[: self.machine.stocked].tolist()

    def spawns(self, seconds, each_step=None):
        """A copy of every ball that joins the spline in the next `seconds`."""
        seen = []
        for _ in range(round(seconds * STEPS_A_SECOND)):
            if each_step:
                each_step(self)
            riding = self.step().riding[: self.machine.riders]
            seen += [as_record(one).item() for one in riding if one.born_step == self.machine.step]
        return np.array(sorted(seen), Rider.dtype)
