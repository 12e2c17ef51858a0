"""How far our balls' landings are from pymunk's."""

import numpy as np

from labgames.games.pachinko.records import FLOOR, WIDTH
from tests.benchmarks import peer_pymunk

BINS, SHUFFLES = 20, 200


def drop_in_pymunk(physics, level, starts, **settings):
    pegs = level.pegs[: level.peg_count].tolist()
    return peer_pymunk.drop(physics, pegs, starts, FLOOR, **settings)


def landing_distance(one, other):
    """The total variation distance between two paired samples, and its sampling noise.

    The distance is the share of balls that would have to move to another 40 px of floor. The noise
    is its 95th percentile when each pair is swapped at random, as if the engines were the same.
    """
    first, second = (np.eye(BINS)[(x["x"] * BINS / WIDTH).astype(int)] for x in (one, other))
    moved = (first - second) / len(one) / 2
    swaps = np.random.default_rng(1).choice(np.int8([-1, 1]), (SHUFFLES, len(one)))
    return abs(moved.sum(axis=0)).sum(), np.quantile(abs(swaps @ moved).sum(axis=1), 0.95)
