"""A game as the stage sees it: screens that take events and draw."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from labgames.stage import synth
from labgames.stage.pen import Pen, Point

MUTE_KEY = "m"


@dataclass(frozen=True)
class Event:
    kind: Literal["key_down", "key_up", "down", "up", "move", "wheel", "cancel", "text", "blur"]
    key: str = ""  # what the key means, with letters in lower case: "z", "ArrowUp"
    code: str = ""  # where the key is, whatever the layout: "KeyZ"
    x: float = 0
    y: float = 0
    button: int = 0
    turn: float = 0  # of the wheel
    text: str = ""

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
    invitation = "Click to play"

    def __init__(self, width: int, height: int, theme: Theme, sounds: Mapping[str, bytes]) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.sounds = {
            "select": synth.wav(0.25 * synth.tone(660, 0.06)),
            "confirm": synth.wav(0.35 * synth.tune("G5 C6", 0.06, ring=0.18)),
            **sounds,
        }
        self.muted = False
        self.player_name = ""  # offered again at the next score
        self._sounds_due: list[str] = []

    @property
    def mute_hint(self) -> str:
        return f"M {'unmutes' if self.muted else 'mutes'}"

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

    def handle(self, event: Event) -> None:
        if event.pressed == MUTE_KEY:
            self.muted = not self.muted
            self.sound("select")
        else:
            self.screen.handle(event)
