"""The rules of Project Pachinko: the player, the round and the campaign."""

from labgames.contract.rules import rule
from labgames.games.pachinko.design import OnDeath
from labgames.games.pachinko.params import Params
from labgames.games.pachinko.records import (
    COLLECTABLES,
    FLOOR,
    ITEMS,
    STEP_SECONDS,
    STEPS_A_SECOND,
    UPGRADES,
    WIDTH,
    Ball,
    BallSight,
    Happening,
    Key,
    Machine,
    Phase,
    Reason,
    Sight,
    Tally,
)
from labgames.games.pachinko.rules import balls, items, spawner


@rule
def start(machine: Machine, params: Params) -> None:
    machine.level, machine.coins = params.first_level, params.coins
    for item in range(ITEMS):
        for _ in range(params.offers[item].owned):
            items.grant(machine, params, item)
    _begin_round(machine, params)


@rule
def act(machine: Machine, params: Params, key: int) -> None:
    if machine.phase == Phase.PLAYING:
        if Key.LEFT <= key <= Key.STOP:
            machine.heading = heading_of(key)
        elif key == Key.JUMP:
            machine.jump_until = machine.step + 1 + params.player.jump_buffer_steps
        elif key == Key.EQUIP and machine.stocked > 0:
            feet, item = FLOOR - machine.lift, machine.inventory[0]
            balls.report(machine, Happening.EQUIP, machine.x, feet, item, 0)
            items.equip(machine, params)
    elif machine.phase == Phase.SHOP:
        if 0 <= key - Key.BUY < ITEMS:
            items.buy(machine, params, key - Key.BUY)
        elif key == Key.NEXT:
            if repeats_level(machine, params):
                machine.score -= machine.tallies[machine.level].score  # or dying late would pay
            else:
                machine.level += 1
            _begin_round(machine, params)


@rule
def advance(machine: Machine, params: Params, until_ms: int) -> None:
    """Take every step that is due. The clock stands still in the shop."""
    level = params.levels[machine.level]
    last_step = (until_ms - machine.began_ms) * STEPS_A_SECOND // 1000
    while machine.phase == Phase.PLAYING and machine.step < last_step:
        machine.step += 1
        _move_player(machine, params)
        if machine.step >= machine.next_rail_step:
            spawner.tend(machine, params, level)
        balls.move_falling(machine, params, level)
        balls.move_grounded(machine, params)
        if machine.health == 0 or machine.step == params.round_steps:
            _end_round(machine, params)
    if machine.phase == Phase.PLAYING:
        machine.ms = max(machine.ms, until_ms)


@rule
def observe(machine: Machine, params: Params, sight: Sight) -> None:
    sight.ms, sight.began_ms = machine.ms, machine.began_ms
    sight.phase, sight.level = machine.phase, machine.level
    sight.x, sight.lift = machine.x, machine.lift
    sight.health, sight.coins = machine.health, machine.coins
    sight.speed = items.run_speed(machine, params)
    sight.half_body, sight.half_catch = params.half_body, items.half_catch(machine, params)
    sight.height = params.player.height
    sight.air_seconds = 2 * params.jump_speed / params.jump_gravity
    sight.gravity, sight.top_speed = params.physics.gravity, params.physics.top_speed
    sight.ball_radius = params.physics.ball_radius
    sight.lowest_peg = params.levels[machine.level].lowest_peg
    sight.spoil_seconds = params.spoil_steps * STEP_SECONDS
    sight.rest_seconds = params.roll_delay_steps * STEP_SECONDS
    sight.next_item = machine.inventory[0] if machine.stocked > 0 else -1
    sight.armored = items.armors(machine) > 0
    sight.fallers, sight.grounders = machine.fallers, machine.grounders
    for index in range(machine.fallers):
        _show(machine.falling[index], sight.falling[index], 0)
    for index in range(machine.grounders):
        ball = machine.grounded[index]
        _show(ball, sight.grounded[index], max(ball.due_step - machine.step, 0))
    usual = 0.0
    for kind in range(COLLECTABLES):
        sight.worth[kind] = params.collectables[kind].score
        usual += params.collectables[kind].score * params.collectable_odds[kind]
    sight.usual_worth = max(usual, 1.0)
    if machine.phase == Phase.SHOP:
        for item in range(ITEMS):
            sight.can_buy[item] = items.can_buy(machine, params, item)
            sight.owned[item] = machine.tiers[item] if item < UPGRADES else 0
        for slot in range(machine.stocked):
            sight.owned[machine.inventory[slot]] += 1


