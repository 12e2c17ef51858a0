"""The level, the clock, the lives and the score, along the top of the board, and the bars."""

from labgames.games.pastry.records import Shop
from labgames.games.pastry.view.look import COCOA, CREAM, GOLD, Layout
from labgames.games.pastry.view.people import heart
from labgames.games.pastry.view.room import ink_on
from labgames.stage.pen import Pen, Sprite, sprite
from labgames.words import clock

HURRY_SECONDS = 10
LIVES_AT = (745, 42)

_ALARM = "#ff7b7b"
_BAR, _FULL_BAR = "#ffd166", "#7fe0b2"
_MOST_HEARTS = 6


def seconds_left(shop: Shop) -> float:
    return (shop.deadline_ms - shop.ms) / 1000


@sprite(900, 84)
def _plates(pen: Pen) -> None:
    for left, width in ((14, 322), (350, 240), (604, 282)):
        pen.rect(left, 10, width, 64, COCOA, 18, GOLD, 3)
    pen.rect(370, 59, 200, 8, "#6b5145", 4)


def draw_hud(pen: Pen, shop: Shop, full_lives: int, shown_score: float) -> None:
    pen.stamp(_plates(), 450, 42)
    pen.text(f"Level {shop.level + 1}", 32, 43, 28, CREAM, align="left", fit=124)
    pen.text(f"{shown_score:,.0f} pts", 320, 43, 26, GOLD, align="right", fit=150)

    left = seconds_left(shop)
    hurry = left <= HURRY_SECONDS
    with pen.at(470, 37, 1 + 0.2 * (left % 1) ** 3 if hurry else 1):
        pen.text(clock(left), 0, 0, 34, _ALARM if hurry else CREAM)
    share = (shop.deadline_ms - shop.ms) / (shop.deadline_ms - shop.began_ms)
    pen.rect(370, 59, 200 * share, 8, _ALARM if hurry else GOLD, 4)

    x, y = LIVES_AT
    if full_lives <= _MOST_HEARTS:
        for index in range(full_lives):
            pen.stamp(heart(index < shop.lives), x + (index - (full_lives - 1) / 2) * 44, y, 0.88)
    else:
        pen.stamp(heart(shop.lives > 0), x - 40, y, 0.88)
        pen.text(f"× {shop.lives}", x - 10, y + 1, 30, CREAM, align="left")


def draw_bar(pen: Pen, layout: Layout, food: int, counted: int, goal: int, share: float) -> None:
    """A food's progress on the counter. `share` eases toward `counted / goal`."""
    left, top, _, height = layout.bar(food)
    width, tall = round(layout.left + layout.width - left), round(height) + 10
    bar = Sprite(width, tall, _paint_bar, (layout, food, counted, goal, share), slot=("bar", food))
    pen.stamp(bar, left + width / 2, top + height / 2)


def _paint_bar(pen: Pen, layout: Layout, food: int, counted: int, goal: int, share: float) -> None:
    left, _, width, height = layout.bar(food)
    pen.rect(3, 8, (width - 6) * share, height - 6, _FULL_BAR if counted == goal else _BAR, height)
    right, size = layout.left + layout.width - left - 10, min(layout.band(food)[1] - 4, 23)
    ink = ink_on(layout.shade(food))
    pen.text(
        f"{counted}/{goal}", right, height / 2 + 6, size, ink, align="right", fit=right - width - 6
    )
