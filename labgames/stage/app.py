"""A game as the stage sees it: screens that take events and draw."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from labgames.stage import synth
from labgames.stage.pen import Pen, Point

MUTE_KEY = "m"
KEY_NAMES = {" ": "Space", "ArrowUp": "↑", "ArrowDown": "↓", "ArrowLeft": "←", "ArrowRight": "→"}

_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_REACH = 0.5, 12


@dataclass(frozen=True)
class Event:
    # "key_held" is for a key that was already down when the game got focus.
    kind: Literal[
        "key_down", "key_held", "key_up", "down", "up", "move", "wheel", "cancel", "text", "blur"
    ]
    key: str = ""  # what the key means, with letters in lower case: "z", "ArrowUp"
    code: str = ""  # where the key is, whatever the layout: "KeyZ"
    x: float = 0
    y: float = 0
    button: int = 0
    turn: float = 0  # of the wheel
    text: str = ""  # in a text box or, for a key, the letter that the layout has there

    @property
    def pressed(self) -> str:
        """The key that has just gone down, if one has."""
        return self.key if self.kind == "key_down" else ""

    @property
    def is_click(self) -> bool:
        return self.kind == "down" and self.button == 0

    @property
    def point(self) -> Point:
        return self.x, self.y


class TextBox(NamedTuple):
    """A real input field laid over the canvas, so that accents, paste and phones all work."""

    x: float
    y: float
    width: float
    height: float
    label: str
    text: str
    max_length: int


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    accent: str
    highlight: str


class Screen(ABC):
    text_box: TextBox | None = None
    music = ""  # the name of the sound to loop

    @abstractmethod
    def handle(self, event: Event) -> None: ...

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, pen: Pen) -> None: ...


class App:
    """What a stage runs. Set `screen` to move between its screens."""

    screen: Screen
    # Whether it needs the wheel, the button's release and every move of the pointer. If not, the
    # wheel scrolls the notebook, and the rest comes less often, which saves JupyterLab much work.
    drags = False
    side_panel = 0  # its width, on the right. A narrow picture of the game may leave it out
    invitation = "Click to play"
    # The keys that a touch screen shows, with their labels. The first half are on the left.
    touch_keys: Mapping[str, str] = {}

    def __init__(self, width: int, height: int, theme: Theme, sounds: Mapping[str, bytes]) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.sounds = {
            "select": synth.wav(0.25 * synth.tone(660, 0.06)),
            "confirm": synth.wav(0.35 * synth.tune("G5 C6", 0.06, ring=0.18)),
            **sounds,
        }
        self.muted = False
        self.is_watched = False  # whether it shows a replay, and so takes none of its own keys
        self.player_name = ""  # offered again at the next score
        self.held: dict[str, Event] = {}  # the keys that are down, on any screen, oldest first
        self._sounds_due: list[str] = []
        self._now = 0.0
        self._screen_click: tuple[float, Point] = (-math.inf, (0, 0))  # the last to open a screen

    @property
    def mute_hint(self) -> str:
        return f"M {'unmutes' if self.muted else 'mutes'}"

    @property
    def replay_hint(self) -> str:
        """What a footer says in place of the game's keys, if this is a replay."""
        keys = f"Space pauses  ·  ← → skip  ·  ↑ ↓ change speed  ·  {self.mute_hint}"
        return keys if self.is_watched else ""

    def show(self, screen: Screen) -> None:
        self.screen = screen

    def sound(self, name: str) -> None:
        if name not in self.sounds:
            raise KeyError(f"There is no sound {name!r}.")
        if not self.muted and name not in self._sounds_due:
            self._sounds_due.append(name)

    def take_sounds(self) -> list[str]:
        due, self._sounds_due = self._sounds_due, []
        return due

    def update(self, seconds: float) -> None:
        self._now += seconds
        self.screen.update(seconds)

    def handle(self, event: Event) -> None:
        self._follow_keys(event)
        screen = self.screen
        if event.pressed == MUTE_KEY:
            self.muted = not self.muted
            self.sound("select")
        elif not self._ends_a_double_click(event):
            screen.handle(event)
            if event.is_click and self.screen is not screen:
                self._screen_click = self._now, event.point

    def _follow_keys(self, event: Event) -> None:
        if event.kind in {"key_down", "key_held"}:
            self.held[event.code or event.key] = event
        elif event.kind == "key_up":
            self.held.pop(event.code or event.key, None)
        elif event.kind == "blur":
            self.held.clear()

    def _ends_a_double_click(self, event: Event) -> bool:
        """Whether this is the second click of a double click whose first opened this screen."""
        when, where = self._screen_click
        is_soon = self._now - when < _DOUBLE_CLICK_SECONDS
        return event.is_click and is_soon and math.dist(where, event.point) < _DOUBLE_CLICK_REACH
