"""The stage: a widget that runs an App for as long as a browser is watching it."""

import asyncio
import contextlib
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from labgames.own_code.printing import diverted_prints
from labgames.sessions.setup import Recording
from labgames.stage import hosting
from labgames.stage.app import App, Event
from labgames.stage.notebook.surface import Surface

FRAME_SECONDS = 1 / 60
# The browser sends four heartbeats a second while the game has focus. Without them, the loop ends.
LEASE_SECONDS = 0.75

_PRINTED_LINES, _PRINTED_LETTERS = 10, 2000  # the most that stay under the game
_SCRIPT = Path(__file__).parent / "script"


class Link(ipywidgets.Widget):  # type: ignore[misc]
    """Carries all that the kernel tells the page, other than frames.

    The stage itself cannot: if the page stalls for 2 s while an anywidget is made, that widget
    never hears from the kernel again. A plain widget has no such limit.
    """

    sounds: Any = traitlets.Dict().tag(sync=True)
    music = traitlets.Unicode().tag(sync=True)
    muted = traitlets.Bool().tag(sync=True)  # which also ends the effects that still ring
    text_box: Any = traitlets.Dict(allow_none=True, default_value=None).tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    trouble = traitlets.Unicode().tag(sync=True)  # that does not stop the game
    printed = traitlets.Unicode().tag(sync=True)  # which JupyterLab would put in its hidden log


class Stage(anywidget.AnyWidget):
    _esm = hosting.joined(_SCRIPT, ".js")
    _css = hosting.joined(_SCRIPT, ".css")

    _canvas = traitlets.Instance(ipywidgets.DOMWidget).tag(
        sync=True, **ipywidgets.widget_serialization
    )
    _link = traitlets.Instance(Link).tag(sync=True, **ipywidgets.widget_serialization)
    _setup: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, app: App, title: str, recording: Recording | None = None) -> None:
        self._app, self._title, self._recording = app, title, recording
        self._surface = Surface(app.width, app.height)
        setup = hosting.describe(app, title)
        # Sounds are sent on request, since the page never frees a widget's initial state.
        super().__init__(_canvas=self._surface.canvas, _link=Link(), _setup=setup)
        self._events: list[Event] = []
        self._frame_owed = False
        self._pressed = asyncio.Event()  # a key or a click does not wait for the next frame
        self._lease_ends = 0.0
        self._task: asyncio.Task[None] | None = None
        with contextlib.suppress(RuntimeError):  # outside a kernel there is no loop, and no browser
            loop = asyncio.get_running_loop()
            # A subshell may deliver messages on its own thread, so hop to the cell's loop.
            self.on_msg(lambda _, message, __: loop.call_soon_threadsafe(self._receive, message))

    def __repr__(self) -> str:
        return f"Run this cell in JupyterLab to play {self._title}."

    def _receive(self, message: dict[str, Any]) -> None:
        self._events += [Event(**event) for event in message["events"]]
        self._lease_ends = time.monotonic() + LEASE_SECONDS if message["active"] else 0
        if any(event.kind != "move" for event in self._events):
            self._pressed.set()
        if message.get("repaint"):
            self._surface.start_over(message.get("scale"))
            self._link.sounds, self._frame_owed = self._app.sounds, True
        if message.get("beat"):
            self._link.send({"answer": message["view"]})
        if message.get("gone"):
            self._tick(0, draw=False)
            # ipywidgets keeps every widget, so each re-run would leave megabytes in the page.
            self._link.sounds = {}
            self._link.send_state("sounds")  # again, since the page also keeps the last value
            self._surface.shrink()  # first, so that the page drops the frames that still wait
            self._surface.release_sprites()
        elif self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        last = due = time.monotonic()
        while not self._link.error and (
            self._events or self._frame_owed or time.monotonic() < self._lease_ends
        ):
            now = time.monotonic()
            self._tick(min(now - last, hosting.LONGEST_STEP_SECONDS))
            last, due = now, max(min(due, now) + FRAME_SECONDS, time.monotonic())
            self._pressed.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(max(due - time.monotonic(), 0.001)):
                    await self._pressed.wait()

    def _tick(self, seconds: float, draw: bool = True) -> None:
        events, self._events, self._frame_owed = self._events, [], False
        printed: list[str] = []
        try:
            with _interruptible(), diverted_prints(printed.append):
                self._step(seconds, events, draw)
        except (Exception, KeyboardInterrupt) as error:  # JupyterLab would show only a badge
            self._link.error = hosting.explained(error)
            self._link.music = ""
        if printed:
            lines = "".join([self._link.printed, *printed])[-_PRINTED_LETTERS:].splitlines(True)
            self._link.printed = "".join(lines[-_PRINTED_LINES:])

    def _step(self, seconds: float, events: Sequence[Event], draw: bool) -> None:
        app = self._app
        self._link.trouble = hosting.step(app, self._recording, seconds, events)
        if draw:
            with self._surface.frame(app.take_sounds()) as pen:
                app.screen.draw(pen)
        for name, value in hosting.status(app).items():
            setattr(self._link, name, value)


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    """Between cells a kernel ignores Interrupt, which could then not stop an endless rule."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
