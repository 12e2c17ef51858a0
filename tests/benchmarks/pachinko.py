"""Project Pachinko against pymunk: its speed, and where its balls land."""

import inspect
import time
import types
from statistics import mean, median

import balance
import labgames
from labgames.contract.rules import rule
from labgames.games.pachinko.layout import COLUMNS
from labgames.games.pachinko.records import STEP_SECONDS
from labgames.games.pachinko.rules.physics import fall
from tests.benchmarks import peer_pymunk
from tests.benchmarks.engine import PAIRS, _rate
from tests.benchmarks.figure import Figure
from tests.labgames.games.pachinko.comparing import drop_in_pymunk, landing_distance
from tests.labgames.games.pachinko.dropping import board, drop, starts_on_the_spline

BALLS = 20_000
# The peer's load, on the level with 60 pegs, and health enough to last the round.
_PEERS_LOAD = {"health": 999, "levels.3.fruit_rate": 2.9, "levels.3.rock_rate": 1.5}


def against_pymunk():
    design, cpu = labgames.load("pachinko", "as_written").replace(_PEERS_LOAD), time.process_time

    def ours(runs):
        return balance.simulate(design, bot="average", level=3, runs=runs, workers=1)

    def theirs(runs):
        return mean(peer_pymunk.play_a_round(seed)[1] for seed in range(runs))

    sample, pegs = ours(200), board(design, 3)[1].peg_count
    loads = (
        f"{sample.seconds.mean():.0f} and {peer_pymunk.STEPS * peer_pymunk.STEP:.0f} s, "
        f"{pegs} and {len(peer_pymunk.PEGS)} pegs, "
        f"{sample.balls_in_air.mean():.1f} and {theirs(3):.1f} balls in the air"
    )
    pairs = [(_rate(cpu, 300, ours), _rate(cpu, 2, theirs)) for _ in range(PAIRS)]
    rates = [f"{median(side):,.1f}" for side in zip(*pairs, strict=True)]
    detail = f"{rates[0]} against {rates[1]} rounds a CPU second; {loads}"
    yield Figure("Pachinko against pymunk", median(a / b for a, b in pairs), "x", detail, 75)


def landings_against_pymunk():
    """Each level as it is, and then level 3 with one suspected cause of a difference taken away."""
    design = labgames.load("pachinko", "as_written")
    for number in 1, 2, 3:
        yield _landings(f"level {number}", design, number)
    round_pegs = _with(fall, _TIP_SINE=0.0)
    yield _landings("round pegs", design, 3, round_pegs)
    unclamped = _with(fall, _TIP_SINE=0.0, energy=rule(lambda ball, physics: 1e12))
    yield _landings("round pegs, no energy clamp", design, 3, unclamped)
    yield _landings("round pegs, no overlap correction", design, 3, round_pegs, collision_bias=1)
    yield _landings("round pegs, no top speed", design, 3, round_pegs, top_speed=900)
    finer = _with(fall, _TIP_SINE=0.0, STEP_SECONDS=STEP_SECONDS / 8)
    yield _landings("round pegs, 8 sub-steps in both", design, 3, finer, sub_steps=8)
    yield _landings("no pegs", design.replace({"levels.3.pegs": "." * COLUMNS}), 3)


def _landings(name, design, number, our_fall=None, top_speed=None, sub_steps=1, **settings):
    (physics, level), starts = board(design, number), starts_on_the_spline(design, number, BALLS)
    physics.top_speed = top_speed or physics.top_speed
    ours = drop(physics, level, starts, our_fall)
    theirs = drop_in_pymunk(physics, level, starts, sub_steps=sub_steps, **settings)
    distance, noise = landing_distance(ours, theirs)
    seconds = f"{ours['seconds'].mean() / sub_steps:.3f} and {theirs['seconds'].mean():.3f} s"
    detail = f"noise reaches {noise:.1%} in {BALLS:,} balls; falls take {seconds}"
    return Figure(f"landings apart from pymunk's, {name}", 100 * distance, "%", detail)


def _with(function, **changes):
    """A copy of a rule, and of the rules that it calls, with some of their globals changed."""
    used = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    callees = {name: _with(one, **changes) for name, one in used.items() if inspect.isfunction(one)}
    return rule(types.FunctionType(function.__code__, function.__globals__ | callees | changes))
