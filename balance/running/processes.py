"""The worker processes of class games, which are kept from one call to the next."""

import importlib
import threading
from concurrent.futures import Executor, Future
from typing import Any

_IDLE_SECONDS = 600  # after which a worker ends


class Processes:
    def __init__(self) -> None:
        self.seconds_without = 0.0  # that this process has spent playing runs itself
        self._pool: Any = None
        self._started: Future[None] | None = None
        self._lock = threading.Lock()

    def ready(self, count: int) -> Executor | None:
        """None while they are starting, so that the caller plays on meanwhile."""
        import loky  # here, so that the commands start without it

        with self._lock:
            pool = loky.get_reusable_executor(count, timeout=_IDLE_SECONDS, initializer=_start)
            if pool is not self._pool or self._started is None:
                self._pool, self._started = pool, pool.submit(int)
            return pool if self._started.done() and not self._started.exception() else None

    def stop(self) -> None:
        with self._lock:
            self._pool.shutdown(kill_workers=True)


def _start() -> None:
    importlib.import_module("balance")
