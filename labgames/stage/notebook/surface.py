"""The canvases of one stage. Every use of ipycanvas's private names in Python is here."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ipycanvas.canvas import Canvas, _CanvasManager

from labgames.stage.hosting import Canvases
from labgames.stage.pen import Pen, Sprite


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A frame's commands die with it. If the garbage collector met them first, it would count them
    as long-lived, and every so often stop the game for a fifth of a second to sweep everything."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class _Painter(_CanvasManager):  # type: ignore[misc]
    """Lets a frame's sounds ride in its message, which keeps them in step and saves a message."""

    sounds: Sequence[str] = ()
    paints_sprites = False  # later frames rely on such a frame, so the browser may not skip it

    def send(self, content: dict[str, Any], buffers: Any = None) -> None:
        notes = {"sounds": list(self.sounds), "paints_sprites": self.paints_sprites}
        super().send(content | notes, buffers)


class Surface(Canvases):
    def __init__(self, width: int, height: int) -> None:
        # A manager of its own, so that nothing another canvas does can break this one.
        self._manager = _Painter(caching=True)
        super().__init__(width, height)

    def start_over(self, scale: float | None) -> None:
        """Expect a browser whose canvases are blank, and give it `scale` pixels to the unit."""
        self._scale = scale or self._scale
        for (_, width, height), canvas in self._sprites.items():
            canvas.width, canvas.height = self._pixels(width, height)
        # Last, because the browser answers this with a request to paint everything again.
        with self.canvas.hold_sync():
            self.canvas.width, self.canvas.height = self._pixels(*self._size)
        self._painted.clear()

    def release_sprites(self) -> None:
        """Free the browser's memory. Each sprite is made again when it is next drawn."""
        for canvas in self._sprites.values():
            canvas.width = 1  # the page holds on to a closed canvas, pixels and all
            canvas.layout.close()
            canvas.close()
        self._sprites.clear()
        self._painted.clear()

    def shrink(self) -> None:
        """Free the canvas's own pixels. A view that remains sees this, and asks to start over."""
        with self.canvas.hold_sync():
            self.canvas.width = self.canvas.height = 1

    @contextmanager
    def frame(self, sounds: Sequence[str] = ()) -> Iterator[Pen]:
        """All that is drawn inside goes to the browser as one message."""
        self._manager.sounds, self._manager.paints_sprites = sounds, False
        self._manager._current_canvas = None  # the browser may have skipped the last frame
        with _collector_paused():
            try:
                yield self._pen()
            finally:
                self._manager.flush()

    def _paint(self, canvas: Any, sprite: Sprite, zoom: float) -> None:
        self._manager.paints_sprites = True
        super()._paint(canvas, sprite, zoom)

    def _new_canvas(self, width: float, height: float) -> Any:
        across, down = self._pixels(width, height)
        return Canvas(width=across, height=down, _canvas_manager=self._manager)
