"""A button and a key for each legal move. Many moves come in groups, or on pages."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from labgames.class_games.view.look import DARK, DARK_BUTTON, DIM, PALE, PANEL, THEME
from labgames.class_games.view.wording import about_a_move, key_name, move_name
from labgames.stage.app import Event
from labgames.stage.box import Box
from labgames.stage.pen import Pen, Sprite

AREA = Box(PANEL.left + 16, 76, PANEL.width - 32, 452)

_KEYS = "1234567890abcdefghijklnopqrstuvwxyz"  # m mutes
_MOST_IN_ONE_COLUMN, _PAGE = 8, 20
_PAGER = Box(AREA.left, AREA.top + AREA.height - 40, AREA.width, 40)


class Choice(NamedTuple):
    key: str
    label: str
    about: str
    moves: tuple[Any, ...]  # more than one for a group


class Menu:
    def __init__(
        self,
        legal: Sequence[Any],
        own_keys: Mapping[str, Any],
        numbers: Mapping[str, Any],
        make: Callable[[Any], None],
        given_keys: dict[str, str],
    ) -> None:
        """`given_keys` lasts for a whole game, so that a move keeps its key."""
        self._own_keys, self._numbers, self._make = own_keys, numbers, make
        self._given_keys = given_keys
        self._path = [_distinct(legal)]  # the moves on offer, in each group that has been opened
        self._page, self._hovered = 0, -1
        self._show_page(0)

    def handle(self, event: Event) -> None:
        part = next((at for at in range(3) if _PAGER.part(at, 3).holds(event.point)), None)
        part = part if event.is_click and self._has_pager else None
        if event.kind in {"move", "down"}:
            under = [at for at in range(len(self.choices)) if self.box(at).holds(event.point)]
            self._hovered = under[0] if under else -1
        pressed = [one for one in self.choices if event.pressed in {one.key} - {""}]
        if pressed or (event.is_click and self._hovered >= 0):
            self._choose(pressed[0] if pressed else self.choices[self._hovered])
        elif event.pressed in {"Enter", " "} and len(self.choices) == 1:
            self._choose(self.choices[0])
        elif event.pressed in {"ArrowLeft", "ArrowRight"} or part in {0, 2}:
            step = -1 if event.pressed == "ArrowLeft" or part == 0 else 1
            self._show_page((self._page + step) % self._pages)
        elif (event.pressed == "Backspace" or part == 1) and len(self._path) > 1:
            self._path.pop()
            self._show_page(0)

    def box(self, index: int) -> Box:
        count = _PAGE if self._pages > 1 else len(self.choices)
        columns = 1 if count <= _MOST_IN_ONE_COLUMN else 2
        rows = -(-count // columns)
        height = min(AREA.height - 46 * self._has_pager, rows * 82 - 6)
        return AREA._replace(height=height).part(index // rows, columns, index % rows, rows, 6)

    def draw(self, pen: Pen) -> None:
        buttons = tuple((one[:3], self.box(at)) for at, one in enumerate(self.choices))
        pager = (self._page + 1, self._pages, len(self._path) > 1) if self._has_pager else ()
        size = int(AREA.width), int(AREA.height)
        pen.stamp(Sprite(*size, _paint, (buttons, pager), slot="moves"), *AREA.centre)
        if self._hovered >= 0:
            pen.rect(*self.box(self._hovered), None, 10, THEME.highlight, 3)

    @property
    def _has_pager(self) -> bool:
        return self._pages > 1 or len(self._path) > 1

    def _choose(self, choice: Choice) -> None:
        if len(choice.moves) == 1:
            self._make(choice.moves[0])
        else:
            self._path.append(list(choice.moves))
            self._show_page(0)

    def _show_page(self, page: int) -> None:
        self._page, groups = page, _grouped(self._path[-1])
        self._pages, self._hovered = max(-(-len(groups) // _PAGE), 1), -1
        free = (key for key in _KEYS if key not in self._own_keys)
        is_short = len(self._path) == 1 and len(self._path[0]) <= _PAGE
        kept = self._lasting_keys() if is_short else {}
        self.choices = []
        for shared, moves in groups[self._page * _PAGE :][:_PAGE]:
            own = [key for key, move in self._own_keys.items() if moves == [move]]
            label = move_name(shared) + " …" * (len(moves) > 1)
            about = about_a_move(shared, self._numbers)
            key = own[0] if own else kept.get(repr(shared)) or next(free, "")
            self.choices.append(Choice(key, label, about, tuple(moves)))

    def _lasting_keys(self) -> dict[str, str]:
        """By each move's repr. A digit is its own key. When keys run out, they are dealt afresh."""
        given, names = self._given_keys, list(map(repr, self._path[0]))
        usable = [key for key in _KEYS if key not in self._own_keys]
        if len(given.keys() | names) > len(usable):
            given.clear()
        for name in sorted(names, key=lambda name: name not in usable):
            free = [key for key in usable if key not in given.values()]
            given.setdefault(name, name if name in free else next(iter(free), ""))
        return given


def _distinct(moves: Sequence[Any]) -> list[Any]:
    return list({repr(move): move for move in moves}.values())


def _grouped(moves: list[Any]) -> list[tuple[Any, list[Any]]]:
    """Too many tuples for a page are grouped by the first part in which they differ."""
    for length in range(1, 8) if len(moves) > _PAGE else ():
        groups: dict[str, tuple[Any, list[Any]]] = {}
        for move in moves:
            start = move[:length] if isinstance(move, tuple) else move
            groups.setdefault(repr(start), (start, []))[1].append(move)
        if len(groups) > 1:
            return [(own[0] if len(own) == 1 else start, own) for start, own in groups.values()]
    return [(move, [move]) for move in moves]


def _paint(pen: Pen, buttons: Sequence[tuple[tuple[str, str, str], Box]], pager: Any) -> None:
    with pen.at(-AREA.left, -AREA.top):
        pen.rect(*AREA, DARK)
        for (key, label, about), box in buttons:
            is_wide, y = box.width > AREA.width / 2, box.centre[1]
            shown, size = key_name(key), 24 if is_wide else 19
            cap = size + 6 + 11 * (len(shown) - 1)
            pen.rect(*box, DARK_BUTTON, 10)
            pen.rect(box.left + 7, y - size / 2 - 3, cap, size + 6, THEME.highlight, 6)
            pen.text(shown, box.left + 7 + cap / 2, y + 1, size - 4, DARK)
            left, room = box.left + cap + 15, box.width - cap - 22
            about = about if box.height > 46 else ""
            pen.text(label, left, y - 11 * bool(about), size, PALE, align="left", fit=room)
            pen.text(about, left, y + 14, 17, DIM, align="left", bold=False, fit=room)
        if pager:
            page, pages, is_in_a_group = pager
            middle = "Backspace" if is_in_a_group else f"{page} of {pages}"
            for at, words in enumerate(("←" * (pages > 1), middle, "→" * (pages > 1))):
                box = _PAGER.part(at, 3, gap=6)
                pen.rect(*box, DARK_BUTTON if words and (at != 1 or is_in_a_group) else None, 10)
                pen.text(words, *box.centre, 19, PALE, fit=box.width - 10)
