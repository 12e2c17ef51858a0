"""One parameter's row: its label, and the controls that suit its kind."""

import math
from collections.abc import Callable
from typing import Any, TypeGuard

import ipywidgets as widgets

from balance.explorer.markup import box, render, styled
from balance.presentation import labels
from labgames.designs.design import Design
from labgames.designs.open_kinds import OpenNumber
from labgames.designs.parameters import Chance, Choice, Count, Factor, Number, Parameter, Switch

Move = Callable[[str, Any], None]


class Row:
    """Calls `move` with each value that is chosen or typed, and shows what `follow` is given."""

    def __init__(self, design: Design, name: str, move: Move, layout: Any) -> None:
        self.name, self.kind, self._start = name, design.kinds[name], design[name]
        self._move, self._following = move, False
        self.label = styled(widgets.HTML(layout=layout), "label")
        self.field = self._make_field(layout)
        self._report(self.field, lambda value: value)
        self.widget = box("row", self.label, self.field, layout=layout)

    def follow(self, value: Any, pinned: Any, fault: str = "") -> None:
        self._following = True
        try:
            self._show(value)
        finally:
            self._following = False
        title, unit = labels.label(self.name), self.kind.unit
        self.label.value = render(
            "label",
            name=self.name,
            title=title,
            unit="" if unit in {"chance", title.lower()} else unit,
            meaning="" if self.kind.meaning == title else self.kind.meaning,
            was="" if value == pinned else _written(pinned),
            fault=fault,
        )

    def _make_field(self, layout: Any) -> Any:
        if isinstance(self.kind, Switch):
            return widgets.Checkbox(indent=False, layout=layout)
        if isinstance(self.kind, Choice):
            options = [(option.replace("_", " "), option) for option in self.kind.options]
            return widgets.Dropdown(options=options, layout=layout)
        field = widgets.Text if isinstance(self.kind, Number) else widgets.Textarea
        return field(continuous_update=False, layout=layout)

    def _show(self, value: Any) -> None:
        self.field.value = value if isinstance(self.kind, Switch) else str(value)

    def _report(self, control: Any, read: Callable[[Any], Any]) -> None:
        def report(change: Any) -> None:
            if not self._following:
                self._move(self.name, read(change["new"]))

        control.observe(report, "value")


class NumberRow(Row):
    """The slider holds only an index into `stops`, so the browser can never round a value."""

    kind: Number

    def __init__(self, design: Design, name: str, move: Move, layout: Any) -> None:
        super().__init__(design, name, move, layout)
        self.stops = _stops(self.kind, self._start)
        self.slider = widgets.IntSlider(readout=False, layout=layout)
        self._report(self.slider, lambda index: self.stops[index])
        self.widget.children += (self.slider,)

    def shrink(self) -> None:
        """Back to the range that it started with."""
        self.stops = _stops(self.kind, self._start)

    def _show(self, value: Any) -> None:
        if not self.stops[0] <= value <= self.stops[-1]:
            self.stops = _stops(self.kind, self._start, value)
        self.field.value = _written(value)
        with self.slider.hold_sync():
            self.slider.max = max(len(self.stops) - 1, 1)
            self.slider.disabled = len(self.stops) == 1
            self.slider.value = self.stops.index(min(self.stops, key=lambda one: abs(one - value)))


def cleaned(kind: Parameter, value: Any) -> Any:
    """`kind.clean`. The refusal of a number always names its range."""
    try:
        return kind.clean(value)
    except ValueError as error:
        bounds = f"{kind.low:,.15g} to {kind.high:,.15g}" if _has_a_range(kind) else ""
        if bounds in str(error):
            raise
        raise ValueError(f"{error} Its range is {bounds}.") from None


def _has_a_range(kind: Parameter) -> TypeGuard[Number]:
    return isinstance(kind, Number) and not isinstance(kind, OpenNumber)


def _stops(kind: Number, *values: float) -> list[float]:
    """`values`, and round numbers around them."""
    low, high = kind.low, kind.high
    if not isinstance(kind, Chance):
        # A parameter's whole range, such as an hour, would leave no room to move near its value.
        neutral = 1 if isinstance(kind, Factor) else 0
        reach = 2 * max(abs(value - neutral) for value in values) or 10
        low, high = max(low, min(values) - reach), min(high, max(values) + reach)
    step = 10.0 ** math.floor(math.log10((high - low or 1) / 50))
    step = max(step, 1) if isinstance(kind, Count) else step
    multiples = range(math.floor(low / step), math.ceil(high / step) + 1)
    stops = (float(f"{multiple * step:.12g}") for multiple in multiples)
    return sorted({*values, *(stop for stop in stops if kind.low <= stop <= kind.high)})


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, int | float):
        return str(value).replace("_", " ")
    exact = f"{value:.12g}"  # with no commas, since 1,400 could be read back as 1.4
    return f"{value:.4g}" if abs(value) < 1 and len(exact) > 10 else exact  # as rescaled odds are
