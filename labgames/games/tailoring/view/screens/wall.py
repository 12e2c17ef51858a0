"""The title screen's wall: the sign, and a card for each stage and rank."""

import math

from labgames.games.tailoring import geometry
from labgames.games.tailoring.design import Tailoring
from labgames.games.tailoring.patterns import solver
from labgames.games.tailoring.patterns.drawings import read_patterns
from labgames.games.tailoring.records import RATINGS
from labgames.games.tailoring.view.art import room
from labgames.games.tailoring.view.art.cloth import Garment, draw_garment, sewn, squares_of
from labgames.games.tailoring.view.look import (
    BLUSH,
    BRASS,
    HEIGHT,
    INK,
    LINEN,
    MAT,
    ROSE,
    WHITE,
    WIDTH,
)
from labgames.sessions.setup import Best
from labgames.stage.box import Box
from labgames.stage.colours import mix
from labgames.stage.pen import FANCY_FONT, Pen, sprite
from labgames.words import counted

_CARDS = Box(40, 172, WIDTH - 80, 402)
_FISH = "salmon (easy)\nL.J#L ..J#L\n##### .....\nF.7#F .....\n"


LevelCard = tuple[str, str, Garment, bool, Best | None]  # name, detail, picture, open, best


def columns(count: int) -> int:
    return min(count, 3) if count <= 12 else 4


def card_box(index: int, count: int) -> Box:
    across = columns(count)
    rows = math.ceil(count / across)
    area = _CARDS if rows > 1 else Box(WIDTH / 2 - 170 * across, 290, 340 * across, 140)
    return area.part(index % across, across, index // across, rows, 14)


def level_card(design: Tailoring, number: int, unlocked: bool, best: Best | None) -> LevelCard:
    level = design.levels[str(number)]
    choices = design.patterns_of(level)
    pattern = design.library()[choices[-3 * number % len(choices)]]
    # A level that is won shows its garment sewn.
    tiling = solver.quick_tile(pattern.whole, design.tile_set(level)) if best and best.won else []
    garment = sewn(pattern, [(one, n % level.colours) for n, one in enumerate(tiling)])
    orders = counted(level.hangers, "order")
    return level.name, f"{orders}, {level.windows} at once", garment, unlocked, best


@sprite(WIDTH, HEIGHT, slot="room")
def picture(pen: Pen, cards: tuple[LevelCard, ...]) -> None:
    room.draw_wall(pen)
    pen.rect(220, 16, 600, 138, MAT, 28, INK, 3)
    pen.figure([[(232, 28), (808, 28), (808, 142), (232, 142)]], None, BLUSH, 2, dash=7)
    (fish,) = read_patterns(_FISH)
    scales = [
        (one, 4 if min(one)[1] < 2 or min(one)[0] == 0 else 1) for one in squares_of(fish.whole)
    ]
    with pen.at(256, 40):
        draw_garment(pen, sewn(fish, scales), 30)
        pen.circle(133, 38, 5, INK, WHITE, 2)
    pen.text("Salmon", 606, 74, 80, LINEN, font=FANCY_FONT, fit=350)
    pen.text("a tailoring puzzle", 606, 124, 21, BRASS, bold=False)
    for index, card in enumerate(cards):
        _paint_card(pen, card_box(index, len(cards)), *card)


def _paint_card(
    pen: Pen, box: Box, name: str, detail: str, garment: Garment, unlocked: bool, best: Best | None
) -> None:
    pen.rect(*box, LINEN if unlocked else mix(BLUSH, INK, 0.14), 16, INK, 2)
    side = min(box.height - 20, box.width / 3)
    mat = Box(box.left + 10, box.centre[1] - side / 2, side, side)
    pen.rect(*mat, MAT if unlocked else mix(MAT, BLUSH, 0.5), 10)
    across, down = geometry.size(garment.whole)
    square = (side - 16) / max(across, down, 4.5)
    with pen.at(mat.centre[0] - across * square / 2, mat.centre[1] - down * square / 2):
        draw_garment(pen, garment, square)
    status = "Not played yet" if unlocked else "Locked"
    if best and unlocked:
        status = f"{'Won' if best.won else 'Not won'}: {RATINGS[best.grade]}"
    x, fit, line = mat.left + side + 12, box.width - side - 30, min(box.height / 3.6, 32)
    pen.text(name, x, box.centre[1] - line, 19, ROSE if unlocked else INK, align="left", fit=fit)
    pen.text(detail, x, box.centre[1], 17, INK, align="left", bold=False, fit=fit)
    won = bool(best and best.won)
    pen.text(
        status, x, box.centre[1] + line, 17, MAT if won else INK, align="left", bold=won, fit=fit
    )
