"""How a metric answers to skill and level, to one parameter, and to two."""

from functools import partial
from itertools import pairwise
from typing import Any

from balance.analyses.general.cells import Axis, Cells, Variant, measured
from balance.analyses.general.metrics import Metric
from balance.analyses.strategies import direction
from balance.estimates.stats import difference
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import Band, capital, setting
from balance.running.shared_luck import SharedLuck
from labgames.bots.limits import SKILLS


def skill_by_level(plays: SharedLuck, metric: Metric, places: Axis) -> Finding:
    """Each skill in each of `places`, beside the design's aims for average."""
    cells = measured(plays, metric, places, Axis.bots([*SKILLS, plays.bot]))
    own, (first, *later) = cells.where("bot", repr(plays.bot)), places.variants

    def at(label: Any) -> str:
        return f"on {places.name} {label}" if isinstance(label, int) else f"at {label}"

    title = f"For {plays.bot.plain_name}, {metric.name} is {own.brief(first)}"
    if later:
        title += f" {at(first)} and {own.brief(later[-1])} {at(later[-1])}"
    leads = measured(plays.varied(bot="expert"), metric, places, against=Variant(bot="novice"))
    most = max(leads, key=lambda label: abs(leads[label].estimate))
    text = f"Expert differs from novice by {leads.words(most)}"
    text += f" {at(most)}, and by less elsewhere." if later else "."
    if any(one.high == float("inf") for one in cells.values()):
        text += " Some games were cut off, so their bars are only lower bounds."
    aims = [metric.aim(one.of(plays).varied(bot="average")) for one in places.variants.values()]
    return cells.bars(title, text, aims)


def curve(
    plays: SharedLuck, metric: Metric, x: Axis, given: float, series: Axis | None = None
) -> Finding:
    """Along one parameter, whose value is now `given`. By default each skill has a line."""
    series = series or Axis.bots([*SKILLS, plays.bot])
    cells, aim = measured(plays, metric, series, x), metric.aim(plays)
    told = repr(plays.bot) if series.name == "bot" else next(iter(series.variants))
    own = cells.where(series.name, told)
    what = f"{plays.bot.plain_name}'s {metric.name}" if series.name == "bot" else told
    text = f"At this design's {setting(given, x.name)}, {what} is {own.words(given)}."
    if aim:
        text += " " + (_crossing(own, aim) or f"No value here reaches the aim of {aim}.")
    return cells.lines(_trend(own, what), text, partial(plots.mark, given, aim))


def map_of_two(
    plays: SharedLuck,
    metric: Metric,
    x: Axis,
    y: Axis,
    given: tuple[float, float],
    aim: Band | None = None,
) -> Finding:
    """Over two parameters, whose values are now `given`."""
    cells, aim = measured(plays, metric, x, y, may_skip=True), aim or metric.aim(plays)
    row, column = cells.where(y.name, given[1]), cells.where(x.name, given[0])
    sentences = [f"This design has {cells.words(given)}.", f"{_trend(column, 'it')}."]
    if aim:
        sentences.append(_aim_on_the_map(cells, aim, given))
    if blank := (count := len(x.variants) * len(y.variants)) - len(cells):
        sentences.append(
            f"The map leaves out {blank} of its {count} cells, which the game refuses."
        )
    return as_map(cells, _trend(row, metric.name), " ".join(sentences), given, aim)


def as_map(
    cells: Cells, title: str, text: str, given: tuple[float, float], aim: Band | None
) -> Finding:
    (x, y), is_share = cells.names, cells.metric.is_share
    draw = partial(plots.heat_map, cells.data, x, y, given, aim, is_share)
    source = f"Each cell: {cells.label}, ± its margin. {cells.source}"
    return Finding(title, text, source=source, data=cells.data, _draw=draw)


def _crossing(line: Cells, aim: Band) -> str:
    """The two neighbouring values between which the figure enters or crosses `aim`."""
    (name,) = line.names
    inside = [value for value, found in line.items() if aim.low <= found.estimate <= aim.high]
    if inside:
        ends = " to ".join(dict.fromkeys(setting(inside[at], name) for at in (0, -1)))
        return f"The aim of {aim} is met with {_bare(name)} at {ends}."
    for (first, before), (second, after) in pairwise(line.items()):
        if (before.estimate - aim.low) * (after.estimate - aim.low) < 0:
            ends = f"{setting(first, name)} and {setting(second, name)}"
            return f"The aim of {aim} lies with {_bare(name)} between {ends}."
    return ""


def _aim_on_the_map(cells: Cells, aim: Band, given: tuple[float, float]) -> str:
    """Along the design's own row if it can be, or else along the nearest row or column."""
    lines = {(at, key[at]): abs(key[at] - given[at]) for at in (1, 0) for key in cells}
    for at, value in sorted(lines, key=lines.__getitem__):
        if words := _crossing(cells.where(name := cells.names[int(at)], value), aim):
            held = f" That is with {_bare(name)} at {setting(value, name)}."
            return words if value == given[at] else words + held
    return f"No cell reaches the aim of {aim}."


def _trend(line: Cells, what: str) -> str:
    """From one end of a line to the other, unless the middle lies further from the first end."""
    (name,), known = line.names, [key for key, one in line.items() if one.estimate == one.estimate]
    if not known:
        return f"Runs are cut off whatever the {_bare(name)}"
    first = known[0]
    last = max(
        known[::-1], key=lambda key: round(abs(line[key].estimate - line[first].estimate), 2)
    )
    if not direction(difference(line[first], line[last])):
        return capital(f"{_bare(name)} has no clear effect on {what}")
    unit = name.removeprefix(_bare(name)).strip(" (%)")
    span = f"{setting(first, name)} to {setting(last, name)} {unit}".rstrip()
    change = f"{line.brief(first)} to {line.brief(last)}"
    return f"As {_bare(name)} goes from {span}, {what} goes from {change}"


def _bare(label: str) -> str:
    return label.partition(" (")[0]
