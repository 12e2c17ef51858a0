"""A game whose code is the designer's, and so has a hash in place of files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labgames.contract.game import Game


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
        # A default may be written as 10, which is 10.0 once it has been saved or replaced.
        alike = {name: int(one) if _is_round(one) else one for name, one in values}
        return self.id_of([alike, self.digest])


def _is_round(value: object) -> bool:
    return isinstance(value, float) and value.is_integer()
