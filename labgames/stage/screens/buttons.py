"""Buttons that take the keyboard and the pointer alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from labgames.stage.app import App, Event
from labgames.stage.box import Box
from labgames.stage.colours import mix
from labgames.stage.pen import Pen

_HEIGHT, _GAP, _WIDEST, _ROW_WIDTH = 64, 22, 250, 700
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
        self._width = min(_WIDEST, _ROW_WIDTH / len(buttons) - _GAP)

    def centre(self, index: int) -> tuple[float, float]:
        offset = (index - (len(self.buttons) - 1) / 2) * (self._width + _GAP)
        return self._app.width / 2 + offset, self._top + _HEIGHT / 2

    def handle(self, event: Event) -> None:
        if event.kind == "key_down":
            self._handle_key(event.key)
        elif event.kind in {"move", "down"}:
            for index, button in enumerate(self.buttons):
                if Box.around(self.centre(index), self._width, _HEIGHT).holds(event.point):
                    self._choose(index)
                    if event.is_click:
                        self._press(button)

    def draw(self, pen: Pen) -> None:
        theme, width, height = self._app.theme, self._width, _HEIGHT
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
