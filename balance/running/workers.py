"""Playing runs on threads or on an executor, in slices short enough for Interrupt."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from tqdm.auto import tqdm

from balance.running.experiment import RUNS_AT_ONCE, Experiment
from labgames.contract.errors import InputError
from labgames.contract.game import Columns
from labgames.designs.parameters import Count
from labgames.notices import quiet

_FIRST_SLICE = 4
_LONG_WORK_SECONDS = 1
_PATIENCE_SECONDS = 0.2  # Windows does not interrupt a wait that has no timeout
_EXECUTOR_WORKERS = 16  # an executor does not say how many it has
# How long a slice should take, and its most runs. An executor's must be worth their journey.
_THREAD_SLICE, _EXECUTOR_SLICE = (0.1, 4 * RUNS_AT_ONCE), (0.3, 16 * RUNS_AT_ONCE)


class Order(NamedTuple):
    experiment: Experiment
    kept: Sequence[str] | None  # the columns wanted, or None for all
    runs: range


@dataclass
class _Filling:
    columns: Columns
    missing: int


class Workers:
    """Threads, by default one a core, or an executor, with a progress bar for long work."""

    def __init__(
        self,
        workers: int | None,
        total_runs: int | None,
        executor: Executor | None = None,
        *,
        progress: bool = True,
    ) -> None:
        if not isinstance(executor, Executor | None):
            raise InputError(
                f"executor: give a concurrent.futures executor, not a {type(executor).__name__}. "
                "A Dask client's is client.get_executor()."
            )
        usual = _cores() if executor is None else _EXECUTOR_WORKERS
        self._count = (
            usual if workers is None else Count("Workers", 1, 4096).check("workers", workers)
        )
        self._cleanup = ExitStack()
        self._is_local = executor is None
        self._shares_memory = isinstance(executor, ThreadPoolExecutor | None)
        self._pool = executor or self._cleanup.enter_context(
            ThreadPoolExecutor(self._count, thread_name_prefix="balance")
        )
        self._total_runs, self._progress = total_runs, progress
        self._size = _FIRST_SLICE
        self._busy: dict[Future[Any], Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for future in self._busy:
            future.cancel()
        self._cleanup.close()

    def play(
        self, experiment: Experiment, kept: Sequence[str] | None, runs: range | None = None
    ) -> Columns:
        """Play `runs`, or all of the experiment's, and return the columns `kept`, or all."""
        (columns,) = self.play_each([Order(experiment, kept, runs or range(experiment.runs))])
        return columns

    def play_each(self, orders: Iterable[Order]) -> Iterator[Columns]:
        """The columns of each order in turn. The next ones start before one has finished."""
        unfinished: deque[_Filling] = deque()
        for experiment, kept, runs in orders:
            empty = experiment.no_runs
            columns = {name: np.empty(len(runs), empty[name].dtype) for name in kept or empty}
            unfinished.append(filling := _Filling(columns, len(runs)))
            if not experiment.game.sources and not self._shares_memory:
                raise InputError(
                    f"executor: {experiment.game.title} was made in this process, and no other "
                    "has it. Leave executor out."
                )
            if self._shares_memory or experiment.bot.source:
                experiment.prepare()  # here, once, and not by each thread
            # Interrupt reaches only this thread, and plain Python gains nothing from others.
            is_here = self._is_local and not experiment.engine.gains_from_threads(experiment.bot)
            submit: Any = _at_once if is_here else self._pool.submit
            started, fair_share = 0, -(-len(runs) // self._count) if self._is_local else len(runs)
            while started < len(runs):
                part = slice(started, min(started + min(self._size, fair_share), len(runs)))
                future = submit(_play_slice, experiment, runs[part], list(columns))
                self._busy[future], started = (filling, part), part.stop
                # One slice waits behind each running one, so that no worker stands idle.
                while len(self._busy) >= 2 * self._count:
                    self._collect()
                while unfinished and not unfinished[0].missing:
                    yield unfinished.popleft().columns
        while unfinished:
            while unfinished[0].missing:
                self._collect()
            yield unfinished.popleft().columns

    def share(self, job: Callable[[range], None], runs: int, size: int) -> None:
        """Call `job`, on our own threads, with slices of `size` that cover `range(runs)`."""
        for first in range(0, runs, size):
            part = range(first, min(first + size, runs))
            self._busy[self._pool.submit(job, part)] = len(part)
        while self._busy:
            for future in self._finished():
                future.result()
                self._bar.update(self._busy.pop(future))

    def _collect(self) -> None:
        bar = self._bar
        for future in self._finished():
            (filling, part), (columns, seconds) = self._busy.pop(future), future.result()
            for name, column in filling.columns.items():
                column[part] = columns[name]
            count = part.stop - part.start
            filling.missing -= count
            bar.update(count)
            aim, largest = _THREAD_SLICE if self._is_local else _EXECUTOR_SLICE
            self._size = max(min(int(count * aim / seconds), largest), 1)

    def _finished(self) -> list[Future[Any]]:
        """Oldest first, so that of two errors the earlier run's is raised."""
        done = wait(self._busy, _PATIENCE_SECONDS, FIRST_COMPLETED).done
        return [future for future in self._busy if future in done]

    @cached_property
    def _bar(self) -> "tqdm[Any]":
        # Made with the first work, so that time spent compiling does not spoil its forecast.
        return self._cleanup.enter_context(progress_bar(self._total_runs, "runs", self._progress))


def progress_bar(total: int | None, unit: str, wanted: bool = True) -> "tqdm[Any]":
    """It shows only once the work has proved long."""
    return tqdm(
        total=total,
        unit=f" {unit}",
        unit_scale=unit == "runs",
        delay=_LONG_WORK_SECONDS,
        leave=False,
        disable=quiet() or not wanted,
    )


def _at_once(job: Callable[..., Any], *given: Any) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(job(*given))
    return future


def _play_slice(experiment: Experiment, runs: range, kept: list[str]) -> tuple[Columns, float]:
    experiment.prepare()  # a new worker compiles, which says nothing of its speed
    began = time.perf_counter()
    return experiment.play_out(runs, kept), max(time.perf_counter() - began, 1e-6)


def _cores() -> int:
    """Those that this process may use, within its affinity and a container's quota."""
    import loky  # here, so that the commands start without it

    return int(loky.cpu_count())
