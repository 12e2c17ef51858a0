"""Facts about Project Pachinko that no sequence of inputs may break."""

import math

from labgames.games.pachinko.params import Params
from labgames.games.pachinko.records import FLOOR, UPGRADES, WIDTH, Machine, Phase


def invariants(machine: Machine, params: Params) -> dict[str, bool]:
    level, radius = params.levels[machine.level], params.physics.ball_radius
    balls = [(ball.x, ball.y) for ball in machine.falling[: machine.fallers]]
    pegs = [(peg.x, peg.y) for peg in level.pegs[: level.peg_count]]
    reach = radius + params.physics.peg_radius - 1e-6
    return {
        "the player is between the walls": 0 < machine.x < WIDTH and machine.lift >= 0,
        "every ball is between the walls": all(radius <= x <= WIDTH - radius for x, _ in balls),
        "no ball is under the floor": all(y <= FLOOR - radius for _, y in balls),
        "no ball is inside a peg": all(
            math.dist(ball, peg) > reach for ball in balls for peg in pegs
        ),
        "no ball waited for room": not any(tally.held_steps for tally in machine.tallies),
        "a round is played only with health": machine.phase != Phase.PLAYING or machine.health > 0,
        "the clock is within the round": 0 <= machine.step <= params.round_steps,
        "coins and health are not negative": machine.coins >= 0 and machine.health >= 0,
        "the score is the sum of the rounds": machine.score
        == sum(one.score for one in machine.tallies),
        "the inventory has room for all it holds": 0 <= machine.stocked <= params.inventory_slots,
        "no upgrade passes its last tier": all(
            machine.tiers[item] <= params.offers[item].tiers for item in range(UPGRADES)
        ),
        "only the last level wins": not machine.won or machine.level == params.last_level,
    }
