"""What a player sees, laid out as tiles, rows of chips and grids."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from labgames.class_games.view import look
from labgames.class_games.view.look import EDGE, FAINT, PICTURE, THEME, TILE
from labgames.class_games.view.wording import heading, in_words, parts
from labgames.stage.box import Box
from labgames.stage.pen import Pen, Sprite
from labgames.words import amount

_MARGIN, _GAP, _TOP = 28, 14, 104
_TILE_HEIGHT, _LABEL_HEIGHT, _CHIP_HEIGHT = 112, 38, 44
_LONGEST_IN_A_TILE, _LONGEST_IN_A_CHIP, _LONGEST_IN_A_CELL = 14, 56, 4
_SCALES = (1, 0.85, 0.7, 0.58, 0.48)


class Fact(NamedTuple):
    """It has one of `text`, `chips` and `grid`."""

    label: str
    text: str | None = None
    chips: tuple[str, ...] = ()
    grid: tuple[tuple[str, ...], ...] = ()
    number: float | None = None
    change: str | None = None  # since the last move: such as "+4", or "" for one with no size
    is_numbered: bool = False  # a grid made of one flat list, whose moves are often its indices


def facts_of(seen: Mapping[str, Any], seat_names: Sequence[str]) -> list[Fact]:
    facts = []
    for name, value in seen.items():
        is_a_list = isinstance(value, list | tuple) and len(value) == len(seat_names) > 1
        if is_a_list and all(isinstance(one, Real) for one in value):
            for who, one in zip(seat_names, value, strict=True):
                facts.append(_fact(f"{heading(name)} · {who}", one))
        else:
            facts.append(_fact(heading(name), value))
    return facts


def with_changes(facts: Sequence[Fact], before: Sequence[Fact]) -> list[Fact]:
    earlier = {fact.label: fact._replace(change=None) for fact in before}
    marked = []
    for fact in facts:
        old, change = earlier.get(fact.label, fact), None
        if old != fact:
            gain = None if old.number is None or fact.number is None else fact.number - old.number
            change = f"{'+' if gain > 0 else '−'}{amount(abs(gain))}" if gain else ""
        marked.append(fact._replace(change=change))
    return marked


def picture(title: str, subtitle: str, facts: Sequence[Fact]) -> Sprite:
    return Sprite(PICTURE, PICTURE, _paint, (title, subtitle, tuple(facts)), slot="facts")


def _fact(label: str, value: Any) -> Fact:
    value = value.tolist() if hasattr(value, "tolist") else value
    if grid := _as_grid(label, value):
        return Fact(label, grid=grid, is_numbered=len(value) > len(grid) and "\n" not in value)
    if (entries := parts(value)) is not None and not isinstance(value, Real):
        return Fact(label, chips=tuple(entries))
    if len(words := in_words(value)) > _LONGEST_IN_A_TILE and not isinstance(value, Real):
        lines = range(0, len(words), _LONGEST_IN_A_CHIP)
        return Fact(label, chips=tuple(words[at : at + _LONGEST_IN_A_CHIP] for at in lines))
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return Fact(label, words, number=value if is_number else None)


def _as_grid(label: str, value: Any) -> tuple[tuple[str, ...], ...]:
    if isinstance(value, str) and "\n" in value:
        value = [list(line) for line in value.splitlines()]
    if not isinstance(value, list | tuple) or len(value) < 2:
        return ()
    side = math.isqrt(len(value))
    is_a_board = label.lower() in {"board", "grid", "cells", "squares"}
    if is_a_board and side**2 == len(value) > 4 and not isinstance(value[0], list | tuple):
        value = [value[at : at + side] for at in range(0, side**2, side)]
    if not all(isinstance(row, list | tuple) and len(row) == len(value[0]) > 2 for row in value):
        return ()
    rows = tuple(tuple(in_words(cell) for cell in row) for row in value[:40])
    longest = max(len(cell) for row in rows for cell in row)
    return rows if len(rows) > 2 and len(rows[0]) <= 40 and longest <= _LONGEST_IN_A_CELL else ()


def _paint(pen: Pen, title: str, subtitle: str, facts: tuple[Fact, ...]) -> None:
    pen.rect(0, 0, PICTURE, PICTURE, THEME.paper)
    width = PICTURE - 2 * _MARGIN
    pen.text(title, _MARGIN, 36 if subtitle else 52, 40, THEME.accent, align="left", fit=width)
    pen.text(subtitle, _MARGIN, 79, 24, FAINT, align="left", fit=width)
    room = PICTURE - _TOP - _MARGIN
    for scale in _SCALES:  # the largest at which everything fits
        placed = _layout(facts, width / scale)
        if not placed or (placed[-1][1].top + placed[-1][1].height) * scale <= room:
            break
    with pen.at(_MARGIN, _TOP, scale):
        for fact, box in placed:
            (_paint_tile if fact.text is not None else _paint_entries)(pen, fact, box)


def _layout(facts: Sequence[Fact], width: float) -> list[tuple[Fact, Box]]:
    tiles = [fact for fact in facts if fact.text is not None]
    across = min(round(width / 186), max(len(tiles), 3))
    rows = math.ceil(len(tiles) / across)
    top: float = rows * (_TILE_HEIGHT + _GAP)
    area = Box(0, 0, width, top - _GAP)
    placed = [
        (fact, area.part(index % across, across, index // across, rows, _GAP))
        for index, fact in enumerate(tiles)
    ]
    for fact in facts:
        if fact.text is None:
            last = _entry_boxes(fact, width)[-1][1]
            placed.append((fact, Box(0, top, width, _LABEL_HEIGHT + last.top + last.height)))
            top += placed[-1][1].height + _GAP
    return placed


def _entry_boxes(fact: Fact, width: float) -> list[tuple[str, Box]]:
    if fact.grid:
        side = min(96, width / len(fact.grid[0]), 480 / len(fact.grid))
        return [
            (cell, Box(column * side, row * side, side - 4, side - 4))
            for row, cells in enumerate(fact.grid)
            for column, cell in enumerate(cells)
        ]
    boxes, left, top = [], 0.0, 0.0
    for chip in fact.chips or ("none",):
        length = min(26 + 13.5 * len(chip), width)
        if left + length > width:
            left, top = 0, top + _CHIP_HEIGHT + 8
        boxes.append((chip, Box(left, top, length, _CHIP_HEIGHT)))
        left += length + 8
    return boxes


def _paint_tile(pen: Pen, fact: Fact, box: Box) -> None:
    is_changed, (x, y) = fact.change is not None, box.centre
    pen.rect(
        *box, look.CHANGED if is_changed else TILE, 14, THEME.highlight if is_changed else EDGE
    )
    pen.text(fact.label, x, y - 33, 20, FAINT, bold=False, fit=box.width - 16)
    size = 42 if len(fact.text or "") <= 6 else 28
    pen.text(fact.text or "", x, y + 6, size, THEME.ink, fit=box.width - 16)
    if fact.change:
        colour = look.GAIN if fact.change[0] == "+" else look.LOSS
        pen.text(fact.change, x, y + 41, 20, colour, fit=box.width - 16)


def _paint_entries(pen: Pen, fact: Fact, box: Box) -> None:
    pen.text(fact.label, 2, box.top + 18, 22, FAINT, align="left", bold=False, fit=box.width)
    edge = EDGE if fact.change is None else THEME.highlight
    with pen.at(0, box.top + _LABEL_HEIGHT):
        for index, (words, entry) in enumerate(_entry_boxes(fact, box.width)):
            pen.rect(*entry, TILE if fact.chips or fact.grid else None, 10, edge)
            if fact.is_numbered and entry.height > 50:
                pen.text(str(index), entry.left + 16, entry.top + 15, 17, FAINT, bold=False)
            size = min(0.55 * entry.height, 44) if fact.grid else 23
            pen.text(
                words, *entry.centre, size, THEME.ink, bold=bool(fact.grid), fit=entry.width - 8
            )
