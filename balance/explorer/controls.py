"""A control for each parameter, made from its kind."""

import html
import math
from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

from labgames.core.design import Design
from labgames.core.design_table import shown
from labgames.core.parameters import Chance, Choice, Count, Factor, Number, Odds, Parameter, Switch

_MOST_IN_A_LIST = 12


def control(kind: Parameter, value: Any) -> Any:
    layout = widgets.Layout(width="auto", min_width="12em")
    if isinstance(kind, Switch):
        return widgets.Checkbox(value, indent=False, layout=layout)
    if isinstance(kind, Choice):
        return widgets.Dropdown(options=kind.options, value=value, layout=layout)
    if not isinstance(kind, Number):
        return widgets.Textarea(str(value), continuous_update=False, layout=layout)
    # A parameter's whole range, such as an hour, would leave no room to move near its value.
    reach = 2 * abs(value - 1 if isinstance(kind, Factor) else value) or 10
    low, high = max(kind.low, value - reach), min(kind.high, value + reach)
    if isinstance(kind, Chance):
        low, high = kind.low, kind.high
    if isinstance(kind, Count):
        return widgets.IntSlider(value, min=low, max=high, layout=layout)
    decimals = -math.floor(math.log10(max(high - low, 0.01) / 50))
    step = 10.0**-decimals
    low = min(round(math.ceil(low / step - 1e-9) * step, 9), value)
    digits = max(decimals, len(shown(value).partition(".")[2][:4]))
    # A slider that reports while dragged also snaps any value it is given to a step, and reports
    # that as a move. Rescaled odds would then rescale each other for ever.
    keeps_to_steps = not isinstance(kind, Odds) and is_same(
        value, low + step * round((value - low) / step)
    )
    return widgets.FloatSlider(
        value,
        min=low,
        max=high,
        step=step,
        readout_format=f".{digits}f",
        continuous_update=keeps_to_steps,
        layout=layout,
    )


def is_same(shown: Any, value: Any) -> bool:
    """The browser's arithmetic may leave a slider a hair off the value that it was given."""
    if isinstance(shown, float):
        return math.isclose(shown, value, rel_tol=1e-12, abs_tol=1e-12)
    return bool(shown == value)


def arranged(design: Design, controls: Mapping[str, Any]) -> Any:
    """One list or, if there are many, a page for each table of the design and a menu of them."""
    if len(controls) <= _MOST_IN_A_LIST:
        return _listed(design, controls, "")
    tables: dict[str, dict[str, Any]] = {}
    for name, one in controls.items():
        parts = name.split(".")[:-1]
        table = ".".join(parts[:2] if parts[1:] and parts[1].isdigit() else parts[:1])
        tables.setdefault(table, {})[name] = one
    fullest = list(tables).index(max(tables, key=lambda table: len(tables[table])))
    menu = widgets.Dropdown(
        options=[table or "general" for table in tables],
        index=fullest,
        description="numbers",
        style={"description_width": "initial"},
    )
    pages = widgets.Stack([_listed(design, own, table) for table, own in tables.items()])
    pages.selected_index = fullest
    widgets.jslink((menu, "index"), (pages, "selected_index"))
    return widgets.VBox([menu, pages])


def _listed(design: Design, controls: Mapping[str, Any], table: str) -> Any:
    cells = []
    for name, one in controls.items():
        kind, short = design.kinds[name], name.removeprefix(f"{table}.")
        label = short if kind.unit in {"", "chance", short} else f"{short} ({kind.unit})"
        hint = html.escape(kind.meaning)
        cells += [widgets.HTML(f'<span title="{hint}">{html.escape(label)}</span>'), one]
    layout = widgets.Layout(
        grid_template_columns="max-content minmax(12em, 1fr)",
        grid_gap="0 1em",
        max_height="30em",
        width="100%",
        overflow="hidden auto",
    )
    return widgets.GridBox(cells, layout=layout)
