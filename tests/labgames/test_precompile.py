import os
import subprocess
import sys
import time

import pytest

from labgames.lab import precompile

SIMULATE = """
import balance, labgames
from labgames.engine.compiled import forecast
forecast.announce = lambda title, functions: print("compiles", title)
for game in labgames.list_games():
    for bot in labgames.load(game).game.bots:
        balance.watch(balance.simulate(game, bot=bot, runs=1, level=1, max_seconds=5))
"""


def test_afterwards_no_simulation_or_replay_compiles():
    precompile.compile_games()
    done = subprocess.run([sys.executable, "-c", SIMULATE], capture_output=True, check=True)
    assert done.stdout == b""


@pytest.mark.skipif(not hasattr(os, "getpriority"), reason="Windows has priority classes")
def test_it_has_the_lowest_priority_and_ends_with_the_lab(tmp_path, monkeypatch):
    monkeypatch.setenv("LABGAMES_CACHE", str(tmp_path))
    with precompile.in_the_background() as process:
        while os.getpriority(os.PRIO_PROCESS, process.pid) != 19:
            assert process.poll() is None
            time.sleep(0.05)
    assert process.returncode < 0
