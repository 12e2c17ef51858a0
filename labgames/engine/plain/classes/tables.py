"""A design's numbers as a class game reads them: dicts and lists that cannot be changed."""

import copy
from collections.abc import Iterable
from typing import Any, NoReturn

from labgames.contract.errors import InputError, unknown

SHARED = -1  # no object has this id. In the memo of a deep copy, it leaves the numbers uncopied.

_READ_ONLY = (
    "The numbers are read-only, since every run shares them. To change one in a game, keep a copy, "
    "as in self.deck = self.numbers.deck.copy()."
)


def _refuse(*arguments: Any, **named: Any) -> NoReturn:
    raise InputError(_READ_ONLY)


class Table(dict[Any, Any]):
    """A dict whose entries are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(unknown("entry", name, map(str, self)))
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def copy(self) -> "Table":
        return Table(self)


class FrozenTable(dict[Any, Any]):
    def __init__(self, entries: Any) -> None:
        super().__init__(entries)
        vars(self).update({name: value for name, value in self.items() if isinstance(name, str)})

    def copy(self) -> Table:
        """One that can be changed, all the way down."""
        return copy.deepcopy(self)  # type: ignore[return-value]

    __copy__ = copy

    def __deepcopy__(self, memo: dict[Any, Any]) -> Any:
        return self if SHARED in memo else Table(copy.deepcopy(dict(self), memo))

    def __hash__(self) -> int:  # type: ignore[override]  # so that a card can be a move or a key
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenTable, (dict(self),)

    __setitem__ = __delitem__ = __setattr__ = __delattr__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class FrozenList(list[Any]):
    def __copy__(self) -> list[Any]:
        return list(self)

    def __deepcopy__(self, memo: dict[Any, Any]) -> list[Any]:
        return self if SHARED in memo else copy.deepcopy(list(self), memo)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)

    def __iadd__(self, more: Iterable[Any]) -> list[Any]:  # type: ignore[override, misc]
        return [*self, *more]

    __setitem__ = __delitem__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
