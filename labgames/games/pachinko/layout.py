"""Reading a level's pegs and spline from text, and refusing a board that could trap a ball."""

import math
import re
from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from labgames.games.pachinko.records import (
    CELL,
    GRID_COLUMNS,
    GRID_ROWS,
    MAX_PEGS,
    RAIL_POINTS,
    WIDTH,
)

Place = tuple[float, float]

COLUMN_WIDTH, ROW_HEIGHT, TOP_ROW, MAX_ROWS = 20, 30, 180, 9
COLUMNS = WIDTH // COLUMN_WIDTH + 1
# A gap must be this much wider than a ball. No cell of the grid is then within reach of two pegs.
CLEARANCE = math.ceil(CELL * math.sqrt(2))
SPLINE_LEFT, SPLINE_RIGHT, SPLINE_TOP, SPLINE_BOTTOM = 20, WIDTH - 20, 80, 140
MAX_SPLINE_POINTS, SHORTEST_SPLINE = 20, 100

_MORE_TRAPS_SHOWN = 5
_PAIR = r"(-?\d+(?:\.\d+)?) *, *(-?\d+(?:\.\d+)?)"


def read_pegs(drawing: str) -> list[Place]:
    """Each line is a row, in which "o" is a peg and "." is none."""
    pegs: list[Place] = []
    rows = [line.strip() for line in drawing.strip().splitlines()]
    if not 1 <= len(rows) <= MAX_ROWS:
        raise ValueError(f"it has {len(rows)} rows. Draw from 1 to {MAX_ROWS}.")
    for number, row in enumerate(rows):
        if stray := re.search(r"[^oO.]", row):
            raise ValueError(
                f"row {number + 1} has {stray[0]!r} in column {stray.start() + 1}. "
                'Draw a peg as "o", and no peg as ".".'
            )
        if len(row) != COLUMNS:
            fix = f"Give each row {COLUMNS}, and draw a row with no peg as all dots."
            raise ValueError(f"row {number + 1} has {len(row)} columns. {fix}")
        y = TOP_ROW + number * ROW_HEIGHT
        pegs += [(column * COLUMN_WIDTH, y) for column, mark in enumerate(row) if mark != "."]
    if len(pegs) > MAX_PEGS:
        raise ValueError(f"it has {len(pegs)} pegs. The most is {MAX_PEGS}.")
    return pegs


def refuse_traps(pegs: list[Place], ball_radius: float, peg_radius: float) -> None:
    """A ball can rest only where it touches two things at once, so every gap must let it by."""
    needed = 2 * ball_radius + CLEARANCE
    fix = f"A ball of radius {ball_radius:g} needs {needed:g} to be sure to pass."
    apart = needed + 2 * peg_radius
    if tight := [pair for pair in combinations(pegs, 2) if math.dist(*pair) < apart]:
        (one, other), *more = tight
        others = "; ".join(f"{_spot(a)} and {_spot(b)}" for a, b in more[:_MORE_TRAPS_SHOWN])
        in_a_row = math.ceil(apart / COLUMN_WIDTH)
        in_the_next = math.ceil(math.sqrt(max(apart**2 - ROW_HEIGHT**2, 0)) / COLUMN_WIDTH)
        raise ValueError(
            f"the pegs at {_spot(one)} and {_spot(other)} would trap balls: they leave a gap of "
            f"{math.dist(one, other) - 2 * peg_radius:.3g}. {fix} Keep pegs {in_a_row} columns "
            f"apart in a row and {in_the_next} from those of the next, or make the balls smaller."
            + f" Also too close: {others}{'; and more' * (len(more) > _MORE_TRAPS_SHOWN)}."
            * bool(more)
        )
    for peg in pegs:
        from_wall = min(peg[0], WIDTH - peg[0])
        if from_wall > 0 and (gap := from_wall - peg_radius) < needed:
            raise ValueError(
                f"the peg at {_spot(peg)} would trap balls against the wall: it leaves a gap of "
                f"{gap:.3g}. {fix} Move it inward, or into the first or last column."
            )


@lru_cache(maxsize=64)
def near_pegs(pegs: tuple[Place, ...], reach: float) -> NDArray[np.uint8]:
    """For each cell, the peg that is within `reach` of some point of it, or else the first."""
    near = np.zeros((GRID_ROWS, GRID_COLUMNS), np.uint8)
    middles = [(np.arange(count) + 0.5) * CELL for count in (GRID_COLUMNS, GRID_ROWS)]
    for number, peg in enumerate(pegs):
        across, down = ((abs(middles[axis] - peg[axis]) - CELL / 2).clip(0) for axis in (0, 1))
        near[across * across + (down * down)[:, None] <= reach * reach] = number
    return near.ravel()


@lru_cache(maxsize=64)
def read_spline(text: str) -> tuple[list[Place], float]:
    """Evenly spaced points on a Catmull-Rom spline through the pairs in `text`, and its length."""
    if stray := re.sub(_PAIR, "", text).strip(" ,;()[]\n\t"):
        raise ValueError(f'cannot read {stray[:20]!r}. Give x,y pairs, as in "20,90 780,120".')
    knots = [(float(x), float(y)) for x, y in re.findall(_PAIR, text)]
    if not 2 <= len(knots) <= MAX_SPLINE_POINTS:
        raise ValueError(f"give from 2 to {MAX_SPLINE_POINTS} points, not {len(knots)}.")
    for x, y in knots:
        if not (SPLINE_LEFT <= x <= SPLINE_RIGHT and SPLINE_TOP <= y <= SPLINE_BOTTOM):
            raise ValueError(
                f"{x:g},{y:g} is not above the pegs. Keep x from {SPLINE_LEFT} to {SPLINE_RIGHT}, "
                f"and y from {SPLINE_TOP} to {SPLINE_BOTTOM}."
            )
    curve = _catmull_rom(np.array(knots)).clip(
        (SPLINE_LEFT, SPLINE_TOP), (SPLINE_RIGHT, SPLINE_BOTTOM)
    )
    moves = np.diff(curve, axis=0, prepend=curve[:1])
    along = np.sqrt(moves[:, 0] * moves[:, 0] + moves[:, 1] * moves[:, 1]).cumsum()
    if along[-1] < SHORTEST_SPLINE:
        raise ValueError(f"it is {along[-1]:.0f} long. Make it at least {SHORTEST_SPLINE}.")
    even = along[-1] * np.arange(RAIL_POINTS) / (RAIL_POINTS - 1)
    # Rounded, since NumPy may interpolate differently in the last digit on another machine.
    xs, ys = (np.interp(even, along, axis).round(2).tolist() for axis in curve.T)
    return list(zip(xs, ys, strict=True)), round(float(along[-1]), 2)


def _catmull_rom(knots: NDArray[np.float64]) -> NDArray[np.float64]:
    slopes = np.gradient(knots, axis=0)
    t = (np.arange(32) / 32)[:, None]
    pieces = [
        a
        + t
        * (
            leaving
            + t * (3 * (b - a) - 2 * leaving - arriving + t * (2 * (a - b) + leaving + arriving))
        )
        for (a, leaving), (b, arriving) in pairwise(zip(knots, slopes, strict=True))
    ]
    return np.concatenate([*pieces, knots[-1:]])


def _spot(peg: Place) -> str:
    return f"row {(peg[1] - TOP_ROW) // ROW_HEIGHT + 1:g}, column {peg[0] // COLUMN_WIDTH + 1:g}"
