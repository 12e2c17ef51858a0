"""Speed, scaling, memory and start-up, all through the public API."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import balance
import labgames
from tests.benchmarks import peer_farm, peer_simpy
from tests.benchmarks.figure import Figure

PAIRS = 21  # single ratios swing widely on a shared machine, so each figure is a median of pairs

_MILLION = """
import balance, labgames, resource, sys
runs = balance.simulate(labgames.load("pastry", "as_written"), level=1, runs=1_000_000)
balance.summarize(runs)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6)
"""
_EVERYTHING = """
import balance, labgames
for bot in labgames.load({game!r}).game.bots:
    balance.simulate({game!r}, bot=bot, runs=1)
"""
_PLAY = "import labgames; labgames.play({game!r})._step(0, [], draw=True)"
_LIBRARIES = "import anywidget, ipycanvas, numpy, pydantic"
_FORECAST = """
import balance, time
from labgames.engine.compiled import forecast
def announce(title, functions):
    global began
    print(forecast.seconds_to_compile(functions))
    began = time.perf_counter()
forecast.announce = announce
balance.simulate({game!r}, runs=1)
print(time.perf_counter() - began)
"""
_FIRST_ANSWER = "import balance; balance.summarize(balance.simulate({game!r}, runs=100))"


def _rate(clock, count, work):
    began = clock()
    work(count)
    return count / (clock() - began)


def _level_one(workers):
    design = labgames.load("pastry", "as_written")
    return lambda runs: balance.simulate(design, bot="average", level=1, runs=runs, workers=workers)


def _simpy(runs):
    return sum(map(peer_simpy.wins, range(runs))) / runs


def _python(code, **environment):
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return done, time.perf_counter() - began


def against_simpy():
    ours, cpu = _level_one(1), time.process_time
    wins = f"they win {ours(10_000).won.mean():.1%} and {_simpy(1000):.1%}"
    pairs = [(_rate(cpu, 40_000, ours), _rate(cpu, 300, _simpy)) for _ in range(PAIRS)]
    rates = [f"{median(side):,.0f}" for side in zip(*pairs, strict=True)]
    detail = f"{rates[0]} against {rates[1]} runs a CPU second; {wins}"
    yield Figure("Pastry level 1 against SimPy", median(a / b for a, b in pairs), "x", detail, 100)


def against_a_python_loop():
    design, cpu = labgames.load("farm"), time.process_time
    economy, sample = peer_farm.read(design), balance.simulate(design, bot="average", runs=1000)
    click_rate = float(sample.clicks.sum() / sample.seconds.sum())  # after rests and purchases

    def ours(runs):
        return balance.simulate(design, bot="average", runs=runs, workers=1).seconds.mean()

    def loop(runs):
        return median(peer_farm.seconds_to_win(*economy, click_rate) for _ in range(runs))

    minutes = f"their games last {ours(1000) / 60:.1f} and {loop(1) / 60:.1f} minutes"
    pairs = [(_rate(cpu, 20_000, ours), _rate(cpu, 200, loop)) for _ in range(PAIRS)]
    rates = [f"{median(side):,.0f}" for side in zip(*pairs, strict=True)]
    detail = f"{rates[0]} against {rates[1]} games a CPU second; {minutes}"
    yield Figure("Farm against a Python loop", median(a / b for a, b in pairs), "x", detail, 100)


def two_workers():
    one, two, wall = _level_one(1), _level_one(2), time.perf_counter
    pairs = [(_rate(wall, 100_000, two), _rate(wall, 100_000, one)) for _ in range(PAIRS)]
    rates = [f"{median(side):,.0f}" for side in zip(*pairs, strict=True)]
    detail = f"{rates[0]} against {rates[1]} runs a second"
    yield Figure("two workers against one", median(a / b for a, b in pairs), "x", detail, 1.7)


def a_million_runs():
    with tempfile.TemporaryDirectory() as cache:
        cold, _ = _python(_MILLION, LABGAMES_CACHE=cache)
        done, seconds = _python(_MILLION, LABGAMES_CACHE=cache)
    detail = (
        f"peak of the whole process, which took {seconds:.0f} s; "
        f"{float(cold.stdout):.0f} MB if it must compile the rules too"
    )
    yield Figure("a million runs", float(done.stdout), " MB", detail, at_most=500)


def opening_a_game():
    for game in labgames.list_games():
        with tempfile.TemporaryDirectory() as empty:
            codes = _PLAY.format(game=game), _LIBRARIES
            settings = {"LABGAMES_CACHE": empty, "LABGAMES_HOME": empty}
            pairs = [[_python(code, **settings)[1] for code in codes] for _ in range(7)]
        ours, base = map(median, zip(*pairs, strict=True))
        detail = f"{ours:.2f} s to the first frame with an empty cache, against {base:.2f} s"
        ratio = median(a / b for a, b in pairs)
        yield Figure(
            f"{game}: opening, against importing the libraries", ratio, "x", detail, at_most=3
        )


def start_up():
    for game in labgames.list_games():
        with tempfile.TemporaryDirectory() as cache:
            settings = {"LABGAMES_CACHE": cache, "LABGAMES_QUIET": "0"}
            done, first = _python(_FORECAST.format(game=game), **settings)
            said, took = map(float, done.stdout.split())
            detail = f"it said {said:.0f} s and took {took:.0f}"
            error = max(said / took, took / said)
            yield Figure(f"{game}: error of the forecast", error, "x", detail, at_most=1.5)
            seconds = first + _python(_EVERYTHING.format(game=game), **settings)[1]
            yield Figure(f"{game}: first compile", seconds, " s", "of every bot", at_most=20)
            warm = median(_python(_FIRST_ANSWER.format(game=game), **settings)[1] for _ in range(5))
            detail = "from starting Python to a summary of 100 campaigns"
            yield Figure(f"{game}: warm start", warm, " s", detail, at_most=3)
