"""Journeys, curves and playtests at full size, and the errors of a fitted audience."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import balance
import labgames
from tests.balance.audiences.test_playtests import errors, fitted_to
from tests.benchmarks.figure import Figure

CURVE = "average wins levels 1 to 12 from 90% to 60% with a breather of 10% every 4 levels"
PEOPLE = {
    "nine in ten are novices": {"novice": 0.9, "expert": 0.1},
    "quick but careless, or slow to react": [
        "novice(taps_per_second=6, slip_chance=0.05)",
        "average(reaction_seconds=0.6, think_seconds=4)",
    ],
    "too slow for the later levels, or very careless": [
        "novice(taps_per_second=2.6, slip_chance=0)",
        "average(slip_chance=0.06, taps_per_second=4)",
    ],
}


def _timed(name, work, at_most):
    began = time.perf_counter()
    title = work().title
    return Figure(name, time.perf_counter() - began, " s", title, at_most=at_most)


def audiences():
    balance.journey("pastry", players=10)
    yield _timed("10,000 players", lambda: balance.journey("pastry", players=10_000), 10)
    design = labgames.load("pastry")
    twelve = design.replace({f"levels.{at}": design[f"levels.{1 + at % 3}"] for at in range(4, 13)})
    knobs = ["levels.*.time_limit", "levels.*.spawn_interval"]
    yield _timed("tuning 12 levels", lambda: balance.tune(twelve, knobs, CURVE), 300)
    luck, rows = np.random.default_rng(1), 10**6
    tries = luck.integers(1, 9, rows)
    players = [f"{one:032x}" for one in luck.integers(100_000, size=rows)]
    log = {"player_id": players, "level": luck.integers(1, 200, rows), "num_attempts": tries}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log.csv"
        pd.DataFrame(log | {"num_success": luck.binomial(tries, 0.3)}).to_csv(path)
        yield _timed("a million rows", lambda: balance.playtests(path), 10)


def fitting_audiences():
    for name, bots in PEOPLE.items():
        fit = fitted_to(balance.audience(bots, learning=0.01, patience=(8, 12)))
        fitted, stock, constant = (100 * error for error in errors(fit))
        yield Figure(
            name,
            fitted,
            " points",
            f"the default is {stock:.1f} off, and a constant {constant:.1f}",
        )
