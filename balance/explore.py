"""Sliders over a design's parameters, with the estimate that they lead to."""

import html
import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from numpy.typing import NDArray

from balance import wording
from balance.experiment import Experiment
from balance.odds import replace_keeping_odds
from balance.simulation import simulate
from balance.stats import estimate, paired_difference
from labgames.core.bots import Bot
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.parameters import Chance, Choice, Count, Number, Parameter, Switch


def explore(
    design: Design | str,
    parameters: str | Sequence[str],
    *,
    bot: Bot | str = "average",
    level: int | None = None,
    metric: str | None = None,
    runs: int = 5_000,
    seed: int = 1,
) -> "Explorer":
    """A control for each of `parameters`, and `metric` beside its value in the starting design.

    The result's `design` is the design that the controls now describe.
    """
    experiment = Experiment(design, bot, runs, seed, level, None)
    names = [parameters] if isinstance(parameters, str) else parameters
    if not isinstance(names, list | tuple) or not names:
        raise InputError('parameters: give a list of one or more names, such as ["lives"].')
    for name in names:
        kinds = experiment.design.kinds
        if isinstance(experiment.design[name], dict | list | None):  # which refuses an unknown name
            inside = next((one for one in kinds if one.startswith(f"{name}.")), next(iter(kinds)))
            raise InputError(f"parameters: {name} is a table. Name one value, such as {inside}.")
        experiment.check_in_play(name)
    metrics = experiment.choose_metrics(metric or experiment.game.primary_metric)
    if len(metrics) > 1:
        raise InputError("metric: the sliders show one metric. Give one name.")
    return Explorer(experiment, names, metrics[0])


class Explorer:
    def __init__(self, experiment: Experiment, names: Sequence[str], metric: str) -> None:
        import ipywidgets as widgets

        self.design = experiment.design
        self._experiment, self._metric = experiment, metric
        self._at_start = self._measure(self.design)
        self._last_moved, self._before_move = "", self.design
        self._following = False
        self._controls = {
            name: _control(self.design.kinds[name], self.design[name]) for name in names
        }
        self._readout = widgets.HTML(self._describe(self._at_start, ""))
        cells = []
        for name, control in self._controls.items():
            control.observe(partial(self._move, name), "value")
            unit = self.design.kinds[name].unit
            label = name if unit in {"", name} else f"{name} ({unit})"
            cells += [widgets.HTML(html.escape(label)), control]
        columns = widgets.Layout(grid_template_columns="max-content auto", grid_gap="0 1em")
        self._reset_button = widgets.Button(
            description="Reset", tooltip="Back to the starting design"
        )
        self._reset_button.on_click(self._reset)
        grid = widgets.GridBox(cells, layout=columns)
        self._box = widgets.VBox([grid, self._reset_button, self._readout])

    def __repr__(self) -> str:
        return "Run this cell for the sliders."

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self._box._repr_mimebundle_(**options), "text/plain": repr(self)}

    def _move(self, name: str, change: Any) -> None:
        if self._following:
            return
        # Odds rescale from where they stood before this control was touched, so that a trip to
        # 100% and back does not forget their proportions.
        if name != self._last_moved:
            self._last_moved, self._before_move = name, self.design
        self._readout.value = f'<div style="opacity: 0.4">{self._readout.value}</div>'
        try:
            moved, note = replace_keeping_odds(self._before_move, {name: change["new"]})
            self._readout.value = self._describe(self._measure(moved), note)
            self.design = moved
        except Exception as error:  # one raised in a callback would reach only the log
            self._readout.value = f'<b role="alert">Not changed. {html.escape(str(error))}</b>'
        self._follow_design()

    def _reset(self, _button: object) -> None:
        self.design = self._experiment.design
        self._last_moved, self._before_move = "", self.design
        self._readout.value = self._describe(self._at_start, "")
        self._follow_design()

    def _follow_design(self) -> None:
        self._following = True
        try:
            for name, control in self._controls.items():
                control.value = self.design[name]
        finally:
            self._following = False

    def _measure(self, design: Design) -> NDArray[Any]:
        plan = self._experiment
        runs = simulate(
            design,
            bot=plan.bot,
            runs=plan.runs,
            seed=plan.seed,
            level=plan.level,
            metric=self._metric,
        )
        return runs[self._metric].to_numpy()

    def _describe(self, now: NDArray[Any], note: str) -> str:
        plan, is_rate = self._experiment, now.dtype == bool
        value = wording.rate if is_rate else wording.amount
        change = wording.points if is_rate else wording.amount
        where = f"level {plan.level}" if plan.level else "the whole game"
        found, playing = value(estimate(now)), f"When the {plan.bot} bot plays {where}"
        if self._metric == "won":
            headline = f"The {plan.bot} bot wins {where} in {found} of runs."
        elif is_rate:
            headline = f"{playing}, {self._metric} is true in {found} of runs."
        else:
            headline = f"{playing}, the mean of {self._metric} is {found}."
        details = [
            f"Starting design: {value(estimate(self._at_start))}. "
            f"Change: {change(paired_difference(self._at_start, now))}.",
            *([f"Odds {note}."] if note else []),
            wording.source(plan.runs, plan.seed, [plan.bot]),
        ]
        return "<br>".join([f"<b>{html.escape(headline)}</b>", *map(html.escape, details)])


def _control(kind: Parameter, value: Any) -> Any:
    import ipywidgets as widgets

    if isinstance(kind, Switch):
        return widgets.Checkbox(value, indent=False)
    if isinstance(kind, Choice):
        return widgets.Dropdown(options=kind.options, value=value)
    if not isinstance(kind, Number):
        return widgets.Text(str(value), continuous_update=False)
    # A parameter's whole range, such as an hour, would leave no room to move near its value.
    high = kind.high if isinstance(kind, Chance) else min(kind.high, 3 * value if value > 0 else 10)
    options = {"continuous_update": False, "layout": widgets.Layout(width="26em")}
    if isinstance(kind, Count):
        return widgets.IntSlider(value, min=kind.low, max=high, **options)
    decimals = max(-math.floor(math.log10(max(high - kind.low, 0.1) / 50)), 0)
    step = 10.0**-decimals
    low = min(round(math.ceil(kind.low / step) * step, 9), value)
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **options
    )
