"""The explorer's widgets, and what each of them does."""

import asyncio
import contextlib
import html
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from balance.experiment import Experiment, in_play, level_of
from balance.explorer import controls, readout
from balance.explorer.sharpening import Progress, Question, Sharpener
from balance.odds import replace_keeping_odds
from labgames.core import design_files
from labgames.core.errors import InputError
from labgames.playing import play


class Explorer:
    def __init__(self, start: Experiment, names: Sequence[str], metric: str) -> None:
        self.design = self._pinned = self._before_move = start.design
        self._start, self._last_moved, self._following = start, "", False
        self._may_replace: set[Path] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        with contextlib.suppress(RuntimeError):  # outside a kernel there is no loop
            self._loop = asyncio.get_running_loop()
        kinds = self.design.kinds
        self._controls = {name: controls.control(kinds[name], self.design[name]) for name in names}
        for name, control in self._controls.items():
            control.observe(self._guarded(partial(self._move, name)), "value")
        self._menus = self._make_menus(metric)
        self._readout, self._message = widgets.HTML(), widgets.HTML()
        self._chart = widgets.Image(format="png", layout=widgets.Layout(width="100%"))
        self._name = widgets.Text(placeholder="name for a preset", layout={"width": "12em"})
        self._buttons = self._make_buttons()
        self._game = widgets.VBox()
        self._box = self._lay_out()
        self._sharpener = Sharpener(self._show, self._complain)
        start.play  # noqa: B018  (compiled now, while the cell can still say so)
        self._ask()

    def __repr__(self) -> str:
        return "Run this cell for the sliders."

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self._box._repr_mimebundle_(**options), "text/plain": repr(self)}

    def _make_menus(self, metric: str) -> dict[str, Any]:
        start = self._start
        count = start.game.count_levels(start.design.values)
        levels = [(f"level {number}", number) for number in range(1, count + 1) if count > 1]
        offered = {
            "bot": (
                {name: name for name in start.game.bots} | {repr(start.bot): start.bot}
            ).items(),
            "level": [("whole game", 0), *levels],
            "metric": start.choose_metrics(None),
        }
        chosen = {"bot": start.bot, "level": start.level or 0 if levels else 0, "metric": metric}
        menus = {}
        for name, options in offered.items():
            menus[name] = widgets.Dropdown(
                options=list(options),
                value=chosen[name],
                description=name,
                layout={"width": "auto"},
                style={"description_width": "initial"},
            )
            menus[name].observe(self._guarded(lambda _: self._ask()), "value")
        return menus

    def _make_buttons(self) -> dict[str, Any]:
        actions = {
            "Play": (self._play, "Play these numbers"),
            "Pin": (self._pin, "Compare with these numbers from now on"),
            "Reset": (self._reset, "Back to the starting design"),
            "Save": (self._save, "Save these numbers as a preset"),
        }
        buttons = {}
        for label, (action, tip) in actions.items():
            buttons[label] = widgets.Button(description=label, tooltip=tip, layout={"width": "6em"})
            buttons[label].on_click(self._guarded(action))
        return buttons

    def _lay_out(self) -> Any:
        def row(*children: Any) -> Any:
            return widgets.Box(children, layout={"flex_flow": "row wrap", "grid_gap": "0 1em"})

        *buttons, save = self._buttons.values()
        left = [controls.arranged(self.design, self._controls)]
        right = [row(*self._menus.values()), self._readout, self._chart]
        halves = (
            widgets.VBox(half, layout={"flex": "1 1 26em", "max_width": "44em"})
            for half in (left, right)
        )
        actions = widgets.HBox([*buttons, self._name, save], layout={"flex_flow": "row wrap"})
        return widgets.VBox([row(*halves), actions, self._message, self._game])

    def _guarded(self, action: Callable[[Any], None]) -> Callable[[Any], None]:
        def guarded(event: Any) -> None:
            if self._following:
                return
            self._message.value = ""
            try:
                action(event)
            except Exception as error:  # one raised in a callback would reach only the log
                self._complain(error)
            self._follow_design()

        return guarded

    def _move(self, name: str, change: Any) -> None:
        value = change["new"]
        if controls.is_same(value, self.design[name]):
            return
        # Odds rescale from where they stood before this control was touched, so that a trip to
        # 100% and back does not forget their proportions.
        if name != self._last_moved:
            self._last_moved, self._before_move = name, self.design
        value = float(f"{value:.12g}") if isinstance(value, float) else value
        self.design, note = replace_keeping_odds(self._before_move, {name: value})
        if not in_play(name, self._level()):
            self._ask(f"{name} belongs to level {level_of(name)}, which is not being played.")
        else:
            self._ask(f"Odds {note}." if note else "")

    def _pin(self, _button: object) -> None:
        self._pinned = self.design
        self._ask()

    def _reset(self, _button: object) -> None:
        self.design = self._pinned = self._before_move = self._start.design
        self._last_moved = ""
        self._ask()

    def _save(self, _button: object) -> None:
        name, game = self._name.value.strip(), self.design.game.name
        if not design_files.is_preset_name(name):
            raise InputError("Type a name for the preset first, in letters, digits and spaces.")
        taken = design_files.presets(game).get(name)
        if taken and taken not in self._may_replace:
            self._may_replace.add(taken)
            raise InputError(f"There is a preset called {name}. Press Save again to replace it.")
        self._may_replace.add(path := self.design.save(name))
        saved = f'Saved as {path}. Load it with labgames.load("{game}", "{name}").'
        self._message.value = html.escape(saved)

    def _play(self, _button: object) -> None:
        # A game runs on the cell's loop, and a subshell may deliver this click on another thread.
        start = self._guarded(self._open_game)
        self._loop.call_soon_threadsafe(start, None) if self._loop else start(None)

    def _open_game(self, _: object) -> None:
        finished, self._game.children = (
            self._game.children,
            [play(self.design, level=self._level())],
        )
        for stage in finished:
            stage.close()

    def _level(self) -> int | None:
        return self._menus["level"].value or None

    def _ask(self, note: str = "") -> None:
        start, bot = self._start, self._menus["bot"].value
        pinned, now = (
            Experiment(design, bot, start.runs, start.seed, self._level(), None)
            for design in (self._pinned, self.design)
        )
        metrics, menu = now.choose_metrics(None), self._menus["metric"]
        if list(menu.options) != metrics:  # a level has columns that the whole game lacks
            kept = menu.value if menu.value in metrics else now.game.primary_metric
            self._following, menu.options, menu.value = True, metrics, kept
            self._following = False
        self._sharpener.ask(Question(pinned, now, menu.value, note))

    def _show(self, progress: Progress, is_wanted: Callable[[], bool]) -> None:
        self._readout.value = readout.in_words(progress)
        if is_wanted():  # a chart takes longer than the next estimate
            self._chart.value = readout.chart(progress)

    def _complain(self, error: Exception) -> None:
        self._message.value = f'<b role="alert">Not done. {html.escape(str(error))}</b>'

    def _follow_design(self) -> None:
        self._following = True
        try:
            for name, control in self._controls.items():
                if not controls.is_same(control.value, self.design[name]):
                    control.value = self.design[name]
        finally:
            self._following = False
