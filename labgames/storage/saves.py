"""A game in progress, as JSON: one save for each design."""

import hashlib
import json
import uuid
from pathlib import Path
from typing import Any

from labgames.core import folders
from labgames.core.design import Design
from labgames.core.match import StorageError
from labgames.core.records import fill, snapshot
from labgames.core.session import Session

FORMAT = 1
MAX_BYTES = 1_000_000


class Save:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._path = folders.home() / "saves" / f"{design.id}.json"

    def resume(self, session: Session) -> bool:
        """Put the saved game into `session`, if there is one."""
        saved = self._read()
        if saved is not None:
            session.state = saved
        return saved is not None

    def store(self, session: Session) -> None:
        self._read()  # so that a file damaged since the game opened is set aside too
        try:
            state = json.loads(json.dumps(snapshot(session.state), default=vars))
            content = {**self._header(), "checksum": _checksum(state), "state": state}
            self._path.parent.mkdir(parents=True, exist_ok=True)
            folders.write_atomically(self._path, json.dumps(content))
        except OSError as error:
            raise StorageError(
                f"Could not save in {self._path.parent}: {error.strerror}."
            ) from None

    def _header(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "design_id": self._design.id,
            "rules_version": self._design.game.rules_version,
        }

    def _read(self) -> Any:
        try:
            if self._path.stat().st_size > MAX_BYTES:
                raise ValueError("too large")
            content = json.loads(self._path.read_bytes())
            for name, expected in self._header().items():
                if content[name] != expected:
                    raise self._set_aside(f"has another {name.replace('_', ' ')}")
            if content["checksum"] != _checksum(content["state"]):
                raise ValueError("altered")
            state = self._design.game.rules.state.new()
            fill(state, content["state"])
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StorageError(f"Could not read {self._path}: {error.strerror}.") from None
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError):
            raise self._set_aside("is damaged") from None
        return state

    def _set_aside(self, fault: str) -> StorageError:
        aside: Path = self._path.with_suffix(f".set-aside-{uuid.uuid4().hex[:8]}.json")
        try:
            self._path.rename(aside)
        except OSError as error:
            return StorageError(f"{self._path} {fault}, and cannot be moved: {error.strerror}.")
        return StorageError(f"Your saved game {fault}. It is set aside, untouched, as {aside}")


def _checksum(state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()
