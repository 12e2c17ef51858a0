"""A finding: a headline, its chart, and the sentences that explain it."""

from __future__ import annotations

import base64
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from balance.presentation import plot_style
from balance.presentation.plot_style import Axes
from balance.presentation.wording import as_markdown, markdown_table
from labgames.contract.errors import InputError
from labgames.designs.design import Design

_PIXELS_AN_INCH = 90  # on the page
_DOTS_AN_INCH = 135  # in the image, which has more so as to stay sharp


@dataclass(frozen=True, eq=False, repr=False)
class Finding:
    """It shows itself in a notebook. All of its text is plain, and is escaped when shown."""

    title: str
    text: str = ""
    table: pd.DataFrame | None = None  # in words, for reading
    source: str = ""  # the runs, seed and bots behind its estimates
    data: pd.DataFrame | None = None  # the numbers in its chart
    design: Design | None = None  # the design that it recommends
    _draw: Callable[[Axes], object] | None = None
    _height: float = plot_style.SIZE[1]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the chart, with its title and footnote, on `ax` or on a new figure."""
        if self._draw is None:
            raise InputError(f"This finding has no chart: {self.title}")
        ax = plot_style.axes(ax, self._height)
        self._draw(ax)
        return plot_style.caption(self.title, self.source, ax)

    def __repr__(self) -> str:
        return f"{self.title}. {self.text}".rstrip()

    def _repr_markdown_(self) -> str:
        parts = [f"**{as_markdown(self.title)}.** {as_markdown(self.text)}".rstrip()]
        if self.table is not None:
            parts.append(markdown_table(self.table))
        if self.source and self._draw is None:
            parts.append(f"*{as_markdown(self.source)}*")
        return "\n\n".join(parts)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if self._draw is not None:
            figure = plot_style.figure(self._height)
            self.plot(figure.subplots())
            chart = {
                "image/png": base64.b64encode(plot_style.png(figure, _DOTS_AN_INCH)).decode(),
                "text/plain": f"Chart: {self.title}. {self.source}",
            }
            width = round(plot_style.SIZE[0] * _PIXELS_AN_INCH)
            display(chart, raw=True, metadata={"image/png": {"width": width}})
        display({"text/markdown": self._repr_markdown_(), "text/plain": repr(self)}, raw=True)


class Findings(list[Finding]):
    """A list that shows each of its findings in a notebook."""

    def plot(self, ax: Axes | None = None) -> Axes:
        if len(self) != 1:
            raise InputError(f"There are {len(self)} findings. Pick one, as in [0].plot().")
        return self[0].plot(ax)

    def _ipython_display_(self) -> None:
        for finding in self:
            finding._ipython_display_()
