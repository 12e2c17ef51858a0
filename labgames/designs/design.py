"""A design: one game's numbers, validated, and never changed in place."""

import os
import re
import warnings
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from labgames import folders
from labgames.contract.errors import InputError, did_you_mean
from labgames.contract.game import Game
from labgames.designs import text_files
from labgames.designs.design_table import design_table
from labgames.designs.files import design_files
from labgames.designs.files.saving import Saving
from labgames.designs.outline import Outline, is_whole, laid_over, missing, with_lists
from labgames.designs.parameters import Count, Parameter, composed
from labgames.designs.schema import Schema, as_table, entries_of
from labgames.designs.targets.checks import faults
from labgames.designs.targets.intent import EXAMPLES, read_intent

_ABSENT = object()  # None will not do: it is the value of an optional table that is left out
_MARK = re.compile(r" \((edited|tuned|nearest miss|alternative \d+)\)$")


class Design:
    """Read a value by its dotted name, as in `design["levels.1.burn_chance"]`."""

    def __init__(self, game: Game, table: Mapping[str, Any], name: str, text: str = "") -> None:
        self.game = game
        self.name = name
        self.values: Any = game.schema.read(
            {key: value for key, value in table.items() if key not in EXAMPLES}, self.origin
        )
        self._intent = read_intent(table, self.origin)
        self._text = text  # the file it came from, so that a saved copy keeps the comments

    @classmethod
    def read(cls, game: Game, path: Path, base: Callable[[], "Design"] | None = None) -> "Design":
        """A sheet or JSON file that is not a whole design is laid over `base`, with a warning."""
        given, text = _read(game, path)
        if base and _is_partial(given, game):
            under = base()
            design = under._overlaid(given, path, f"{path.stem} over {under.name}")
            gaps = design._gaps_in(given)
            kept = list(dict.fromkeys(gaps))
            warnings.warn(
                f"{path} gives {len(design.kinds) - len(gaps)} of this design's "
                f"{len(design.kinds)} values. The rest are those of {under.name}: "
                f"{', '.join(kept[:6])}{' and so on' * (len(kept) > 6)}.",
                stacklevel=3,
            )
            return design
        if given.blanks:
            raise InputError(
                f"{path}: {given.blanks[0]}: it has no value. Give it one, or lay the file over a "
                "design with design.replace(path)."
            )
        with text_files.beside(path.parent), design_files.naming(path):
            design = cls(game, with_lists(given.table, game.schema), str(path), text)
        design.name = path.stem
        design._warn_of_doubts(given, path)
        return design

    @classmethod
    def as_written(cls, game: Game) -> "Design":
        if "as_written" in game.presets:
            return cls(game, game.presets["as_written"], "as_written")
        return cls.read(game, design_files.as_written(game.name))

    @property
    def origin(self) -> str:
        """How an error names it. A game of one's own has no file called as_written to look in."""
        return self.game.title if self.name in self.game.presets else self.name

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

    def check_level(self, level: object) -> int | None:
        """A `level=` argument, in which None stands for the whole game."""
        if level is None:
            return None
        if (levels := self.game.count_levels(self.values)) == 1 and level != 1:
            title = self.game.title
            raise InputError(f"level: this design of {title} has one level. Leave level out.")
        try:
            return Count("Level", 1, levels).clean(level)
        except ValueError as error:
            raise InputError(f"level: {error} Leave it out for the whole campaign.") from None

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise InputError(self._unknown(name))
        return as_table(self._find(name))

    def __contains__(self, name: object) -> bool:
        return self._find(name) is not _ABSENT

    def replace(self, changes: Mapping[str, Any] | str | os.PathLike[str]) -> "Design":
        """A validated copy with `changes`. A table replaces or adds one, and None removes one.

        Given the path of a file, it takes every value that the file has, and keeps the rest.
        """
        if isinstance(changes, str | os.PathLike) and not design_files.is_preset_name(changes):
            path = folders.expanded(changes)
            return self._overlaid(_read(self.game, path, self)[0], path, self.marked_name("edited"))
        if not isinstance(changes, Mapping):
            raise InputError(
                f"replace takes a dict of names and values, or a file's path, not {changes!r}."
            )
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

    def current(self) -> "Design":
        """This design or, if its game's code has been edited, the same values on the new code."""
        if (game := self.game.current()) is self.game:
            return self
        return Design(game, as_table(self.values) | self._intent, self.name, self._text)

    def marked_name(self, mark: str) -> str:
        """Such as "balanced (tuned)". The mark replaces any that the lab gave it before."""
        return f"{_MARK.sub('', self.name)} ({mark})"

    def save(self, target: str | os.PathLike[str]) -> Path:
        """Write a .toml, .csv, .xlsx or .json file, or a preset in your `data/<game>/`.

        Over an existing sheet, it changes only the cells that differ.
        """
        return self._saving().write(target)

    def as_toml(self) -> str:
        """The text of a design file that needs no file of the user's beside it."""
        return self._saving().as_toml(folders.shipped_data() / self.game.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Design) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{self.game.title}: {self.name}, {self.id}>"

    def _repr_html_(self) -> str:
        original = Design.as_written(self.game)
        return design_table(f"{self.game.title}: {self.name}", self.values, original.values)

    def _saving(self) -> Saving:
        outline = partial(_outline, self.game)
        return Saving(self.game.name, self.values, self._intent, self._text, outline)

    def _overlaid(self, given: design_files.Values, path: Path, name: str) -> "Design":
        if not given.table:
            raise InputError(f"{path}: it gives no value of a design.")
        table = laid_over(as_table(self.values), given.table)
        # An incomplete new entry is more often a misspelt old one.
        if gaps := list(missing(table, self.game.schema)):
            raise InputError(
                f"{path}: {gaps[0]}: it is missing, and {self.name} has none to keep. "
                f"{did_you_mean(gaps[0], self.kinds)}To add an entry, give all of its values."
            )
        with text_files.beside(path.parent), design_files.naming(path):
            table = self._intent | with_lists(table, self.game.schema)
            design = Design(self.game, table, str(path), self._text)
        design.name = name
        design._warn_of_doubts(given, path)
        return design

    def _gaps_in(self, given: design_files.Values) -> list[str]:
        """For each value that the file lacks, its name or that of a whole table that it lacks."""
        return [gap for name in self.kinds if (gap := _gap(given.table, name.split(".")))]

    def _warn_of_doubts(self, given: design_files.Values, path: Path) -> None:
        """Warn of problems that do not stop the design from being loaded and played."""
        for fault in faults(self):
            warnings.warn(f"{path}: {fault}", stacklevel=4)
        # One of those columns may be meant for a value that the file seems to leave out.
        if given.unread and self._gaps_in(given):
            warnings.warn(
                f"{path}: these columns of numbers are taken for notes: {', '.join(given.unread)}. "
                "Start the heading of a note with # to say so.",
                stacklevel=4,
            )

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
        found = self._find(parent)
        place = str(name).removeprefix(f"{parent}.")
        is_next = isinstance(found, list) and place.isdecimal() and int(place) > len(found)
        return is_next or isinstance(found, dict | None)

    def _unknown(self, name: object) -> str:
        longer = [known for known in self.kinds if known.endswith(f".{name}")]
        hint = f"Did you mean {longer[0]!r}? " if longer else did_you_mean(name, self.kinds)
        if ".0." in f"{name}.":
            hint = "Numbers count from 1. "
        return f"{self.origin}: there is no parameter {name!r}. {hint}Show the design to list them."