@rule
def heading_of(key: int) -> int:
    if key == Key.STOP:
        return 0
    return -1 if key == Key.LEFT else 1


@rule
def repeats_level(machine: Machine, params: Params) -> bool:
    """Whether the round that just ended is to be played again."""
    return machine.health == 0 and params.on_death == OnDeath.RETRY


@rule
def _show(ball: Ball, seen: BallSight, steps_to_wait: int) -> None:
    seen.x, seen.y, seen.vx, seen.vy, seen.kind = ball.x, ball.y, ball.vx, ball.vy, ball.kind
    seen.wait = steps_to_wait * STEP_SECONDS


@rule
def _move_player(machine: Machine, params: Params) -> None:
    x = machine.x + machine.heading * items.run_speed(machine, params) * STEP_SECONDS
    machine.x = min(max(x, params.half_body), WIDTH - params.half_body)
    if machine.lift == 0 and machine.step <= machine.jump_until:
        machine.rising, machine.jump_until = params.jump_speed, 0
        balls.report(machine, Happening.JUMP, machine.x, float(FLOOR), 0, 0)
    if machine.lift > 0 or machine.rising > 0:
        slowing = params.jump_gravity * STEP_SECONDS
        machine.lift = max(machine.lift + (machine.rising - slowing / 2) * STEP_SECONDS, 0.0)
        machine.rising = machine.rising - slowing if machine.lift > 0 else 0.0


@rule
def _begin_round(machine: Machine, params: Params) -> None:
    machine.phase, machine.began_ms, machine.step = Phase.PLAYING, machine.ms, 0
    machine.next_event_ms = _time_of(machine, params.round_steps)
    machine.x, machine.lift, machine.rising, machine.heading = WIDTH / 2, 0.0, 0.0, 0
    machine.health = items.full_health(machine, params)
    machine.jump_until, machine.safe_until = 0, 0
    machine.boost_until, machine.rush_until, machine.armor_until, machine.armors = 0, 0, 0, 0
    machine.fallers, machine.grounders = 0, 0
    spawner.begin(machine, params.levels[machine.level])
    _open_tally(machine.tallies[machine.level])


@rule
def _open_tally(tally: Tally) -> None:
    tally.attempts += 1
    tally.score = tally.earned = tally.lost = tally.wallet = tally.spent = tally.bought = 0
    tally.steps = tally.caught = tally.missed = tally.hits = tally.rolling_hits = 0
    tally.armor_saves = tally.basket_saves = tally.first_hit_step = tally.ball_steps = 0
    tally.crowded_steps = 0


@rule
def _end_round(machine: Machine, params: Params) -> None:
    machine.ms = _time_of(machine, machine.step)
    tally = machine.tallies[machine.level]
    tally.survived, tally.steps, tally.wallet = machine.health > 0, machine.step, machine.coins
    stops = not tally.survived and params.on_death == OnDeath.GAME_OVER
    if stops or (machine.level == params.last_level and not repeats_level(machine, params)):
        machine.phase, machine.done, machine.won = Phase.OVER, True, True
        for level in range(params.first_level, params.last_level + 1):
            if not machine.tallies[level].survived:
                machine.won = False
        machine.reason = Reason.SURVIVED if machine.won else Reason.KNOCKED_OUT
    else:
        machine.phase = Phase.SHOP


@rule
def _time_of(machine: Machine, step: int) -> int:
    """The first whole millisecond at which `step` of this round is due."""
    return machine.began_ms - (-step * 1000 // STEPS_A_SECOND)
