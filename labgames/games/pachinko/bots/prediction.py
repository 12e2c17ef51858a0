"""How a bot guesses where balls will come down, and picks a place to run to.

It extends each ball's present flight. It is shown no peg, so it cannot know a bounce.
"""

from math import sqrt

from labgames.contract.luck import wobble
from labgames.contract.rules import rule
from labgames.games.pachinko.bots.memory import Runner
from labgames.games.pachinko.records import FLOOR, WIDTH, BallSight, Kind, Sight

_WATCHED_DEPTH = 130  # of the pegs, from the lowest up. What is higher is too unsure to act on
_DOUBT_A_PIXEL = 0.6  # of pegs still to pass
_SECONDS_A_PIXEL = 0.004  # the delay from each pixel of pegs still to pass
# Each second of timing error misjudges a ball's sideways speed by this many pixels a second.
_MISJUDGED_SPEED = 500
_ROCK_WORTH = 8  # in collectables of the usual worth
_MARGIN = 10  # pixels kept clear of a rock
_LATEST_KEY = 2.5  # it allows for a key this many standard deviations late
_PATIENCE_SECONDS = 1.2  # what is this far off counts half
_PULL_OF_HOME = 0.0002  # for each pixel


@rule
def forecast(sight: Sight, runner: Runner, delay: float) -> None:
    """List what will still matter in `delay` seconds, when the next key takes effect."""
    runner.forecasts = 0
    for index in range(sight.fallers):
        ball = sight.falling[index]
        if ball.y > sight.lowest_peg - _WATCHED_DEPTH:
            pegs = max(sight.lowest_peg + sight.ball_radius - ball.y, 0.0)
            held_up = pegs * _SECONDS_A_PIXEL
            head = _seconds_to(sight, ball, FLOOR - sight.height - sight.ball_radius)
            floor = _seconds_to(sight, ball, FLOOR - sight.ball_radius)
            error = runner.timing_error_seconds * _MISJUDGED_SPEED
            drift = ball.vx / (1 + pegs / 20) + wobble(runner.luck, 1024) / 1024 * error
            x = ball.x + drift * (head + floor) / 2
            doubt = pegs * _DOUBT_A_PIXEL + error * head + abs(ball.vx) * (floor - head) / 2
            lingers = sight.rest_seconds if ball.kind == Kind.BOULDER else sight.spoil_seconds
            if ball.kind == Kind.ROCK:  # it shatters
                lingers = 0.0
            arrives, leaves = head + held_up - delay, floor + held_up + lingers - delay
            _expect(sight, runner, ball.kind, x, doubt, arrives, leaves)
    for index in range(sight.grounders):
        ball = sight.grounded[index]  # a boulder that rolls has no wait left: it is jumped instead
        _expect(sight, runner, ball.kind, ball.x, 0.0, -delay, ball.wait - delay)


@rule
def best_place(sight: Sight, runner: Runner, x: float) -> float:
    """From `x`, weigh staying, going home, each collectable and either side of each rock."""
    count = _consider(sight, runner, x, 0)
    for index in range(runner.forecasts):
        ball = runner.expected[index]
        berth = ball.reach + ball.doubt
        if ball.worth > 0:
            count = _consider(sight, runner, ball.x, count)
        elif ball.worth < 0 and abs(ball.x - x) < 2 * berth + 100:
            count = _consider(sight, runner, ball.x - berth, count)
            count = _consider(sight, runner, ball.x + berth, count)
    count = _consider(sight, runner, runner.home * WIDTH, count)
    _weigh(sight, runner, x, count)
    best = 0
    for option in range(1, count):
        if runner.worths[option] > runner.worths[best]:
            best = option
    return runner.places[best]


@rule
def overshoot(sight: Sight, runner: Runner) -> float:
    """How far a late key may carry it. The faster it runs, the wider a berth it gives a hazard."""
    return _LATEST_KEY * runner.timing_error_seconds * sight.speed


@rule
def _consider(sight: Sight, runner: Runner, place: float, count: int) -> int:
    """Add `place` to the `count` that it might run to, and return how many there are now."""
    runner.places[count] = min(max(place, sight.half_body), WIDTH - sight.half_body)
    return count + 1


@rule
def _seconds_to(sight: Sight, ball: BallSight, y: float) -> float:
    drop = max(y - ball.y, 0.0)
    arriving = sqrt(ball.vy * ball.vy + 2 * sight.gravity * drop)
    if arriving <= sight.top_speed:
        return (arriving - ball.vy) / sight.gravity
    gaining = sight.top_speed - ball.vy
    return (drop + gaining * gaining / (2 * sight.gravity)) / sight.top_speed


@rule
def _expect(
    sight: Sight,
    runner: Runner,
    kind: int,
    x: float,
    doubt: float,
    arrives: float,
    leaves: float,
) -> None:
    if leaves <= 0:
        return
    ball = runner.expected[runner.forecasts]
    runner.forecasts += 1
    ball.x = min(max(x, sight.ball_radius), WIDTH - sight.ball_radius)
    ball.arrives, ball.leaves = max(arrives, 0.0), leaves
    if kind >= Kind.ROCK:
        ball.reach, worth = sight.half_body + sight.ball_radius, -float(_ROCK_WORTH)
        ball.reach, ball.doubt = ball.reach + overshoot(sight, runner), doubt + _MARGIN
    else:
        ball.reach, ball.doubt = sight.half_catch + sight.ball_radius, doubt + 1
        worth = runner.greed * max(
            sight.worth[kind] / sight.usual_worth, 3.0 if kind == Kind.POWER else 0.0
        )
    sure = ball.reach / max(ball.reach, ball.doubt)
    ball.worth = worth * sure * _PATIENCE_SECONDS / (_PATIENCE_SECONDS + ball.arrives)


@rule
def _weigh(sight: Sight, runner: Runner, x: float, count: int) -> None:
    """What running from `x` to each place, and stopping there, should catch, less what it risks."""
    home = runner.home * WIDTH
    for option in range(count):
        runner.worths[option] = -_PULL_OF_HOME * abs(runner.places[option] - home)
    for index in range(runner.forecasts):
        ball = runner.expected[index]
        early, late = sight.speed * ball.arrives, sight.speed * ball.leaves
        ball_x, edge, blur, worth = ball.x, ball.reach + ball.doubt, 2 * ball.doubt, ball.worth
        for option in range(count):
            way = runner.places[option] - x
            first, last = x + min(max(way, -early), early), x + min(max(way, -late), late)
            gap = max(min(first, last) - ball_x, ball_x - max(first, last), 0.0)
            runner.worths[option] += worth * min(max((edge - gap) / blur, 0.0), 1.0)
