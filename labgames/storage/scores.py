"""High scores, with a chart for each design and level."""

import sqlite3
from dataclasses import dataclass

from labgames.core.design import Design
from labgames.core.match import ScoreRow, Standing
from labgames.core.session import Session
from labgames.storage.database import transaction

LEADERS_SHOWN = 7

_POST = """
INSERT INTO scores (design_id, level, rules_version, name, score, won, ms, seed)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)
"""
_RANKED = """
SELECT id, rank() OVER (ORDER BY iif(:by_time, ms, -score)) AS place,
    name, iif(:by_time, ms, score) FROM scores
WHERE design_id = :design AND level = :level ORDER BY place, id
"""


@dataclass(frozen=True)
class Scores:
    design: Design
    level: int | None

    @property
    def by_time(self) -> bool:
        return self.design.game.ranks_by_time

    def post(self, name: str, session: Session) -> Standing:
        """Store the score of a finished game, and say where it stands."""
        state, game = session.state, self.design.game
        result = map(int, (state.score, state.won, state.ms, state.seed))
        with transaction("save the score") as database:
            row = (self.design.id, self.level or 0, game.rules_version, name, *result)
            own_id = database.execute(_POST, row).lastrowid
            ranked = self._ranked(database)
        shown = list(ranked)[:LEADERS_SHOWN]
        if own_id not in shown:
            shown.append(own_id)
        own = ranked[own_id]
        return Standing(
            leaders=[ranked[key] for key in shown],
            own=own,
            own_index=shown.index(own_id),
            others=len(ranked) - 1,
            tied=sum(other.rank == own.rank for other in ranked.values()) > 1,
        )

    def leaders(self) -> list[ScoreRow]:
        with transaction("read the scores") as database:
            return list(self._ranked(database).values())[:LEADERS_SHOWN]

    def _ranked(self, database: sqlite3.Connection) -> dict[int | None, ScoreRow]:
        which = {"design": self.design.id, "level": self.level or 0, "by_time": self.by_time}
        return {key: ScoreRow(*rest) for key, *rest in database.execute(_RANKED, which)}
