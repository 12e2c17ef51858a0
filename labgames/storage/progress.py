"""How far a player has come in a design: the best result on each level."""

from dataclasses import dataclass

from labgames.designs.design import Design
from labgames.sessions.setup import Best
from labgames.storage.database import transaction, typed_rows

_READ = "SELECT level, won, grade FROM progress WHERE design_id = ?"
# Two statements, since older versions of SQLite have no ON CONFLICT DO UPDATE.
_ADD = "INSERT OR IGNORE INTO progress VALUES (:design, :level, :won, :grade)"
_IMPROVE = """
UPDATE progress SET won = max(won, :won), grade = max(grade, :grade)
WHERE design_id = :design AND level = :level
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
        row = {"design": self.design.id, "level": level, "won": result.won, "grade": result.grade}
        with transaction("save your progress") as database:
            database.execute(_ADD, row)
            database.execute(_IMPROVE, row)
