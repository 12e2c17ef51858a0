"""The game of your own that stored balloon.play.json and balloon.scores.sqlite3."""

from typing import Annotated

from labgames import kit


class Numbers(kit.Schema):
    goal: Annotated[int, kit.Count("Pumps to fill it", 1, 500)] = 40
    seconds: Annotated[float, kit.Seconds("Time limit", 1, 60)] = 10


class Balloon(kit.State):
    pumps: int


class Sight(kit.Record):
    pumps: int


def start(balloon, numbers):
    balloon.pumps = 0


def act(balloon, numbers, key):
    balloon.pumps += key == 1
    balloon.score = balloon.pumps
    balloon.done = balloon.won = balloon.pumps >= numbers.goal


def tick(balloon, numbers):
    balloon.done = balloon.ms >= 1000 * numbers.seconds


def observe(balloon, numbers, sight):
    sight.pumps = balloon.pumps


def pumper(sight, mind):
    kit.plan(mind, 1, round(1000 / mind.taps_per_second) + kit.wobble(mind.luck, 30))


def draw(pen, balloon, numbers):
    pen.circle(400, 400, 20 + 300 * balloon.pumps / numbers.goal, "#e63946")


design = kit.new_game(
    "balloon", numbers=Numbers, state=Balloon, sight=Sight, keys={" ": 1},
    start=start, act=act, tick=tick, observe=observe, bot=pumper, draw=draw,
)  # fmt: skip
