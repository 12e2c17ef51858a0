"""Facts about Project Pachinko that no sequence of inputs may break."""

from typing import Any

from labgames.games.pachinko.params import Params
from labgames.games.pachinko.records import FLOOR, UPGRADES, WIDTH, Machine, Phase


def invariants(machine: Machine, params: Params) -> dict[str, bool]:
    level, radius = params.levels[machine.level], params.physics.ball_radius
    balls: Any = machine.falling[: machine.fallers]
    pegs: Any = level.pegs[: level.peg_count]
    tallies: Any = machine.tallies
    apart = (balls["x"][:, None] - pegs["x"]) ** 2 + (balls["y"][:, None] - pegs["y"]) ** 2
    return {
        "the player is between the walls": 0 < machine.x < WIDTH and machine.lift >= 0,
        "every ball is between the walls": bool(
            (abs(balls["x"] - WIDTH / 2) <= WIDTH / 2 - radius).all()
        ),
        "no ball is under the floor": bool((balls["y"] <= FLOOR - radius).all()),
        "no ball is inside a peg": bool(
            (apart > (radius + params.physics.peg_radius - 1e-6) ** 2).all()
        ),
        "no ball waited for room": not tallies["held_steps"].any(),
        "a round is played only with health": machine.phase != Phase.PLAYING or machine.health > 0,
        "the clock is within the round": 0 <= machine.step <= params.round_steps,
        "coins and health are not negative": machine.coins >= 0 and machine.health >= 0,
        "the score is the sum of the rounds": machine.score == tallies["score"].sum(),
        "the inventory has room for all it holds": 0 <= machine.stocked <= params.inventory_slots,
        "no upgrade passes its last tier": all(
            machine.tiers[item] <= params.offers[item].tiers for item in range(UPGRADES)
        ),
        "only the last level wins": not machine.won or machine.level == params.last_level,
    }
