"""An economy over time: what each source pays in, and what each sink takes out."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import pandas as pd

from balance.analyses.general.cells import Axis, measured
from balance.analyses.general.metrics import Metric
from balance.analyses.tracing import trace
from balance.presentation.findings import Finding
from balance.presentation.plot_style import INK, MUTED, Axes, key
from balance.running.shared_luck import SharedLuck

_SAMPLES = 150
_MOST_RUNS = 1000


def over_time(plays: SharedLuck, columns: Sequence[str]) -> pd.DataFrame:
    """Those still playing, until half have ended: a row for each time, and columns by name and run.

    The index is in seconds or, in a game with no clock, in moves.
    """
    design, runs = plays.design, plays.play()
    has_clock = design.game.clock_step_ms(design.values, plays.level) is not None
    clock = "seconds" if has_clock else "moves"
    until = max(float(runs[clock].median()), 1)
    samples = trace(
        design,
        bot=plays.bot,
        runs=min(plays.runs, _MOST_RUNS),
        every=until / _SAMPLES,
        seed=plays.seed,
        level=plays.level,
        metric=list(columns),
        max_seconds=min(until, design.game.max_seconds) if has_clock else None,
    )
    samples = samples[~samples["done"] & (samples[clock] < until)]
    return samples.pivot(index=clock, columns="run", values=list(columns)).astype(float)


def flows(
    plays: SharedLuck,
    sources: Mapping[Any, str],
    sinks: Mapping[Any, str],
    as_shares: bool = False,
) -> Finding:
    """Each source or sink is a column with a running total. `as_shares` suits fast growth."""
    columns = {**sources, **sinks}
    samples = over_time(plays, list(columns.values()))
    steps = samples.index.to_series().diff()
    data = pd.DataFrame(
        {
            name: pd.DataFrame(samples[one]).diff().mean(axis=1) / steps
            for name, one in columns.items()
        }
    )
    unit = str(samples.index.name)
    y = f"in and out, a {unit[:-1]}"
    if as_shares:
        data, y = data.div(data[list(sources)].sum(axis=1), axis=0), "share of income (%)"
    data = data.dropna()
    for larger, size in ("minutes", 60), ("hours", 60), ("days", 24):
        if unit == "moves" or not data.index.max() > 3 * size:
            break
        data, unit = data.set_axis(data.index / size) * (1 if as_shares else size), larger
        y = y if as_shares else f"in and out, {'an' if unit == 'hours' else 'a'} {unit[:-1]}"
    totals = measured(plays, Metric("total in a game", ""), Axis.columns("flow", columns))
    paid, taken = (sum(totals[name].estimate for name in side) for side in (sources, sinks))
    leader = max(sources, key=totals.__getitem__)
    title = f"The largest source is {leader}, at {totals[leader].estimate / (paid or 1):.0%} of all"
    if sinks:
        title = f"The sinks take {taken / (paid or 1):.0%} of what the sources pay"

    def draw(ax: Axes) -> None:
        colours = cycle(MUTED)
        for sign, side in (1, sources), (-1, sinks):
            if side:
                shades = [next(colours) for _ in side]
                heights = (sign * (100 if as_shares else 1) * data[list(side)]).to_numpy().T
                ax.stackplot(data.index, heights, colors=shades, labels=list(map(key, side)), lw=0)
        ax.axhline(0, color=INK, lw=1)
        ax.set(xlabel=f"time played ({unit})", ylabel=y)
        ax.margins(x=0)

    if data.empty:  # the game is over too soon to have a course
        return Finding(title, "", totals.table, plays.source())
    text = "The chart follows those still playing, until half of the games have ended."
    return Finding(title, text, totals.table, plays.source(), data, _draw=draw)
