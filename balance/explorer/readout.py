"""What the explorer shows: a sentence, and charts of the design beside the pinned one."""

import html
import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from balance import plot_style, wording
from balance.explorer.sharpening import Progress
from balance.plot_style import AIM, GREY, INK
from balance.samples import Sample, cut_off_note
from balance.targets.measuring import find_target

_BINS = 30


def in_words(progress: Progress) -> str:
    """As HTML."""
    _, plan, metric, note = progress.question
    pinned, now = (Sample.of(metric, columns) for columns in (progress.pinned, progress.now))
    is_rate = now.values.dtype == bool
    value = wording.rate if is_rate else wording.amount
    change = wording.points if is_rate else wording.amount
    where = f"level {plan.level}" if plan.level else "the whole game"
    found, playing = value(now.mean()), f"When the {plan.bot} bot plays {where}"
    if metric == "won":
        headline = f"The {plan.bot} bot wins {where} in {found} of runs."
    elif is_rate:
        headline = f"{playing}, {metric} is true in {found} of runs."
    else:
        headline = f"{playing}, the mean of {metric} is {found}."
    details = [
        f"Pinned: {value(pinned.mean())}. Change: {change(now.minus(pinned))}.",
        *(
            proof.words
            for proof in plan.game.proofs(plan.design.values)
            if plan.level is None or proof.lost_level in {None, plan.level}
        ),
        f"{cut_off_note(now.unknown, progress.runs)}." * bool(now.unknown),
        note,
        wording.source(progress.runs, plan.seed, [plan.bot])
        + " Sharpening…" * (not progress.finished),
    ]
    lines = [f"<b>{html.escape(headline)}</b>", *map(html.escape, filter(None, details))]
    return f'<div style="line-height: 1.5; min-height: 6em">{"<br>".join(lines)}</div>'


def chart(progress: Progress) -> bytes:
    """A PNG. Its layout is fixed, which is quicker to draw and does not jump about."""
    figure = Figure(figsize=(6.4, 2.7))
    figure.subplots_adjust(0.12, 0.18, 0.98, 0.9, wspace=0.36)
    left, right = map(plot_style.axes, figure.subplots(1, 2, width_ratios=(2, 3)))
    _draw_estimates(progress, left)
    _draw_spread(progress, right)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=130, pil_kwargs={"compress_level": 1})
    return picture.getvalue()


def _draw_estimates(progress: Progress, ax: Axes) -> None:
    _, plan, metric, _ = progress.question
    scale = 100 if progress.now[metric].dtype == bool else 1
    sides = (progress.pinned, GREY), (progress.now, plot_style.bot_colour(plan.bot))
    for place, (columns, colour) in enumerate(sides):
        middle, low, high = (scale * value for value in Sample.of(metric, columns).mean())
        ax.bar(place, middle, 0.6, color=colour)
        ax.plot([place, place], [low, high if np.isfinite(high) else middle], color=INK, lw=1.2)
    ax.set(xlim=(-0.6, 1.6), ylim=(0, 100) if scale == 100 else None)
    if aim := find_target(plan.design, metric, plan.level, plan.bot):
        ends = [scale * end for end in (aim.low, aim.high) if np.isfinite(end)]
        view = [min(*ends, ax.get_ylim()[0]), max(*ends, ax.get_ylim()[1])]
        band = np.clip([scale * aim.low, scale * aim.high], view[0], view[1])
        ax.axhspan(*band, color=AIM, alpha=0.2, lw=0, zorder=0)
    ax.set_xticks([0, 1], ["pinned", "now"])
    ax.set_title(
        plot_style.literal(metric + " (%)" * (scale == 100) + ", with its target" * bool(aim)),
        size=9.5,
    )


def _draw_spread(progress: Progress, ax: Axes) -> None:
    _, plan, metric, _ = progress.question
    name = "seconds" if progress.now[metric].dtype == bool else metric
    pinned, now = (_known(columns[name]) for columns in (progress.pinned, progress.now))
    edges: Any = np.histogram_bin_edges(np.concatenate([pinned, now]), _BINS)
    if len(pinned) and progress.now[name].dtype.kind == "i":  # or some bins hold more whole numbers
        width = np.ceil((edges[-1] - edges[0] + 1) / _BINS)
        edges = np.arange(np.floor(edges[0]), edges[-1] + width + 1, width) - 0.5
    pinned, now = (100 * np.histogram(own, edges)[0] / progress.runs for own in (pinned, now))
    ax.stairs(pinned, edges, fill=True, color=GREY, alpha=0.5, label="pinned")
    ax.stairs(now, edges, color=plot_style.bot_colour(plan.bot), lw=1.8, label="now")
    ax.locator_params(nbins=5)
    ax.set(xlabel=plot_style.literal(name), ylabel="runs (%)")
    ax.legend(frameon=False, fontsize=9, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 0.96))


def _known(values: NDArray[Any]) -> NDArray[Any]:
    return np.extract(np.isfinite(values), values)
