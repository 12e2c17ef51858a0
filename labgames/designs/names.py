"""Parameters named by pattern, such as levels.*.time_limit."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from labgames.contract.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from labgames.designs.design import Design


def matching(design: Design, pattern: object) -> list[str]:
    """The parameters that `pattern` names, in the design's order. A * stands for any text."""
    if pattern in design.kinds:
        return [str(pattern)]
    if not isinstance(pattern, str) or "*" not in pattern:
        design[pattern]  # type: ignore[index]  # which refuses an unknown name
        inside = [name for name in design.kinds if name.startswith(f"{pattern}.")]
        example = (inside or list(design.kinds))[0]
        raise InputError(f"{pattern} is a table. Name one value, such as {example}.")
    shape = re.compile(".*".join(map(re.escape, re.split(r"\*+", pattern, maxsplit=4))))
    if found := list(filter(shape.fullmatch, design.kinds)):
        return found
    hint = did_you_mean(pattern, {re.sub(r"\.\d+\.", ".*.", name) for name in design.kinds})
    raise InputError(f"no parameter matches {pattern!r}. {hint}Show the design to list them.")


def level_of(parameter: str) -> int | None:
    """The level that a parameter belongs to, or None for one of the whole game."""
    owner = re.match(r"levels\.(\d+)", parameter)
    return int(owner[1]) if owner else None
