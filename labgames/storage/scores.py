"""High scores, in SQLite, with a chart for each design and level."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from labgames.core import folders
from labgames.core.design import Design
from labgames.core.match import ScoreRow, Standing, StorageError
from labgames.core.session import Session

FORMAT = 1  # kept in SQLite's user_version
LEADERS_SHOWN = 7

_TABLE = """
CREATE TABLE scores (
    id INTEGER PRIMARY KEY,
    design_id TEXT NOT NULL,
    level INTEGER NOT NULL,  -- 0 for the campaign
    rules_version INTEGER NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    posted TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
)
"""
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
        with _database("save the score") as database:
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
        with _database("read the scores") as database:
            return list(self._ranked(database).values())[:LEADERS_SHOWN]

    def _ranked(self, database: sqlite3.Connection) -> dict[int | None, ScoreRow]:
        which = {"design": self.design.id, "level": self.level or 0, "by_time": self.by_time}
        return {key: ScoreRow(*rest) for key, *rest in database.execute(_RANKED, which)}


@contextmanager
def _database(purpose: str) -> Iterator[sqlite3.Connection]:
    path = folders.home() / "scores.sqlite3"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as database, database:
            # Taking the write lock first lets two kernels create and post at the same moment.
            database.execute("BEGIN IMMEDIATE")
            _prepare(database)
            yield database
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Could not {purpose} in {path}: {error}.") from None


def _prepare(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version == 0:
        database.execute(_TABLE)
        database.execute("CREATE INDEX by_chart ON scores (design_id, level)")
        database.execute(f"PRAGMA user_version = {FORMAT}")
    elif version != FORMAT:
        raise sqlite3.DataError(f"it has format {version}, from a newer labgames, so upgrade")
