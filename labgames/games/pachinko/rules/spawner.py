"""The spawner, which shuttles along the spline, and the balls that ride the spline and drop."""

from labgames.contract.game import NEVER
from labgames.contract.luck import pick, reseed, uniform
from labgames.contract.rules import copy, rule
from labgames.games.pachinko.params import Level, Params
from labgames.games.pachinko.records import (
    ITEMS,
    MAX_FALLING,
    MAX_LEVELS,
    MAX_RIDING,
    RAIL_POINTS,
    STEP_SECONDS,
    STEPS_A_SECOND,
    UPGRADES,
    Kind,
    Machine,
    Rider,
    Source,
    Spawns,
)

_SOURCES = len(Source)


@rule
def begin(machine: Machine, level: Level) -> None:
    """Each source has a stream for each attempt, so the same balls come whatever a player does."""
    attempt = machine.level + MAX_LEVELS * machine.tallies[machine.level].attempts
    for source in range(_SOURCES):
        spawns = machine.sources[source]
        reseed(spawns.luck, machine.seed, machine.run, 1 + source + _SOURCES * attempt)
        spawns.period = 0
        _schedule(spawns, level.rates[source])
    machine.riders, machine.next_rail_step = 0, 0


@rule
def tend(machine: Machine, params: Params, level: Level) -> None:
    """Spawn and drop what is due. A ball for which there is no room waits, and is counted."""
    soonest = NEVER
    for source in range(_SOURCES):
        spawns = machine.sources[source]
        while spawns.due_step <= machine.step and machine.riders < MAX_RIDING:
            _spawn(machine, params, level, source)
            _schedule(spawns, level.rates[source])
        soonest = min(soonest, spawns.due_step)
    for index in range(machine.riders - 1, -1, -1):
        rider = machine.riding[index]
        if rider.drop_step <= machine.step and machine.fallers < MAX_FALLING:
            _drop(machine, level, rider)
            machine.riders -= 1
            copy(machine.riding[machine.riders], rider)
        else:
            soonest = min(soonest, rider.drop_step)
    machine.next_rail_step = soonest
    if soonest <= machine.step:
        machine.tallies[machine.level].held_steps += 1


@rule
def spawner_distance(params: Params, level: Level, step: float) -> float:
    """How far along the spline the spawner is. It starts in the middle, and turns at each end."""
    travelled: float = level.rail_length / 2 + params.spawner.speed * step * STEP_SECONDS
    legs = int(travelled / level.rail_length)
    along = travelled - legs * level.rail_length
    return level.rail_length - along if legs % 2 else along


@rule
def rider_distance(rider: Rider, step: float) -> float:
    share = min((step - rider.born_step) / (rider.drop_step - rider.born_step), 1.0)
    return rider.start + (rider.end - rider.start) * share


@rule
def on_the_spline(level: Level, distance: float) -> tuple[float, float]:
    place = distance / level.rail_length * (RAIL_POINTS - 1)
    index = min(int(place), RAIL_POINTS - 2)
    here, onward, share = level.rail[index], level.rail[index + 1], place - index
    return here.x + (onward.x - here.x) * share, here.y + (onward.y - here.y) * share


@rule
def _schedule(spawns: Spawns, rate: float) -> None:
    moment = (spawns.period + uniform(spawns.luck)) * STEPS_A_SECOND
    spawns.period += 1
    spawns.due_step = 1 + int(moment / rate) if moment < rate * NEVER else NEVER


@rule
def _spawn(machine: Machine, params: Params, level: Level, source: int) -> None:
    luck, rider = machine.sources[source].luck, machine.riding[machine.riders]
    if source == Source.ROCKS:
        rider.kind = Kind.BOULDER.value if uniform(luck) < level.roll_chance else Kind.ROCK.value
    else:
        rider.kind = pick(luck, params.collectable_odds)
    rider.gift = UPGRADES + int(uniform(luck) * (ITEMS - UPGRADES))
    rider.start = spawner_distance(params, level, machine.step)
    rider.end = uniform(luck) * level.rail_length
    rider.vx = (2 * uniform(luck) - 1) * params.spawner.scatter
    ride = int(abs(rider.end - rider.start) / params.spawner.ride_speed * STEPS_A_SECOND)
    rider.born_step, rider.drop_step = machine.step, machine.step + 1 + ride
    # Rush Mode's balls are drawn even while it is off, so that using it changes no later ball.
    if source != Source.RUSH or machine.step <= machine.rush_until:
        machine.riders += 1


@rule
def _drop(machine: Machine, level: Level, rider: Rider) -> None:
    ball = machine.falling[machine.fallers]
    machine.fallers += 1
    ball.x, ball.y = on_the_spline(level, rider.end)
    ball.vx, ball.vy, ball.kind, ball.gift = rider.vx, 0.0, rider.kind, rider.gift
