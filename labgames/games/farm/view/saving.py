"""Keeping a farm's save up to date, and what went wrong if that failed."""

from labgames.sessions.session import Session
from labgames.sessions.setup import SaveSlot, StorageError

_SAVE_EVERY_MS = 2000


class Saver:
    def __init__(self, slot: SaveSlot | None, session: Session) -> None:
        self._slot, self._session = slot, session
        self._saved = session.progress
        self.trouble = ""

    def save(self) -> None:
        self._saved = self._session.progress
        try:
            if self._slot:
                self._slot.store(self._session)
            self.trouble = ""
        except StorageError as error:
            self.trouble = str(error)

    def is_outdated(self) -> bool:
        try:
            return self._slot is not None and self._slot.is_outdated()
        except StorageError as error:
            self.trouble = str(error)
            return False

    def save_if_due(self) -> None:
        if self._session.progress[0] - self._saved[0] >= _SAVE_EVERY_MS:
            self.save()

    def save_if_moved(self) -> None:
        """A game that was only left on the page must not undo a newer one's save."""
        if self._session.progress != self._saved:
            self.save()
