"""The wallet, the way to the goal and the trophies above the field, and the controls below it."""

import math
from collections.abc import Sequence

from labgames.games.farm.design import ProgressBasis
from labgames.games.farm.params import Params
from labgames.games.farm.records import DOLLAR, Farm
from labgames.games.farm.rules.earning import progress
from labgames.games.farm.view import art, look
from labgames.games.farm.view.look import BARK, DULL, PAPER, STRAW, WIDTH
from labgames.games.farm.view.words import dollars
from labgames.stage.box import Box
from labgames.stage.effects import pop
from labgames.stage.pen import Pen, sprite
from labgames.words import clock

_ROAD = Box(352, 58, 340, 22)
_SHELF = Box(716, 12, 292, 80)
_SUNKEN, _SPROUT = "#271b11", "#8fdc6a"


def trophy_place(index: int, count: int) -> tuple[float, float]:
    return _SHELF.left + _SHELF.width * (index + 0.5) / count, 42


@sprite(WIDTH, look.FIELD_TOP)
def _top_bar(pen: Pen, goal: int, trophies: tuple[int, ...]) -> None:
    pen.rect(0, 0, WIDTH, look.FIELD_TOP, BARK)
    pen.rect(12, 12, 316, 80, _SUNKEN, 16)
    pen.rect(*_ROAD, _SUNKEN, 11)
    pen.text(f"Goal {dollars(goal, up=True)}", _ROAD.left, 33, 21, PAPER, align="left", fit=240)
    if trophies:
        pen.rect(*_SHELF, _SUNKEN, 16)
    for index, amount in enumerate(trophies):
        x, _ = trophy_place(index, len(trophies))
        room = _SHELF.width / len(trophies) - 6
        pen.text(dollars(amount, up=True), x, 81, 15, PAPER, bold=False, fit=room)


def draw_top_bar(
    pen: Pen, farm: Farm, params: Params, wallet: float, trophies: Sequence[tuple[str, float]]
) -> None:
    """`trophies` has each one's name, and how long ago it was won."""
    count = params.trophy_count
    amounts = tuple(trophy.amount for trophy in params.trophies[:count])
    pen.stamp(_top_bar(params.goal, amounts), WIDTH / 2, look.FIELD_TOP / 2)
    pen.text(dollars(wallet), 28, 42, 40, STRAW, align="left", fit=286)
    detail = (
        f"earned {dollars(farm.lifetime)} in all"
        if params.progress_basis == ProgressBasis.LIFETIME
        else f"Hands earn {dollars(farm.income * 1000)} a second"
    )
    pen.text(detail, 28, 76, 18, PAPER, align="left", bold=False, fit=286)
    pen.text(
        clock(farm.ms // 1000), _ROAD.left + _ROAD.width, 33, 21, PAPER, align="right", bold=False
    )
    share = _along_road(progress(farm, params), params.goal)
    pen.rect(_ROAD.left + 3, _ROAD.top + 3, (_ROAD.width - 6) * share, _ROAD.height - 6, _SPROUT, 8)
    for index, bonus in enumerate(params.bonuses[: params.bonus_count]):
        used = index < farm.chances_used - farm.in_bonus
        colour = STRAW if farm.bonus_won[index] else DULL if used else PAPER
        x = _ROAD.left + _ROAD.width * _along_road(bonus.amount, params.goal)
        pen.stamp(art.star(colour), x, _ROAD.centre[1])
    for index, (name, age) in enumerate(trophies):
        won, size = index < farm.trophies, min(0.9, 4.2 / count)
        grown = pop(age * 2.5) if won else 1
        pen.stamp(art.trophy(name if won else None), *trophy_place(index, count), size * grown)


@sprite(WIDTH, look.HEIGHT - look.FIELD_BOTTOM)
def footer(pen: Pen, amount: int, fruits: int, muted: bool, replay_hint: str) -> None:
    pen.rect(0, 0, WIDTH, look.HEIGHT, BARK)
    with pen.at(y=-look.FIELD_BOTTOM):
        if replay_hint:
            pen.text(replay_hint, WIDTH / 2, 695, 19, PAPER, bold=False)
            return
        pen.text("Buy", 16, 695, 22, PAPER, align="left")
        for count, box in look.AMOUNTS.items():
            pen.rect(*box, STRAW if count == amount else _SUNKEN, 12)
            pen.text(
                f"×{count}" if count else "max", *box.centre, 21, BARK if count == amount else PAPER
            )
        keys = "1" if fruits == 1 else f"1–{fruits}"
        hint = f"B: amount  ·  {keys}: click a fruit  ·  M: {'unmute' if muted else 'mute'}"
        pen.text(hint, 596, 695, 19, PAPER, bold=False, fit=520)
        pen.rect(*look.PAUSE, _SUNKEN, 12)
        pen.text("Pause (Z)", *look.PAUSE.centre, 20, PAPER, fit=114)


def _along_road(money: int, goal: int) -> float:
    """A cube root, so that the first dollars show and the last million still takes some room."""
    return math.cbrt(min(money / max(goal, DOLLAR // 100), 1))
