"""Drawing. One bad number would kill the canvas unseen, so every number is checked here."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Concatenate, Literal, ParamSpec

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Details = ParamSpec("Details")

PLAIN_FONT = '"Trebuchet MS", Verdana, "DejaVu Sans", sans-serif'
FANCY_FONT = 'Georgia, "DejaVu Serif", serif'


@dataclass(frozen=True)
class Sprite:
    """A picture that is painted once and then stamped cheaply."""

    width: int
    height: int
    paint: Callable[..., None]
    details: tuple[Hashable, ...]
    # Sprites with one slot share a canvas, which is painted again only when the details change.
    # That suits a panel whose text changes now and then.
    slot: Hashable = None


def sprite(
    width: float, height: float, slot: Hashable = None
) -> Callable[[Callable[Concatenate["Pen", Details], None]], Callable[Details, Sprite]]:
    """Turn `paint(pen, *details)` into `make(*details)`, which returns a Sprite in that `slot`."""

    def decorate(paint: Callable[..., None]) -> Callable[..., Sprite]:
        return lambda *details: Sprite(int(width), int(height), paint, details, slot)

    return decorate


class Pen:
    """Draws in the game's own units. A shape with no size draws nothing; NaN raises."""

    def __init__(
        self, canvas: Any, scale: float, zoom: float, picture: Callable[[Sprite, float], Any]
    ) -> None:
        self._canvas, self._picture, self._alpha = canvas, picture, 1.0
        self._zoom, self._scale, self._moved = zoom, scale, zoom != 1
        self._style: dict[str, object] = {}
        canvas.set_transform(scale * zoom, 0, 0, scale * zoom, 0, 0)
        canvas.line_cap = canvas.line_join = "round"
        canvas.text_baseline = "middle"

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, scale: float = 1, angle: float = 0, alpha: float = 1
    ) -> Iterator[None]:
        """Move the origin to (x, y), and scale, turn and fade what is drawn inside."""
        x, y, scale, angle, alpha = _finite(x, y, scale, angle, alpha)
        outer = self._alpha, self._zoom, self._moved, dict(self._style)
        self._moved = True
        self._alpha, self._zoom = self._alpha * min(max(alpha, 0), 1), self._zoom * scale
        cos, sin = scale * math.cos(angle), scale * math.sin(angle)
        self._canvas.save()
        self._canvas.transform(cos, sin, -sin, cos, x, y)
        if alpha != 1:
            self._canvas.global_alpha = self._alpha
        try:
            yield
        finally:
            self._canvas.restore()
            self._alpha, self._zoom, self._moved, self._style = outer

    @contextmanager
    def shifted(self, x: float, y: float) -> Iterator[None]:
        """Move the origin by whole pixels, so that a slot's sprite is still copied, not scaled."""
        moved, pixel = self._moved, 1 / self._scale
        x, y = _finite(x, y)
        with self.at(round(x / pixel) * pixel, round(y / pixel) * pixel):
            self._moved = moved
            yield

    def prepare(self, pictures: Iterable[Sprite]) -> None:
        """Paint these now, so that their first stamp does not hold up a frame in mid-game."""
        for picture in pictures:
            self._picture(picture, 1)

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str | None,
        radius: float = 0,
        edge: str | None = None,
        thickness: float = 2,
    ) -> None:
        x, y, width, height, radius = _finite(x, y, width, height, radius)
        if width <= 0 or height <= 0:
            return
        radius = max(min(radius, width / 2, height / 2), 0)
        self._canvas.begin_path()
        if radius == 0:
            self._canvas.rect(x, y, width, height)
        else:
            corners = [(x + width, y), (x + width, y + height), (x, y + height), (x, y)]
            self._canvas.move_to(x + radius, y)
            for corner, following in zip(corners, corners[1:] + corners[:1], strict=True):
                self._canvas.arc_to(*corner, *following, radius)
        self._finish(fill, edge, thickness)

    def ellipse(
        self,
        x: float,
        y: float,
        across: float,
        down: float,
        fill: str | None,
        edge: str | None = None,
        thickness: float = 2,
        angle: float = 0,
    ) -> None:
        """`across` and `down` are the two radii."""
        x, y, across, down, angle = _finite(x, y, across, down, angle)
        if across > 0 and down > 0:
            self._canvas.begin_path()
            self._canvas.ellipse(x, y, across, down, angle, 0, math.tau)
            self._finish(fill, edge, thickness)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        thickness: float = 2,
    ) -> None:
        self.ellipse(x, y, radius, radius, fill, edge, thickness)

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        start: float,
        end: float,
        colour: str,
        thickness: float,
    ) -> None:
        """Part of a ring, clockwise. Angles are in turns, from twelve o'clock."""
        x, y, radius, start, end = _finite(x, y, radius, start, end)
        if radius > 0 and end > start:
            self._canvas.begin_path()
            self._canvas.arc(x, y, radius, (start - 0.25) * math.tau, (end - 0.25) * math.tau)
            self._finish(None, colour, thickness)

    def line(
        self, points: Sequence[Point], colour: str, thickness: float = 2, outline: str | None = None
    ) -> None:
        self._trace(points)
        self._finish(None, outline, thickness + 4)
        self._finish(None, colour, thickness)

    def polygon(
        self,
        points: Sequence[Point],
        fill: str | None,
        edge: str | None = None,
        thickness: float = 2,
    ) -> None:
        self._trace(points)
        self._canvas.close_path()
        self._finish(fill, edge, thickness)

    def figure(
        self,
        outlines: Sequence[Sequence[Point]],
        fill: str | None,
        edge: str | None = None,
        thickness: float = 2,
        dash: float = 0,
    ) -> None:
        """Several closed paths as one shape. One that runs against the others is a hole."""
        self._trace_all(outlines)
        if dash:
            self._canvas.set_line_dash(_finite(dash, dash))
        self._finish(fill, edge, thickness)
        if dash:
            self._canvas.set_line_dash([])

    @contextmanager
    def clipped(self, outlines: Sequence[Sequence[Point]]) -> Iterator[None]:
        """What is drawn inside shows only within this figure."""
        with self.at():
            self._trace_all(outlines)
            self._canvas.clip()
            yield

    def blob(
        self,
        points: Sequence[Point],
        fill: str | None,
        edge: str | None = None,
        thickness: float = 2,
    ) -> None:
        """A smooth closed shape that is pulled toward `points`."""
        corners = [_finite(*point) for point in points]
        self._canvas.begin_path()
        for index, (x, y) in enumerate(corners + corners[:1]):
            next_x, next_y = corners[(index + 1) % len(corners)]
            if index == 0:
                self._canvas.move_to((x + next_x) / 2, (y + next_y) / 2)
            else:
                self._canvas.quadratic_curve_to(x, y, (x + next_x) / 2, (y + next_y) / 2)
        self._finish(fill, edge, thickness)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        colour: str,
        *,
        align: Literal["left", "center", "right"] = "center",
        bold: bool = True,
        font: str = PLAIN_FONT,
        fit: float = 10_000,
        outline: str | None = None,
    ) -> None:
        """One line, centred on `y`, and squeezed if it is wider than `fit`."""
        x, y, size, fit = _finite(x, y, size, fit)
        self._set(font=f"{'bold ' if bold else ''}{size:.0f}px {font}", text_align=align)
        if outline:
            self._set(stroke_style=outline, line_width=size / 5)
            self._canvas.stroke_text(words, x, y, fit)
        self._set(fill_style=colour)
        self._canvas.fill_text(words, x, y, fit)

    def dots(
        self, xy: NDArray[Any], radii: NDArray[Any], rgb: NDArray[Any], alphas: NDArray[Any]
    ) -> None:
        """Many circles in one command, which is some twenty times cheaper than one each."""
        if len(xy):
            _finite(xy.sum(), radii.sum(), alphas.sum())
            x, y, radius, alpha = (
                column.astype(np.float32) for column in (*xy.T, radii.clip(0), alphas)
            )
            self._canvas.fill_styled_circles(x, y, radius, rgb.astype(np.uint8), alpha)

    def stamp(
        self,
        picture: Sprite,
        x: float,
        y: float,
        scale: float = 1,
        angle: float = 0,
        alpha: float = 1,
        squash: float = 0,
    ) -> None:
        """Draw `picture` with its centre at (x, y). `squash` makes it wider and lower."""
        if angle or alpha != 1:
            with self.at(x, y, scale, angle, alpha):
                self.stamp(picture, 0, 0, squash=squash)
            return
        width, height = picture.width * scale * (1 + squash), picture.height * scale * (1 - squash)
        x, y, width, height = _finite(x, y, width, height)
        if width > 0 and height > 0:
            # A picture is painted at about the size it is shown, so it neither blurs nor jags.
            detail = next((zoom for zoom in (0.25, 0.5, 1) if self._zoom * scale <= zoom * 1.15), 2)
            box = [x - width / 2, y - height / 2, width, height]
            if picture.slot and not self._moved:  # on whole pixels, or its text would blur
                box = [round(number * self._scale) / self._scale for number in box]
            self._canvas.draw_image(self._picture(picture, detail), *box)

    def _set(self, **style: object) -> None:
        for name, value in style.items():
            if self._style.get(name) != value:
                self._style[name] = value
                setattr(self._canvas, name, value)

    def _trace(self, points: Sequence[Point]) -> None:
        self._canvas.begin_path()
        for point in points:  # a path's first line only sets where it starts
            self._canvas.line_to(*_finite(*point))

    def _trace_all(self, outlines: Sequence[Sequence[Point]]) -> None:
        self._canvas.begin_path()
        for start, *rest in outlines:
            self._canvas.move_to(*_finite(*start))
            for point in rest:
                self._canvas.line_to(*_finite(*point))
            self._canvas.close_path()

    def _finish(self, fill: str | None, edge: str | None, thickness: float) -> None:
        if fill:
            self._set(fill_style=fill)
            self._canvas.fill()
        if edge:
            self._set(stroke_style=edge, line_width=_finite(thickness)[0])
            self._canvas.stroke()


def _finite(*numbers: float) -> list[float]:
    """Plain floats, since ipycanvas cannot send NumPy's integers."""
    plain = [float(number) for number in numbers]
    if not math.isfinite(sum(plain)):
        raise ValueError(f"Cannot draw with {plain}: every number must be finite.")
    return plain
