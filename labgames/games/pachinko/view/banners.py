"""The large words across the board as a round begins and ends."""

from labgames.games.pachinko.records import Machine
from labgames.games.pachinko.view.look import CORAL, LIME, MIDDLE, NIGHT
from labgames.stage.effects import pop
from labgames.stage.labels import label
from labgames.stage.pen import Pen

_BANNER_Y = 470


def draw_banner(pen: Pen, words: str, colour: str, progress: float) -> None:
    banner = label(words, 110 + 52 * len(words), 84, colour, NIGHT, slot=("banner", len(words)))
    pen.stamp(banner, MIDDLE, _BANNER_Y, 0.6 + 0.4 * pop(progress))


def draw_ending(pen: Pen, machine: Machine, seconds: float) -> None:
    words, colour = ("Survived!", LIME) if machine.health else ("Knocked Out", CORAL)
    draw_banner(pen, words, colour, 3 * seconds)
