"""A level with its clock lifted: when the goals are met, if there is time enough."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from balance.analyses.simulation import simulate
from balance.estimates.stats import estimate
from balance.presentation.plot_style import INK
from balance.presentation.wording import percent
from balance.studies.pastry.counting import count_level
from balance.studies.pastry.exact import BeyondModelError, exact_bounds
from balance.studies.tables import row
from labgames.designs.design import Design
from labgames.designs.parameters import Number

TIME = "time played (s)"
_MOST_ROLLS = 2_000  # a level that is never won would otherwise be simulated for too long


def with_limit(design: Design, level: int, seconds: float) -> Design:
    """`design` with this time limit, or the nearest that a design may have."""
    name = f"levels.{level}.time_limit"
    kind = design.kinds[name]
    assert isinstance(kind, Number)
    return design.replace({name: min(max(seconds, kind.low), kind.high)})


def without_clock(design: Design, level: int) -> Design:
    numbers = design.values.levels[str(level)]
    return with_limit(design, level, max(numbers.time_limit, _MOST_ROLLS * numbers.spawn_interval))


def winning_times(
    design: Design, level: int, bot: str, runs: int, seed: int
) -> NDArray[np.float64]:
    """When each run was won, or infinity.

    No bot watches the clock, so `times < limit` are the wins under any shorter time limit.
    """
    played = simulate(design, bot=bot, level=level, runs=runs, seed=seed, metric=["won", "seconds"])
    return np.where(played["won"], played["seconds"], math.inf)


def limit_for(times: NDArray[np.float64], win_rate: float) -> int | None:
    """The shortest limit, in whole seconds, under which `win_rate` of these runs are wins."""
    seconds = float(np.sort(times)[max(math.ceil(win_rate * len(times)) - 1, 0)])
    return math.floor(seconds) + 1 if math.isfinite(seconds) else None


def won_by(times: dict[str, NDArray[np.float64]], seconds: NDArray[np.float64]) -> pd.DataFrame:
    """For each bot, the share of runs that are won by each of `seconds`."""
    return pd.DataFrame(
        row({"bot": bot, TIME: second}, estimate(own <= second))
        for bot, own in times.items()
        for second in seconds
    )


def bounds_if_any(design: Design, level: int) -> pd.DataFrame | None:
    try:
        return exact_bounds(design, level)
    except BeyondModelError:
        return None


def exact_in_words(design: Design, level: int, bounds: pd.DataFrame | None) -> str:
    if count_level(design, level).impossible:
        return "never"
    if bounds is None:
        return "beyond the model"
    low, high = bounds.iloc[-1]
    if low == high:
        return f"a chance of {low:.0e}" if 0 < low < 1e-4 else percent(low)
    return f"from {math.floor(1000 * low) / 10}% to {math.ceil(1000 * high) / 10}%"


def draw_exact(bounds: pd.DataFrame, ax: Axes) -> None:
    exact = bounds["low"].equals(bounds["high"])
    label = "perfect bot, computed" if exact else "perfect bot, computed range"
    for side in ["low"] if exact else ["low", "high"]:
        ax.plot(bounds.index, bounds[side], color=INK, lw=1.1, dashes=(4, 3), label=label)
