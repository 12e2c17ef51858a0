"""The list of controls: which parameters it holds, and under which headings."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from balance.explorer.controls import Move, NumberRow, Row
from balance.explorer.markup import box, render, styled
from balance.presentation import labels
from balance.running.experiment import in_play
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.names import level_of, matching
from labgames.designs.parameters import Choice, Number, Switch

_ALL = "All sliders"
_MOST_WITHOUT_A_MENU = 12
_MOST_AT_FIRST = 60  # a browser takes seconds to make hundreds of sliders


def named(design: Design, pattern: str, level: int | None) -> list[str]:
    """The parameters in play that `pattern` names. A * passes over text, such as a drawing."""
    return [
        name
        for name in matching(design, pattern)
        if in_play(name, level)
        and (name == pattern or isinstance(design.kinds[name], Number | Choice | Switch))
    ]


class Sliders:
    def __init__(self, start: Design, patterns: Sequence[str], move: Move) -> None:
        self._start, self._patterns, self._move = start, patterns, move
        self._design = self._pinned = start
        self._layout = widgets.Layout()  # shared, since each is a widget that the page must make
        self._groups: dict[str, list[str]] = {}
        self._made: dict[str, Row] = {}
        self.rows: dict[str, Row] = {}  # those on show
        self.menu = widgets.Dropdown(description="Show")
        self.menu.observe(lambda _: self._list(), "value")
        self.widget = box("sliders")

    def show_level(self, level: int | None) -> None:
        """A slider that was asked for on one level becomes the same slider on this one."""
        names = []
        for pattern in self._patterns:
            moved = re.sub(r"^levels\.\d+", f"levels.{level}", pattern) if level else pattern
            with suppress(InputError):  # this level may lack that food
                names += named(self._start, moved, level)
        # What was changed and still counts must not be hidden.
        names += [name for name in changed(self._start, self._design) if in_play(name, level)]
        if level:
            names.sort(key=lambda name: level_of(name) is None)
        self._groups = {}
        for name in (unique := dict.fromkeys(names)):
            self._groups.setdefault(labels.heading(self._start, name), []).append(name)
        has_menu = len(unique) > _MOST_WITHOUT_A_MENU and len(self._groups) > 1
        self.menu.layout.display = None if has_menu else "none"
        self.menu.value = None
        self.menu.options = [_ALL, *self._groups]
        self.menu.index = int(len(unique) > _MOST_AT_FIRST)

    def follow(self, design: Design, pinned: Design, faults: Mapping[str, str]) -> None:
        self._design, self._pinned = design, pinned
        for name, row in self.rows.items():
            row.follow(design[name], pinned[name], faults.get(name, ""))

    def shrink(self) -> None:
        for row in self._made.values():
            if isinstance(row, NumberRow):
                row.shrink()

    def _list(self) -> None:
        if (chosen := self.menu.value) is None:
            return
        groups = self._groups if chosen == _ALL else {chosen: self._groups[chosen]}
        self.rows = {name: self._row(name) for names in groups.values() for name in names}
        self.follow(self._design, self._pinned, {})
        sections = [self._section(title, names) for title, names in groups.items()]
        empty = "This level has none of the parameters that were asked for."
        # A new box, so that the list starts at its top.
        self.widget.children = [self.menu, box("list", *sections or [self._section(empty, [])])]

    def _row(self, name: str) -> Row:
        if name not in self._made:
            make = NumberRow if isinstance(self._start.kinds[name], Number) else Row
            self._made[name] = make(self._start, name, self._move, self._layout)
        return self._made[name]

    def _section(self, title: str, names: Sequence[str]) -> Any:
        heading = styled(widgets.HTML(render("heading", title=title)), "heading")
        return box("section", heading, *(self.rows[name].widget for name in names))


def changed(before: Design, after: Design) -> list[str]:
    old = {name: value for name, value, _ in before.values.parameters()}
    return [name for name, value, _ in after.values.parameters() if value != old[name]]
