"""Two designs, or two bots, side by side."""

import pandas as pd

from balance.experiment import Experiment, Metrics
from balance.stats import paired_difference
from balance.workers import Workers
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.finding_bots import AnyBot


def compare(
    design: Design | str,
    other: Design | str | None = None,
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
    and `high` are for after minus before.
    """
    if other is None and other_bot is None:
        raise InputError("compare needs a second design, or other_bot= for bot against bot.")
    first = Experiment(design, bot, runs, seed, level, max_seconds)
    second = Experiment(other or design, other_bot or bot, runs, seed, level, max_seconds)
    if first.game is not second.game:
        raise InputError(
            f"compare needs designs of one game, not {first.game.name} and {second.game.name}."
        )
    in_second = second.choose_metrics(metric)
    metrics = [name for name in first.choose_metrics(metric) if name in in_second]
    with Workers(workers, 2 * first.runs) as team:
        before, after = team.play(first, metrics), team.play(second, metrics)
    labels = {
        name: label if label == changed else f"{label} → {changed}"
        for (name, label), changed in zip(
            first.labels().items(), second.labels().values(), strict=True
        )
    }
    rows = [
        {
            "metric": name,
            "before": before[name].mean(),
            "after": after[name].mean(),
            **paired_difference(before[name], after[name])._asdict(),
            "runs": first.runs,
            **labels,
        }
        for name in metrics
    ]
    return pd.DataFrame(rows).set_index("metric")
