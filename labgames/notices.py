"""Short messages about slow or unusual work."""

import os
import sys
from functools import cache


def quiet() -> bool:
    """Whether progress bars and notices of progress are turned off."""
    return os.environ.get("LABGAMES_QUIET", "") not in {"", "0"}


def say(notice: str) -> None:
    # A notebook paints the error stream red, and a script's output may be data.
    print(notice, file=sys.stdout if "ipykernel" in sys.modules else sys.stderr, flush=True)


say_once = cache(say)
