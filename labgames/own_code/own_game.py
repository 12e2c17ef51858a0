"""A game whose code is the designer's, and so has a hash in place of files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labgames.contract.game import Game
from labgames.designs.schema import as_table


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnGame(Game):
    digest: str

    @property
    def sources(self) -> tuple[Path, ...]:
        return ()

    @property
    def code(self) -> str:
        return self.digest

    def design_id(self, values: Any) -> str:
        return self.id_of([_without_round_floats(as_table(values)), self.digest])


def _without_round_floats(value: Any) -> Any:
    """A default may be written as 10, which is 10.0 once it has been saved or replaced."""
    if isinstance(value, dict):
        return {name: _without_round_floats(entry) for name, entry in value.items()}
    if isinstance(value, list):
        return list(map(_without_round_floats, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
