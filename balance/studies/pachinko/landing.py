"""Where balls reach the floor, by the game's own physics."""

import numpy as np
from numpy.typing import NDArray

from balance.running.experiment import check_seed
from balance.studies.base import check_level, design_of
from labgames.contract.luck import Luck, reseed, uniform
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.engine import run_fast
from labgames.games.pachinko.params import Params, pack
from labgames.games.pachinko.records import FLOOR, STEPS_A_SECOND, Ball
from labgames.games.pachinko.rules.physics import fall
from labgames.games.pachinko.rules.spawner import on_the_spline

_MOST_STEPS = 600 * STEPS_A_SECOND  # compiled code cannot be interrupted


def landing_places(
    design: Design | str, level: int, balls: int = 20_000, seed: int = 1
) -> NDArray[np.float64]:
    """Where each of `balls` dropped from the spline of `level` lands, in pixels from the left."""
    level = check_level(design := design_of("pachinko", design), level)
    places = np.empty(Count("Balls", 1, 10_000_000).check("balls", balls))
    seed = check_seed(seed)
    params = pack(design.values, level, {})
    run_fast(_drop, params, Ball.new(), Luck.new(), seed, places, title=design.game.title)
    return places


def _drop(params: Params, ball: Ball, luck: Luck, seed: int, places: NDArray[np.float64]) -> None:
    level = params.levels[params.first_level]
    reseed(luck, seed, params.first_level, 0)
    for index in range(len(places)):
        ball.x, ball.y = on_the_spline(level, uniform(luck) * level.rail_length)
        ball.vx, ball.vy = (2 * uniform(luck) - 1) * params.spawner.scatter, 0.0
        for _ in range(_MOST_STEPS):
            fall(ball, params.physics, level)
            if ball.y >= FLOOR - params.physics.ball_radius:
                break
        places[index] = ball.x
