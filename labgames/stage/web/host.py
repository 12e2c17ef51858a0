"""Runs an App a frame at a time for page/page.js, and writes down what it draws."""

import json
from collections.abc import Callable
from typing import Any

from labgames.sessions.setup import Recording
from labgames.stage import hosting
from labgames.stage.app import App, Event, Screen
from labgames.stage.game_app import Scene

# A page can be closed without notice, so a game in progress is recorded this often.
_CHECKPOINT_SECONDS = 20


class _Tape:
    """Stands in for a canvas. page/canvas.js makes each call that it writes down."""

    def __init__(self, calls: list[Any], number: int) -> None:
        vars(self).update(calls=calls, number=number)

    def __getattr__(self, method: str) -> Callable[..., None]:
        write, number = self.calls.append, self.number  # type: ignore[attr-defined]
        call = vars(self)[method] = lambda *arguments: write((number, method, arguments))
        return call

    def __setattr__(self, name: str, value: object) -> None:
        self.set(name, value)


class Tapes(hosting.Canvases):
    def __init__(self, width: int, height: int) -> None:
        self._calls: list[Any] = []
        self._count = 0
        super().__init__(width, height)

    def start_over(self, scale: float) -> None:
        self._scale, self._count = scale, 0
        self._sprites.clear()
        self._painted.clear()
        self.canvas = self._new_canvas(*self._size)

    def frame(self, screen: Screen | Scene) -> list[Any]:
        screen.draw(self._pen())
        calls = self._calls.copy()
        self._calls.clear()
        return calls

    def _new_canvas(self, width: float, height: float) -> _Tape:
        tape = _Tape(self._calls, self._count)
        tape.create(*self._pixels(width, height))
        self._count += 1
        return tape


class Host:
    """Its methods take and give JSON, which crosses to JavaScript faster than objects do."""

    def __init__(self, app: App, title: str, recording: Recording) -> None:
        self.app, self._recording = app, recording
        self.setup = json.dumps({**hosting.describe(app, title), "touch_keys": app.touch_keys})
        self._tapes = Tapes(app.width, app.height)
        self._since_checkpoint = 0.0

    def resize(self, scale: float) -> None:
        self._tapes.start_over(scale)

    def frame(self, seconds: float, events: str) -> str:
        app, seconds = self.app, min(seconds, hosting.LONGEST_STEP_SECONDS)
        is_due = self._since_checkpoint > _CHECKPOINT_SECONDS
        self._since_checkpoint = 0 if is_due else self._since_checkpoint + seconds
        try:
            given = [Event(**event) for event in json.loads(events)]
            trouble = hosting.step(app, self._recording, seconds, given, is_due)
            shown = {"calls": self._tapes.frame(app.screen), "sounds": app.take_sounds()}
            return json.dumps(
                {**shown, **hosting.status(app), "trouble": trouble}, default=as_plain
            )
        except Exception as error:
            self._recording.keep(resting=True)  # so that the designer can see what led to it
            return json.dumps({"error": hosting.explained(error)})


def as_plain(value: Any) -> Any:
    """For JSON: a canvas as its number, and an array as a list."""
    return value.number if isinstance(value, _Tape) else value.tolist()
