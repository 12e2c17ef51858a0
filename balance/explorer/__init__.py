"""Controls for a design, beside what its numbers lead to."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from balance.experiment import Experiment, in_play
from labgames.catalog import as_design
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.finding_bots import AnyBot
from labgames.core.names import matching
from labgames.core.parameters import Choice, Count, Number, Switch

if TYPE_CHECKING:
    from balance.explorer.explorer import Explorer


def explore(
    design: Design | str,
    parameters: str | Sequence[str] | None = None,
    *,
    bot: AnyBot = "average",
    level: int | None = None,
    metric: str | None = None,
    runs: int | None = None,
    seed: int = 1,
) -> "Explorer":
    """A control for each of `parameters`, by default all, and `metric` beside a pinned baseline.

    The estimate sharpens up to `runs`. The result's `design` is what the controls now describe.
    """
    from balance.explorer.explorer import Explorer  # here, so that a simulation imports no widget

    design = as_design(design)
    most = Count("Runs", 2, 1_000_000).check(
        "runs", design.game.most_runs if runs is None else runs
    )
    experiment = Experiment(design, bot, most, seed, level, None)
    patterns = ["*"] if parameters is None else parameters
    patterns = [patterns] if isinstance(patterns, str) else patterns
    names = []
    for pattern in patterns if isinstance(patterns, list | tuple) else ():
        for name in matching(design, pattern):
            if name == pattern:
                experiment.check_in_play(name)
            has_control = isinstance(design.kinds[name], Number | Choice | Switch)
            if name == pattern or (has_control and in_play(name, experiment.level)):
                names.append(name)
    if not names:
        raise InputError('parameters: give a list of one or more names, such as ["lives"].')
    return Explorer(experiment, list(dict.fromkeys(names)), experiment.choose_one_metric(metric))
