"""Starts the `balance` and `labgames` commands.

This stands outside both packages so that it runs before their import, which takes a second or two.
"""

import importlib
import io
import os
import signal
import sys
import traceback

CRASHED = 3  # Python's own status for a crash is 1, which `balance check` gives a missed target
INTERRUPTED = 130


def balance() -> None:
    _run("balance.cli")


def labgames() -> None:
    _run("labgames.lab.cli")


def _run(module: str) -> None:
    for stream in sys.stdout, sys.stderr:
        # Redirected on Windows, a stream has an encoding that lacks our signs and users' names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        # An import can swallow a KeyboardInterrupt, or turn it into an ImportError.
        usual = signal.signal(signal.SIGINT, _stop_at_once)
        app = importlib.import_module(module).app
        signal.signal(signal.SIGINT, usual)
        app()
    except KeyboardInterrupt:
        _stop_at_once()
    except Exception:
        traceback.print_exc()
        sys.exit(CRASHED)


def _stop_at_once(*_: object) -> None:
    print("Interrupted.", file=sys.stderr, flush=True)
    os._exit(INTERRUPTED)
