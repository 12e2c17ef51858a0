"""The finished points of a long job, kept on disk until the job is done."""

import hashlib
import json
import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from labgames import folders
from labgames.contract.errors import RuleError
from labgames.contract.game import Game
from labgames.storage.checksums import checksum

FORMAT = 1  # kept in SQLite's user_version
FILE_NAME = "unfinished.sqlite3"


class Checkpoint:
    """Maps a point's key to plain data. The same `job`, on the same code, finds them again."""

    def __init__(self, game: Game, *job: object) -> None:
        self._job = hashlib.sha256(json.dumps([_code_hashes(game), job]).encode()).hexdigest()
        self._points: dict[str, str] = {}
        self._database: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        with self._or_do_without():
            folders.cache().mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(folders.cache() / FILE_NAME, isolation_level=None)
            # Safe if the process is killed. Waiting for the disk would take longer than a point.
            self._database.execute("PRAGMA synchronous = OFF")
            _prepare(self._database)
            found = self._database.execute(
                "SELECT key, value FROM points WHERE job = ?", [self._job]
            )
            self._keep_sound(found.fetchall())
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None:
            self._write("DELETE FROM points WHERE job = ?")
        elif self._database and self._points and not isinstance(error, RuleError):
            error.add_note(
                f"{len(self._points):,} finished points are kept. Make the same call to carry on."
            )
        if self._database:
            self._database.close()

    def __contains__(self, key: object) -> bool:
        return str(key) in self._points

    def __getitem__(self, key: object) -> Any:
        return json.loads(self._points[str(key)])

    def __setitem__(self, key: object, value: object) -> None:
        self._points[str(key)] = text = json.dumps(value)
        self._write("INSERT OR REPLACE INTO points VALUES (?, ?, ?)", str(key), _sealed(key, text))

    def _keep_sound(self, rows: list[Any]) -> None:
        """Keep the rows whose checksums match, since SQLite does not detect a corrupted value."""
        for key, value in rows:
            if value == _sealed(key, text := str(value).partition(" ")[2]):
                self._points[key] = text
        if damaged := len(rows) - len(self._points):
            warnings.warn(
                f"{folders.cache() / FILE_NAME}: {damaged:,} of the finished points were damaged, "
                "and are played again.",
                stacklevel=1,
            )

    def _write(self, statement: str, *values: str) -> None:
        if self._database:
            with self._or_do_without():
                self._database.execute(statement, [self._job, *values])

    @contextmanager
    def _or_do_without(self) -> Iterator[None]:
        """A full disk or a damaged file must not cost the job itself."""
        try:
            yield
        except (OSError, UnicodeDecodeError, sqlite3.Error) as error:
            if self._database:
                self._database.close()
            self._database = None
            warnings.warn(
                f"{folders.cache() / FILE_NAME}: {error}. This job cannot resume if it is "
                "interrupted. That file is safe to delete.",
                stacklevel=1,
            )


def _code_hashes(game: Game) -> list[str]:
    return [folders.fingerprint(Path(__file__).parents[1], folders.PACKAGE), game.code]


def _prepare(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version == 0:
        database.execute(
            "CREATE TABLE IF NOT EXISTS points (job, key, value, PRIMARY KEY (job, key))"
        )
        database.execute(f"PRAGMA user_version = {FORMAT}")
    elif version != FORMAT:
        raise sqlite3.DataError(f"it has format {version}, from a newer labgames")


def _sealed(key: object, text: str) -> str:
    return f"{checksum([str(key), text])} {text}"
