"""The peer: Project Pachinko as a pymunk user would model it. Balls do not meet each other."""

import random

import numpy as np
import pymunk
import pymunk.batch

WIDTH, STEP = 800, 1 / 60
# A round of 120 s, with 60 pegs, about 15 balls in the air, and a player who chases the lowest.
HEIGHT, GRAVITY, BOUNCE, BALL_RADIUS, PEG_RADIUS = 600, 500, 0.6, 10, 8
STEPS, STEPS_A_SPAWN, RUN_SPEED, REACH, CATCH_Y = 7200, 14, 300, 40, 560
PEGS = [
    (40 + 76 * column + 38 * (row % 2), 100 + 70 * row) for row in range(6) for column in range(10)
]

_FIELDS = pymunk.batch.BodyFields
_BATCH = 100  # balls in one space. Many more, and it spends its time on pairs that never collide


def play_a_round(seed):
    """How many balls were caught, and how many were in the air on average."""
    luck, space = random.Random(seed), _board(PEGS, PEG_RADIUS, GRAVITY)
    balls, player, caught, in_air = [], WIDTH / 2, 0, 0
    for step in range(STEPS):
        if step % STEPS_A_SPAWN == 0:
            start = luck.uniform(20, WIDTH - 20), 0, luck.uniform(-50, 50), 0
            balls.append(_add_ball(space, start, BALL_RADIUS, BOUNCE))
        space.step(STEP)
        lowest, target = -1, player
        for ball in balls[:]:
            x, y = ball[0].position
            got = y > CATCH_Y and abs(x - player) < REACH
            if got or y > HEIGHT:
                caught += got
                space.remove(*ball)
                balls.remove(ball)
            elif y > lowest:
                lowest, target = y, x
        if abs(target - player) > 5:
            player += RUN_SPEED * STEP if target > player else -RUN_SPEED * STEP
        in_air += len(balls)
    return caught, in_air / STEPS


def drop(physics, pegs, starts, floor, sub_steps=1, **settings):
    """Where and when each ball lands, from rows of x, y, vx and vy. `settings` are the space's."""
    falls = np.full(len(starts), np.nan, [("x", float), ("seconds", float)])
    for first in range(0, len(starts), _BATCH):
        space = _board(pegs, physics.peg_radius, physics.gravity)
        for name, value in settings.items():
            setattr(space, name, value)
        rows = {
            _add_ball(space, starts[row], physics.ball_radius, physics.bounce)[0].id: row
            for row in range(first, min(first + _BATCH, len(starts)))
        }
        _let_fall(space, rows, physics, floor - physics.ball_radius, STEP / sub_steps, falls)
    return falls


def _let_fall(space, rows, physics, ground, step, falls):
    buffer, fields = pymunk.batch.Buffer(), _FIELDS.POSITION | _FIELDS.VELOCITY
    pymunk.batch.get_space_bodies(space, _FIELDS.BODY_ID, buffer)
    order = np.array([rows.get(body, -1) for body in np.frombuffer(buffer.int_buf(), np.uintp)])
    in_air = order >= 0
    for steps in range(1, round(60 / step)):
        space.step(step)
        buffer.clear()
        pymunk.batch.get_space_bodies(space, fields, buffer)
        x, y, _, vy = np.frombuffer(buffer.float_buf()).reshape(-1, 4).T
        if (landed := in_air & (y >= ground)).any():
            falls["x"][order[landed]], falls["seconds"][order[landed]] = x[landed], steps * step
            in_air &= ~landed
            if not in_air.any():
                return
        np.minimum(vy, physics.top_speed, out=vy)  # pymunk has no top speed of its own
        pymunk.batch.set_space_bodies(space, fields, buffer)


def _board(pegs, peg_radius, gravity):
    space = pymunk.Space()
    space.gravity = 0, gravity
    fixed = [pymunk.Circle(space.static_body, peg_radius, peg) for peg in pegs]
    fixed += [pymunk.Segment(space.static_body, (x, -600), (x, 700), 20) for x in (-20, WIDTH + 20)]
    for shape in fixed:
        shape.elasticity = 1  # pymunk multiplies the two shapes' values
    space.add(*fixed)
    return space


def _add_ball(space, start, radius, bounce):
    body = pymunk.Body(1, float("inf"))
    body.position, body.velocity = (start[0], start[1]), (start[2], start[3])
    shape = pymunk.Circle(body, radius)
    shape.elasticity, shape.filter = bounce, pymunk.ShapeFilter(group=1)
    space.add(body, shape)
    return body, shape
