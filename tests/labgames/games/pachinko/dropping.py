"""Dropping many balls through one board with `physics.fall`, and watching every step."""

from functools import cache
from types import FunctionType

import numba
import numpy as np

from labgames.engine.compiled.entry_points import learn_new_rules
from labgames.games.pachinko.records import FLOOR, STEP_SECONDS, WIDTH, Ball
from labgames.games.pachinko.rules.physics import fall

GIVE_UP_STEPS = 60 * 60
# `depth` is the deepest that a step's path cut into a peg, `beyond` the farthest into a wall, and
# `gain` the most energy that one step added.
FALL = np.dtype([(name, float) for name in ("x", "seconds", "depth", "beyond", "gain")])


def _drop_all(balls, physics, level, falls):
    radius = physics.ball_radius
    reach = radius + physics.peg_radius
    for index in range(len(balls)):
        ball, seen, steps = balls[index], falls[index], 0
        while ball.y < FLOOR - radius and steps < GIVE_UP_STEPS:
            x, y, squared = ball.x, ball.y, ball.vx**2 + ball.vy**2
            fall(ball, physics, level)
            steps += 1
            dx, dy = ball.x - x, ball.y - y
            gain = (ball.vx**2 + ball.vy**2 - squared) / 2 - physics.gravity * dy
            seen.gain = max(seen.gain, gain)
            seen.beyond = max(seen.beyond, abs(ball.x - WIDTH / 2) + radius - WIDTH / 2)
            near = reach + abs(dx) + abs(dy)
            for number in range(level.peg_count):  # every peg, so as not to trust the grid
                px, py = level.pegs[number].x - x, level.pegs[number].y - y
                if abs(px) < near and abs(py) < near:
                    share = min(max((px * dx + py * dy) / max(dx * dx + dy * dy, 1e-30), 0), 1)
                    apart = np.hypot(px - share * dx, py - share * dy)
                    seen.depth = max(seen.depth, reach - apart)
        seen.x, seen.seconds = ball.x, steps * STEP_SECONDS


@cache
def _compiled(changed_fall):
    learn_new_rules()
    names = globals() | {"fall": changed_fall or fall}
    return numba.njit(boundscheck=True)(FunctionType(_drop_all.__code__, names))


def board(design, number=1):
    """The physics and one level, as the rules get them."""
    params = design.game.pack(design.values, number, {})
    return params.physics, params.levels[number - 1]


def starts_on_the_spline(design, number, count, seed=1):
    """Rows of x, y, vx and vy, spread as the spawner spreads them."""
    rail, luck = board(design, number)[1].rail, np.random.default_rng(seed)
    places = luck.uniform(0, len(rail) - 1, count)
    x, y = (np.interp(places, np.arange(len(rail)), rail[axis]) for axis in "xy")
    return np.column_stack([x, y, luck.uniform(-1, 1, count) * design["spawner.scatter"], 0 * x])


def drop(physics, level, starts, changed_fall=None):
    balls, falls = np.zeros(len(starts), Ball.dtype), np.zeros(len(starts), FALL)
    balls["x"], balls["y"], balls["vx"], balls["vy"] = np.transpose(starts)
    _compiled(changed_fall)(balls, physics, level, falls)
    return falls
