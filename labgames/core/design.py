"""A design: one game's numbers, validated, and never changed in place."""

import os
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from labgames.core import design_files, folders, text_files
from labgames.core.design_table import design_table
from labgames.core.errors import InputError, did_you_mean
from labgames.core.game import Game
from labgames.core.intent import EXAMPLES, read_intent
from labgames.core.parameters import Parameter, composed
from labgames.core.schema import Schema, as_table, entries_of

_ABSENT = object()  # None will not do: it is the value of an optional table that is left out
_MARK = re.compile(r" \((edited|tuned|nearest miss|alternative \d+)\)$")


class Design:
    """Read a value by its dotted name, as in `design["levels.1.burn_chance"]`."""

    def __init__(self, game: Game, table: Mapping[str, Any], name: str, text: str = "") -> None:
        self.game = game
        self.name = name
        self.values: Any = game.schema.read(
            {key: value for key, value in table.items() if key not in EXAMPLES}, name
        )
        self._intent = read_intent(table, name)
        self._text = text  # the file it came from, so that a saved copy keeps the comments

    @classmethod
    def read(cls, game: Game, path: Path) -> "Design":
        file = design_files.read(path)
        if file.game not in {None, game.name}:
            raise InputError(f"{path}: this is a design for {file.game!r}, not for {game.name!r}.")
        with text_files.beside(path.parent):
            design = cls(game, file.table(game.name, game.schema), str(path), file.text)
        design.name = path.stem
        return design

    @classmethod
    def as_written(cls, game: Game) -> "Design":
        if game.own_design is not None:
            return cls(game, game.own_design, "as_written")
        return cls.read(game, design_files.as_written(game.name))

    @cached_property
    def id(self) -> str:
        """The same for designs with the same values, whatever their names and comments."""
        return self.game.design_id(self.values)

    @property
    def targets(self) -> list[str]:
        """What the design is meant to do, in sentences that `balance.check` reads."""
        return list(self._intent.get("targets", ()))

    @property
    def knobs(self) -> list[str]:
        """The numbers that `balance.tune` may move."""
        return list(self._intent.get("knobs", ()))

    @cached_property
    def kinds(self) -> dict[str, Parameter]:
        """The kind of every parameter, by dotted name."""
        return {name: kind for name, _, kind in self.values.parameters()}

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise InputError(self._unknown(name))
        return as_table(self._find(name))

    def __contains__(self, name: object) -> bool:
        return self._find(name) is not _ABSENT

    def replace(self, changes: Mapping[str, Any]) -> "Design":
        """A validated copy with `changes`. A table replaces or adds one, and None removes one."""
        if not isinstance(changes, Mapping):
            raise InputError(f"replace takes a dict of names and values, not {changes!r}.")
        table = as_table(self.values) | self._intent
        for name, value in changes.items():
            if name in EXAMPLES:
                table[name] = value
                continue
            if name not in self and not self._adds_an_entry(name):
                raise InputError(self._unknown(name))
            try:
                _put(table, composed(name).split("."), as_table(value))
            except (AttributeError, LookupError, TypeError, ValueError):
                raise InputError(self._unknown(name)) from None
        try:
            return Design(self.game, table, self.marked_name("edited"), self._text)
        except InputError as error:
            # An incomplete new entry is more often a misspelt old one.
            new = [name for name in changes if name not in self and name not in EXAMPLES]
            added = [name for name in new if name.rpartition(".")[0] not in self]
            if added:
                hint = f"{self._unknown(added[0])} To add an entry, give all of its values."
                raise InputError(f"{hint}\n{error}") from None
            raise

    def marked_name(self, mark: str) -> str:
        """Such as "balanced (tuned)". The mark replaces any that the lab gave it before."""
        return f"{_MARK.sub('', self.name)} ({mark})"

    def save(self, target: str | os.PathLike[str]) -> Path:
        """Write a .toml, .csv or .xlsx file, or a preset of this name in your `data/<game>/`."""
        return design_files.write(self.game.name, self.values, self._intent, self._text, target)

    def as_toml(self) -> str:
        """The text of a design file that needs no file of the user's beside it."""
        folder = folders.shipped_data() / self.game.name
        return design_files.as_toml(self.game.name, self.values, self._intent, self._text, folder)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Design) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{self.game.title}: {self.name}, {self.id}>"

    def _repr_html_(self) -> str:
        original = Design.as_written(self.game)
        return design_table(f"{self.game.title}: {self.name}", self.values, original.values)

    def _find(self, name: object) -> Any:
        found: Any = self.values
        for part in composed(str(name)).split("."):
            if not isinstance(name, str) or not isinstance(found, Schema | dict | list):
                return _ABSENT
            found = entries_of(found).get(part, _ABSENT)
        return found

    def _adds_an_entry(self, name: object) -> bool:
        parent = name if isinstance(name, str) else ""
        while parent and parent not in self:
            parent = parent.rpartition(".")[0]
        return isinstance(self._find(parent), dict | None)

    def _unknown(self, name: object) -> str:
        longer = [known for known in self.kinds if known.endswith(f".{name}")]
        hint = f"Did you mean {longer[0]!r}? " if longer else did_you_mean(name, self.kinds)
        if ".0." in f"{name}.":
            hint = "Numbers count from 1. "
        return f"{self.name}: there is no parameter {name!r}. {hint}Show the design to list them."


def _put(table: Any, path: list[str], value: Any) -> None:
    key: Any = int(path[0]) - 1 if isinstance(table, list) else path[0]
    if len(path) == 1 and value is None and isinstance(entries_of(table).get(path[0]), dict | list):
        del table[key]
    elif len(path) == 1:
        table[key] = value
    else:
        _put(table[key] if isinstance(table, list) else table.setdefault(key, {}), path[1:], value)
