"""The 3, 2, 1 before a level. A game that uses it has the sounds "tick" and "go"."""

import math

from labgames.stage.app import App


class Countdown:
    def __init__(self, app: App, seconds_each: float, counts: int = 3) -> None:
        self._app, self._seconds_each = app, seconds_each
        self._seconds_left = counts * seconds_each

    @property
    def running(self) -> bool:
        return self._seconds_left > 0

    @property
    def number(self) -> int:
        return math.ceil(self._seconds_left / self._seconds_each)

    @property
    def progress(self) -> float:
        """From 0 to 1, while one number shows."""
        return self.number - self._seconds_left / self._seconds_each

    def update(self, seconds: float) -> None:
        before = self.number
        self._seconds_left -= seconds
        if self.number < before:
            self._app.sound("tick" if self.running else "go")
