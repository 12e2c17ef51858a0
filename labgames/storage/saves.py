"""A game in progress, as JSON: one save for each design.

It keeps the inputs too, so that a game played over several sittings is recorded whole.
"""

import json
import uuid
from pathlib import Path
from typing import Any

from labgames import folders
from labgames.contract.records import snapshot
from labgames.designs.design import Design
from labgames.engine import plain_engine
from labgames.sessions.session import Session
from labgames.sessions.setup import StorageError
from labgames.storage.checksums import checksum

FORMAT = 1
MAX_BYTES = 50_000_000


class Save:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._path = folders.home() / "saves" / f"{design.id}.json"
        self._known: str | None = None  # the checksum of what this game last read or wrote there

    def resume(self, session: Session) -> bool:
        """Put the saved game into `session`, if there is one."""
        self._known = ""
        saved = self._read()
        if saved is not None:
            fields, inputs, session.began_ns, self._known = saved
            session.state = session.engine.restore(fields)
            pairs = (one.split(":") for one in inputs.split())
            session.inputs = [(int(ms), int(action)) for ms, action in pairs]
        return saved is not None

    def store(self, session: Session) -> None:
        if self.is_outdated():  # which also sets aside a file damaged since the game opened
            raise StorageError("Not saved: a newer game is open elsewhere. Resume to pick it up.")
        try:
            game = {
                "state": json.loads(json.dumps(snapshot(session.state), default=vars)),
                # As one text, which is read and checked far faster than a long list.
                "inputs": " ".join([f"{ms}:{action}" for ms, action in session.inputs]),
                "began_ns": session.began_ns,
            }
            sealed = checksum(game)
            text = json.dumps({**self._header(), "checksum": sealed, **game})
            if len(text) > MAX_BYTES:  # it would not open again
                raise StorageError(f"Could not save: a save holds at most {MAX_BYTES:,} bytes.")
            self._path.parent.mkdir(parents=True, exist_ok=True)
            folders.write_atomically(self._path, text)
            self._known = sealed
        except OSError as error:
            raise StorageError(
                f"Could not save in {self._path.parent}: {error.strerror}."
            ) from None

    def is_outdated(self) -> bool:
        """Whether the same design, open somewhere else, has saved since this one last looked."""
        saved = self._read()
        return saved is not None and self._known not in {None, saved[-1]}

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
            game = {name: content[name] for name in ("state", "inputs", "began_ns")}
            if content["checksum"] != checksum(game):
                raise ValueError("altered")
            plain_engine(self._design.game).restore(game["state"])  # which refuses other fields
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StorageError(f"Could not read {self._path}: {error.strerror}.") from None
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError):
            raise self._set_aside("is damaged") from None
        return game["state"], game["inputs"], game["began_ns"], content["checksum"]

    def _set_aside(self, fault: str) -> StorageError:
        aside: Path = self._path.with_suffix(f".set-aside-{uuid.uuid4().hex[:8]}.json")
        try:
            self._path.rename(aside)
        except OSError as error:
            return StorageError(f"{self._path} {fault}, and cannot be moved: {error.strerror}.")
        return StorageError(f"Your saved game {fault}. It is set aside, untouched, as {aside}")
