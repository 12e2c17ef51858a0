"""The points of a sweep: every combination of some lists, or a list of chosen ones."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from balance.running.experiment import CAMPAIGN, Experiment, in_play
from balance.running.odds import replace_keeping_odds
from labgames.contract.errors import InputError
from labgames.designs.names import matching

Grid = Mapping[str, Collection[Any]] | Sequence[Mapping[str, Any]]

MAX_POINTS = 10_000
MAX_TOTAL_RUNS = 10_000_000_000


class Point(NamedTuple):
    experiment: Experiment
    settings: dict[str, Any]  # by the grid's names, in their plain form
    note: str  # on odds that were rescaled


def read_points(base: Experiment, grid: Grid) -> list[Point]:
    """Whatever a point leaves out is as in `base`."""
    chosen = _chosen(grid, base.runs)
    names = list(dict.fromkeys(name for point in chosen for name in point))
    # What each name sets: one parameter, or all that its * matches.
    parameters = {
        name: matching(base.design, name) if "*" in str(name) else [name]
        for name in names
        if name in base.design or (name != "level" and str(name).split(".")[0] != "bot")
    }
    points = [_point(base, point, names, parameters) for point in chosen]
    levels = {point.experiment.level for point in points}
    for own in parameters.values():
        if not any(in_play(name, level) for name in own for level in levels):
            points[0].experiment.check_in_play(own[0])
    return points


def _chosen(grid: Grid, runs: int) -> Sequence[Mapping[str, Any]]:
    if isinstance(grid, list | tuple) and grid and all(isinstance(one, Mapping) for one in grid):
        _check_size(len(grid), runs)
        return grid
    if not isinstance(grid, Mapping) or not grid:
        raise InputError(
            'grid: give a dict of names and lists, such as {"lives": [3, 5]}, or a list of points, '
            'such as [{"lives": 3}, {"lives": 5, "bot": "novice"}].'
        )
    for name, values in grid.items():
        is_list = isinstance(values, list | tuple | range | np.ndarray | pd.Series | pd.Index)
        if not is_list or getattr(values, "ndim", 1) != 1 or len(values) == 0:
            raise InputError(f"grid: {name}: give a list of one or more values, not {values!r}.")
    _check_size(math.prod(len(values) for values in grid.values()), runs)
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]


def _check_size(count: int, runs: int) -> None:
    if count > MAX_POINTS:
        raise InputError(
            f"grid: it has {count:,} points, and the limit is {MAX_POINTS:,}. Use fewer values."
        )
    if count * runs > MAX_TOTAL_RUNS:
        raise InputError(
            f"grid: {count:,} points of {runs:,} runs is {count * runs:,} runs, and the limit is "
            f"{MAX_TOTAL_RUNS:,}. Use fewer values or runs."
        )


def _point(
    base: Experiment, given: Mapping[str, Any], names: list[str], parameters: dict[str, list[str]]
) -> Point:
    limits = {name[4:]: value for name, value in given.items() if str(name).startswith("bot.")}
    bot = base.game.bots.find(given.get("bot", base.bot)).with_limits(limits)
    # A full name comes after any pattern, and so wins over it.
    ordered = sorted(given, key=lambda name: "*" not in str(name))
    changes = {one: given[name] for name in ordered for one in parameters.get(name, ())}
    design, note = replace_keeping_odds(base.design, changes)
    level = base.level if "level" in parameters else given.get("level", base.level)
    level = None if str(level) == str(CAMPAIGN) else level
    experiment = Experiment(design, bot, base.runs, base.seed, level, base.cap_ms / 1000)
    plain = experiment.labels() | {f"bot.{name}": value for name, value in bot.limits}
    for name, own in parameters.items():
        values = [design[one] for one in own if one not in given or one == name]
        plain[name] = values[0] if values and all(one == values[0] for one in values) else None
    return Point(experiment, {name: plain.get(name) for name in names}, note)
