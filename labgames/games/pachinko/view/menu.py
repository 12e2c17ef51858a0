"""The pictures of the main menu, of How to Play and of the results."""

import math

from labgames.games.pachinko.design import Pachinko
from labgames.games.pachinko.records import FLOOR, STEPS_A_SECOND, Item, Kind, Machine
from labgames.games.pachinko.view import art, figure
from labgames.games.pachinko.view.look import (
    CANVAS_WIDTH,
    CONFETTI,
    CREAM,
    DUSK,
    GOLD,
    LIME,
    MIDDLE,
    MIST,
    NIGHT,
)
from labgames.stage.pen import Pen, Sprite, sprite
from labgames.stage.words import clock

GUIDE_HEIGHT = 250

_SURVIVED = "survived"


@sprite(660, 190)
def _sign(pen: Pen) -> None:
    pen.rect(10, 10, 640, 170, NIGHT, 40, GOLD, 6)
    pen.text("P R O J E C T", 330, 50, 28, CREAM)
    places = (80, 152, 227, 305, 366, 427, 503, 578)
    for index, (letter, x) in enumerate(zip("PACHINKO", places, strict=True)):
        with pen.at(x, 118 + 5 * (index % 2), angle=0.07 * (-1) ** index):
            pen.text(letter, 0, 0, 88, CONFETTI[index % 4], outline=DUSK)


def draw_title(pen: Pen, design: Pachinko, now: float) -> None:
    """The sign, and the player juggling this design's fruit."""
    pen.stamp(_sign(), MIDDLE, 165 + 4 * math.sin(now * 2))
    balls = [*enumerate(design.fruits), (Kind.GOLD, "")]
    for index, (kind, name) in enumerate(balls):
        turn = (now / 2.6 + index / len(balls)) * math.tau
        x, y = MIDDLE + 210 * math.cos(turn), 385 + 75 * math.sin(turn)
        pen.stamp(art.ball(kind, name, 26), x, y, angle=0.4 * math.sin(turn * 2))
    with pen.at(MIDDLE, FLOOR - 130, 2.2):
        joints = figure.pose(now * 6, 0, False, 30, 0.5 + 0.3 * math.sin(now * 5))
        figure.draw_figure(pen, joints, figure.Face.GLAD, 0)


def draw_guide(pen: Pen, design: Pachinko) -> None:
    """What each ball is worth, and what each hazard does."""
    pen.rect(-340, 0, 680, GUIDE_HEIGHT - 12, DUSK, 18)
    balls = [
        *(
            (kind, name, f"{one.score:,} pts")
            for kind, (name, one) in enumerate(design.fruits.items())
        ),
        (Kind.GOLD, "", f"{design.gold_ball.score:,} pts"),
        (Kind.POWER, "", "power-up"),
    ]
    gap = (CANVAS_WIDTH - 220) / len(balls)
    for index, (kind, name, worth) in enumerate(balls):
        x = (index - (len(balls) - 1) / 2) * gap
        pen.stamp(art.ball(kind, name, 22), x, 44)
        pen.text(worth, x, 92, 20, GOLD, fit=gap - 6)
    for y, picture, words in (
        (142, art.ball(Kind.ROCK, "", 18), "Dodge a rock. A red spot shows it coming."),
        (198, art.ball(Kind.BOULDER, "", 18), "A spiked boulder lands, then rolls. Jump it."),
    ):
        pen.stamp(picture, -292, y)
        pen.text(words, -250, y, 22, CREAM, align="left", bold=False, fit=500)
    pen.stamp(art.icon(Item.HEALTH), 296, 170, 1.1)
    pen.text("−1", 296, 168, 20, CREAM)


def results_table(machine: Machine, first_level: int) -> Sprite:
    rows: list[tuple[str, ...]] = [("Level", "", "Time", "Caught", "Hits", "Score")]
    for level in range(first_level, machine.level + 1):
        tally = machine.tallies[level]
        outcome = _SURVIVED if tally.survived else "knocked out"
        counts = (f"{count:,}" for count in (tally.caught, tally.hits, tally.score))
        rows.append((str(level + 1), outcome, clock(tally.steps / STEPS_A_SECOND), *counts))
    line = min(46, 340 // len(rows))
    return Sprite(680, line * len(rows) + 16, _paint_table, (tuple(rows), line), slot="results")


def _paint_table(pen: Pen, rows: tuple[tuple[str, ...], ...], line: int) -> None:
    pen.rect(0, 0, 680, line * len(rows) + 16, DUSK, 18)
    for index, row in enumerate(rows):
        colours = [CREAM, LIME if row[1] == _SURVIVED else "#ff8aa3", CREAM, CREAM, CREAM, GOLD]
        for x, words, colour in zip((56, 182, 320, 420, 510, 610), row, colours, strict=True):
            y = 9 + (index + 0.5) * line
            pen.text(words, x, y, 23 if index else 19, colour if index else MIST, fit=160)
