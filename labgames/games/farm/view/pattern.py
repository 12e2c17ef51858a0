"""The modal that shows a bonus's pattern."""

from labgames.games.farm.params import Params
from labgames.games.farm.records import Farm
from labgames.games.farm.view import art
from labgames.games.farm.view.look import BARK, HEIGHT, LEAF, PAPER, RED, STRAW, WHITE, WIDTH
from labgames.games.farm.view.words import dollars
from labgames.stage.box import Box
from labgames.stage.colours import faded
from labgames.stage.effects import pop
from labgames.stage.pen import FANCY_FONT, Pen, Point

_MODAL = Box(130, 128, 760, 470)


def buttons(fruits: int) -> list[Box]:
    return [
        Box(WIDTH / 2 + (index - fruits / 2) * 144 + 7, 432, 130, 140) for index in range(fruits)
    ]


def tiles(length: int) -> list[Box]:
    """The pattern itself, a fruit for each step."""
    gap = min(96, 700 / length)
    return [
        Box.around((WIDTH / 2 + (step - (length - 1) / 2) * gap, 312), gap, gap)
        for step in range(length)
    ]


def fruit_at(point: Point, farm: Farm, params: Params) -> int | None:
    """A click counts on a button, or on a step of the pattern that is still to do."""
    steps = zip(tiles(params.bonuses[farm.chances_used - 1].length), farm.pattern, strict=False)
    fruits = [
        *list(steps)[farm.followed :],
        *((box, fruit) for fruit, box in enumerate(buttons(params.fruit_count))),
    ]
    return next((fruit for box, fruit in fruits if box.holds(point)), None)


def draw_pattern(pen: Pen, farm: Farm, params: Params, fruits: tuple[str, ...]) -> None:
    bonus, middle = params.bonuses[farm.chances_used - 1], WIDTH / 2
    waiting = farm.ms < farm.pattern_from_ms
    age = (farm.ms - farm.pattern_from_ms + params.bonus_lead_in_ms) / 1000
    pen.rect(0, 0, WIDTH, HEIGHT, faded(BARK, 0.55))
    pen.rect(*_MODAL, PAPER, 28, STRAW, 8)
    pen.text(f"Bonus: {dollars(bonus.reward)}", middle, 180, 44, LEAF, font=FANCY_FONT, fit=700)
    advice = "Get ready…" if waiting else "Click the fruits in this order. One mistake ends it!"
    pen.text(advice, middle, 228, 23, BARK, bold=waiting, fit=700)
    for step, tile in enumerate(tiles(bonus.length)):
        x, done = tile.centre[0], step < farm.followed
        if step == farm.followed:
            pen.rect(*tile, faded(STRAW, 0.5), 16, STRAW, 4)
        size = tile.width / 250 * pop(age * 4 - step / 5)
        pen.stamp(art.fruit(fruits[farm.pattern[step]]), x, 312, size, alpha=0.25 if done else 1)
        if done:
            pen.line([(x - 15, 313), (x - 4, 325), (x + 17, 298)], LEAF, 8)
    left = min((farm.pattern_until_ms - farm.ms) / bonus.time_limit_ms, 1)
    pen.rect(190, 386, 640, 16, faded(BARK, 0.15), 8)
    pen.rect(190, 386, 640 * left, 16, LEAF if left > 0.3 else RED, 8)
    with pen.at(alpha=0.35 if waiting else 1):
        for index, box in enumerate(buttons(len(fruits))):
            x, y = box.centre
            pen.rect(*box, WHITE, 20, BARK, 4)
            pen.stamp(art.fruit(fruits[index]), x, y - 12, 0.46)
            pen.text(str(index + 1), x, y + 53, 20, BARK)
