"""Short messages about slow or unusual work."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

_LONG_WORK_SECONDS = 1
_REDRAW_SECONDS, _REDRAW_SECONDS_IN_A_LOG = 0.1, 5  # a log keeps every drawing of a bar


def quiet() -> bool:
    """Whether progress bars and notices of progress are turned off."""
    return os.environ.get("LABGAMES_QUIET", "") not in {"", "0"}


def say(notice: str) -> None:
    # stdout in a notebook, which shows stderr in red; stderr in a script, whose stdout may be data.
    print(notice, file=sys.stdout if _in_a_notebook() else sys.stderr, flush=True)


say_once = cache(say)


def progress_bar(
    total: int | None, unit: str, wanted: bool = True, about: str = ""
) -> AbstractContextManager[Any]:
    """It shows only once the work has proved long."""
    is_live = _in_a_notebook() or sys.stderr.isatty()
    return _bar(
        total,
        wanted,
        desc=about,
        unit=f" {unit}",
        unit_scale=unit == "runs",
        delay=_LONG_WORK_SECONDS,
        mininterval=_REDRAW_SECONDS if is_live else _REDRAW_SECONDS_IN_A_LOG,
    )


def step_bar(total: int) -> AbstractContextManager[Any]:
    """For a few long steps of unlike lengths: it shows each at once, and forecasts nothing."""
    return _bar(total, True, mininterval=0, miniters=0, bar_format="{desc}{bar}")


@contextmanager
def _bar(total: int | None, wanted: bool, **style: Any) -> Iterator[Any]:
    from tqdm.auto import tqdm  # here, so that a game opens without it

    with tqdm(total=total, leave=False, disable=quiet() or not wanted, **style) as bar:
        yield bar
        bar.total = bar.n  # or work that finished early leaves a red bar in a notebook


def _in_a_notebook() -> bool:
    return "ipykernel" in sys.modules
