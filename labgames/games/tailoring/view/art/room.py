"""The pictures of the workshop's fixed parts. Each is painted again only when it changes."""

from collections.abc import Hashable

from labgames.games.tailoring import geometry
from labgames.games.tailoring.view.art import props
from labgames.games.tailoring.view.art.cloth import Garment, Piece, draw_garment, draw_piece
from labgames.games.tailoring.view.look import (
    BLUSH,
    BRASS,
    COACH,
    FOOTER,
    HEIGHT,
    HINT,
    INK,
    LINEN,
    MAT,
    RACK,
    ROSE,
    SALMON,
    TABLE,
    TALLY,
    TOOLBOX,
    WALNUT,
    WHITE,
    WIDTH,
    WOOD,
    Layout,
    bounds,
)
from labgames.stage.box import Box
from labgames.stage.colours import faded, mix
from labgames.stage.labels import label
from labgames.stage.pen import Pen, Point, Sprite, sprite
from labgames.words import clock

Hung = tuple[Garment, bool]  # and whether it was completed

_MARGIN = 6  # around cloth, for its outline


def draw_wall(pen: Pen) -> None:
    pen.rect(0, 0, WIDTH + 1, HEIGHT + 1, BLUSH)
    for x in range(0, WIDTH, 40):
        pen.rect(x, 0, 20, HEIGHT, mix(BLUSH, SALMON, 0.16))
    pen.rect(*FOOTER[:2], WIDTH + 1, FOOTER.height + 1, INK)


@sprite(WIDTH, HEIGHT, slot="room")
def workshop(pen: Pen, layout: Layout, slots: int, training: bool) -> None:
    draw_wall(pen)
    pen.line([(RACK.left, 10), (RACK.left + RACK.width, 10)], BRASS, 5, outline=WALNUT)
    for box in layout.windows:
        pen.rect(*box, MAT, 12, INK, 2)
        pen.rect(box.left + 4, box.top + 4, box.width - 8, box.height - 8, None, 9, "#4d8a83", 1)
    pen.rect(*TALLY, LINEN, 12, INK, 2)
    pen.rect(*TOOLBOX, WALNUT, 12, INK, 2)
    pen.rect(TABLE.left, TABLE.top + 4, TABLE.width, TABLE.height, WALNUT, 10)
    pen.rect(*TABLE, WOOD, 10, INK, 2)
    for slot in range(slots):
        left, top, width, height = TABLE.part(slot, slots)
        pen.rect(left + 4, top + 5, width - 8, height - 10, "#a9bfb4", 8)
    if training:
        pen.rect(*COACH, LINEN, 14, INK, 2)
        pen.rect(*HINT, ROSE, 12, INK, 2)
        pen.text("Hint (H)", HINT.centre[0], HINT.centre[1] + 1, 19, WHITE)


def hanger_place(index: int, hangers: int) -> tuple[Point, float]:
    """Where a garment's top centre hangs, and the size of its squares."""
    box = RACK.part(index, max(hangers, 5))
    left = (RACK.width - hangers * box.width) / 2
    return (box.centre[0] + left, 27), min(box.width / 5.4, 17)


@sprite(RACK.width, RACK.height, slot="rack")
def rack(pen: Pen, hangers: int, hung: tuple[Hung, ...]) -> None:
    for index in range(hangers):
        (x, y), square = hanger_place(index, hangers)
        x -= RACK.left
        props.draw_hanger(pen, x, 3.4 * square)
        if index < len(hung):
            garment, completed = hung[index]
            across, down = geometry.size(garment.whole)
            square = min(square, 86 / down)
            with pen.at(x - across * square / 2, y, alpha=1 if completed else 0.55):
                draw_garment(pen, garment, square)
            for side in () if completed else (-1, 1):
                pen.line([(x - side * 12, y + 8), (x + side * 12, y + 32)], ROSE, 5, outline=WHITE)


def garment_picture(garment: Garment, square: float, slot: Hashable) -> Sprite:
    """As large as the largest pattern, so that one canvas serves every order in a window."""
    size = int(5 * square) + 2 * _MARGIN, int(7 * square) + 2 * _MARGIN
    return Sprite(*size, _paint_garment, (garment, square, size), slot=("garment", slot))


def _paint_garment(pen: Pen, garment: Garment, square: float, size: tuple[int, int]) -> None:
    across, down = geometry.size(garment.whole)
    with pen.at((size[0] - across * square) / 2, (size[1] - down * square) / 2):
        draw_garment(pen, garment, square)


def patch_picture(piece: Piece, tool: int, square: float, slot: Hashable) -> Sprite:
    side = int(3 * square) + 2 * _MARGIN
    return Sprite(side, side, _paint_patch, (piece, tool, square, side), slot=("patch", slot))


def _paint_patch(pen: Pen, piece: Piece, tool: int, square: float, side: int) -> None:
    x, y = bounds(piece.whole).centre
    with pen.at(side / 2 - x * square, side / 2 - y * square):
        draw_piece(pen, piece, square)
    if tool >= 0:  # pinned on like a price tag, clear of the shape
        corner = side / 2 + 0.85 * square, side / 2 - 0.85 * square
        pen.circle(*corner, 0.46 * square, LINEN, BRASS, 2)
        pen.stamp(props.tool(tool), *corner, square / 76)


def hourglass(window: int, share: float, seconds: int, sand: str) -> Sprite:
    return Sprite(54, 112, _paint_hourglass, (share, seconds, sand), slot=("hourglass", window))


def _paint_hourglass(pen: Pen, share: float, seconds: int, sand: str) -> None:
    with pen.at(27, 44):
        props.draw_hourglass(pen, share, sand)
    pen.text(clock(seconds), 27, 99, 18, WHITE if sand == BRASS else sand, fit=50)


@sprite(TOOLBOX.width, TOOLBOX.height, slot="toolbox")
def toolbox(pen: Pen, counts: tuple[int, ...]) -> None:
    for tool, count in enumerate(counts):
        box = Box(5, 5, TOOLBOX.width - 10, TOOLBOX.height - 10).part(0, 1, tool, len(counts), 4)
        x, y = box.centre
        pen.rect(*box, LINEN if count else faded(INK, 0.3), 9)
        pen.stamp(props.tool(tool), x, y - 8, 0.84, alpha=1 if count else 0.35)
        pen.text(props.TOOL_NAMES[tool], x, y + 25, 14, INK if count else WOOD, fit=box.width - 4)
        if count:
            pen.circle(x + 28, y - 23, 11, MAT)
            pen.text(str(count), x + 28, y - 22, 15, WHITE, fit=18)


@sprite(TALLY.width, TALLY.height, slot="tally")
def tally(pen: Pen, name: str, score: int, seconds: int, goal: str, hopeful: bool) -> None:
    middle, fit = TALLY.width / 2, TALLY.width - 16
    pen.text(name, middle, 18, 17, ROSE, fit=fit)
    pen.text(f"{score:,}", 10, 50, 30, INK, align="left", fit=104)
    pen.text(clock(seconds), TALLY.width - 10, 52, 18, INK, align="right", bold=False, fit=52)
    pen.text(goal, middle, 84, 15, INK if hopeful else ROSE, bold=not hopeful, fit=fit)


def draw_footer(pen: Pen, words: str, colour: str = LINEN) -> None:
    pen.stamp(label(words, WIDTH - 16, 16, colour, slot="footer"), *FOOTER.centre)
