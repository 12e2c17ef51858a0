"""What becomes of a ball: it falls, lands, spoils or rolls, and may meet the player."""

from labgames.contract.rules import copy, rule
from labgames.games.pachinko.design import HitPenalty
from labgames.games.pachinko.params import Level, Params
from labgames.games.pachinko.records import (
    FLOOR,
    MAX_GROUNDED,
    MAX_NEWS,
    STEP_SECONDS,
    WIDTH,
    Ball,
    Happening,
    Kind,
    Machine,
)
from labgames.games.pachinko.rules import items
from labgames.games.pachinko.rules.physics import NO_PEG, fall


@rule
def move_falling(machine: Machine, params: Params, level: Level) -> None:
    physics = params.physics
    within_reach = FLOOR - machine.lift - params.player.height - physics.ball_radius
    machine.tallies[machine.level].ball_steps += machine.fallers
    # From the last, since a ball that is gone gives its place to the last one.
    for index in range(machine.fallers - 1, -1, -1):
        ball = machine.falling[index]
        peg = fall(ball, physics, level)
        if peg != NO_PEG:
            report(machine, Happening.BOUNCE, level.pegs[peg].x, level.pegs[peg].y, ball.kind, 0)
        if ball.y > within_reach and (
            _meets_player(machine, params, ball, False)
            or (ball.y >= FLOOR - physics.ball_radius and _lands(machine, params, ball))
        ):
            machine.fallers -= 1
            copy(machine.falling[machine.fallers], ball)


@rule
def move_grounded(machine: Machine, params: Params) -> None:
    radius, boulders = params.physics.ball_radius, 0
    too_far = max(params.half_body, items.half_catch(machine, params)) + 2 * radius
    for index in range(machine.grounders - 1, -1, -1):
        ball = machine.grounded[index]
        if ball.kind == Kind.BOULDER:
            boulders += 1
        gone = machine.step > ball.due_step
        if gone and ball.kind == Kind.BOULDER:
            x = ball.x + ball.vx * STEP_SECONDS
            ball.x = min(max(x, radius), WIDTH - radius)
            gone = ball.x != x
        if gone:
            if ball.kind < Kind.ROCK:
                machine.tallies[machine.level].missed += 1
            report(machine, Happening.VANISHING, ball.x, ball.y, ball.kind, 0)
        near = abs(ball.x - machine.x) < too_far
        if gone or (near and _meets_player(machine, params, ball, True)):
            machine.grounders -= 1
            copy(machine.grounded[machine.grounders], ball)
    if boulders > 1:
        machine.tallies[machine.level].crowded_steps += 1


@rule
def way_of_rolling(boulder: Ball) -> int:
    return 1 if boulder.vx > 0 else -1


@rule
def report(machine: Machine, what: Happening, x: float, y: float, kind: int, amount: int) -> None:
    news = machine.news[machine.news_count % MAX_NEWS]
    news.what, news.x, news.y, news.kind, news.amount = what, x, y, kind, amount
    machine.news_count += 1


@rule
def _lands(machine: Machine, params: Params, ball: Ball) -> bool:
    """A plain rock shatters, and anything else lies on the floor, as soon as there is room."""
    ball.y = FLOOR - params.physics.ball_radius
    if ball.kind != Kind.ROCK:
        if machine.grounders == MAX_GROUNDED:
            machine.tallies[machine.level].held_steps += 1
            return False
        lying = machine.grounded[machine.grounders]
        machine.grounders += 1
        copy(ball, lying)
        lying.vx, lying.vy, lying.due_step = 0.0, 0.0, machine.step + params.spoil_steps
        if ball.kind == Kind.BOULDER:
            lying.vx = params.roll_speed * way_of_rolling(ball)
            lying.due_step = machine.step + params.roll_delay_steps
    report(machine, Happening.LANDING, ball.x, ball.y, ball.kind, 0)
    return True


@rule
def _meets_player(machine: Machine, params: Params, ball: Ball, grounded: bool) -> bool:
    """Whether the player's box touches the ball and uses it up."""
    hazard, feet = ball.kind >= Kind.ROCK, FLOOR - machine.lift
    half_width = params.half_body if hazard else items.half_catch(machine, params)
    across = max(abs(ball.x - machine.x) - half_width, 0.0)
    down = max(feet - params.player.height - ball.y, ball.y - feet, 0.0)
    radius = params.physics.ball_radius
    if across * across + down * down >= radius * radius or machine.health == 0:
        return False
    if not hazard:
        _catch(machine, params, ball)
    elif machine.step > machine.safe_until:
        _strike(machine, params, ball, grounded)
    else:
        return False
    return True


@rule
def _catch(machine: Machine, params: Params, ball: Ball) -> None:
    collectable, tally = params.collectables[ball.kind], machine.tallies[machine.level]
    score = items.valued(machine, params, collectable.score)
    coins = items.valued(machine, params, collectable.coins)
    machine.score, machine.coins = machine.score + score, machine.coins + coins
    tally.score, tally.earned = tally.score + score, tally.earned + coins
    tally.caught += 1
    if ball.kind == Kind.POWER:
        items.grant(machine, params, ball.gift)
    report(machine, Happening.CATCH, ball.x, ball.y, ball.kind, coins)


@rule
def _strike(machine: Machine, params: Params, rock: Ball, grounded: bool) -> None:
    tally, what, lost = machine.tallies[machine.level], Happening.HIT, 0
    if machine.baskets > 0 and not grounded and _from_above(machine, params, rock):
        what, machine.baskets = Happening.BASKET_BREAKS, machine.baskets - 1
        tally.basket_saves += 1
    elif items.armors(machine) > 0:
        what, machine.armors = Happening.ARMOR_BREAKS, machine.armors - 1
        if machine.armors == 0:
            machine.armor_until = 0  # a later armor gets none of this one's time
        tally.armor_saves += 1
    else:
        penalty = params.hit_penalty
        if params.hit_penalty_mode == HitPenalty.SHARE:
            penalty = int(machine.coins * params.hit_penalty_share + 0.5)
        lost = min(penalty, machine.coins)
        machine.health, machine.coins = machine.health - 1, machine.coins - lost
        machine.safe_until = machine.step + params.safe_steps
        tally.first_hit_step = tally.first_hit_step or machine.step
        tally.hits, tally.lost = tally.hits + 1, tally.lost + lost
        if grounded:
            tally.rolling_hits += 1
    report(machine, what, rock.x, rock.y, rock.kind, lost)


@rule
def _from_above(machine: Machine, params: Params, rock: Ball) -> bool:
    """Whether the rock's middle is above the head, or all of it was a step ago."""
    closing = (rock.vy + machine.rising + params.jump_gravity * STEP_SECONDS / 2) * STEP_SECONDS
    head = FLOOR - machine.lift - params.player.height
    return bool(rock.y < head + max(closing - params.physics.ball_radius, 0.0))
