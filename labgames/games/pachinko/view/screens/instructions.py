"""How to Play. What it says of the rules is read from the design."""

from functools import partial

from labgames.games.pachinko.design import Pachinko
from labgames.games.pachinko.records import Item, Kind
from labgames.games.pachinko.view import art
from labgames.games.pachinko.view.look import CANVAS_WIDTH, CREAM, DUSK, GOLD
from labgames.stage.game_app import GameApp
from labgames.stage.pen import Pen
from labgames.stage.screens.buttons import Button, home_button
from labgames.stage.screens.cards import Card, Paint
from labgames.words import clock

_GUIDE_HEIGHT = 250


def show_instructions(app: GameApp, backdrop: Paint) -> None:
    design: Pachinko = app.setup.values
    lines = [
        f"Survive each level for {clock(design.round_seconds)} to win. Catch all you can.",
        "A hit costs health and coins. Coins buy items in the shop.",
        "A and D run  ·  Space jumps  ·  E equips a power-up",
    ]
    app.screen = Card(
        app,
        backdrop,
        "How to Play",
        lines,
        [Button("Start", app.start), home_button(app.go_home)],
        picture=partial(_draw_guide, design=design),
        picture_height=_GUIDE_HEIGHT,
    )
    app.screen.music = "shop"


def _draw_guide(pen: Pen, design: Pachinko) -> None:
    """What each ball is worth, and what each hazard does."""
    pen.rect(-340, 0, 680, _GUIDE_HEIGHT - 12, DUSK, 18)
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
