"""The explorer's screen, and what each of its menus and buttons does."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from balance.explorer import readout
from balance.explorer.controls import cleaned
from balance.explorer.estimating import Estimator, Progress, Question
from balance.explorer.markup import STYLE, box, render, styled
from balance.explorer.saving import question_before_saving
from balance.explorer.sliders import Sliders, changed
from balance.explorer.targets import Targets
from balance.presentation import labels
from balance.running.experiment import Experiment
from balance.running.odds import replace_keeping_odds
from labgames.designs.design import Design
from labgames.playing import play

# A text box reports Enter just before it reports the text.
_WAIT_FOR_TEXT_SECONDS = 0.25


class Explorer:
    def __init__(self, start: Experiment, patterns: Sequence[str], metric: str) -> None:
        self.design = self._pinned = self._before_move = start.design
        self._start, self._last_moved = start, ""
        self._faults: dict[str, str] = {}  # by parameter, for a value that was refused
        self._to_replace = ""  # the preset that the designer is being asked about
        self._in_game: tuple[Design, int | None] | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        with contextlib.suppress(RuntimeError):  # outside a kernel there is no loop
            self._loop = asyncio.get_running_loop()
        start.prepare()  # now, while the cell can still say how long it takes
        self._targets = Targets(self.design)
        self._estimator = Estimator(self._show, self._complain)
        self._sliders = Sliders(self.design, patterns, self._guarded(self._move))
        self._menus = self._make_menus(metric)
        self._buttons = self._make_buttons()
        self._name = widgets.Text(placeholder="Name for a preset", continuous_update=False)
        self._name.observe(self._guarded(lambda _: None), "value")  # an edit cancels the prompt
        self._name.on_msg(self._on_enter)
        self._title, self._message, self._answer, self._verdicts = (
            styled(widgets.HTML(), name) for name in ("title", "message", "answer", "verdicts")
        )
        self._notice, self._game = box("notice", self._message), box("game")
        # An unseen button as large as the screen. Its focus scrolls the screen into sight.
        self._frame = styled(widgets.Button(tabbable=False), "frame")
        self._screen = self._lay_out()
        self._choose_level()
        self._follow_design()

    def __repr__(self) -> str:
        return "Run this cell for the sliders."

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self._screen._repr_mimebundle_(**options), "text/plain": repr(self)}

    def _make_menus(self, metric: str) -> dict[str, Any]:
        start = self._start
        count = start.game.count_levels(start.design.values)
        levels = [(str(number), number) for number in range(1, count + 1) if count > 1]
        bots = {name: name for name in start.game.bots} | {repr(start.bot): start.bot}
        offered = {
            "level": ([("whole game", 0), *levels], start.level or 0 if levels else 0),
            "bot": (list(bots.items()), start.bot),
            "metric": (_metrics(start), metric),
        }
        menus = {
            name: widgets.Dropdown(options=options, value=value, description=name.capitalize())
            for name, (options, value) in offered.items()
        }
        menus["level"].layout.display = None if levels else "none"
        self._on_menu = self._guarded(lambda _: self._ask())
        menus["level"].observe(self._guarded(lambda _: self._choose_level()), "value")
        for name in "bot", "metric":
            menus[name].observe(self._on_menu, "value")
        return menus

    def _make_buttons(self) -> dict[str, Any]:
        actions: dict[str, tuple[Callable[[], None], str, str]] = {
            "Play": (self._play, "Play these numbers", "primary"),
            "Back to sliders": (self._ask, "The game waits for you", "primary"),
            "Pin": (self._pin, "Compare with these numbers from now on", ""),
            "Reset": (self._reset, "Back to the starting design", ""),
            "Save": (self._save, "Save these numbers as a preset", ""),
            "Replace": (self._replace, "Save over that preset", "danger"),
            "Cancel": (lambda: None, "Keep that preset", ""),
        }
        buttons = {}
        for label, (action, tip, style) in actions.items():
            buttons[label] = widgets.Button(description=label, tooltip=tip, button_style=style)
            buttons[label].on_click(partial(self._click, action))
        return buttons

    def _lay_out(self) -> Any:
        *actions, save, _, _ = self._buttons.values()
        menus = box("menus", *self._menus.values())
        results = box("results", self._notice, menus, self._answer, self._verdicts, self._game)
        return box(
            "screen",
            styled(widgets.HTML(f"<style>{STYLE}</style>"), "style"),
            box("bar", self._title, *actions, self._name, save),
            box("body", self._sliders.widget, results),
            self._frame,
        )

    def _guarded(self, action: Callable[..., None]) -> Callable[..., None]:
        def guarded(*arguments: Any) -> None:
            self._faults = {}
            with self._message.hold_sync():  # or a message that stays would blink during a drag
                self._say("")
                try:
                    action(*arguments)
                except Exception as error:  # one raised in a callback would reach only the log
                    self._complain(error)
            self._follow_design()

        return guarded

    def _click(self, action: Callable[[], None], _button: object) -> None:
        self._guarded(action)()

    def _move(self, name: str, value: Any) -> None:
        # Odds rescale from where they stood before this control was touched, so that a trip to
        # 100% and back does not forget their proportions.
        if name != self._last_moved:
            self._last_moved, self._before_move = name, self.design
        try:
            change = {name: cleaned(self.design.kinds[name], value)}
            self.design, rescaled = replace_keeping_odds(self._before_move, change)
        except ValueError as error:
            self._faults[name] = f"Not changed. {error}"
            return
        self._ask()
        if rescaled:
            others = [
                f"{other.split('.')[-2]} {self.design[other]:.3g}"
                for other in changed(self._before_move, self.design)
                if other != name
            ]
            self._say(f"The other odds are rescaled to sum to 1: {', '.join(others)}.")

    def _choose_level(self) -> None:
        menu, plan = self._menus["metric"], self._plan(self.design)
        kept = menu.value if menu.value in plan.no_runs else plan.game.primary_metric
        menu.unobserve(self._on_menu, "value")
        menu.options, menu.value = _metrics(plan), kept  # a level has columns of its own
        menu.observe(self._on_menu, "value")
        self._ask()
        self._sliders.show_level(plan.level)

    def _pin(self) -> None:
        self._pinned = self.design
        self._ask()

    def _reset(self) -> None:
        self.design = self._pinned = self._before_move = self._start.design
        self._last_moved = ""
        self._sliders.shrink()
        self._ask()

    def _on_enter(self, _box: object, content: dict[str, Any], _buffers: object) -> None:
        if content.get("event") == "submit":
            threading.Timer(_WAIT_FOR_TEXT_SECONDS, self._guarded(self._save)).start()

    def _save(self) -> None:
        self._frame.focus()
        self._name.focus()
        name = self._name.value.strip()
        if question := question_before_saving(self.design.game.name, name):
            self._to_replace = name
            self._say(question, "asking")
        else:
            self._write(name)

    def _replace(self) -> None:
        name, self._to_replace = self._to_replace, ""
        if name and name == self._name.value.strip():  # or another name was typed since
            self._write(name)

    def _write(self, name: str) -> None:
        path, game = self.design.save(name), self.design.game.name
        self._say(f'Saved as {path}. Load it with labgames.load("{game}", "{name}").')

    def _play(self) -> None:
        # A game runs on the cell's loop, and a subshell may deliver this click on another thread.
        start = self._guarded(self._open_game)
        self._loop.call_soon_threadsafe(start) if self._loop else start()

    def _open_game(self) -> None:
        if self._in_game != (self.design, self._level()):
            finished = self._game.children
            self._game.children = [play(self.design, level=self._level())]
            self._in_game = self.design, self._level()
            for stage in finished:
                stage.close()
        self._estimator.stop()  # the game needs the processor
        self._show_game(True)
        self._frame.focus()

    def _show_game(self, playing: bool) -> None:
        (self._screen.add_class if playing else self._screen.remove_class)("explorer-playing")
        self._buttons["Play"].layout.display = "none" if playing else None
        self._buttons["Back to sliders"].layout.display = None if playing else "none"

    def _level(self) -> int | None:
        return self._menus["level"].value or None

    def _plan(self, design: Design) -> Experiment:
        start, bots = self._start, self._start.game.bots
        bot = bots.held(bots.find(self._menus["bot"].value), start.design)  # relearning is too slow
        return Experiment(design, bot, start.runs, start.seed, self._level(), None)

    def _ask(self) -> None:
        metric, targets = self._menus["metric"].value, self._targets.judged(self._level())
        self._estimator.ask(
            Question(self._plan(self._pinned), self._plan(self.design), metric, targets)
        )
        self._show_game(False)

    def _show(self, progress: Progress) -> None:
        self._answer.value = readout.answer(progress)
        self._verdicts.value = readout.verdicts(progress, self._targets)

    def _say(self, text: str, tone: str = "news") -> None:
        answers = [self._buttons[label] for label in ("Replace", "Cancel") if tone == "asking"]
        self._message.value = text and render("message", text=text, tone=tone)
        self._notice.children = [self._message, *answers]

    def _complain(self, error: Exception) -> None:
        self._say(f"Not done: {error}", "fault")

    def _follow_design(self) -> None:
        start = self._start.design
        self._sliders.follow(self.design, self._pinned, self._faults)
        self._title.value = render(
            "title", game=start.game.title, design=start.name, changes=changed(start, self.design)
        )


def _metrics(plan: Experiment) -> list[tuple[str, str]]:
    return [(labels.metric_label(name), name) for name in plan.choose_metrics(None)]
