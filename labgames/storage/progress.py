"""How far a player has come in a design: the best result on each level."""

from dataclasses import dataclass

from labgames.core.design import Design
from labgames.core.match import Best
from labgames.storage.database import transaction, typed_rows

_READ = "SELECT level, won, grade FROM progress WHERE design_id = ?"
_RECORD = """
INSERT INTO progress (design_id, level, won, grade) VALUES (?, ?, ?, ?)
ON CONFLICT DO UPDATE SET won = max(won, excluded.won), grade = max(grade, excluded.grade)
"""


@dataclass(frozen=True)
class Levels:
    design: Design

    def read(self) -> dict[int, Best]:
        with transaction("read your progress") as database:
            rows = typed_rows(database.execute(_READ, (self.design.id,)), int, int, int)
            return {level: Best(bool(won), grade) for level, won, grade in rows}

    def record(self, level: int, result: Best) -> None:
        """A worse result never replaces a better one."""
        with transaction("save your progress") as database:
            database.execute(_RECORD, (self.design.id, level, *result))
