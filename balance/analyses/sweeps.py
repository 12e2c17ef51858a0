"""One estimate at every point of a grid of parameters, or at chosen points."""

import itertools
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any, NamedTuple

import pandas as pd

from balance.analyses.grids import Grid, Point, read_points
from balance.analyses.strategies import direction, reversal
from balance.analyses.summaries import without_blank_notes
from balance.estimates.samples import Sample, cut_off_note, spanning
from balance.estimates.stats import Estimate, Tally, difference
from balance.running.checkpoints import Checkpoint
from balance.running.experiment import Experiment, Metrics
from balance.running.workers import Order, Workers
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign
from labgames.designs.design_table import shown

_BATCH = 65_536  # fixed, so that sums are rounded alike whoever plays the runs
_MOST_STEPS_TRIED = 3


class _Plan(NamedTuple):
    experiment: Experiment
    metrics: list[str]


def sweep(
    design: AnyDesign,
    grid: Grid,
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

    A name in `grid` is a parameter, in which * stands for any text, or else `level`, `bot`, or
    `bot.` and a limit. A list of dicts, in place of `grid`, gives just those points. There is one
    row for each point and metric, and all points meet the same luck. A `note` tells of rescaled
    odds, cut-off runs, and a change that goes the other way for a bot with another strategy.
    Players that learn a class game learn each point's numbers, which takes a few seconds.
    After an interruption, the same call carries on from the points that were finished.
    """
    base = Experiment(design, bot, runs, seed, level, max_seconds)
    # Every point is checked before the first is played.
    points = read_points(base, grid)
    wanted = base.game.primary_metric if metric is None else metric
    plans = [_Plan(point.experiment, point.experiment.choose_metrics(wanted)) for point in points]
    job = [[plan.experiment.labels(), plan.metrics] for plan in plans]
    with Checkpoint(base.game, "sweep", base.runs, base.cap_ms, job) as kept:
        waiting = [number for number in range(len(plans)) if number not in kept]
        with Workers(workers, base.runs * len(waiting), executor) as team:
            summaries = _summarize([plans[number] for number in waiting], team)
            for number, summary in zip(waiting, summaries, strict=True):
                kept[number] = summary
            found = [kept[number] for number in range(len(plans))]
            quirks = _quirks(points, plans[0].metrics[0], [own[0] for own in found], team)
    rows = []
    for number, (point, plan, own) in enumerate(zip(points, plans, found, strict=True)):
        for name, row in zip(plan.metrics, own, strict=True):
            learnt = "the players learnt these numbers" * plan.experiment.bot.learns
            notes = [point.note, row.pop("note"), quirks.pop(number, ""), learnt]
            facts = {**plan.experiment.labels(), "note": "; ".join(filter(None, notes))}
            rows.append({**point.settings, "metric": name, **row, **facts})
    return without_blank_notes(pd.DataFrame(rows))


def _summarize(plans: list[_Plan], team: Workers) -> Iterator[list[dict[str, Any]]]:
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
        # A tally each for the values so far, and for the least and the most that they may end at.
        tallies = {name: (Tally(), Tally(), Tally()) for name in plan.metrics}
        cut_off, uncertain = 0, set()
        for columns in itertools.islice(played, len(batches(plan))):
            cut_off += int(columns["cut_off"].sum())
            for name, own in tallies.items():
                sample = Sample.played(name, columns, plan.experiment)
                uncertain |= {name} if sample.unknown else set()
                for tally, values in zip(own, sample, strict=True):
                    tally.add(values)
        rows = []
        for name, own in tallies.items():
            known = name not in uncertain
            found = own[0].estimate() if known else spanning(*(one.estimate() for one in own))
            note = cut_off_note(cut_off, plan.experiment.runs, known)
            rows.append(
                {**found._asdict(), "runs": own[0].count, "runs_cut_off": cut_off, "note": note}
            )
        yield rows


def _quirks(
    points: list[Point], metric: str, rows: list[dict[str, Any]], team: Workers
) -> dict[int, str]:
    """In a one-parameter sweep, recheck the trend and a few reversals with other strategies."""
    if len(points[0].settings) != 1 or len({point.experiment.level for point in points}) > 1:
        return {}
    found = list(map(Estimate.of, rows))
    steps = {
        (start, end): difference(found[start], found[end])
        for start, end in [(0, len(found) - 1), *itertools.pairwise(range(len(found)))]
    }
    whole, *_ = steps
    against = [one for one in steps if direction(steps[one]) not in {0, direction(steps[whole])}]
    quirks = {}
    for start, end in [whole, *against[:_MOST_STEPS_TRIED]]:
        pair = points[start].experiment, points[end].experiment
        if words := reversal(*pair, metric, steps[start, end], team):
            ((name, value),) = points[start].settings.items()
            quirks[end] = f"the change from {name} = {shown(value)} {words}"
    return quirks
