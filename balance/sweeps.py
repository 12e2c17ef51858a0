"""One estimate at every point of a grid of parameters."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from balance.checkpoints import Checkpoint
from balance.experiment import Experiment, Metrics
from balance.odds import replace_keeping_odds
from balance.stats import Tally
from balance.workers import Order, Workers
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.finding_bots import AnyBot, find_bot

MAX_POINTS = 10_000
MAX_TOTAL_RUNS = 10_000_000_000

_BATCH = 65_536  # fixed, so that sums are rounded alike whoever plays the runs


class _Plan(NamedTuple):
    experiment: Experiment
    metrics: list[str]
    settings: dict[str, Any]
    note: str


def sweep(
    design: Design | str,
    grid: Mapping[str, Collection[Any]],
    *,
    bot: AnyBot = "average",
    runs: int = 2_000,
    seed: int = 1,
    level: int | None = None,
    metric: Metrics = None,
    workers: int | None = None,
    max_seconds: float | None = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Estimate `metric`, by default the game's primary one, at every combination in `grid`.

    A name in `grid` is a parameter, `bot`, or `bot.` and a limit. There is one row for each point
    and metric, and all points meet the same luck. Where odds had to be rescaled, `note` says so.
    After an interruption, the same call carries on from the points that were finished.
    """
    base = Experiment(design, bot, runs, seed, level, max_seconds)
    # Every point is checked before the first is played.
    plans = []
    for point in _points(grid, base.runs):
        varied, player, settings, note = _apply(base, point)
        experiment = Experiment(varied, player, runs, seed, level, max_seconds)
        metrics = experiment.choose_metrics(base.game.primary_metric if metric is None else metric)
        plans.append(_Plan(experiment, metrics, settings, note))
    job = [[plan.experiment.labels(), plan.metrics] for plan in plans]
    rows = []
    with Checkpoint(base.game, "sweep", base.runs, base.cap_ms, job) as kept:
        waiting = [number for number in range(len(plans)) if number not in kept]
        with Workers(workers, base.runs * len(waiting), executor) as team:
            summaries = _summarize([plans[number] for number in waiting], team)
            for number, summary in zip(waiting, summaries, strict=True):
                kept[number] = summary
        for number, (experiment, metrics, settings, note) in enumerate(plans):
            facts = {**experiment.labels(), "note": note}
            for name, found in zip(metrics, kept[number], strict=True):
                rows.append({**settings, "metric": name, **found, **facts})
    table = pd.DataFrame(rows)
    return table if table["note"].any() else table.drop(columns="note")


def _summarize(plans: list[_Plan], team: Workers) -> Iterator[list[dict[str, float]]]:
    """For each point, the estimate of each metric. Runs are dropped once they are tallied."""

    def batches(plan: _Plan) -> list[range]:
        runs = range(plan.experiment.runs)
        return [runs[first : first + _BATCH] for first in runs[::_BATCH]]

    played = team.play_each(
        Order(plan.experiment, [*plan.metrics, "cut_off"], runs)
        for plan in plans
        for runs in batches(plan)
    )
    for plan in plans:
        tallies = {name: Tally() for name in [*plan.metrics, "cut_off"]}
        for columns in itertools.islice(played, len(batches(plan))):
            for name, tally in tallies.items():
                tally.add(columns[name])
        cut_off = round(tallies["cut_off"].total)
        yield [
            {**tally.estimate()._asdict(), "runs": tally.count, "runs_cut_off": cut_off}
            for tally in map(tallies.__getitem__, plan.metrics)
        ]


def _points(grid: Mapping[str, Collection[Any]], runs: int) -> list[dict[str, Any]]:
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
    if count * runs > MAX_TOTAL_RUNS:
        raise InputError(
            f"grid: {count:,} points of {runs:,} runs is {count * runs:,} runs, and the limit is "
            f"{MAX_TOTAL_RUNS:,}. Use fewer values or runs."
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
