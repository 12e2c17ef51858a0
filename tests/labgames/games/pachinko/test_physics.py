import dis
import itertools
import math
from types import FunctionType, ModuleType

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labgames.contract.records import as_record
from labgames.games.pachinko import GAME, layout
from labgames.games.pachinko.records import FLOOR, WIDTH
from tests.labgames.games.pachinko.comparing import drop_in_pymunk, landing_distance
from tests.labgames.games.pachinko.dropping import board, drop, starts_on_the_spline
from tests.labgames.games.pachinko.helpers import (
    CHERRY,
    MIDDLE,
    Player,
    densest,
    design,
    drawing,
    that_fit,
    written,
)

# A step is at most √2 / 2.5 of the reach from a peg's middle to a touching ball's. A chord of that
# length cuts 4.1% into the circle, and both of its ends are outside.
GRAZE = 0.041
RANGES = {
    name: (written().kinds[f"physics.{name}"].low, written().kinds[f"physics.{name}"].high)
    for name in written()["physics"]
}
CELLS = list(itertools.product(range(layout.MAX_ROWS), range(layout.COLUMNS)))


def check_every_fall(physics, pegs):
    radius, reach = physics["ball_radius"], physics["ball_radius"] + physics["peg_radius"]
    physics = physics | {"top_speed": min(physics["top_speed"], math.floor(24 * reach))}
    chosen = design({"physics": physics, "spawner.scatter": 100}, levels=1, pegs=pegs)
    # Dead centre on each peg, or down the wall onto it: from the spline, and from a hair above it.
    aimed = [
        (min(max(x, radius), WIDTH - radius), above, 0, 0)
        for x, y in layout.read_pegs(pegs)[::3]
        for above in (layout.SPLINE_BOTTOM, y - reach - 0.01)
    ]
    falls = drop(*board(chosen), [*starts_on_the_spline(chosen, 1, 60), *aimed])
    assert falls["depth"].max() <= GRAZE * reach
    assert falls["beyond"].max() < 1e-9
    assert falls["gain"].max() < 1e-6
    assert falls["seconds"].max() < 30
    assert falls["seconds"][:60].mean() < chosen.values._slow_fall_seconds()


@given(
    st.fixed_dictionaries({name: st.floats(*span) for name, span in RANGES.items()}),
    st.integers(0, 2**32),
    st.integers(1, len(CELLS)),
)
def test_on_any_board_no_ball_tunnels_gains_energy_or_sticks(physics, seed, tries):
    cells = np.random.default_rng(seed).permutation(CELLS)[:tries].tolist()
    fitting = that_fit(cells, physics["ball_radius"], physics["peg_radius"])
    check_every_fall(physics, drawing(fitting))


@pytest.mark.parametrize("extremes", list(itertools.product(*RANGES.values())), ids=str)
def test_nor_at_the_ends_of_every_range_on_the_densest_board(extremes):
    physics = dict(zip(RANGES, extremes, strict=True))
    check_every_fall(physics, densest(physics["ball_radius"], physics["peg_radius"]))


def test_a_ball_gains_speed_by_gravity_up_to_its_top_speed():
    player = Player(design({"physics.gravity": 300, "physics.top_speed": 200}))
    player.put(CHERRY, up=500, vx=30)
    ball = player.wait(0.5).falling[0]
    assert (ball.x, ball.vy) == pytest.approx((MIDDLE + 15, 150))
    assert ball.y - (FLOOR - 500) == pytest.approx(300 * 0.5**2 / 2, rel=0.04)
    assert player.wait(1).falling[0].vy == 200


@pytest.mark.parametrize("bounce", [0, 0.3, 0.8])
@pytest.mark.parametrize("way", [-1, 1])
def test_a_wall_and_a_peg_give_back_their_share_of_the_speed(bounce, way):
    player = Player(design({"physics.bounce": bounce}, pegs=drawing([(0, 20)])))
    player.put(CHERRY, way * (MIDDLE - 14), up=300, vx=way * 120)
    # This one meets the peg level with its middle.
    player.put(
        CHERRY, -way * 20, FLOOR - layout.TOP_ROW, way * 120, -written()["physics.gravity"] / 60
    )
    assert as_record(player.step()).falling["vx"][:2] == pytest.approx([-way * 120 * bounce] * 2)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_balls_land_where_and_when_they_do_in_pymunk(number):
    (physics, level), starts = (
        board(written(), number),
        starts_on_the_spline(written(), number, 1500),
    )
    ours, theirs = drop(physics, level, starts), drop_in_pymunk(physics, level, starts)
    distance, noise = landing_distance(ours, theirs)
    assert distance < 1.25 * noise
    assert ours["seconds"].mean() == pytest.approx(theirs["seconds"].mean(), rel=0.04)
    # Even starts land about evenly on any board, so also compare how far each ball is thrown.
    throws = [abs(falls["x"] - starts[:, 0]).mean() for falls in (ours, theirs)]
    assert throws[0] == pytest.approx(throws[1], rel=0.08)


def exotic_maths(function):
    """The powers and the functions of `math` or NumPy that a rule, or one that it calls, uses."""
    steps, names = list(dis.get_instructions(function)), function.__code__.co_names
    found = {step.argrepr for step in steps if "**" in step.argrepr}
    used = [function.__globals__.get(step.argval) for step in steps if step.opname == "LOAD_GLOBAL"]
    used += [getattr(one, name, None) for one in used if type(one) is ModuleType for name in names]
    found |= {"pow"} & set(names)
    for one in used:
        if type(one) is FunctionType and one.__module__.startswith("labgames"):
            found |= exotic_maths(one)
        elif isinstance(one, np.ufunc) or getattr(one, "__module__", "") in {"math", "numpy"}:
            found.add(one.__name__)
    return found


def test_the_rules_call_nothing_that_machines_round_differently():
    rules = GAME.rules
    assert set().union(*map(exotic_maths, (rules.start, rules.act, rules.advance))) == {"sqrt"}
