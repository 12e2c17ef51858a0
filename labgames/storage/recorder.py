"""Keeping a file of every game that is played on one stage."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.sessions.session import Session
from labgames.storage import play_files
from labgames.storage.plays import as_play


@dataclass
class _Watched:
    session: Session
    level: int | None
    start: Mapping[str, object]
    kept: tuple[int, int] | None = None  # its progress when it was last written, or first seen


class Recorder:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._watched: list[_Watched] = []
        self._trouble = ""

    def watch(self, session: Session, level: int | None, start: Mapping[str, object]) -> Session:
        self._watched.append(_Watched(session, level, start))
        return session

    def look(self) -> None:
        """Note each game's progress before a frame, so that loading a save writes nothing."""
        for one in self._watched:
            one.kept = one.kept or one.session.progress

    def keep(self, resting: bool) -> str:
        """After a frame: write what has ended or been left, and all if the player is `resting`.

        Returns what went wrong, if the last attempt did.
        """
        for one in self._watched:
            due = resting or one.session.state.done or one is not self._watched[-1]
            if due and one.session.progress not in {one.kept, (0, 0)} and one.kept:
                self._write(one)
        del self._watched[:-1]  # a new game ends the one before
        return self._trouble

    def _write(self, one: _Watched) -> None:
        one.kept, (seconds, part) = one.session.progress, divmod(one.session.began_ns, 10**9)
        began = datetime.fromtimestamp(seconds, UTC)
        name = f"{began:%Y-%m-%d_%H%M%S}_{part:09}_{self._design.game.name}{play_files.SUFFIX}"
        try:
            folder = play_files.folder()
            folder.mkdir(parents=True, exist_ok=True)
            as_play(self._design, one.level, one.start, one.session).save(folder / name)
            self._trouble = ""
        except (InputError, OSError) as error:
            self._trouble = f"This play could not be recorded. {error}"
