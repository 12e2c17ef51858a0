"""The pointer's hand: picking up a patch or a tool, by dragging or by clicking, and letting go."""

import math

from labgames.games.tailoring.moves import Verb, move
from labgames.games.tailoring.records import HAND, TOOLS, Tool
from labgames.games.tailoring.view.aiming import Aim, aim_patch, aim_tool
from labgames.games.tailoring.view.art import props, room
from labgames.games.tailoring.view.art.cloth import COLOURS, traced
from labgames.games.tailoring.view.bench import Bench
from labgames.games.tailoring.view.cutting import Cutting
from labgames.games.tailoring.view.look import FITS, HEIGHT, INK, MISFITS, TOOLBOX, WHITE, WIDTH
from labgames.stage.app import App, Event
from labgames.stage.colours import faded
from labgames.stage.effects import approach
from labgames.stage.pen import Pen, Point, Sprite

_A_DRAG = 10  # a shorter move between press and release is a click
_WHEEL_SECONDS = 0.16  # a touchpad sends a stream of turns
_ADVICE_SECONDS = 4
_TOOL_SOUNDS = ("snip", "bolt", "dye", "flip", "flip", "stop")


class Hand:
    def __init__(self, app: App, bench: Bench) -> None:
        self._app, self._bench = app, bench
        self.tool: Tool | None = None
        self.cutting: Cutting | None = None
        self.turns = 0
        self.pointer: Point = (WIDTH / 2, HEIGHT / 2)
        self._shown, self._spin, self._since_wheel = self.pointer, 0.0, 1.0
        self._unused: Tool | None = None
        self._since_unused = 0.0
        self._pressed_at: Point | None = None
        self._aim: tuple[object, Aim] = None, Aim()

    @property
    def holds_patch(self) -> bool:
        return self._bench.patches[HAND].serial > 0

    @property
    def aim(self) -> Aim:
        bench, key = self._bench, (self.pointer, self.tool, self._bench.version)
        if key != self._aim[0]:
            if self.tool is not None:
                self._aim = key, aim_tool(bench, self.tool, self.pointer)
            else:
                self._aim = key, aim_patch(bench, self.pointer) if self.holds_patch else Aim()
        return self._aim[1]

    @property
    def misused(self) -> Tool | None:
        """A tool that has just been let go where it could do nothing."""
        return self._unused if self._since_unused < _ADVICE_SECONDS else None

    def tool_under_pointer(self) -> Tool | None:
        return next(
            (one for one in Tool if TOOLBOX.part(0, 1, one, TOOLS).holds(self.pointer)), None
        )

    def handle(self, event: Event) -> None:
        if event.kind in {"down", "up", "move"}:
            self.pointer = event.point
        if self.cutting:
            self.cutting.handle(event)
            self._close_cutting()
        elif event.is_click:
            self._press()
        elif event.kind == "up" and self._pressed_at:
            dragged, self._pressed_at = math.dist(self._pressed_at, self.pointer) > _A_DRAG, None
            if dragged:
                self._let_go()
        elif event.kind == "cancel":
            self.put_down()
        elif (event.kind, event.button) == ("down", 2) or event.pressed == "r":
            self._turn(1)
        elif event.kind == "wheel" and event.turn and self._since_wheel > _WHEEL_SECONDS:
            self._since_wheel = 0
            self._turn(1 if event.turn > 0 else -1)
        elif event.pressed in {"Delete", "Backspace"} and self.holds_patch:
            self._discard()

    def hold_at(self, point: Point) -> None:
        self.pointer = self._shown = point

    def put_down(self) -> bool:
        """Back to the toolbox, or to the nearest free place on the table. Whether anything went."""
        bench, had_tool = self._bench, self.tool is not None
        self.tool = self._pressed_at = None
        free = [slot for slot in range(bench.design.table_slots) if not bench.patches[slot].serial]
        if not self.holds_patch or not free:
            return had_tool
        slot = min(free, key=lambda one: abs(bench.table.centre(one)[0] - self.pointer[0]))
        bench.press(move(Verb.PUT_BACK, slot, 0, 0))
        self._app.sound("put_back")
        return True

    def update(self, seconds: float) -> None:
        self._since_wheel += seconds
        self._since_unused += seconds
        self._spin = approach(self._spin, 0, seconds, 26) if abs(self._spin) > 0.02 else 0
        x, y = (min(max(self.pointer[axis], 0), most) for axis, most in enumerate((WIDTH, HEIGHT)))
        self._shown = (
            approach(self._shown[0], x, seconds, 50),
            approach(self._shown[1], y, seconds, 50),
        )
        self._close_cutting()

    def draw(self, pen: Pen) -> None:
        if self.cutting:
            self.cutting.draw(pen)
            return
        aim, bench = self.aim, self._bench
        if self.holds_patch:
            pen.stamp(self._picture(), *self._shown, angle=self._spin)
        for box in aim.frames:
            pen.rect(*box, None, 12, FITS, 5)
        if aim.window is not None and aim.ghost:
            edge = FITS if aim.action else MISFITS
            fill = faded(edge, 0.25) if aim.colour is None else COLOURS[aim.colour]
            with pen.at(*bench.origin(aim.window)):
                outline = traced(aim.ghost, bench.layout.square)
                # A misfit is also dashed, for those who cannot tell red from green.
                pen.figure(
                    outline, fill, edge, 4 if aim.action else 2.5, dash=0 if aim.action else 5
                )
        if self.tool is not None:
            pen.stamp(props.tool(self.tool), self._shown[0] + 30, self._shown[1] - 28)

    def _picture(self) -> Sprite:
        bench = self._bench
        return room.patch_picture(
            bench.pieces[HAND], bench.patches[HAND].tool, bench.layout.square, "held"
        )

    def _press(self) -> None:
        bench = self._bench
        tool = self.tool_under_pointer()
        slot = self._bench.table.slot_at(self.pointer)
        if self.holds_patch or self.tool is not None:
            self._let_go()
            return
        if tool is not None and bench.tools[tool]:
            self.tool = tool
        elif slot is not None:
            bench.press(move(Verb.GRAB, slot, 0, 0))
        else:
            return
        self._pressed_at = self._shown = self.pointer
        self._app.sound("grab")

    def _let_go(self) -> None:
        aim, bench = self.aim, self._bench
        if self.tool is not None:
            self._use(self.tool, aim)
        elif not self.holds_patch:
            return
        elif aim.action == Verb.DISCARD:
            self._discard()
        elif aim.action:
            colour = COLOURS[bench.patches[HAND].colour]
            bench.effects.burst(*self.pointer, [colour, WHITE], 8, speed=150, radius=3, life=0.4)
            bench.effects.float_label(f"+{bench.design.score.patch:,}", *self.pointer, WHITE, INK)
            self._app.sound("sew")
            bench.press(aim.action)
        elif self.tool_under_pointer() == Tool.SCISSORS and bench.tools[Tool.SCISSORS]:
            self.cutting = Cutting(self._app, bench, bench.pieces[HAND], Verb.CUT_HELD)
        elif aim.window is not None or not self.put_down():
            self._app.sound("refuse")  # it stays in hand

    def _use(self, tool: Tool, aim: Aim) -> None:
        bench, self.tool = self._bench, None
        if not aim.action:
            self._unused, self._since_unused = None if TOOLBOX.holds(self.pointer) else tool, 0
            self._app.sound("put_back")
        elif tool == Tool.SCISSORS and aim.window is None:
            bench.press(aim.action)
            self.cutting = Cutting(self._app, bench, bench.pieces[HAND], Verb.CUT_HELD)
        elif tool == Tool.SCISSORS and aim.window is not None:
            piece = next(one for one in bench.garments[aim.window].pieces if one.whole == aim.ghost)
            self.cutting = Cutting(self._app, bench, piece, aim.action, aim.window)
        else:
            bench.effects.burst(*self.pointer, [FITS, WHITE], 18, speed=220, radius=4, life=0.5)
            self._app.sound(_TOOL_SOUNDS[tool])
            bench.press(aim.action)

    def _turn(self, way: int) -> None:
        if self.holds_patch:
            self._bench.press(move(Verb.TURN, 0, way % 4, 0))
            self._spin, self.turns = self._spin - way * math.pi / 2, self.turns + 1
            self._app.sound("turn")

    def _discard(self) -> None:
        self._bench.table.drop_in_trash(self._picture(), self._shown)
        self._bench.press(Verb.DISCARD)
        self._pressed_at = None

    def _close_cutting(self) -> None:
        if self.cutting and self.cutting.over:
            self.cutting = None
