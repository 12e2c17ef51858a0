"""The look that all charts share: colours, frame, title, legend and footnote."""

from __future__ import annotations

import io
import math
import re
import textwrap
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:  # Matplotlib is slow to import, and a verdict does without it
    import matplotlib.axes
    from matplotlib.figure import Figure

Axes: TypeAlias = "matplotlib.axes.Axes"  # for annotations, which then need no Matplotlib

SIZE = (9.0, 4.4)  # inches

# From Okabe and Ito's and Paul Tol's palettes, which suit colour-blind readers.
INK, GREY, GIVEN, AIM = "#222222", "#8C8C8C", "#222222", "#D55E00"
# For series that are not bots.
MUTED = ("#332288", "#88CCEE", "#CC6677", "#999933", "#AA4499", "#44AA99", "#DDCC77", "#882255")
BOT_COLOURS = {
    "random": "#882255",
    "novice": "#E69F00",
    "average": "#0072B2",
    "expert": "#009E73",
    "perfect": GREY,
}


def bot_colour(bot: object) -> str:
    """A bot with changed limits keeps its colour."""
    return BOT_COLOURS.get(re.split("[(_]", str(bot))[0], "#332288")


def figure(height: float = SIZE[1], width: float = SIZE[0]) -> Figure:
    """Not pyplot's figure, which a notebook would show a second time."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def png(drawing: Figure, dots_an_inch: int) -> bytes:
    from PIL import Image

    drawn, packed = io.BytesIO(), io.BytesIO()
    drawing.savefig(drawn, format="png", dpi=dots_an_inch)
    # A palette looks the same in a third of the bytes, which keeps a stored notebook small.
    picture = Image.open(drawn).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    picture.save(packed, format="png", optimize=True)
    return packed.getvalue()


def axes(ax: Axes | None = None, height: float = SIZE[1]) -> Axes:
    """`ax`, or new axes, in the lab's style."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(SIZE[0], height), layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(color=GREY, labelsize=9.5)
    ax.set_axisbelow(True)
    return ax


def caption(title: str, footnote: str, ax: Axes) -> Axes:
    """Add the title, the footnote and, clear of the data, the legend."""
    ax = axes(ax)
    # Long labels down the side leave less room, in characters of the title.
    labels = [line for tick in ax.get_yticklabels() for line in tick.get_text().split("\n")]
    room = min(72, 80 - round(0.62 * max(map(len, labels), default=0)))
    # A title of two lines is broken near its middle, and not before its last word.
    half = min(math.ceil(len(title) / 2) + 8, room)
    ax.set_title(
        wrapped(title, half if len(title) > room else room),
        loc="left",
        size=12,
        weight="bold",
        color=INK,
        pad=10,
    )
    ax.annotate(
        wrapped(footnote, round(1.6 * room)),
        (0, 0),
        (0, -7),
        xycoords=("axes fraction", ax.xaxis.label),
        textcoords="offset points",
        va="top",
        size=8,
        color="#5A5A5A",
    )
    handles, labels = ax.get_legend_handles_labels()
    keys = dict(zip(labels, handles, strict=True))
    if keys:
        ax.legend(
            keys.values(), keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9
        )
    return ax


def key(name: object) -> str:
    # A legend leaves out any label that starts with an underscore.
    return ("\u200b" if str(name).startswith("_") else "") + wrapped(name, 24)


def wrapped(text: object, width: int) -> str:
    return literal("\n".join(textwrap.fill(line, width) for line in str(text).split("\n")))


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1].rstrip()}…"


def literal(text: str) -> str:
    """Matplotlib reads what lies between two dollar signs as mathematics."""
    return text.replace("$", r"\$")
