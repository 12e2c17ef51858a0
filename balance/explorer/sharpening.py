"""Estimates that come at once, and then sharpen in the background until newer ones are wanted."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from balance.experiment import Experiment
from balance.shared_luck import Stock
from balance.workers import Workers
from labgames.core.game import Columns

_FIRST_RUNS = 16
_STEP_SECONDS = 0.08  # of playing, between looks for a newer question
_SHOW_EVERY_SECONDS = 0.7


class Question(NamedTuple):
    pinned: Experiment
    now: Experiment  # with the same runs, and so the same luck
    metric: str
    note: str


class Progress(NamedTuple):
    question: Question
    pinned: Columns
    now: Columns

    @property
    def runs(self) -> int:
        return len(self.now["run"])

    @property
    def finished(self) -> bool:
        return self.runs == self.question.now.runs


class Sharpener:
    """Works on the latest question alone, on one thread that lives only while there is work."""

    def __init__(
        self,
        show: Callable[[Progress, Callable[[], bool]], None],
        fail: Callable[[Exception], None],
    ) -> None:
        self._show, self._fail = show, fail
        self._lock = threading.Lock()
        self._latest: Question | None = None
        self._thread: threading.Thread | None = None
        self._pinned_stock, self._pinned_id = Stock(), ""

    def ask(self, question: Question) -> None:
        with self._lock:
            self._latest = question
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="explore", daemon=True)
                self._thread.start()

    def wait(self) -> None:
        while thread := self._thread:
            thread.join()

    def _work(self) -> None:
        answered = None
        while True:
            with self._lock:
                if self._latest is answered or self._latest is None:
                    self._thread = None
                    return
                answered = self._latest
            try:
                self._answer(answered)
            except Exception as error:  # on this thread, it would reach only the log
                self._fail(error)

    def _answer(self, question: Question) -> None:
        def is_wanted() -> bool:
            # A script that has ended must not wait for an answer that nobody will see.
            return self._latest is question and threading.main_thread().is_alive()

        shown_at = -_SHOW_EVERY_SECONDS
        for progress in self._steps(question):
            # The first is shown even if it is outdated, or a long drag would show nothing.
            if progress.finished or time.monotonic() - shown_at > _SHOW_EVERY_SECONDS:
                self._show(progress, is_wanted)
                shown_at = time.monotonic()
            if not is_wanted():
                return

    def _steps(self, question: Question) -> Iterator[Progress]:
        if question.pinned.design.id != self._pinned_id:
            self._pinned_stock, self._pinned_id = Stock(), question.pinned.design.id
        same = question.pinned.design == question.now.design
        with Workers(None, None, progress=False) as team:
            self._pinned_stock.team = team
            stock = self._pinned_stock if same else Stock(team)
            runs, step, first = 0, _FIRST_RUNS, True
            while runs < question.now.runs:
                began, before = time.perf_counter(), runs
                runs = min(runs + step, question.now.runs)
                pinned = self._pinned_stock.columns(question.pinned, runs)
                progress = Progress(question, pinned, stock.columns(question.now, runs))
                pace = (runs - before) / (time.perf_counter() - began)
                step = max(min(int(pace * _STEP_SECONDS), 30 * step), _FIRST_RUNS)
                # The very first runs only gauge the pace, unless they took a whole step.
                if not first or step == _FIRST_RUNS or progress.finished:
                    yield progress
                first = False
