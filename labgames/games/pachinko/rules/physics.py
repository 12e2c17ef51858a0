"""One step of one falling ball. It uses only + − × ÷ and the square root, which every machine
rounds alike."""

from math import sqrt

from labgames.contract.rules import rule
from labgames.games.pachinko.params import Level, Physics
from labgames.games.pachinko.records import CELL, GRID_COLUMNS, STEP_SECONDS, WIDTH, Ball

NO_PEG = -1
# A peg's top is slightly pointed, so that nothing balances on it: the sine and cosine of the slope.
_TIP_SINE, _TIP_COSINE = 9 / 41, 40 / 41


@rule
def fall(ball: Ball, physics: Physics, level: Level) -> int:
    """Move `ball` by one step, and return the peg that it struck, or NO_PEG."""
    vx, vy = ball.vx, min(ball.vy + physics.gravity * STEP_SECONDS, physics.top_speed)
    x, y = ball.x + vx * STEP_SECONDS, ball.y + vy * STEP_SECONDS
    left, right = physics.ball_radius, WIDTH - physics.ball_radius
    if x < left or x > right:
        x, vx = min(max(x, left), right), -vx * physics.bounce
    peg = int(level.near[int(y / CELL) * GRID_COLUMNS + int(x / CELL)])
    dx, dy = x - level.pegs[peg].x, y - level.pegs[peg].y
    reach = physics.ball_radius + physics.peg_radius
    if dx * dx + dy * dy < reach * reach:
        _rebound(ball, physics, x - dx, y - dy, dx, dy, vx, vy)
        return peg
    ball.x, ball.y, ball.vx, ball.vy = x, y, vx, vy
    return NO_PEG


@rule
def energy(ball: Ball, physics: Physics) -> float:
    return float((ball.vx * ball.vx + ball.vy * ball.vy) / 2 - physics.gravity * ball.y)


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
