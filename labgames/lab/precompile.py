"""Compiling the games in the background, so that the first simulation need not wait."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from labgames.catalog import load, shipped_games
from labgames.engine import engine_for
from labgames.sessions.session import Session

_FIRST = "pastry"  # the game of the opening notebook


@contextmanager
def in_the_background() -> Iterator[subprocess.Popen[bytes]]:
    """At the lowest priority, which leaves the processor to any game that is being played."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,  # a simulation reports any trouble when it meets it
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def compile_games() -> None:
    """What every simulation needs, and then the other bots and the steps of a replay."""
    designs = [load(name) for name in sorted(shipped_games(), key=lambda name: name != _FIRST)]
    for is_usual in True, False:
        for design in designs:
            game, engine = design.game, engine_for(design.game)
            packed = game.pack(design.values, None, {})
            for bot in [game.bots["average"]] if is_usual else game.bots.values():
                engine.prepare(bot, packed, seed=1, runs=1, until_ms=0)
            if not is_usual:
                Session(engine, packed, seed=1)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    compile_games()
