"""At ten times the usual size, time and memory must grow no faster than the work."""

import itertools
import os
import sqlite3
import tempfile
import time
import tracemalloc
from contextlib import chdir, closing
from statistics import median
from unittest.mock import patch

import balance
import labgames
from labgames import folders
from labgames.engine import plain_engine
from labgames.sessions.session import Session
from labgames.storage.plays import as_play
from labgames.storage.saves import Save
from labgames.storage.scores import Scores
from tests.benchmarks.figure import Figure
from tests.labgames.bot_plays import play_by

TIMES, PAIRS = 10, 5
MOST_GROWTH = 1.2 * TIMES  # timings are noisy, and lists grow in steps

_LEVEL = {"level": 1, "workers": 1}


# Each of these prepares a job of some size, and returns the part that is measured.
def _runs(count):
    return lambda: balance.summarize(balance.simulate("pastry", runs=count, **_LEVEL))


def _sweep_points(count):
    grid = {"levels.1.time_limit": range(60, 60 + count)}
    return lambda: balance.sweep("pastry", grid, runs=100, **_LEVEL)


def _traced_runs(count):
    return lambda: balance.trace("pastry", runs=count, **_LEVEL)


def _trace_samples(count):
    seconds = labgames.load("pastry")["levels.1.time_limit"]
    return lambda: balance.trace("pastry", runs=50, every=seconds / count, **_LEVEL)


def _levels_in(suffix):
    def prepare(count):
        pastry = labgames.load("pastry")
        levels = dict.fromkeys(range(1, count + 1), pastry["levels.3"])
        design = pastry.replace({"levels": levels, "targets": []})  # which name the preset's levels
        return lambda: labgames.load(design.save(f"levels.{suffix}"))

    return prepare


def _patterns(count):
    design, fresh = labgames.load("tailoring"), itertools.count()
    shapes = list(itertools.product(range(2, 6), range(2, 8)))

    def work():
        text = f"// {next(fresh)}\n"  # a text that was read before would be remembered
        for number in range(count):
            (width, height), label = shapes[number * 7 % 24], ("easy", "medium", "hard")[number % 3]
            text += f"piece {number} ({label})\n" + f"{'#' * width} {'#':.<{width}}\n" * height
        return design.replace({"patterns": text})

    return work


def _long_farm():
    return labgames.load("farm").replace({"goal": 10**12})


def _clicking(design, count):
    session = Session(plain_engine(design.game), design.game.pack(design.values, None, {}), seed=1)
    for action in itertools.islice(itertools.cycle(design.game.inputs), count):
        session.press(action)
        session.tick(0.01)
    assert len(session.inputs) == count
    return session


def _saved_inputs(count):
    design = _long_farm().replace({"bonus_lead_in": count % 59})  # each size has its own save
    session, resumed = _clicking(design, count), _clicking(design, 0)
    return lambda: (Save(design).store(session), Save(design).resume(resumed))


def _replayed_inputs(count):
    design = _long_farm()
    play = as_play(design, None, {}, _clicking(design, count))
    return lambda: labgames.plays(play.save("long.play.json"))[0].fault


def _plays(count):
    play, folder = play_by("pastry", level=1), tempfile.mkdtemp(dir=".")
    for number in range(count):
        play.save(f"{folder}/{number}.play.json")
    return lambda: labgames.plays(folder)


def _scores(count):
    design = _long_farm()
    chart, session = Scores(design, level=count), _clicking(design, 1)
    chart.post("first", session)
    with closing(sqlite3.connect(folders.home() / "scores.sqlite3")) as database, database:
        rows = ((design.id, count, number * 7919 % count) for number in range(count))
        database.executemany("INSERT INTO scores VALUES (NULL, ?, ?, 1, 'a', 1, 1, ?, 1, '')", rows)
    return lambda: chart.post("last", session)


JOBS = {
    "runs simulated and summarized": (_runs, 10_000),
    "points of a sweep": (_sweep_points, 25),
    "runs of a trace": (_traced_runs, 200),
    "samples of a trace": (_trace_samples, 50),
    "levels saved and loaded as TOML": (_levels_in("toml"), 2),
    "levels saved and loaded as CSV": (_levels_in("csv"), 2),
    "levels saved and loaded as xlsx": (_levels_in("xlsx"), 2),
    "patterns of a library": (_patterns, 6),
    "inputs of a save": (_saved_inputs, 5_000),
    "inputs of a replay": (_replayed_inputs, 500),
    "plays listed": (_plays, 30),
    "scores on a chart": (_scores, 5_000),
}


def _cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def _peak_bytes(work):
    """Of what Python and NumPy allocate."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def ten_times_the_size():
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        patch.dict(os.environ, LABGAMES_HOME=scratch),
    ):
        for name, (prepare, usual) in JOBS.items():
            jobs, title = (prepare(usual), prepare(TIMES * usual)), f"{TIMES} × {usual:,} {name}"
            jobs[0]()  # so that compiling and imports are left out
            pairs = [tuple(map(_cpu_seconds, jobs)) for _ in range(PAIRS)]
            small, large = (1000 * median(side) for side in zip(*pairs, strict=True))
            growth, detail = median(b / a for a, b in pairs), f"{small:,.0f} to {large:,.0f} CPU ms"
            yield Figure(f"{title}, time", growth, "x", detail, at_most=MOST_GROWTH)
            small, large = map(_peak_bytes, jobs)
            detail = f"a peak of {small / 1e6:.2f} to {large / 1e6:.2f} MB"
            yield Figure(f"{title}, memory", large / small, "x", detail, at_most=MOST_GROWTH)
