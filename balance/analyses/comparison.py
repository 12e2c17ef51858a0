"""Two designs, or two bots, side by side."""

import warnings

import numpy as np
import pandas as pd

from balance.analyses.strategies import SecondOpinion, second_opinions
from balance.analyses.summaries import without_blank_notes
from balance.estimates.samples import Sample, cut_off_note
from balance.estimates.stats import Tally
from balance.running.experiment import Experiment, Metrics
from balance.running.workers import Workers
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign
from labgames.contract.errors import InputError


def compare(
    design: AnyDesign,
    other: AnyDesign | None = None,
    *,
    bot: AnyBot = "average",
    other_bot: AnyBot | None = None,
    runs: int = 10_000,
    seed: int = 1,
    level: int | None = None,
    metric: Metrics = None,
    workers: int | None = None,
    max_seconds: float | None = None,
) -> pd.DataFrame:
    """What changes with the `other` design, the `other_bot`, or both, on the same luck.

    There is a row for each metric. `before` and `after` are the two means, and `estimate`, `low`
    and `high` are for after minus before. A `note` tells of blank and cut-off runs, and of a
    change that goes the other way for a bot with another strategy.
    """
    if other is None and other_bot is None:
        raise InputError(
            "compare needs a second design, or other_bot= for bot against bot. If it came from "
            "tune, None means that no answer was found, and .nearest has the nearest miss."
        )
    first = Experiment(design, bot, runs, seed, level, max_seconds)
    second = Experiment(other or design, other_bot or bot, runs, seed, level, max_seconds)
    if first.game.name != second.game.name:
        raise InputError(
            f"compare needs designs of one game, not {first.game.name} and {second.game.name}."
        )
    in_second = second.choose_metrics(metric)
    metrics = [name for name in first.choose_metrics(metric) if name in in_second]
    kept = [*metrics, "cut_off"]
    with Workers(workers, 2 * first.runs) as team:
        played = team.play(first, kept), team.play(second, kept)
        sides = {name: [Sample.played(name, one, first) for one in played] for name in metrics}
        changes = {name: after.minus(before) for name, (before, after) in sides.items()}
        opinions = second_opinions(first, second, changes, team)
    old, new = first.labels(), second.labels()
    labels = {key: old[key] if old[key] == new[key] else f"{old[key]} → {new[key]}" for key in old}
    cut_off, rows = int((played[0]["cut_off"] | played[1]["cut_off"]).sum()), []
    headline = first.game.primary_metric if first.game.primary_metric in metrics else metrics[0]
    for name, (before, after) in sides.items():
        opinion = opinions.get(name, SecondOpinion())
        if opinion.reverses and name == headline:
            warnings.warn(f"The change in {name} {opinion.words}.", stacklevel=2)
        blank = int((np.isnan(before.values) | np.isnan(after.values)).sum())
        notes = [
            cut_off_note(cut_off, first.runs, not (before.unknown or after.unknown)),
            f"{blank:,} runs have no value on one side or both" * bool(blank),
            opinion.words * (opinion.reverses or name == headline),
        ]
        rows.append(
            {
                "metric": name,
                "before": Tally().add(before.values).mean,
                "after": Tally().add(after.values).mean,
                **changes[name]._asdict(),
                "runs": first.runs,
                **labels,
                "note": "; ".join(filter(None, notes)),
            }
        )
    return without_blank_notes(pd.DataFrame(rows)).set_index("metric")
