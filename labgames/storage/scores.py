"""High scores, with a chart for each design and level."""

import sqlite3
import sys
from dataclasses import dataclass
from numbers import Real

from labgames.designs.design import Design
from labgames.sessions.session import Session
from labgames.sessions.setup import ScoreRow, Standing
from labgames.storage.database import transaction, typed_rows
from labgames.words import amount

LEADERS_SHOWN = 7

_POST = """
INSERT INTO scores (design_id, level, rules_version, name, score, won, ms, seed)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)
"""
# On a chart of times, a loss comes after every win, however quick it was.
_CHART = """
WITH chart AS (
    SELECT id, name, won, CASE WHEN :by_time THEN ms ELSE score END AS result,
        CASE WHEN :by_time THEN ms + (NOT won) * 1000000000000 ELSE -score END AS behind
    FROM scores WHERE design_id IN (:design, :numbers) AND level = :level
)
"""
_LEADERS = f"""{_CHART}
SELECT id, name, result, won, behind FROM chart ORDER BY behind, id LIMIT {LEADERS_SHOWN}
"""
_PLACE = f"""{_CHART}
SELECT count(*), sum(chart.behind < own.behind), sum(chart.behind = own.behind)
FROM chart, chart AS own WHERE own.id = :own
"""


@dataclass(frozen=True)
class Scores:
    design: Design
    level: int | None

    @property
    def by_time(self) -> bool:
        return self.design.game.charts_length

    def shown(self, result: float) -> str:
        return self.design.game.length(result) if self.by_time else amount(result)

    def post(self, name: str, session: Session) -> Standing:
        """Store the score of a finished game, and say where it stands."""
        state, game = session.state, self.design.game
        won, ms, seed = map(int, (state.won, state.ms, state.seed))
        score = _storable(state.score)
        with transaction("save the score") as database:
            row = (self.design.id, self.level or 0, game.rules_version, name, score, won, ms, seed)
            own_id = database.execute(_POST, row).lastrowid
            shown = self._leaders(database)
            which = {**self._chart(), "own": own_id}
            everyone, ahead, equal = database.execute(_PLACE, which).fetchone()
            if not equal:
                raise sqlite3.DataError("it is damaged")
        result = ms if self.by_time else score
        own = shown.setdefault(own_id, ScoreRow(ahead + 1, name, result, bool(won)))
        return Standing(
            leaders=list(shown.values()),
            own=own,
            own_index=list(shown).index(own_id),
            others=everyone - 1,
            tied=equal > 1,
        )

    def leaders(self) -> list[ScoreRow]:
        with transaction("read the scores") as database:
            return list(self._leaders(database).values())

    def _chart(self) -> dict[str, object]:
        ids = {"design": self.design.id, "numbers": self.design.game.filing_id(self.design.values)}
        return {**ids, "level": self.level or 0, "by_time": self.by_time}

    def _leaders(self, database: sqlite3.Connection) -> dict[int | None, ScoreRow]:
        rows = typed_rows(database.execute(_LEADERS, self._chart()), int, str, Real, int, Real)
        order = [behind for *_, behind in rows]
        return {
            key: ScoreRow(order.index(behind) + 1, name, result, bool(won))
            for key, name, result, won, behind in rows
        }


def _storable(score: float) -> float:
    """SQLite's whole numbers have 64 bits."""
    if abs(score) < 2**63 and score % 1 == 0:
        return int(score)
    return float(min(max(score, -sys.float_info.max), sys.float_info.max))
