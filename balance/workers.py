"""Running work on threads, in slices short enough for a progress bar and for Interrupt."""

import os
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cached_property
from typing import Any, Self

from tqdm.auto import tqdm

from labgames.core.compiling import quiet
from labgames.core.parameters import Count

_SLICE_SECONDS = 0.04
_LONG_WORK_SECONDS = 1
_FIRST_SLICE = 4
_LARGEST_SLICE = 1024  # keeps the runs in progress within the processor's cache


class Workers:
    """Threads, by default one a core, and a progress bar that shows only on long work."""

    def __init__(self, workers: int | None, total_runs: int) -> None:
        self._count = (
            _cores() if workers is None else Count("Workers", 1, 256).check("workers", workers)
        )
        self._pool = ThreadPoolExecutor(self._count, thread_name_prefix="balance")
        self._total_runs = total_runs
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._cleanup.close()

    def run(self, job: Callable[[range], None], runs: int, fixed_size: int = 0) -> None:
        """Call `job` on slices that cover `range(runs)`, in any order, by default of any size."""
        bar, size, started = self._bar, _FIRST_SLICE, 0
        busy: set[Future[tuple[int, float]]] = set()
        while busy or started < runs:
            # One slice waits behind each running one, so that no worker stands idle.
            while started < runs and len(busy) < 2 * self._count:
                part = range(started, min(started + (fixed_size or size), runs))
                busy.add(self._pool.submit(_timed, job, part))
                started = part.stop
            # With a timeout, because Windows does not interrupt a wait that has none.
            finished, busy = wait(busy, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in finished:
                count, seconds = future.result()
                bar.update(count)
                fair_share = runs // (2 * self._count)
                size = max(
                    min(int(count * _SLICE_SECONDS / seconds), fair_share, _LARGEST_SLICE), 1
                )

    @cached_property
    def _bar(self) -> "tqdm[Any]":
        # Made with the first work, so that time spent compiling does not spoil its forecast.
        bar = tqdm(
            total=self._total_runs,
            unit=" runs",
            unit_scale=True,
            delay=_LONG_WORK_SECONDS,
            leave=False,
            disable=quiet(),
        )
        return self._cleanup.enter_context(bar)


def _timed(job: Callable[[range], None], part: range) -> tuple[int, float]:
    began = time.perf_counter()
    job(part)
    return len(part), max(time.perf_counter() - began, 1e-6)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
