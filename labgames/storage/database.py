"""The SQLite file that holds scores and progress."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from labgames import folders
from labgames.sessions.setup import StorageError

FORMAT = 1  # kept in SQLite's user_version

_SCORES = """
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
_PROGRESS = """
CREATE TABLE IF NOT EXISTS progress (
    design_id TEXT NOT NULL,
    level INTEGER NOT NULL,
    won INTEGER NOT NULL,
    grade INTEGER NOT NULL,
    PRIMARY KEY (design_id, level)
)
"""


@contextmanager
def transaction(purpose: str) -> Iterator[sqlite3.Connection]:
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
    except UnicodeDecodeError:  # SQLite's own message quotes the damaged bytes
        raise StorageError(f"Could not {purpose} in {path}: it is damaged.") from None


def typed_rows(found: sqlite3.Cursor, *types: type) -> list[Any]:
    """SQLite lets any value into any column, so damage or an edit by hand can go unseen."""
    rows = found.fetchall()
    if not all(all(map(isinstance, row, types)) for row in rows):
        raise sqlite3.DataError("a row of it is damaged")
    return rows


def _prepare(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version == 0:
        database.execute(_SCORES)
        database.execute("CREATE INDEX by_chart ON scores (design_id, level)")
        database.execute(f"PRAGMA user_version = {FORMAT}")
    elif version != FORMAT:
        raise sqlite3.DataError(f"it has format {version}, from a newer labgames, so upgrade")
    database.execute(_PROGRESS)
