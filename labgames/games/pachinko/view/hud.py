"""The strips above and below the board. Each is painted again only when what it says changes."""

from labgames.games.pachinko.records import Item
from labgames.games.pachinko.view import art
from labgames.games.pachinko.view.look import (
    CANVAS_HEIGHT,
    CANVAS_WIDTH,
    CORAL,
    CREAM,
    DUSK,
    GOLD,
    HUD_HEIGHT,
    LIME,
    MIDDLE,
    MIST,
    NIGHT,
    TRAY_TOP,
)
from labgames.stage.pen import Pen, sprite
from labgames.words import clock

HURRY_SECONDS = 10
TRAY_HEIGHT = CANVAS_HEIGHT - TRAY_TOP
TRAY_CENTRE = MIDDLE, TRAY_TOP + TRAY_HEIGHT / 2

_SIDE_WIDTH = 340  # of the panel on either side of the clock
_MOST_SEGMENTS = 20
_KEYS = "A D run  ·  Space jumps  ·  E equips  ·  P pauses  ·  M mutes"

Active = tuple[tuple[int, tuple[str, ...]], ...]  # each power-up in use, and what is left of it


def draw_strips(pen: Pen) -> None:
    pen.rect(0, 0, CANVAS_WIDTH, HUD_HEIGHT, NIGHT)
    pen.rect(0, TRAY_TOP, CANVAS_WIDTH, TRAY_HEIGHT + 1, NIGHT)


def draw_status(
    pen: Pen, level: int, health: int, full: int, seconds: int, coins: int, score: int
) -> None:
    y = HUD_HEIGHT / 2
    pen.stamp(_health(level, health, full), _SIDE_WIDTH / 2, y)
    pen.stamp(_clock(seconds), MIDDLE, y)
    pen.stamp(_takings(coins, score), CANVAS_WIDTH - _SIDE_WIDTH / 2, y)


def draw_inventory(pen: Pen, x: float, y: float, inventory: tuple[int, ...], slots: int) -> float:
    """From the left end, at (x, y). Returns the right end."""
    gap = min(46, 250 / slots)
    for slot in range(slots):
        middle, following = x + (slot + 0.5) * gap, slot == 0 and bool(inventory)
        pen.rect(middle - gap / 2 + 2, y - 21, gap - 4, 42, DUSK, 9, GOLD if following else None, 3)
        if slot < len(inventory):
            pen.stamp(art.icon(inventory[slot]), middle, y, gap / 82)
    return x + slots * gap


@sprite(_SIDE_WIDTH, HUD_HEIGHT, slot="health")
def _health(pen: Pen, level: int, health: int, full: int) -> None:
    pen.text(f"Level {level}", 14, 30, 22, CREAM, align="left", fit=90)
    colour = CORAL if health <= 1 else GOLD if health <= full / 2 else LIME
    pen.rect(134, 15, 200, 28, DUSK, 10)
    segments = full if full <= _MOST_SEGMENTS else 1
    width = 180 / segments
    for index in range(segments):
        share = min(health * segments / full - index, 1)
        pen.rect(150 + index * width, 19, (width - 3) * share, 20, colour, 5)
    pen.stamp(art.icon(Item.HEALTH), 130, 29, 0.66)
    pen.text(str(health), 130, 29, 17, CREAM, fit=26)


@sprite(CANVAS_WIDTH - 2 * _SIDE_WIDTH, HUD_HEIGHT, slot="clock")
def _clock(pen: Pen, seconds: int) -> None:
    pen.rect(25, 7, 130, 44, CORAL if seconds <= HURRY_SECONDS else DUSK, 22)
    pen.text(clock(seconds), 90, 31, 32, CREAM, fit=110)


@sprite(_SIDE_WIDTH, HUD_HEIGHT, slot="takings")
def _takings(pen: Pen, coins: int, score: int) -> None:
    pen.stamp(art.coin(), 20, 29)
    pen.text(f"{coins:,}", 40, 31, 26, GOLD, align="left", fit=100)
    pen.text(f"{score:,} pts", 326, 31, 26, CREAM, align="right", fit=175)


@sprite(CANVAS_WIDTH, TRAY_HEIGHT, slot="tray")
def tray(
    pen: Pen, inventory: tuple[int, ...], slots: int, active: Active, replay_hint: str
) -> None:
    y = TRAY_HEIGHT / 2
    pen.rect(12, y - 15, 30, 30, GOLD if inventory else DUSK, 7)
    pen.text("E", 27, y + 1, 21, NIGHT if inventory else MIST)
    x = draw_inventory(pen, 48, y, inventory, slots) + 26
    for index, (item, left) in enumerate(active):
        pen.stamp(art.icon(item), x + 72 * index, y, 0.5)
        for row, words in enumerate(left):
            below = 19 * (row - (len(left) - 1) / 2) + 1
            pen.text(words, x + 72 * index + 18, y + below, 17, CREAM, align="left", fit=34)
    hints = (replay_hint or _KEYS).split("  ·  ")
    for row, line in enumerate((hints[:2], hints[2:])):
        words, y = "  ·  ".join(line), 20 + 24 * row
        pen.text(words, CANVAS_WIDTH - 12, y, 17, MIST, align="right", bold=False, fit=250)
