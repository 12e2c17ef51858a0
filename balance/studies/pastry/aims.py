"""What a design's targets ask of one level, and how a chart shows it."""

import math

import pandas as pd
from matplotlib.axes import Axes

from balance.presentation import plots
from balance.presentation.plot_style import GIVEN, key
from balance.running.experiment import in_play
from balance.studies.pastry.counting import check_level, pastry_design
from balance.targets.measuring import find_target, is_parameter, read_targets
from labgames.designs.design import Design

Band = tuple[float, float]

_NO_BAND = (math.nan, math.nan)  # no rate lies in it, and nothing is drawn for it


def level_targets(design: Design | str, level: int) -> list[str]:
    """Those of the design's targets that bear on `level` alone, for `balance.tune`."""
    design = pastry_design(design)
    level = check_level(design, level)
    return [
        target.text
        for target in read_targets(design)
        if all(
            in_play(one.what, level) if is_parameter(design, target) else one.level == level
            for one in target.quantities
        )
    ]


def aim_band(design: Design, level: int, bot: str) -> Band | None:
    """The win rates that the design asks of `bot` on `level`, if it asks for any."""
    target = find_target(design, "won", level, bot)
    return (max(target.low, 0), min(target.high, 1)) if target else None


def mark(given: float, words: str, band: Band | None, ax: Axes) -> None:
    if band:
        plots.mark(given, words, band, ax)
    else:
        ax.axvline(given, color=GIVEN, lw=1.2, ls=":", label=key(words))


def mark_groups(bands: list[Band | None], words: str, ax: Axes) -> None:
    if any(bands):
        plots.mark_groups([band or _NO_BAND for band in bands], words, ax)


def rate_map(
    rows: pd.DataFrame, x: str, y: str, given: tuple[float, float], band: Band | None, ax: Axes
) -> None:
    plots.rate_map(rows, x, y, given, band or _NO_BAND, ax)
