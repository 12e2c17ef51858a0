"""How soon a replay opens and seeks, and what the slow path for a bot costs."""

import random
import statistics
import tempfile
import time
from pathlib import Path

import balance
import labgames
from labgames.games import pastry
from tests.benchmarks.figure import Figure
from tests.labgames.bot_plays import play_by
from tests.labgames.games.window import Headless

SECONDS, OPENINGS, SEEKS = 600, 5, 40
# Campaigns that last over ten minutes, played by the bot that makes the most inputs.
LONG_GAMES = {
    "pastry": {},
    "farm": {},
    "pachinko": {"round_seconds": 200, "health": 20},
    "tailoring": {},
}


def _timed(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - began), result


class _Opened(Headless):
    def __init__(self, path):
        self.attach(balance.watch(path)._stage)
        self.send()


def _seek(window, ms):
    window.app.watching.seek(ms)
    window.send()


def replays():
    dice = random.Random(0)
    for game, changes in LONG_GAMES.items():
        design = labgames.load(game).replace(changes)
        play = play_by(design, "expert", level=None, max_seconds=SECONDS)
        assert play.seconds == SECONDS, (game, play.seconds)
        with tempfile.TemporaryDirectory() as scratch:
            path = play.save(Path(scratch) / "long.play.json")
            size = f"{len(play.inputs):,} inputs in {path.stat().st_size // 1000} kB"
            opened = [_timed(_Opened, path) for _ in range(OPENINGS)]
        window = opened[-1][1]
        seeks = [_timed(_seek, window, dice.randrange(1000 * SECONDS))[0] for _ in range(SEEKS)]
        slowest = max(ms for ms, _ in opened)
        detail = f"from the file to the first frame, the slowest of {OPENINGS}; {size}"
        yield Figure(f"{game}, opening a ten-minute replay", slowest, " ms", detail, at_most=1000)
        detail = f"with its frame, the slowest of {SEEKS}; median {statistics.median(seeks):.0f} ms"
        yield Figure(f"{game}, seeking", max(seeks), " ms", detail, at_most=100)


def _pacer(sight):
    return pastry.Key.LEFT if sight.column else pastry.Key.RIGHT


def slow_bots():
    def ms_a_run(slow, runs):
        bot = labgames.bot("pastry", _pacer, slow=slow)
        options = {"bot": bot, "level": 1, "workers": 1}
        balance.simulate("pastry", runs=1, **options)
        return _timed(lambda: balance.simulate("pastry", runs=runs, **options))[0] / runs

    ratio = statistics.median(ms_a_run(True, 5) / ms_a_run(False, 5000) for _ in range(5))
    yield Figure("a bot as plain Python against compiled", ratio, "x the time", "Pastry level 1")
