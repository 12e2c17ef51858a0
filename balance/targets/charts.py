"""Charts of verdicts."""

import math
from collections.abc import Sequence

import pandas as pd

from balance.presentation import labels
from balance.presentation.plot_style import AIM, GREY, INK, Axes, literal, shortened, wrapped
from balance.targets.verdicts import Outcome, Verdict

COLOURS = {Verdict.MET: "#009E73", Verdict.MISSED: "#882255", Verdict.UNDECIDED: GREY}
_MARKERS = {Verdict.MET: "o", Verdict.MISSED: "X", Verdict.UNDECIDED: "D"}
_LABEL_WIDTH = 46


def height(targets: int) -> float:
    return 1.3 + 0.4 * targets


def against_bounds(outcomes: Sequence[Outcome], ax: Axes) -> None:
    """A row for each target, on a scale of its own: the estimate, and the band that it aims at."""
    for row, (target, verdict, found, *_) in enumerate(outcomes):
        marks = [one for one in (target.low, target.high, *found) if math.isfinite(one)]
        margin = 0.2 * (max(marks) - min(marks)) or 0.1 * abs(marks[0]) or 1
        left, width = min(marks) - margin, max(marks) - min(marks) + 2 * margin
        low, high, middle, least, most = (
            min(max((value - left) / width, 0), 1) for value in (target.low, target.high, *found)
        )
        ax.plot([0, 1], [row, row], color="#E8E8E8", lw=1, zorder=0)
        ax.barh(row, high - low, 0.5, low, color=AIM, alpha=0.2, lw=0, label="target")
        ax.plot([least, most], [row, row], color=COLOURS[verdict], lw=2.5)
        ax.plot(middle, row, _MARKERS[verdict], color=COLOURS[verdict], ms=8, label=verdict.value)
        for bound, place in (target.low, low), (target.high, high):
            if math.isfinite(bound):
                words = f"{round(bound / target.scale, 9) + 0.0:,g}{'%' * (target.unit == '%')}"
                ax.text(place, row + 0.27, words, ha="center", va="top", size=7.5, color="#5A5A5A")
    _label_rows([outcome.target.text for outcome in outcomes], ax)
    ax.set(xlim=(0, 1), xticks=[], xlabel="each row has its own scale")


def verdict_grid(data: pd.DataFrame, ax: Axes) -> None:
    """A mark for each target under each reading. One that differs from the first is framed."""
    if data["impossible"].any():
        proofs = data.drop_duplicates("reading").assign(target="nothing is proved impossible")
        proofs["verdict"] = [Verdict.MISSED if n else Verdict.MET for n in proofs["impossible"]]
        data = pd.concat([proofs.assign(changed=proofs["proofs_changed"], moved=False), data])
    targets, readings = list(data["target"].unique()), list(data["reading"].unique())
    for cell in data.to_dict("records"):
        place = readings.index(cell["reading"]), targets.index(cell["target"])
        verdict = Verdict(cell["verdict"])
        ax.plot(*place, _MARKERS[verdict], color=COLOURS[verdict], ms=9, label=verdict.value)
        if cell["changed"]:
            ax.plot(*place, "s", color=INK, ms=18, mfc="none", mew=1.3)
        elif cell["moved"]:
            ax.plot(*place, "o", color=INK, ms=19, mfc="none", mew=1)
    if data["changed"].any():
        ax.plot([], [], "s", color=INK, ms=10, mfc="none", mew=1.3, label="changed")
    if (data["moved"] & ~data["changed"]).any():
        ax.plot([], [], "o", color=INK, ms=11, mfc="none", mew=1, label="only its figure moves")
    _label_rows(targets, ax)
    ax.axvline(0.5, color=GREY, lw=1)
    ax.set_xlim(-0.5, len(readings) - 0.5)
    ax.set_xticks(
        range(len(readings)),
        [literal(shortened(labels.plain(name).replace(" = ", ": "), 36)) for name in readings],
        size=8.5,
        rotation=25,
        ha="right",
        rotation_mode="anchor",
    )
    ax.grid(axis="y", color="#E8E8E8")


def _in_words(target: str) -> str:
    """Cut to two lines, which is all that a row has room for. The table has it whole."""
    return shortened(labels.sentence(target), 2 * _LABEL_WIDTH - 10)


def _label_rows(targets: Sequence[str], ax: Axes) -> None:
    ax.set_yticks(
        range(len(targets)), [wrapped(_in_words(text), _LABEL_WIDTH) for text in targets], size=8.5
    )
    ax.set_ylim(len(targets) - 0.35, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines[["left", "bottom"]].set_visible(False)