def _read(game: Game, path: Path, model: Design | None = None) -> tuple[design_files.Values, str]:
    file = design_files.read(path)
    if file.game not in {None, game.name}:
        raise InputError(f"{path}: this is a design for {file.game!r}, not for {game.name!r}.")
    with design_files.naming(path):
        given = file.values(game.schema, partial(_outline, game, model))
    for reason in given.left_out:
        warnings.warn(f"{path}: {reason}", stacklevel=4)
    return given, file.text


def _is_partial(given: design_files.Values, game: Game) -> bool:
    return given.may_be_partial and (bool(given.blanks) or not is_whole(given.table, game.schema))


def _outline(game: Game, model: Design | None = None) -> Outline:
    return Outline(game.schema, as_table((model or Design.as_written(game)).values))


def _gap(table: Any, path: list[str]) -> str:
    for depth, part in enumerate(path, 1):
        if not isinstance(table, dict) or part not in table:
            return ".".join(path[:depth])
        table = table[part]
    return ""


def _put(table: Any, path: list[str], value: Any) -> None:
    key: Any = int(path[0]) - 1 if isinstance(table, list) else path[0]
    if len(path) == 1 and value is None and isinstance(entries_of(table).get(path[0]), dict | list):
        del table[key]
    elif len(path) == 1 and isinstance(table, list) and key == len(table):
        table.append(value)
    elif len(path) == 1:
        table[key] = value
    else:
        _put(table[key] if isinstance(table, list) else table.setdefault(key, {}), path[1:], value)
