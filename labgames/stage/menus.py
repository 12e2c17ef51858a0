"""Menus that take the keyboard and the pointer alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from labgames.stage.app import App, Event, Screen
from labgames.stage.colours import faded, mix
from labgames.stage.effects import Effects, ease_out, pop
from labgames.stage.pen import FANCY_FONT, Pen

Paint = Callable[[Pen], None]

_BUTTON_HEIGHT, _BUTTON_GAP, _WIDEST_BUTTON = 64, 22, 250
_CARD_WIDTH, _LINE_HEIGHT = 740, 40
_BURSTS = 8  # of confetti, which must then let the card be read
_STEPS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}


@dataclass(frozen=True)
class Button:
    label: str
    action: Callable[[], object]
    keys: tuple[str, ...] = ()  # shortcuts


def home_button(go_home: Callable[[], None]) -> Button:
    return Button("Home", go_home, ("Escape",))


class Buttons:
    """A centred row. The arrow keys choose, and Enter, Space or a click presses."""

    def __init__(self, app: App, buttons: Sequence[Button], top: float, chosen: int = 0) -> None:
        self._app, self._top = app, top
        self.buttons, self.chosen = buttons, chosen
        self._width = min(_WIDEST_BUTTON, (_CARD_WIDTH - 40) / len(buttons) - _BUTTON_GAP)

    def centre(self, index: int) -> tuple[float, float]:
        offset = (index - (len(self.buttons) - 1) / 2) * (self._width + _BUTTON_GAP)
        return self._app.width / 2 + offset, self._top + _BUTTON_HEIGHT / 2

    def handle(self, event: Event) -> None:
        if event.kind == "key_down":
            self._handle_key(event.key)
        elif event.kind in {"move", "down"}:
            for index, button in enumerate(self.buttons):
                x, y = self.centre(index)
                if abs(event.x - x) <= self._width / 2 and abs(event.y - y) <= _BUTTON_HEIGHT / 2:
                    self._choose(index)
                    if event.kind == "down" and event.button == 0:
                        self._press(button)

    def draw(self, pen: Pen) -> None:
        theme, width, height = self._app.theme, self._width, _BUTTON_HEIGHT
        for index, button in enumerate(self.buttons):
            chosen = index == self.chosen
            face = theme.accent if chosen else theme.paper
            with pen.at(*self.centre(index), scale=1.04 if chosen else 1):
                pen.rect(-width / 2, 6 - height / 2, width, height, mix(face, theme.ink, 0.45), 20)
                pen.rect(-width / 2, -height / 2, width, height, face, 20, theme.ink, 3)
                pen.text(
                    button.label, 0, 1, 27, theme.paper if chosen else theme.ink, fit=width - 24
                )

    def _handle_key(self, key: str) -> None:
        shortcut = next((button for button in self.buttons if key in button.keys), None)
        if shortcut:
            self._press(shortcut)
        elif key in {"Enter", " "}:
            self._press(self.buttons[self.chosen])
        elif key in _STEPS:
            self._choose(min(max(self.chosen + _STEPS[key], 0), len(self.buttons) - 1))

    def _choose(self, index: int) -> None:
        if index != self.chosen:
            self.chosen = index
            self._app.sound("select")

    def _press(self, button: Button) -> None:
        self._app.sound("confirm")
        button.action()


class Card(Screen):
    """A title, a picture, some lines and buttons, over a dimmed backdrop.

    `picture` draws from the middle of the top edge of a space `picture_height` tall.
    """

    confetti: Sequence[str] = ()  # its colours, if there is something to celebrate

    def __init__(
        self,
        app: App,
        backdrop: Paint,
        title: str,
        lines: Sequence[str],
        buttons: Sequence[Button],
        *,
        chosen: int = 0,
        picture: Paint | None = None,
        picture_height: float = 0,
    ) -> None:
        self.app, self.backdrop, self.title, self.lines = app, backdrop, title, lines
        self._picture, self._picture_height = picture, picture_height
        self._height = 240 + picture_height + _LINE_HEIGHT * len(lines)
        self._top = (app.height - self._height) / 2
        self.picture_top = self._top + 110
        self.buttons = Buttons(app, buttons, self._top + self._height - 106, chosen)
        self.age = 0.0
        self._effects = Effects()

    def handle(self, event: Event) -> None:
        if event.kind == "blur":
            self.age = max(self.age, 1)  # no more frames will come, so finish opening
        self.buttons.handle(event)

    def update(self, seconds: float) -> None:
        bursts = int(self.age * 3)
        self.age += seconds
        if self.confetti and bursts < min(int(self.age * 3), _BURSTS):
            x, y = 90 + bursts * 277 % (self.app.width - 180), 90 + bursts * 53 % 90
            self._effects.burst(x, y, self.confetti, 40, speed=330, fall=380, radius=6, life=1.3)
        self._effects.update(seconds)

    def draw(self, pen: Pen) -> None:
        app, theme, top = self.app, self.app.theme, self._top
        middle, left = app.width / 2, (app.width - _CARD_WIDTH) / 2
        self.backdrop(pen)
        pen.rect(
            0, 0, app.width, app.height, faded(theme.ink, 0.25 + 0.25 * ease_out(self.age * 5))
        )
        with pen.shifted(0, 24 * (1 - pop(self.age * 4))):
            pen.rect(left, top, _CARD_WIDTH, self._height, theme.paper, 30, theme.ink, 5)
            pen.rect(
                left + 12, top + 12, _CARD_WIDTH - 24, self._height - 24, None, 20, theme.highlight
            )
            pen.text(
                self.title,
                middle,
                top + 66,
                48,
                theme.accent,
                font=FANCY_FONT,
                fit=_CARD_WIDTH - 70,
            )
            if self._picture:
                with pen.shifted(middle, self.picture_top):
                    self._picture(pen)
            for index, line in enumerate(self.lines):
                y = self.picture_top + self._picture_height + (index + 0.5) * _LINE_HEIGHT
                pen.text(line, middle, y, 25, theme.ink, bold=False, fit=_CARD_WIDTH - 70)
            self.buttons.draw(pen)
        self._effects.draw(pen)


def ask_to_quit(app: App, backdrop: Paint, go_home: Callable[[], None]) -> None:
    """Yes goes Home, and No returns to the present screen."""
    stay = partial(setattr, app, "screen", app.screen)
    buttons = [Button("Yes", go_home, ("y",)), Button("No", stay, ("n", "Escape"))]
    app.sound("select")
    app.screen = Card(
        app, backdrop, "Quit this game?", ["Your score will be lost."], buttons, chosen=1
    )
