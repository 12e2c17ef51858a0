"""One step of one falling ball. It uses only + − × ÷ and the square root, which every machine
rounds alike."""

from math import sqrt
from typing import NamedTuple

from labgames.contract.rules import rule
from labgames.games.pachinko.records import (
    CELL,
    GRID_COLUMNS,
    STEP_SECONDS,
    WIDTH,
    Ball,
    Level,
    Physics,
)

NO_PEG = -1
# A peg's top is slightly pointed, so that nothing balances on it: the sine and cosine of the slope.
_TIP_SINE, _TIP_COSINE = 9 / 41, 40 / 41


class Space(NamedTuple):
    """What every step needs of the physics, worked out once for all the balls."""

    gain: float  # of downward speed, in a step
    top_speed: float
    left: float  # the limits of a ball's middle
    right: float
    reach_squared: float  # from a peg's middle


@rule
def space_for(physics: Physics) -> Space:
    radius, gain = physics.ball_radius, physics.gravity * STEP_SECONDS
    reach = radius + physics.peg_radius
    return Space(gain, physics.top_speed, radius, WIDTH - radius, reach * reach)


@rule
def fall(ball: Ball, physics: Physics, level: Level) -> int:
    """Move `ball` by one step, and return the peg that it struck, or NO_PEG."""
    space = space_for(physics)
    fly(ball, space)
    return collide(ball, physics, space, level)


@rule
def fly(ball: Ball, space: Space) -> None:
    """The first half of a step: move as if nothing were in the way."""
    x, y, vx, vy = ball.x, ball.y, ball.vx, ball.vy
    ball.was_x, ball.was_y, ball.was_vy = x, y, vy
    vy = min(vy + space.gain, space.top_speed)
    ball.x, ball.y, ball.vy = x + vx * STEP_SECONDS, y + vy * STEP_SECONDS, vy


@rule
def touches(ball: Ball, space: Space, level: Level) -> bool:
    """Whether `collide` has anything to do. It takes no branch."""
    _, dx, dy = _nearest_peg(level, ball.x, ball.y)
    return _in_a_wall(space, ball.x) | _in_a_peg(space, dx, dy)


@rule
def collide(ball: Ball, physics: Physics, space: Space, level: Level) -> int:
    """The second half of a step: bounce off a wall or a peg. Returns the peg, or NO_PEG."""
    x, y, vx, vy = ball.x, ball.y, ball.vx, ball.vy
    if _in_a_wall(space, x):
        x, vx = min(max(x, space.left), space.right), -vx * physics.bounce
    peg, dx, dy = _nearest_peg(level, x, y)
    if _in_a_peg(space, dx, dy):
        ball.x, ball.y, ball.vy = ball.was_x, ball.was_y, ball.was_vy
        _rebound(ball, physics, x - dx, y - dy, dx, dy, vx, vy)
        return peg
    ball.x, ball.vx = x, vx
    return NO_PEG


@rule
def _in_a_wall(space: Space, x: float) -> bool:
    return (x < space.left) | (x > space.right)


@rule
def _in_a_peg(space: Space, dx: float, dy: float) -> bool:
    return dx * dx + dy * dy < space.reach_squared


@rule
def _nearest_peg(level: Level, x: float, y: float) -> tuple[int, float, float]:
    """The one peg that a ball at (x, y) may touch, and the way from it to the ball."""
    peg = int(level.near[int(y * (1 / CELL)) * GRID_COLUMNS + int(x * (1 / CELL))])
    return peg, x - level.pegs[peg].x, y - level.pegs[peg].y


@rule
def energy(ball: Ball, physics: Physics) -> float:
    return (ball.vx * ball.vx + ball.vy * ball.vy) / 2 - physics.gravity * ball.y


@rule
def _rebound(
    ball: Ball,
    physics: Physics,
    peg_x: float,
    peg_y: float,
    dx: float,
    dy: float,
    vx: float,
    vy: float,
) -> None:
    """`ball` is as it was before the step, which would take it to (dx, dy) from the peg."""
    before, distance = energy(ball, physics), sqrt(dx * dx + dy * dy)
    out_x, out_y = dx / distance, dy / distance
    reach = physics.ball_radius + physics.peg_radius
    x, y = peg_x + out_x * reach, peg_y + out_y * reach
    if out_y < 0 and abs(out_x) < _TIP_SINE:
        out_x, out_y = (_TIP_SINE if dx > 0 else -_TIP_SINE), -_TIP_COSINE
    push = max(-(vx * out_x + vy * out_y), 0.0) * (1 + physics.bounce)
    vx, vy = vx + push * out_x, vy + push * out_y
    # Setting the ball on the peg's surface lifts it, and its speed must pay for that.
    if before + physics.gravity * y >= 0:
        ball.x, ball.y = x, y
    allowed = 2 * max(before + physics.gravity * ball.y, 0.0)
    allowed = min(allowed, physics.top_speed * physics.top_speed)
    squared = vx * vx + vy * vy
    slowing = sqrt(allowed / squared) if squared > allowed else 1.0
    ball.vx, ball.vy = vx * slowing, vy * slowing
