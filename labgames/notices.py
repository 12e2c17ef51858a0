"""Short messages about slow or unusual work."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_LONG_WORK_SECONDS = 1


def quiet() -> bool:
    """Whether progress bars and notices of progress are turned off."""
    return os.environ.get("LABGAMES_QUIET", "") not in {"", "0"}


def say(notice: str) -> None:
    # stdout in a notebook, which shows stderr in red; stderr in a script, whose stdout may be data.
    print(notice, file=sys.stdout if "ipykernel" in sys.modules else sys.stderr, flush=True)


say_once = cache(say)


@contextmanager
def progress_bar(
    total: int | None, unit: str, wanted: bool = True, about: str = ""
) -> Iterator[Any]:
    """It shows only once the work has proved long."""
    from tqdm.auto import tqdm  # here, so that a game opens without it

    with tqdm(
        desc=about,
        total=total,
        unit=f" {unit}",
        unit_scale=unit == "runs",
        delay=_LONG_WORK_SECONDS,
        leave=False,
        disable=quiet() or not wanted,
    ) as bar:
        yield bar
        bar.total = bar.n  # or work that finished early leaves a red bar in a notebook
