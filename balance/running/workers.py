"""Playing runs on threads, processes or an executor, in slices short enough for Interrupt."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cached_property
from typing import Any, NamedTuple, Self

from balance.running.deadlines import OutOfTimeError, seconds_left
from balance.running.experiment import Experiment
from balance.running.gathering import Gathering
from balance.running.processes import Processes
from labgames.contract.errors import InputError
from labgames.contract.game import Columns
from labgames.designs.parameters import Count
from labgames.engine import is_debugging
from labgames.engine.interface import RUNS_AT_ONCE
from labgames.notices import progress_bar

_FIRST_SLICE = 4
_SECONDS_BEFORE_PROCESSES = 0.5  # of playing, in all: they take a second or two to start
_PATIENCE_SECONDS = 0.2  # Windows does not interrupt a wait that has no timeout
_EXECUTOR_WORKERS = 16  # an executor does not say how many it has
# A slice's target seconds and most runs. An executor's are larger, to offset the cost of sending.
_THREAD_SLICE, _EXECUTOR_SLICE = (0.1, 4 * RUNS_AT_ONCE), (0.3, 16 * RUNS_AT_ONCE)

_processes = Processes()


class Order(NamedTuple):
    experiment: Experiment
    kept: Sequence[str] | None  # the columns wanted, or None for all
    runs: range


class Workers:
    """Threads or processes, one a core by default, or an executor. Long work shows progress."""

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
        self.count = (
            usual if workers is None else Count("Workers", 1, 4096).check("workers", workers)
        )
        self._cleanup = ExitStack()
        self._is_local = executor is None
        self._shares_memory = isinstance(executor, ThreadPoolExecutor | None)
        self._pool = executor or self._cleanup.enter_context(
            ThreadPoolExecutor(self.count, thread_name_prefix="balance")
        )
        self._total_runs, self._progress = total_runs, progress
        self._size, self._uses_processes = _FIRST_SLICE, False
        self._busy: dict[Future[Any], Any] = {}
        self._dropped: list[Future[Any]] = []  # the rest of a job that failed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._drop_the_rest()
        is_running = not all(future.done() for future in self._dropped)
        if is_running and self._uses_processes:  # one may be stuck in an endless rule
            _processes.stop()
        self._cleanup.close()

    def play(
        self, experiment: Experiment, kept: Sequence[str] | None, runs: range | None = None
    ) -> Columns:
        """Play `runs`, or all of the experiment's, and return the columns `kept`, or all."""
        (columns,) = self.play_each([Order(experiment, kept, runs or range(experiment.runs))])
        return columns

    def play_each(self, orders: Iterable[Order]) -> Iterator[Columns]:
        """The columns of each order in turn. The next ones start before one has finished."""
        unfinished: deque[Gathering] = deque()
        for experiment, kept, runs in orders:
            unfinished.append(gathering := Gathering(len(runs), experiment.blank))
            self._prepare(experiment)
            started, fair_share = 0, -(-len(runs) // self.count) if self._is_local else len(runs)
            while started < len(runs):
                self._check_time()
                part = slice(started, min(started + min(self._size, fair_share), len(runs)))
                job = experiment, runs[part], kept
                future, started = self._submit(experiment)(_play_slice, *job), part.stop
                self._busy[future] = gathering, part, job
                # One slice waits behind each running one, so that no worker stands idle.
                while len(self._busy) >= 2 * self.count or (future.done() and future in self._busy):
                    self._collect()
                while unfinished and not unfinished[0].missing:
                    yield unfinished.popleft().columns()
        while unfinished:
            while unfinished[0].missing:
                self._collect()
            yield unfinished.popleft().columns()

    def share(
        self, job: Callable[[range], None], runs: int, size: int, experiment: Experiment
    ) -> None:
        """Call `job`, in this process, with slices of `size` that cover `range(runs)`."""
        experiment.prepare()
        on_threads = experiment.engine.gains_from_threads(experiment.bot)
        for first in range(0, runs, size):
            part = range(first, min(first + size, runs))
            if on_threads:
                self._busy[self._pool.submit(job, part)] = len(part)
            else:
                self._check_time()
                job(part)
                self._bar.update(len(part))
        while self._busy:
            self._check_time()
            for future in self._finished():
                future.result()
                self._bar.update(self._busy.pop(future))

    def _prepare(self, experiment: Experiment) -> None:
        if not self._shares_memory and not experiment.can_travel:
            raise InputError(
                f"executor: {experiment.game.title} was made in this process, and no other has "
                "it or can be sent it. Leave executor out."
            )
        experiment.prepare()  # here, once, and not by each worker

    def _submit(self, experiment: Experiment) -> Callable[..., Future[Any]]:
        """Plain Python gains nothing from threads, and Interrupt reaches only this one."""
        engine = experiment.engine
        if not self._is_local or engine.gains_from_threads(experiment.bot):
            return self._pool.submit
        is_long = _processes.seconds_without > _SECONDS_BEFORE_PROCESSES
        may_leave = engine.gains_from_processes() and self.count > 1 and not is_debugging()
        if (
            may_leave
            and is_long
            and experiment.can_travel
            and (pool := _processes.ready(self.count))
        ):
            self._uses_processes = True
            return pool.submit
        return _at_once

    def _collect(self) -> None:
        bar = self._bar
        for future in self._finished():
            gathering, part, job = self._busy.pop(future)
            if isinstance(future.exception(), InputError):
                self._drop_the_rest()  # or its error would come again, in the caller's next job
                if self._uses_processes:
                    _play_slice(*job)  # again, here, where the traceback has the text of each line
            columns, seconds = future.result()
            gathering.put(part, columns)
            job[0].warn_of_misleading(columns)
            count = part.stop - part.start
            bar.update(count)
            stays = self._is_local and not job[0].engine.gains_from_processes()
            aim, largest = _THREAD_SLICE if stays else _EXECUTOR_SLICE
            self._size = max(min(int(count * aim / seconds), largest), 1)

    def _check_time(self) -> None:
        if not seconds_left():
            self._drop_the_rest()
            wait(self._dropped)  # slices are short, and a worker that is killed is slow to restart
            raise OutOfTimeError

    def _drop_the_rest(self) -> None:
        self._dropped += [future for future in self._busy if not future.cancel()]
        self._busy.clear()

    def _finished(self) -> list[Future[Any]]:
        """Oldest first, so that of two errors the earlier run's is raised."""
        done = wait(self._busy, _PATIENCE_SECONDS, FIRST_COMPLETED).done
        return [future for future in self._busy if future in done]

    @cached_property
    def _bar(self) -> Any:
        # Made with the first work, so that time spent compiling does not spoil its forecast.
        return self._cleanup.enter_context(progress_bar(self._total_runs, "runs", self._progress))


def _at_once(job: Callable[..., Any], *given: Any) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(result := job(*given))
    _processes.seconds_without += result[1]
    return future


def _play_slice(
    experiment: Experiment, runs: range, kept: Sequence[str] | None
) -> tuple[Columns, float]:
    experiment.prepare()  # a new worker compiles, which says nothing of its speed
    began = time.perf_counter()
    return experiment.play_out(runs, kept), max(time.perf_counter() - began, 1e-6)


def _cores() -> int:
    """Those that this process may use, within its affinity and a container's quota."""
    import loky  # here, so that the commands start without it

    return int(loky.cpu_count())
