"""The canvases of one stage. Every use of ipycanvas's private names in Python is here."""

import gc
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ipycanvas.canvas import Canvas, _CanvasManager

from labgames.stage.pen import Pen, Sprite

_Key = tuple[Hashable, float, float]  # what a canvas is for, and its size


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


class Surface:
    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self._scale = 1.0
        # A manager of its own, so that nothing another canvas does can break this one.
        self._manager = _Painter(caching=True)
        self.canvas = self._new_canvas(width, height)
        self._sprites: dict[_Key, Any] = {}
        self._painted: dict[_Key, Sprite] = {}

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
                yield Pen(self.canvas, self._scale, 1, self._picture)
            finally:
                self._manager.flush()

    def _picture(self, sprite: Sprite, zoom: float) -> Any:
        key = sprite.slot or sprite, sprite.width * zoom, sprite.height * zoom
        if key not in self._sprites:
            self._sprites[key] = self._new_canvas(*key[1:])
        canvas = self._sprites[key]
        if self._painted.get(key) != sprite:
            self._painted[key], self._manager.paints_sprites = sprite, True
            pen = Pen(canvas, self._scale, zoom, self._picture)
            canvas.clear_rect(0, 0, 2 * sprite.width, 2 * sprite.height)
            sprite.paint(pen, *sprite.details)
        return canvas

    def _new_canvas(self, width: float, height: float) -> Any:
        across, down = self._pixels(width, height)
        return Canvas(width=across, height=down, _canvas_manager=self._manager)

    def _pixels(self, width: float, height: float) -> tuple[int, int]:
        # Drawing a canvas with no area throws in the browser.
        return max(round(width * self._scale), 1), max(round(height * self._scale), 1)
