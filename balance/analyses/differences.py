"""All that two designs differ in."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd

from labgames.catalog import AnyDesign, as_design
from labgames.designs.design import Design
from labgames.designs.design_table import shown
from labgames.designs.schema import as_table, entries_of


class Change(NamedTuple):
    parameter: str
    before: Any
    after: Any
    unit: str = ""


def changes(design: AnyDesign, other: AnyDesign) -> pd.DataFrame:
    """The parameters that differ between two designs. One that a design lacks is blank.

    The order of a table's entries can change a game, so another order has a row too.
    """
    rows = _differences(as_design(design), as_design(other))
    return pd.DataFrame(rows, columns=Change._fields).set_index("parameter")


def changes_in_words(design: Design, other: Design) -> pd.DataFrame:
    """The rows of `changes`, with each value as one would type it."""
    rows = []
    for name, before, after, unit in _differences(design, other):
        old, new = ("none" if value is None else shown(value) for value in (before, after))
        # A text file shows as its name, which two different files may share.
        rows.append((name, old, f"{new} with other contents" if new == old else new, unit))
    return pd.DataFrame(rows, columns=Change._fields)


def _differences(design: Design, other: Design) -> list[Change]:
    found = []
    if design.game.name != other.game.name:
        found.append(Change("game", design.game.name, other.game.name))
    elif design.game.code != other.game.code:
        found.append(Change("rules", design.game.code[:12], other.game.code[:12], "hash"))
    for name, kind in (design.kinds | other.kinds).items():
        before, after = (side[name] if name in side else None for side in (design, other))  # noqa: SIM401
        if before != after:
            found.append(Change(name, before, after, kind.unit))
    if design.game.name == other.game.name:
        found += _reorderings(as_table(design.values), as_table(other.values))
    if not found and design.id != other.id:  # such as by a table that holds no values
        found.append(Change("design id", design.id, other.id))
    return found


def _reorderings(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Each table in which the entries that both sides have come in another order."""
    if not all(isinstance(side, Mapping | list) for side in (before, after)):
        return
    old, new = entries_of(before), entries_of(after)
    shared = [name for name in old if name in new]
    if shared != [name for name in new if name in old]:
        yield Change(f"order of {'.'.join(path)}".removesuffix(" of "), *map(", ".join, (old, new)))
    for name in shared:
        yield from _reorderings(old[name], new[name], (*path, name))
