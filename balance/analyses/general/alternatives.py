"""Strategies or readings side by side, and what a feature is worth when it is taken away."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from balance.analyses.general.cells import Axis, Cells, Variant, measured
from balance.analyses.general.metrics import Metric
from balance.estimates.stats import Estimate
from balance.presentation import labels
from balance.presentation.findings import Finding
from balance.presentation.wording import listed
from balance.running.shared_luck import SharedLuck


def compared(
    plays: SharedLuck, metric: Metric, options: Axis, also: Sequence[Metric] = ()
) -> Finding:
    """Each option against the design and bot as they are. The table has the metrics `also` too."""
    sign = 1 if plays.design.game.higher_is_better(str(metric.column)) else -1
    gains = changes_to(plays, metric, options).ranked(highest_first=sign > 0)
    usual, best = metric.of(plays.play()), next(iter(gains))
    title = f"No {options.name} does clearly better than usual"
    if best in gains.clearly(sign):
        title = f"The best {options.name} is {_quoted([best])}: it {_effect(gains, best)}"
    text = f"As usual, with {plays.bot.plain_name}, {metric.name} is {metric.words(usual)}."
    if worse := gains.clearly(-sign):
        text += f" It is clearly worse with {_quoted(worse)}."
    ranked = Axis(options.name, {label: options.variants[label] for label in gains})
    table = gains.table
    for index, one in enumerate([metric, *also], 1):
        table.insert(index, one.name, measured(plays, one, ranked).table[one.label])
    return replace(gains.dots(title, text), table=table)


def readings(plays: SharedLuck, metric: Metric, also: Sequence[Metric] = ()) -> Finding:
    """Each other way to read an ambiguous rule. None is best, so the title names the largest."""
    others = Axis.readings(plays.design)
    found = compared(plays, metric, others, also)
    text = f"As designed, {metric.name} is {metric.words(metric.of(plays.play()))}."
    return replace(found, title=_largest(changes_to(plays, metric, others)), text=text)


def without(plays: SharedLuck, metric: Metric, features: Axis) -> Finding:
    """What each feature adds: the design against each of its variants, which lacks one."""
    cells = changes_to(plays, metric, features)
    for name, (middle, low, high) in cells.items():
        cells[name] = Estimate(-middle, -high, -low)
    title, clear = _largest(cells), cells.clearly(1) + cells.clearly(-1)
    text = "Each row is the design against one that lacks it, on the same luck."
    if clear and (idle := [name for name in cells if name not in clear]):
        text += f" There is no clear change from {_quoted(idle)}."
    return replace(cells.dots(title, text), table=cells.table)


def in_turn(
    plays: SharedLuck, metric: Metric, places: Axis, name: str, steps: Mapping[str, Variant]
) -> Cells:
    """What each of `steps` adds, in each of `places`, when it is taken after those before it."""
    found = {}
    for place, variant in places.variants.items():
        stages = [variant.of(plays)]
        for step in steps.values():
            stages.append(step.of(stages[-1]))
        for step_name, (before, after) in zip(steps, pairwise(stages), strict=True):
            found[place, step_name] = metric.change(before.play(), after.play())
    bots = [one.bot for one in [*places.variants.values(), *steps.values()] if one.bot]
    source = plays.source([*[plays.bot] * (places.name != "bot"), *bots])
    return Cells(found, metric, [places.name, name], source, is_change=True)


def changes_to(plays: SharedLuck, metric: Metric, options: Axis) -> Cells:
    """From the design and bot as they are, to each option."""
    usual, varied = plays.play(), {name: one.of(plays) for name, one in options.variants.items()}
    found = {name: metric.change(usual, one.play()) for name, one in varied.items()}
    return Cells(found, metric, [options.name], plays.source(), is_change=True)


def _largest(changes: Cells) -> str:
    clear = changes.clearly(1) + changes.clearly(-1)
    if not clear:
        return f"No {changes.names[0]} clearly changes {changes.metric.name}"
    most = max(clear, key=lambda name: abs(changes[name].estimate))
    return f"{_quoted([most])} {_effect(changes, most)}"


def _effect(changes: Cells, name: str) -> str:
    verb = "raises" if changes[name].estimate > 0 else "lowers"
    return f"{verb} {changes.metric.name} by {changes.brief(name)}"


def _quoted(names: Sequence[object]) -> str:
    return listed(f"“{labels.plain(name)}”" for name in names)
