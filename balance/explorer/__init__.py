"""Controls for a design, beside what its numbers lead to."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from balance.running.experiment import Experiment, check_runs
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError

if TYPE_CHECKING:
    from balance.explorer.explorer import Explorer


def explore(
    design: AnyDesign,
    parameters: str | Sequence[str] | None = None,
    *,
    bot: AnyBot = "average",
    level: int | None = None,
    metric: str | None = None,
    runs: int | None = None,
    seed: int = 1,
) -> "Explorer":
    """A control for each of `parameters`, by default all, and `metric` against its target.

    The estimate is refined up to `runs`. The result's `design` is what the controls now describe.
    """
    # Here, so that a simulation imports no widget.
    from balance.explorer.explorer import Explorer
    from balance.explorer.sliders import named

    design = as_design(design)
    most = check_runs(runs, design.game.usual_runs)
    experiment = Experiment(design, bot, most, seed, level, None)
    patterns = ["*"] if parameters is None else parameters
    patterns = [patterns] if isinstance(patterns, str) else patterns
    patterns = patterns if isinstance(patterns, list | tuple) else []
    names = [name for pattern in patterns for name in named(design, pattern, experiment.level)]
    for pattern in patterns:
        if pattern in design.kinds:
            experiment.check_in_play(pattern)
    if not names:
        raise InputError('parameters: give a list of one or more names, such as ["lives"].')
    if experiment.bot.learns:
        experiment.prepare()  # here, where its progress shows
    return Explorer(experiment, list(patterns), experiment.choose_one_metric(metric))
