"""What the notebook and the web page both do to host an App."""

import traceback
from abc import ABC, abstractmethod
from bdb import BdbQuit
from collections.abc import Hashable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from labgames.contract.errors import InputError
from labgames.sessions.setup import Recording
from labgames.stage.app import App, Event
from labgames.stage.pen import Pen, Sprite

# After a busy cell or a stall, the game carries on from where it was instead of jumping.
LONGEST_STEP_SECONDS = 0.1

_NO_PDB = (
    "pdb needs a running cell, so it cannot stop a game that is being played. Use print here, or "
    "run %env LABGAMES_BACKEND=plain and then balance.simulate with runs=1."
)
_SHARED_SCRIPT = Path(__file__).parent / "script"

_Key = tuple[Hashable, float, float]  # what a canvas is for, and its size


def joined(folder: Path, suffix: str) -> str:
    """The shared scripts or styles, and then a host's own."""
    paths = [path for one in (_SHARED_SCRIPT, folder) for path in sorted(one.glob(f"*{suffix}"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def describe(app: App, title: str) -> dict[str, Any]:
    """What the browser needs to build a stage."""
    facts = {name: getattr(app, name) for name in ("invitation", "width", "height", "drags")}
    return {"title": title, **facts, **asdict(app.theme)}


def step(
    app: App,
    recording: Recording | None,
    seconds: float,
    events: Sequence[Event],
    checkpoint: bool = False,
) -> str:
    """One frame's time and input. Returns any trouble in recording it.

    A `checkpoint` records a game in progress, as a loss of focus does.
    """
    if recording:
        recording.look()
    app.update(seconds)
    for event in events:
        app.handle(event)
    resting = checkpoint or any(event.kind == "blur" for event in events)
    return recording.keep(resting) if recording else ""


def status(app: App) -> dict[str, Any]:
    """All that the browser shows or plays beside the picture."""
    box = app.screen.text_box
    music = "" if app.muted else app.screen.music
    return {"music": music, "muted": app.muted, "text_box": box._asdict() if box else None}


def explained(error: BaseException) -> str:
    if isinstance(error.__cause__ or error, BdbQuit):
        return _NO_PDB
    is_explained = isinstance(error, InputError)
    return str(error) if is_explained else "".join(traceback.format_exception(error))


class Canvases(ABC):
    """A stage's own canvas, and one for each sprite, which is painted only when it changes."""

    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self._scale = 1.0
        self.canvas = self._new_canvas(width, height)
        self._sprites: dict[_Key, Any] = {}
        self._painted: dict[_Key, Sprite] = {}

    @abstractmethod
    def _new_canvas(self, width: float, height: float) -> Any: ...

    def _pen(self) -> Pen:
        return Pen(self.canvas, self._scale, 1, self._picture)

    def _picture(self, sprite: Sprite, zoom: float) -> Any:
        key = sprite.slot or sprite, sprite.width * zoom, sprite.height * zoom
        if key not in self._sprites:
            self._sprites[key] = self._new_canvas(*key[1:])
        if self._painted.get(key) != sprite:
            self._painted[key] = sprite
            self._paint(self._sprites[key], sprite, zoom)
        return self._sprites[key]

    def _paint(self, canvas: Any, sprite: Sprite, zoom: float) -> None:
        pen = Pen(canvas, self._scale, zoom, self._picture)
        canvas.clear_rect(0, 0, 2 * sprite.width, 2 * sprite.height)
        sprite.paint(pen, *sprite.details)

    def _pixels(self, width: float, height: float) -> tuple[int, int]:
        # Drawing a canvas with no area throws in the browser.
        return max(round(width * self._scale), 1), max(round(height * self._scale), 1)
