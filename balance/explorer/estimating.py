"""Estimates that come at once, and are refined in the background until newer ones are wanted."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from balance.running.experiment import Experiment
from balance.running.shared_luck import RunCache
from balance.running.workers import Workers
from balance.targets.judging import can_stop_early, look, looks, margin_at
from balance.targets.measuring import experiments, is_parameter
from balance.targets.verdicts import Outcome, Verdict
from labgames.contract.game import Columns
from labgames.designs.design import Design
from labgames.designs.targets import Target

_FIRST_RUNS = 16
_STEP_SECONDS = 0.08  # of playing, between looks for a newer question
_SHOW_EVERY_SECONDS = 0.5


class Question(NamedTuple):
    pinned: Experiment
    now: Experiment  # with the same runs, and so the same luck
    metric: str
    targets: Sequence[Target]


class Progress(NamedTuple):
    question: Question
    pinned: Columns
    now: Columns
    outcomes: dict[str, Outcome]  # by the text of each target that has been looked at
    finished: bool = False

    @property
    def runs(self) -> int:
        return len(self.now["run"])


class Estimator:
    """Works on the latest question alone, on one thread that lives only while there is work."""

    def __init__(self, show: Callable[[Progress], None], fail: Callable[[Exception], None]) -> None:
        self._show, self._fail = show, fail
        self._lock = threading.Lock()
        self._latest: Question | None = None
        self._thread: threading.Thread | None = None
        self._stocks: dict[Design, RunCache] = {}

    def ask(self, question: Question) -> None:
        with self._lock:
            self._latest = question
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="explore", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        self._latest = None

    def wait(self) -> None:
        while thread := self._thread:
            thread.join()

    def _work(self) -> None:
        answered = None
        while True:
            with self._lock:
                if (question := self._latest) is answered or question is None:
                    self._thread = None
                    return
            try:
                self._answer(answered := question)
            except Exception as error:  # on this thread, it would reach only the log
                self._fail(error)

    def _answer(self, question: Question) -> None:
        designs = question.pinned.design, question.now.design
        self._stocks = {design: self._stocks.get(design, RunCache()) for design in designs}
        shown_at = -_SHOW_EVERY_SECONDS
        with Workers(None, None, progress=False) as team:
            for run_cache in self._stocks.values():
                run_cache.team = team
            for progress in _steps(question, *(self._stocks[design] for design in designs)):
                # The first is shown even if it is outdated, or a long drag would show nothing.
                if progress.finished or time.monotonic() - shown_at > _SHOW_EVERY_SECONDS:
                    self._show(progress)
                    shown_at = time.monotonic()
                # A script that has ended must not wait for an answer that nobody will see.
                if self._latest is not question or not threading.main_thread().is_alive():
                    return


def _steps(question: Question, pinned_cache: RunCache, run_cache: RunCache) -> Iterator[Progress]:
    """Judges at the same run counts as `check`, but interleaves the targets."""
    pinned, now, _, targets = question
    design, most, seed = now.design, now.runs, now.seed
    both = [(pinned_cache, pinned), (run_cache, now)]
    fixed = [target for target in targets if is_parameter(design, target)]
    outcomes = {target.text: look(design, target, 0, seed, run_cache, 1) for target in fixed}
    unsettled = [target for target in targets if target not in fixed]

    def so_far() -> Progress:
        runs = min(own.has(plan) for own, plan in both)
        before, after = (own.columns(plan, runs) for own, plan in both)
        return Progress(question, before, after, dict(outcomes))

    if not looks(most):  # too few runs for any verdict
        unsettled = []
    for runs in looks(most) or [most]:
        yield from (so_far() for _ in _play(both, runs))
        for target in list(unsettled):
            sides = [(run_cache, plan) for plan in experiments(design, target, most, seed)]
            yield from (so_far() for _ in _play(sides, runs))
            outcome = look(design, target, runs, seed, run_cache, margin_at(runs, most))
            if runs < most and not can_stop_early(design, target):
                outcome = outcome._replace(verdict=Verdict.UNDECIDED)
            if outcome.verdict != Verdict.UNDECIDED:
                unsettled.remove(target)
            outcomes[target.text] = outcome
    yield so_far()._replace(finished=True)


def _play(plans: Sequence[tuple[RunCache, Experiment]], runs: int) -> Iterator[None]:
    """Brings each plan up to `runs`, and pauses after each short step."""
    played, step, first = min(run_cache.has(plan) for run_cache, plan in plans), _FIRST_RUNS, True
    while played < runs:
        began, before = time.perf_counter(), played
        played = min(played + step, runs)
        for run_cache, plan in plans:
            run_cache.columns(plan, played)
        pace = (played - before) / (time.perf_counter() - began)
        step = max(min(int(pace * _STEP_SECONDS), 30 * step), _FIRST_RUNS)
        # The very first runs only gauge the pace, unless they took a whole step.
        if played < runs and (not first or step == _FIRST_RUNS):
            yield
        first = False
    yield
