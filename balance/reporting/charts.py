"""The report's charts. They are narrow, with each label above its bar, so they read on a phone."""

from __future__ import annotations

import base64
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from balance.estimates.stats import Estimate
from balance.presentation import plot_style, wording
from balance.presentation.plot_style import AIM, INK, Axes, literal, wrapped

WIDTH, _DOTS_AN_INCH = 4.2, 200  # inches
FONT_SIZE = 11
_LINE_LETTERS, _LINE_INCHES = 42, 0.2
_BAR, _GAP = 0.8, 0.5  # in lines of text
_MARKED, _PLAIN = "#882255", "#88A9C3"


@dataclass(frozen=True)
class Bars:
    axis: str
    rows: Mapping[str, Estimate]
    is_rate: bool = True
    marked: Collection[str] = ()  # the rows at fault
    aim: tuple[float, float] | None = None
    aim_words: str = "target"

    @property
    def height(self) -> float:
        lines = sum(label.count("\n") + 1 + _BAR + _GAP for label in self._labels())
        return 0.7 + _LINE_INCHES * (lines + 1.5 * bool(self.aim))

    def __str__(self) -> str:
        return f"{wording.capital(self.axis)}. {'; '.join(map(self._words, self.rows))}."

    def draw(self, ax: Axes) -> None:
        from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

        shown = [end for one in [*self.rows.values(), self.aim or ()] for end in one]
        least, most = (pick([0, *filter(math.isfinite, shown)]) for pick in (min, max))
        most = 1 if least == most or (self.is_rate and least == 0 and most > 0.3) else most
        least, most = 1.04 * least, 1.04 * most
        down = 0.0
        for (name, found), label in zip(self.rows.items(), self._labels(), strict=True):
            down += label.count("\n") + 1
            ax.text(least, down - 0.05, label, va="bottom", size=FONT_SIZE, color=INK)
            middle = down + _BAR / 2
            if self.aim:
                low, high = max(self.aim[0], least), min(self.aim[1], most)
                band = {"color": AIM, "alpha": 0.35, "label": self.aim_words}
                ax.barh(middle, high - low, _BAR + 0.2, low, lw=0, **band)  # type: ignore[arg-type]
            if math.isfinite(found.estimate):
                colour = _MARKED if name in self.marked else _PLAIN
                thickness = (0.45 if self.aim else 0.7) * _BAR  # so that a band shows around it
                ax.barh(middle, found.estimate, thickness, color=colour, ec=colour, lw=1.5)
                ax.hlines(middle, max(found.low, least), min(found.high, most), INK, lw=1.3)
            down += _BAR + _GAP
        ax.set(xlim=(least, most), ylim=(down, 0), yticks=[])
        ax.set_xlabel(wrapped(self.axis, _LINE_LETTERS), size=FONT_SIZE)
        ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        if self.is_rate or max(-least, most) > 10_000:
            ax.xaxis.set_major_formatter(
                PercentFormatter(1) if self.is_rate else EngFormatter(sep="")
            )
        ax.tick_params(labelsize=FONT_SIZE)
        ax.spines["left"].set_visible(False)

    def as_image(self) -> str:
        """For the `src` of an <img>."""
        figure = plot_style.figure(self.height, WIDTH)
        self.draw(ax := plot_style.axes(figure.subplots()))
        if self.aim:
            key = ax.get_legend_handles_labels()[0][:1], [literal(self.aim_words)]
            figure.legend(*key, loc="outside lower left", frameon=False, fontsize=FONT_SIZE)
        picture = base64.b64encode(plot_style.png(figure, _DOTS_AN_INCH)).decode()
        return f"data:image/png;base64,{picture}"

    def _labels(self) -> list[str]:
        return [wrapped(self._words(name), _LINE_LETTERS) for name in self.rows]

    def _words(self, name: str) -> str:
        return f"{name}: {wording.figure(self.rows[name], self.is_rate).partition(' (')[0]}"
