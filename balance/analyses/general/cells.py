"""One metric over every combination of some variants of a design, and the charts of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle, product
from typing import Any, NamedTuple

import pandas as pd

from balance.analyses.general.metrics import Metric
from balance.estimates.stats import Estimate
from balance.presentation import labels, plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import MUTED, Axes, bot_colour
from balance.presentation.wording import Band
from balance.running.shared_luck import SharedLuck
from labgames.bots.bot import Bot
from labgames.bots.limits import SKILLS
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.design_table import shown

Extra = Callable[[Axes], object] | None  # draws more on a chart


class Variant(NamedTuple):
    """What differs from the runs that it is applied to."""

    changes: Mapping[str, Any] | None = None
    bot: Bot | str = ""
    level: int | None = None
    runs: int = 0
    design: Design | None = None
    column: Any = None  # in place of the metric's

    def of(self, plays: SharedLuck) -> SharedLuck:
        return plays.varied(self.changes, self.bot, self.level, self.runs, self.design)


class Axis(NamedTuple):
    name: str
    variants: Mapping[Any, Variant]  # by label

    @classmethod
    def values(cls, name: str, parameter: str, values: Iterable[Any]) -> Axis:
        return cls(name, {value: Variant({parameter: value}) for value in values})

    @classmethod
    def bots(cls, bots: Iterable[Any] = tuple(SKILLS), name: str = "bot") -> Axis:
        """From a list of bots, or a dict of them by label."""
        named = bots if isinstance(bots, Mapping) else {str(bot): bot for bot in bots}
        return cls(name, {label: Variant(bot=bot) for label, bot in named.items()})

    @classmethod
    def levels(cls, levels: Iterable[int]) -> Axis:
        return cls("level", {level: Variant(level=level) for level in levels})

    @classmethod
    def readings(cls, design: Design) -> Axis:
        """Each other way to read each ambiguous rule, alone."""
        others = {
            f"{labels.parameter(name)}: {labels.plain(shown(value))}": Variant({name: value})
            for name, kind in design.kinds.items()
            for value in kind.readings
            if value != design[name]
        }
        return cls("reading", others)

    @classmethod
    def columns(cls, name: str, columns: Mapping[Any, Any]) -> Axis:
        return cls(name, {label: Variant(column=column) for label, column in columns.items()})


class Cells(dict[Any, Estimate]):
    """Estimates by their label or, with several axes, by a tuple of labels."""

    def __init__(
        self,
        found: Mapping[Any, Estimate],
        metric: Metric,
        names: Sequence[str],
        source: str,
        is_change: bool = False,
    ) -> None:
        super().__init__(found)
        self.metric, self.names, self.source, self.is_change = metric, names, source, is_change

    @property
    def label(self) -> str:
        return self.metric.change_label if self.is_change else self.metric.label

    @property
    def data(self) -> pd.DataFrame:
        """A change in a share is in percentage points."""
        scale = 100 if self.is_change and self.metric.is_share else 1
        rows = [(*self._labels(key), *found.scaled(scale)) for key, found in self.items()]
        return pd.DataFrame(rows, columns=[*self.names, *Estimate._fields])

    @property
    def table(self) -> pd.DataFrame:
        """In words. The last of several axes runs across."""
        rows: dict[tuple[Any, ...], dict[Any, Any]] = {}
        for key in self:
            *down, across = self._labels(key) if self.names[1:] else [key, self.label]
            row = rows.setdefault(tuple(down), dict(zip(self.names, down, strict=False)))
            row[labels.plain(across)] = self.words(key)
        return pd.DataFrame(rows.values()).fillna("")

    def words(self, key: Any) -> str:
        return self.metric.words(self[key], self.is_change)

    def brief(self, key: Any) -> str:
        return self.metric.brief(self[key], self.is_change)

    def where(self, name: str, label: Any) -> Cells:
        """The cells with that label on one axis, without that axis."""
        at, names = self.names.index(name), [one for one in self.names if one != name]
        rest = {key[:at] + key[at + 1 :]: one for key, one in self.items() if key[at] == label}
        found = {key if key[1:] else key[0]: one for key, one in rest.items()}
        return Cells(found, self.metric, names, self.source, self.is_change)

    def ranked(self, highest_first: bool = True) -> Cells:
        """Blank cells come last."""
        means = pd.Series([one.estimate for one in self.values()])
        order = means.sort_values(ascending=not highest_first, kind="stable").index
        keys = list(self)
        found = {keys[at]: self[keys[at]] for at in order}
        return Cells(found, self.metric, self.names, self.source, self.is_change)

    def highest(self) -> Any:
        """The label of the highest cell."""
        return next(iter(self.ranked()))

    def clearly(self, sign: int) -> list[Any]:
        """The labels of the cells that are clearly above 0 or, for −1, below it."""
        return [key for key, one in self.items() if min(sign * one.low, sign * one.high) > 0]

    def bars(
        self, title: str, text: str = "", aims: Sequence[Band | None] = (), extra: Extra = None
    ) -> Finding:
        """Groups of bars for the first axis or, with three, sections of groups."""

        def draw(rows: pd.DataFrame, names: list[str], ax: Axes) -> None:
            chart: Any = plots.sections if len(names) == 3 else plots.bars
            chart(rows, *names, self.label, _colours(rows, names[-1]), ax)
            if any(aims):
                plots.mark_groups(aims, "aim for average" if "bot" in self.names else "aim", ax)

        return self._finding(title, text, self.table, draw, extra)

    def lines(self, title: str, text: str = "", extra: Extra = None) -> Finding:
        """Along the last axis, with a line for each label of the first."""

        def draw(rows: pd.DataFrame, names: list[str], ax: Axes) -> None:
            x, series = self.names[-1], next(one for one in names if one != self.names[-1])
            plots.lines(rows, x, series, self.label, _colours(rows, series), ax)

        return self._finding(title, text, None, draw, extra)

    def dots(self, title: str, text: str = "") -> Finding:
        """A row for each label of the first axis, coloured by the second."""

        def draw(rows: pd.DataFrame, names: list[str], ax: Axes) -> None:
            name, series = names
            colours = _colours(rows.sort_values(series, ascending=False), series)
            plots.differences(rows, name, series, self.label, colours, ax)

        height = max(1.9 + 0.42 * len(self), 3)
        return self._finding(title, text, None, draw, None, height)

    def _finding(
        self, title: str, text: str, table: Any, draw: Any, extra: Extra, height: float = 4.4
    ) -> Finding:
        def draw_all(ax: Axes) -> None:
            # A chart of one axis has one series, with no name and so no key.
            rows = self.data.assign(series="").map(_in_words)
            draw(rows, [*self.names, *["series"] * (len(self.names) == 1)], ax)
            if extra:
                extra(ax)

        return Finding(title, text, table, self.source, self.data, _draw=draw_all, _height=height)

    def _labels(self, key: Any) -> tuple[Any, ...]:
        return tuple(key) if len(self.names) > 1 else (key,)


def measured(
    plays: SharedLuck,
    metric: Metric,
    *axes: Axis,
    against: Variant | None = None,
    may_skip: bool = False,
) -> Cells:
    """With `against`, each cell is its lead over itself varied in that way, on the same luck.

    With `may_skip`, a combination that the game refuses is left out.
    """
    found, bots = {}, []
    for key in product(*(axis.variants for axis in axes)):
        own, gauge = plays, metric
        for axis, label in zip(axes, key, strict=True):
            own = (variant := axis.variants[label]).of(own)
            gauge = gauge.of_column(variant.column or gauge.column)
        try:
            runs = own.play()
        except InputError:
            if may_skip:
                continue
            raise
        cell = gauge.change(against.of(own).play(), runs) if against else gauge.of(runs)
        found[key if key[1:] else key[0]] = cell
        bots.append(own.bot.plain_name)
    names = [axis.name for axis in axes]
    return Cells(found, metric, names, plays.source(bots), is_change=bool(against))


def _colours(rows: pd.DataFrame, series: str) -> dict[str, str]:
    names = list(rows[series].unique())
    own = dict(zip(names, map(bot_colour, names), strict=True))
    return own if len(set(own.values())) == len(own) else dict(zip(names, cycle(MUTED)))


def _in_words(label: Any) -> Any:
    return labels.plain(label) if isinstance(label, str) and label.isidentifier() else label
