"""The card that every menu, question and result is written on."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from labgames.stage.app import App, Event, Screen
from labgames.stage.colours import faded
from labgames.stage.effects import Effects, ease_out, pop
from labgames.stage.game_app import GameApp
from labgames.stage.pen import FANCY_FONT, Pen, Sprite
from labgames.stage.screens.buttons import Button, Buttons

Paint = Callable[[Pen], None]

_CARD_WIDTH, _LINE_HEIGHT = 740, 40
_MOST_LETTERS, _LINE_ROOM = 64, 1270  # per line: most characters, and most characters × font size
_BURSTS = 8  # confetti bursts, limited so that the card can be read afterwards


class Card(Screen):
    """A title, a picture, some lines and buttons, over a dimmed backdrop.

    `picture` draws from the middle of the top edge of a space `picture_height` tall.
    """

    confetti: Sequence[str] = ()  # its colours, if there is something to celebrate
    deaf_seconds = 0.0  # until its buttons come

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
        lines = [part for line in lines for part in textwrap.wrap(line, _MOST_LETTERS) or [""]]
        self.app, self.backdrop, self.title, self.lines = app, backdrop, title, lines
        # Smaller letters read better than squeezed ones.
        self._size = min(25, _LINE_ROOM / max([1, *map(len, lines)]))
        self._picture, self._picture_height = picture, picture_height
        self._height = 240 + picture_height + _LINE_HEIGHT * len(lines)
        self._top = (app.height - self._height) / 2
        self.picture_top = self._top + 110
        self.buttons = Buttons(app, buttons, self._top + self._height - 106, chosen)
        self.age = 0.0
        self._effects = Effects()

    def handle(self, event: Event) -> None:
        if event.kind == "blur":
            self.update(1)  # no more frames will come, so finish opening and counting
        if self.age >= self.deaf_seconds:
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
        room = _CARD_WIDTH - 70  # for a line of text
        self.backdrop(pen)
        pen.rect(
            0, 0, app.width, app.height, faded(theme.ink, 0.25 + 0.25 * ease_out(self.age * 5))
        )
        with pen.shifted(0, 24 * (1 - pop(self.age * 4))):
            pen.rect(left, top, _CARD_WIDTH, self._height, theme.paper, 30, theme.ink, 5)
            pen.rect(
                left + 12, top + 12, _CARD_WIDTH - 24, self._height - 24, None, 20, theme.highlight
            )
            pen.text(self.title, middle, top + 66, 48, theme.accent, font=FANCY_FONT, fit=room)
            if self._picture:
                with pen.shifted(middle, self.picture_top):
                    self._picture(pen)
            for index, line in enumerate(self.lines):
                y = self.picture_top + self._picture_height + (index + 0.5) * _LINE_HEIGHT
                pen.text(line, middle, y, self._size, theme.ink, bold=False, fit=room)
            if self.age >= self.deaf_seconds:
                self.buttons.draw(pen)
        self._effects.draw(pen)


def asking(app: App, backdrop: Paint, button: Button, question: str, warning: str) -> Button:
    """`button`, for one that loses something: it asks first. No is the default, and goes back."""

    def ask() -> None:
        yes = Button("Yes", button.action, ("y",))
        no = Button("No", partial(app.show, app.screen), ("n", "Escape"))
        app.sound("select")
        app.screen = Card(app, backdrop, question, [warning], [yes, no], chosen=1)

    return replace(button, action=ask)


def quit_button(app: GameApp, backdrop: Paint) -> Button:
    leave = Button("Quit (X)", app.go_home, ("x",))
    return asking(app, backdrop, leave, "Quit this game?", "Your score will be lost.")


def hung(picture: Sprite) -> Paint:
    """A sprite as a card's picture."""
    return lambda pen: pen.stamp(picture, 0, picture.height / 2)
