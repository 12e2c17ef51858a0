"""A close-up of a patch, on which the player marks what the Scissors should cut off."""

from labgames.games.tailoring import moves
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.records import Status
from labgames.games.tailoring.regions import number_of, region_of
from labgames.games.tailoring.rules import tools
from labgames.games.tailoring.view.art.cloth import Piece, draw_piece, traced, triangles
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.look import (
    DARK_PAPER,
    HEIGHT,
    INK,
    LINEN,
    MISFITS,
    ROSE,
    WHITE,
    WIDTH,
    bounds,
    triangle_at,
)
from labgames.stage.app import App, Event
from labgames.stage.box import Box
from labgames.stage.colours import faded
from labgames.stage.pen import Pen, Point, sprite
from labgames.stage.screens.buttons import Button, Buttons

_PANEL, _BOARD = Box(230, 110, 580, 500), Box(260, 204, 520, 300)


class Cutting:
    """The clock runs on meanwhile. `action` is the move, but for the triangles to keep."""

    def __init__(
        self, app: App, bench: Bench, piece: Piece, action: int, window: int | None = None
    ) -> None:
        self._app, self._bench, self._piece, self._action = app, bench, piece, action
        self._window, self._order = window, bench.orders[window or 0].serial
        box = bounds(piece.whole)
        self.square = min(150, (_BOARD.width - 30) / box.width, (_BOARD.height - 30) / box.height)
        x, y = _BOARD.centre
        self.origin = x - box.centre[0] * self.square, y - box.centre[1] * self.square
        self._marked: Shape = frozenset()
        self._closed = False
        choices = [Button("Cut", self._cut), Button("Cancel", self._close, ("Escape",))]
        self.buttons = Buttons(app, choices, 522)

    @property
    def over(self) -> bool:
        order = self._bench.orders[self._window or 0]
        gone = order.serial != self._order or order.status != Status.OPEN
        return self._closed or (self._window is not None and gone)

    def handle(self, event: Event) -> None:
        triangle = triangle_at((event.x, event.y), self.origin, self.square)
        if event.kind == "down" and triangle in self._piece.whole:
            self._marked ^= {triangle}
            self.buttons.chosen = 0
            self._app.sound("turn")
        else:
            self.buttons.handle(event)

    def draw(self, pen: Pen) -> None:
        pen.rect(0, 0, WIDTH, HEIGHT, faded(INK, 0.3))
        advice = "Click the triangles to cut off. The clock is running."
        if self._marked and not self._is_allowed():
            advice = "Keep some of the patch, and keep it in one piece."
        panel = _panel(self._piece, self._marked, self.origin, self.square, advice)
        pen.stamp(panel, *_PANEL.centre)
        self.buttons.draw(pen)

    def _keeps(self) -> int:
        in_order = sorted(self._piece.whole, key=number_of)
        return sum(1 << bit for bit, one in enumerate(in_order) if one not in self._marked)

    def _is_allowed(self) -> bool:
        return tools.can_cut(region_of(self._piece.whole), self._keeps())

    def _cut(self) -> None:
        if self._is_allowed():
            self._bench.press(self._action + moves.move(0, 0, 0, self._keeps()))
            self._close()
        self._app.sound("snip" if self._closed else "refuse")

    def _close(self) -> None:
        self._closed = True


@sprite(_PANEL.width + 8, _PANEL.height + 8, slot="cutting")
def _panel(
    pen: Pen, piece: Piece, marked: Shape, origin: Point, square: float, advice: str
) -> None:
    with pen.at(4 - _PANEL.left, 4 - _PANEL.top):
        pen.rect(*_PANEL, LINEN, 24, INK, 4)
        pen.text("Scissors", WIDTH / 2, 146, 34, ROSE)
        pen.text(advice, WIDTH / 2, 182, 20, INK, bold=False, fit=_PANEL.width - 30)
        pen.rect(*_BOARD, DARK_PAPER, 14)
        with pen.at(*origin):
            draw_piece(pen, piece, square)
            grid = triangles(piece.whole, square)
            pen.figure(grid, None, WHITE, 4)
            pen.figure(grid, None, INK, 1.5)
            pen.figure(traced(marked, square), faded(DARK_PAPER, 0.8), MISFITS, 5, dash=10)
