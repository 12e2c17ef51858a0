"""Training: a line of advice that follows what the player is doing, and hints from the solver."""

import math
import textwrap
from dataclasses import dataclass

from labgames.games.tailoring import geometry
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.patterns import solver
from labgames.games.tailoring.records import HAND, Earning, Status
from labgames.games.tailoring.view.art import props
from labgames.games.tailoring.view.art.cloth import traced
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.hand import Hand
from labgames.games.tailoring.view.look import COACH, HINT, INK, TABLE
from labgames.stage.colours import faded
from labgames.stage.pen import Pen, sprite

_GOLD = "#ffdd33"
_SPEECH = COACH._replace(width=HINT.left - COACH.left)
_PATCHES_A_TIP = 3
# For the first stage, the second, and any later one.
_TIPS = (
    (
        "Fill the whole pattern. Work from its corners and edges, and keep the gap in one piece.",
        "Stuck? Press H, and you are shown a patch and a good place for it.",
        "A patch that you do not want can go back on the table. The trash costs points.",
        "A finished order goes on a hanger. The game ends when every hanger is full.",
    ),
    (
        "Larger shapes have joined the table. They fill a pattern faster, so use them early.",
        "Finish in half of the hourglass, or a quarter, for a bonus.",
        "Sew a whole order in one colour for a bonus.",
        "Sew light paper in one colour and dark paper in another, for the two-tone bonus.",
    ),
    (
        "Each order has its own hourglass. One that runs out is canceled, and costs points.",
        "A patch with a tag carries a tool. Sew that patch, and the tool goes in your toolbox.",
        "A patch that fits no gap here may fit another order.",
        "Your rating is points a minute, so work fast and waste little.",
    ),
)


@dataclass(frozen=True)
class Hint:
    window: int
    place: Shape
    serial: int  # of the patch that goes there


class Coach:
    def __init__(self, bench: Bench, hand: Hand) -> None:
        self._bench, self._hand = bench, hand
        self._tips = _TIPS[min(bench.shop.level, len(_TIPS) - 1)]
        self._hint: Hint | None = None
        self._asked_in_vain: object = None

    @property
    def hint(self) -> Hint | None:
        """It lasts while its patch and its place are both still there."""
        bench, hint = self._bench, self._hint
        if hint and hint.serial in [patch.serial for patch in bench.patches]:
            return hint if hint.place <= bench.free(hint.window) else None
        return None

    def give_hint(self) -> None:
        """The largest patch in a short tiling of the most urgent order that any patch fits."""
        bench = self._bench
        at_hand = [slot for slot, patch in enumerate(bench.patches) if patch.serial]
        serials = {
            geometry.canonical(bench.pieces[slot].whole): bench.patches[slot].serial
            for slot in ([HAND] if HAND in at_hand else at_hand)
        }
        shapes = sorted(serials, key=len, reverse=True)
        self._hint, self._asked_in_vain = None, bench.version
        for window, order in sorted(enumerate(bench.orders), key=lambda one: one[1].deadline_ms):
            tiling = (
                solver.quick_tile(bench.free(window), shapes) if order.status == Status.OPEN else []
            )
            if usable := [one for one in tiling if geometry.canonical(one) in serials]:
                place = max(usable, key=len)
                serial = serials[geometry.canonical(place)]
                self._hint, self._asked_in_vain = Hint(window, place, serial), None
                return

    def advice(self) -> str:
        bench, hand = self._bench, self._hand
        placed = bench.shop.counts[Earning.PATCH]
        unused = [
            tool
            for tool, count in enumerate(bench.tools)
            if count and not bench.shop.tools_used[tool]
        ]
        if self.hint:
            return "The marked patch fits the gold outline. You may have to turn it."
        if self._asked_in_vain == bench.version:
            return (
                "That fits nowhere. Put it back."
                if hand.holds_patch
                else "Nothing fits yet. Wait for the next patch."
            )
        if hand.holds_patch and not (hand.turns and placed):
            return "Turn it with R, the wheel or a right click. Let go when it shows green."
        if unused:
            return props.TOOL_USES[unused[0]]
        if not placed and bench.shop.level == 0:
            return "Drag a patch from the table below onto the paper pattern."
        return self._tips[placed // _PATCHES_A_TIP % len(self._tips)]

    def draw(self, pen: Pen) -> None:
        bench = self._bench
        pen.stamp(_speech(self.advice()), *_SPEECH.centre)
        if hint := self.hint:
            glow = 0.55 + 0.25 * math.sin(bench.shop.ms / 160)
            with pen.at(*bench.origin(hint.window)):
                pen.figure(traced(hint.place, bench.layout.square), faded(_GOLD, glow), _GOLD, 4)
            for slot in range(bench.design.table_slots):
                if bench.patches[slot].serial == hint.serial:
                    pen.rect(*TABLE.part(slot, bench.design.table_slots), None, 10, _GOLD, 6)


@sprite(_SPEECH.width, _SPEECH.height, slot="coach")
def _speech(pen: Pen, words: str) -> None:
    lines = textwrap.wrap(words, 66)
    for index, line in enumerate(lines):
        y = _SPEECH.height / 2 + 1 + 26 * (index - (len(lines) - 1) / 2)
        pen.text(line, 18, y, 21, INK, align="left", bold=False, fit=_SPEECH.width - 28)
