"""One estimate at every point of a grid of parameters."""

import itertools
import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from balance.experiment import Experiment, Metrics
from balance.odds import replace_keeping_odds
from balance.simulation import play_out
from balance.stats import estimate
from balance.workers import Workers
from labgames.core.bots import Bot, find_bot
from labgames.core.design import Design
from labgames.core.errors import InputError

MAX_POINTS = 10_000


def sweep(
    design: Design | str,
    grid: Mapping[str, Collection[Any]],
    *,
    bot: Bot | str = "average",
    runs: int = 2_000,
    seed: int = 1,
    level: int | None = None,
    metric: Metrics = None,
    workers: int | None = None,
    max_seconds: float | None = None,
) -> pd.DataFrame:
    """Estimate `metric`, by default the game's primary one, at every combination in `grid`.

    A name in `grid` is a parameter, `bot`, or `bot.` and a limit. There is one row for each point
    and metric, and all points meet the same luck. Where odds had to be rescaled, `note` says so.
    """
    base = Experiment(design, bot, runs, seed, level, max_seconds)
    # Every point is checked before the first is played.
    plans = []
    for point in _points(grid):
        varied, player, settings, note = _apply(base, point)
        experiment = Experiment(varied, player, runs, seed, level, max_seconds)
        metrics = experiment.choose_metrics(base.game.primary_metric if metric is None else metric)
        plans.append((experiment, metrics, settings, note))
    rows = []
    with Workers(workers, base.runs * len(plans)) as team:
        for experiment, metrics, settings, note in plans:
            columns = play_out(experiment, team, [*metrics, "cut_off"])
            facts = {
                "runs": base.runs,
                "runs_cut_off": int(columns["cut_off"].sum()),
                **experiment.labels(),
                "note": note,
            }
            for name in metrics:
                rows.append(
                    {**settings, "metric": name, **estimate(columns[name])._asdict(), **facts}
                )
    table = pd.DataFrame(rows)
    return table if table["note"].any() else table.drop(columns="note")


def _points(grid: Mapping[str, Collection[Any]]) -> list[dict[str, Any]]:
    if not isinstance(grid, Mapping) or not grid:
        raise InputError('grid: give a dict of names and lists, such as {"lives": [3, 5]}.')
    for name, values in grid.items():
        is_list = isinstance(values, list | tuple | range | np.ndarray | pd.Series | pd.Index)
        if not is_list or getattr(values, "ndim", 1) != 1 or len(values) == 0:
            raise InputError(f"grid: {name}: give a list of one or more values, not {values!r}.")
    count = math.prod(len(values) for values in grid.values())
    if count > MAX_POINTS:
        raise InputError(
            f"grid: it has {count:,} points, and the limit is {MAX_POINTS:,}. Use fewer values."
        )
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]


def _apply(base: Experiment, point: dict[str, Any]) -> tuple[Design, Bot, dict[str, Any], str]:
    """The design and bot at `point`, its values in their plain form, and a note on rescaling."""
    limits = {name[4:]: value for name, value in point.items() if str(name).startswith("bot.")}
    changes = {name: value for name, value in point.items() if str(name).split(".")[0] != "bot"}
    bot = find_bot(base.game.bots, point.get("bot", base.bot)).with_limits(limits)
    design, note = replace_keeping_odds(base.design, changes)
    for name in changes:
        base.check_in_play(name)
    plain = {"bot": repr(bot)} | {name: design[name] for name in changes}
    plain |= {f"bot.{name}": getattr(bot.limits, name) for name in limits}
    return design, bot, {name: plain[name] for name in point}, note
