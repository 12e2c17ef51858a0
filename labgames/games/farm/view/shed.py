"""The upgrade buttons, and the cover over a locked section."""

import math
from dataclasses import dataclass

from labgames.games.farm.params import Params
from labgames.games.farm.records import NOT_FOR_SALE, Farm
from labgames.games.farm.rules import money
from labgames.games.farm.view import art, look
from labgames.games.farm.view.look import BARK, LEAF, PAPER, STRAW, Layout
from labgames.games.farm.view.words import dollars
from labgames.stage.box import Box
from labgames.stage.colours import faded
from labgames.stage.pen import Pen, Sprite
from labgames.words import clock

_BAR_STEPS = 80
_NO_PACE = "keep clicking"
_LONGEST_SHOWN_SECONDS = 99 * 3600


@dataclass(frozen=True)
class Tag:
    """What one upgrade's button offers at the chosen amount."""

    fruit: int
    arrow: bool
    owned: int
    count: int
    price: int
    gain: float


def tags(farm: Farm, params: Params, amount: int) -> list[Tag]:
    found = []
    for index in range(farm.unlocked):
        section, fruit = farm.sections[index], params.fruits[index]
        for arrow, offer, upgrade in (
            (True, section.arrow, fruit.arrow),
            (False, section.hand, fruit.hand),
        ):
            if upgrade.base_cost:
                count, price, _ = money.quote(offer, upgrade.growth, amount, farm.wallet)
                found.append(Tag(index, arrow, offer.owned, count, price, upgrade.gain * count))
    return found


def time_until(price: int, wallet: int, pace: float) -> str:
    """`pace` is the money that has lately come in each second."""
    if price <= wallet:
        return "ready"
    if price - wallet < pace * _LONGEST_SHOWN_SECONDS:
        return f"in {clock((price - wallet) / pace)}"
    return _NO_PACE


def draw_button(pen: Pen, box: Box, tag: Tag, wallet: int, pace: float, swell: float) -> None:
    wait = "" if tag.price >= NOT_FOR_SALE else time_until(tag.price, wallet, pace)
    saved = min(_BAR_STEPS * wallet // tag.price, _BAR_STEPS)
    width = round(box.width)
    face = Sprite(width + 4, 80, _paint_button, (width, tag, wait, saved), slot=box)
    pen.stamp(face, *box.centre, swell)


def _paint_button(pen: Pen, width: int, tag: Tag, wait: str, saved: int) -> None:
    ready, roomy = saved == _BAR_STEPS, width > 260
    left, right, ink = 66 if roomy else 12, width - 10, LEAF if ready else BARK
    room = right - left
    pen.rect(2, 3, width, 74, PAPER if ready else "#cdbb9c", 14, STRAW if ready else BARK, 4)
    if roomy:
        pen.stamp(art.arrow() if tag.arrow else art.hand(), 35, 31, 0.78, alpha=1 if ready else 0.6)
        pen.text(str(tag.owned), 35, 64, 16, BARK, fit=50)
    if not ready:
        pen.rect(left, 67, room * saved / _BAR_STEPS, 5, LEAF)
    name = ("Arrow" if tag.arrow else "Hand") + (
        f" ×{tag.count}" if tag.count > 1 and roomy else ""
    )
    gain = f"+{dollars(tag.gain)} a click" if tag.arrow else f"+{tag.gain:,.6g} clicks/s"
    price = "sold out" if tag.price >= NOT_FOR_SALE else dollars(tag.price, up=True)
    pen.text(name, left, 25, 22, BARK, align="left", fit=room * 0.42)
    pen.text(price, right, 25, 22, ink, align="right", fit=room * 0.52)
    wait = wait if roomy or wait != _NO_PACE else ""
    pen.text(wait, right, 52, 18, ink, align="right", bold=False, fit=room * 0.38)
    pen.text(gain, left, 52, 18, BARK, align="left", bold=False, fit=room * 0.58)


def draw_cover(
    pen: Pen,
    layout: Layout,
    index: int,
    lines: list[str],
    ready: bool,
    wiggle: float,
    lifted: float,
) -> None:
    """`lifted` runs from 0 to 1 as the cover opens."""
    box, x = layout.section(index), layout.x(index)
    pen.rect(
        box.left, box.top, box.width, box.height * (1 - lifted), "#000000", 0, faded(PAPER, 0.15)
    )
    with pen.at(x, look.FRUIT_Y - 120 * lifted, layout.scale * (1 + lifted), alpha=1 - 2 * lifted):
        pen.stamp(art.lock(ready), 0, 0, angle=0.09 * math.sin(wiggle))
    for row, line in enumerate([] if lifted else lines):
        colour = STRAW if row == 0 else PAPER
        pen.text(
            line, x, 448 + 40 * row, 21 if row else 34, colour, bold=row == 0, fit=box.width - 24
        )
