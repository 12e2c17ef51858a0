"""One self-contained web page about a design, for a teammate without Jupyter."""

import base64
import platform
from collections.abc import Sequence
from functools import partial
from importlib import metadata, resources

from balance.analyses.differences import changes_in_words
from balance.analyses.sensitivity.sensitivity import sensitivity
from balance.analyses.sweeps import sweep
from balance.presentation import wording
from balance.presentation.findings import Finding
from balance.presentation.plot_style import bot_colour
from balance.running.experiment import check_seed
from balance.running.shared_luck import RunCache
from balance.targets.checking import as_check
from balance.targets.judging import decide, most_runs
from balance.targets.measuring import read_targets
from balance.tuning.knobs import knob_names
from labgames.bots.limits import SKILLS
from labgames.designs.design import Design

_LIBRARIES = ("labgames", "numba", "numpy", "scipy")


def report(design: Design, runs: int | None, seed: int) -> str:
    """The page, as HTML."""
    import jinja2

    most, seed = most_runs(design, runs, targets := read_targets(design)), check_seed(seed)
    outcomes = list(decide(design, targets, most, seed, RunCache()))
    verdict, few = as_check(design, outcomes, seed), max(most // 10, 50)
    knobs = [name for name in knob_names(design) if design[name]]
    influence = sensitivity(design, knobs or None, runs=few, seed=seed)
    template = resources.files(__name__).joinpath("report.html").read_text(encoding="utf-8")
    pages = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    pages.filters |= {"picture": _picture}
    return pages.from_string(template).render(
        design=design,
        verdict=verdict,
        findings=[_skills(design, few, seed), influence.tornado(), influence.curves()],
        changes=changes_in_words(Design.as_written(design.game), design).to_numpy().tolist(),
        runs=most,
        seed=seed,
        code=design.game.code,
        versions={"Python": platform.python_version()}
        | {name: metadata.version(name) for name in _LIBRARIES},
    )


def _skills(design: Design, runs: int, seed: int) -> Finding:
    """The game's primary metric for each skill, on each level played alone."""
    import pandas as pd

    from balance.presentation import plots

    game = design.game
    count = game.count_levels(design.values)
    levels: Sequence[int | None] = range(1, count + 1) if count > 1 else [None]
    bots = [bot for bot in SKILLS if bot in game.bots] or list(game.bots)
    data = pd.concat(
        sweep(design, {"bot": bots}, level=level, runs=runs, seed=seed).assign(
            level=level or "whole game"
        )
        for level in levels
    )
    name = wording.metric_name(game.primary_metric, None)
    colours = {bot: bot_colour(bot) for bot in data["bot"]}
    is_rate = game.primary_metric == "won"
    return Finding(
        f"How much skill matters to {name}",
        "Each level is played alone." if count > 1 else "",
        source=wording.source(runs, seed, bots),
        _draw=partial(plots.bars, data, "level", "bot", name + " (%)" * is_rate, colours),
    )


def _picture(finding: Finding) -> str:
    return f"data:image/png;base64,{base64.b64encode(finding._png()).decode()}"
