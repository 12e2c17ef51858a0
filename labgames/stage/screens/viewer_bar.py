"""The bar under a replay: where its parts are, and how they look."""

import textwrap
from collections.abc import Callable

from labgames.stage.app import Event, Theme
from labgames.stage.pen import Pen, Sprite

HEIGHT = 116

_PANEL, _BUTTON, _TRACK, _WORDS, _ALARM = "#23252d", "#3b3f4c", "#5b6070", "#f4f2ec", "#a3122f"
_TRANSPORT_Y, _CHOICES_Y, _BUTTON_HEIGHT = 30, 84, 44
_TRACK_LEFT, _CLOCK_WIDTH = 186, 200


class Bar:
    def __init__(self, width: int, top: int, theme: Theme) -> None:
        self._width, self._top, self._theme = width, top, theme
        self._track = width - _TRACK_LEFT - _CLOCK_WIDTH
        self.parts = {  # left, middle and width
            "pause": (12, top + _TRANSPORT_Y, 64),
            "speed": (84, top + _TRANSPORT_Y, 80),
            "scrubber": (_TRACK_LEFT - 14, top + _TRANSPORT_Y, self._track + 28),
            "first": (12, top + _CHOICES_Y, 172),
            "second": (192, top + _CHOICES_Y, 172),
        }

    def pressed(self, event: Event) -> str:
        """The name of the part that `event` presses, if any."""
        if event.is_click:
            for name, (left, y, width) in self.parts.items():
                if 0 <= event.x - left <= width and abs(event.y - y) <= _BUTTON_HEIGHT / 2 + 3:
                    return name
        return ""

    def share_at(self, x: float) -> float:
        return min(max((x - _TRACK_LEFT) / self._track, 0), 1)

    def draw_transport(self, pen: Pen, playing: bool, speed: str, share: float, time: str) -> None:
        y, accent = self._top + _TRANSPORT_Y, self._theme.highlight
        self._stamp_row(pen, 0, _paint_transport, self._width, playing, speed, time)
        pen.rect(_TRACK_LEFT, y - 4, self._track, 8, _TRACK)
        pen.rect(_TRACK_LEFT, y - 4, self._track * share, 8, accent)
        pen.circle(_TRACK_LEFT + self._track * share, y, 12, _WORDS, accent, 3)

    def draw_heading(self, pen: Pen, words: str) -> None:
        self._stamp_row(pen, 0, _paint_heading, self._width, words)

    def draw_choices(self, pen: Pen, first: str, second: str, words: str) -> None:
        self._stamp_row(pen, 1, _paint_choices, self._width, first, second, words)

    def draw_warning(self, pen: Pen, warning: str) -> None:
        lines = textwrap.wrap(warning, self._width // 11)
        pen.rect(0, self._top - 26 * len(lines) - 10, self._width, 26 * len(lines) + 10, _ALARM)
        for back, line in enumerate(reversed(lines)):
            pen.text(
                line, 12, self._top - 18 - 26 * back, 18, _WORDS, align="left", fit=self._width - 24
            )

    def _stamp_row(self, pen: Pen, row: int, paint: Callable[..., None], *details: object) -> None:
        picture = Sprite(self._width, HEIGHT // 2 + 2, paint, details, slot=("bar", row))
        pen.stamp(picture, self._width / 2, self._top + (row + 0.5) * HEIGHT / 2 + 1)


def _paint_transport(pen: Pen, width: int, playing: bool, speed: str, time: str) -> None:
    y = _TRANSPORT_Y
    pen.rect(0, 0, width, HEIGHT, _PANEL)
    _paint_button(pen, 12, y, 64, "")
    if playing:
        pen.rect(34, y - 11, 7, 22, _WORDS)
        pen.rect(47, y - 11, 7, 22, _WORDS)
    else:
        pen.polygon([(36, y - 12), (56, y), (36, y + 12)], _WORDS)
    _paint_button(pen, 84, y, 80, speed)
    pen.text(time, width - 14, y + 1, 22, _WORDS, align="right", fit=_CLOCK_WIDTH - 36)


def _paint_heading(pen: Pen, width: int, words: str) -> None:
    pen.rect(0, 0, width, HEIGHT, _PANEL)
    pen.text(words, 14, _TRANSPORT_Y, 22, _WORDS, align="left")


def _paint_choices(pen: Pen, width: int, first: str, second: str, words: str) -> None:
    y, room = _CHOICES_Y - HEIGHT / 2, width - 392
    pen.rect(0, 0, width, HEIGHT, _PANEL)
    _paint_button(pen, 12, y, 172, first)
    _paint_button(pen, 192, y, 172, second)
    lines = words.split("\n")
    for index, line in enumerate(lines):
        below = 23 * (index - (len(lines) - 1) / 2)
        pen.text(line, 380, y + below, 18, _WORDS, align="left", bold=index == 0, fit=room)


def _paint_button(pen: Pen, left: float, y: float, width: float, words: str) -> None:
    pen.rect(left, y - _BUTTON_HEIGHT / 2, width, _BUTTON_HEIGHT, _BUTTON, 10, _TRACK, 1.5)
    pen.text(words, left + width / 2, y + 1, 19, _WORDS, fit=width - 14)
