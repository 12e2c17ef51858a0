"""Project Pachinko's bots. All of them play with the player's keys, and see only the screen."""

from typing import Annotated

from labgames.bots.bot import Bot, plan
from labgames.bots.finding import Bots
from labgames.bots.limits import SKILLS, USUAL_PACE, Limits
from labgames.contract.luck import uniform, wobble
from labgames.contract.rules import rule
from labgames.designs.parameters import Choice, Count, Number
from labgames.designs.schema import Schema
from labgames.games.pachinko.bots import memory, prediction
from labgames.games.pachinko.bots.memory import LOOKS_A_REACTION, Runner
from labgames.games.pachinko.bots.shopping import NOTHING, STRATEGIES, next_purchase
from labgames.games.pachinko.records import ITEMS, MAX_LEVELS, WIDTH, Item, Key, Kind, Phase, Sight

_CLOSE_ENOUGH = 6  # pixels from its aim


class Routine(Schema):
    shopping: Annotated[str, Choice("How it shops", STRATEGIES)] = "health_first"
    first_shop: Annotated[int, Count("It saves until the shop after this level", 1, MAX_LEVELS)] = 1
    home: Annotated[float, Number("Where it waits, from the left wall to the right", 0, 1)] = 0.5


class RunnerLimits(Routine, Limits):
    greed: Annotated[float, Number("Fruit's weight against danger; 0 only dodges", 0, 100)] = 1.0


@rule
def like_a_person(sight: Sight, runner: Runner) -> None:
    """Look once a tap, and decide what to do one reaction time from now."""
    if sight.phase != Phase.PLAYING:
        _shop(sight, runner)
        return
    if runner.round_began != sight.began_ms + 1:
        runner.round_began, runner.intents = sight.began_ms + 1, 0
        runner.heading, runner.intended = 0, 0
    look_seconds = max(1 / runner.taps_per_second, runner.reaction_seconds / LOOKS_A_REACTION)
    runner.next_look_ms = sight.ms + round(1000 * look_seconds)
    acts_ms = sight.ms + round(1000 * runner.reaction_seconds)
    x = memory.place_at(sight, runner, acts_ms)
    prediction.forecast(sight, runner, runner.reaction_seconds)
    way = prediction.best_place(sight, runner, x) - x
    way = _mind_the_boulders(sight, runner, x, way, acts_ms, look_seconds)
    _run(sight, runner, way, acts_ms, look_seconds)
    wasteful = sight.next_item == Item.ARMOR and sight.armored
    if sight.next_item != NOTHING and not wasteful and sight.ms > runner.equip_ms:
        runner.equip_ms = acts_ms
        memory.intend(runner, Key.EQUIP.value, acts_ms)
    memory.carry_out(runner, sight.ms)


@rule
def standing_still(sight: Sight, runner: Runner) -> None:
    """Walk home, and press nothing more until the shop."""
    if sight.phase != Phase.PLAYING:
        _shop(sight, runner)
        return
    way = runner.home * WIDTH - sight.x
    plan(runner, memory.key_for(1 if way > 0 else -1), 0)
    plan(runner, Key.STOP, round(1000 * abs(way) / sight.speed))
    runner.rests = True


@rule
def at_random(sight: Sight, runner: Runner) -> None:
    if sight.phase == Phase.PLAYING:
        key = Key.LEFT + int(uniform(runner.luck) * Key.EQUIP.value)
        plan(runner, key, int(1000 / runner.taps_per_second))
    else:
        plan(runner, Key.BUY + int(uniform(runner.luck) * ITEMS), 0)
        plan(runner, Key.NEXT, 0)


@rule
def _shop(sight: Sight, runner: Runner) -> None:
    item = next_purchase(sight, runner.shopping)
    buys = item != NOTHING and sight.level + 1 >= runner.first_shop
    plan(runner, Key.BUY + item if buys else Key.NEXT.value, 0)


@rule
def _run(sight: Sight, runner: Runner, way: float, acts_ms: int, look_seconds: float) -> None:
    """Hold a direction, and let go if the place is reached before the next look's keys."""
    heading = 0
    if abs(way) > _CLOSE_ENOUGH:
        heading = 1 if way > 0 else -1
    if heading != runner.intended and uniform(runner.luck) < runner.slip_chance:
        heading = -heading
    memory.steer(runner, heading, _roughly(runner, acts_ms))
    if abs(way) < sight.speed * look_seconds:
        memory.steer(runner, 0, _roughly(runner, acts_ms + int(1000 * abs(way) / sight.speed)))


@rule
def _mind_the_boulders(
    sight: Sight, runner: Runner, x: float, way: float, acts_ms: int, look_seconds: float
) -> float:
    """Jump so as to be highest as a boulder passes. Returns the way to run, which may change."""
    overshoot = prediction.overshoot(sight, runner)
    room, air_ms = sight.half_body + sight.ball_radius + overshoot, 1000 * sight.air_seconds
    for index in range(sight.grounders):
        boulder = sight.grounded[index]
        if boulder.kind != Kind.BOULDER:
            continue
        # Measured the way that it rolls, as things will stand when the next key takes effect.
        sign, roll = (1 if boulder.vx > 0 else -1), abs(boulder.vx)
        rests = boulder.wait - runner.reaction_seconds
        ahead, along = (x - boulder.x) * sign + roll * min(rests, 0.0), way * sign
        takes_off = max(rests, 0.0) + ahead / roll - sight.air_seconds / 2
        if ahead < 0:
            along = min(along, max(-ahead - room, 0.0))  # it has passed: do not catch it up
        elif takes_off >= look_seconds:  # close in only so far that the next look is in time
            spare = (takes_off - look_seconds) * roll - overshoot
            along = max(along, -max(min(spare, ahead - room), 0.0))
        elif acts_ms + 1000 * takes_off > runner.jump_ms + air_ms / 3:
            along = 0.0
            runner.jump_ms = acts_ms + int(1000 * max(takes_off, 0.0))
            memory.intend(runner, Key.JUMP.value, _roughly(runner, runner.jump_ms))
        else:  # in the air, running against it is safe, and running with it is not
            along = min(along, 0.0) if acts_ms > runner.jump_ms + air_ms / 6 else 0.0
        way = along * sign
    return way


@rule
def _roughly(runner: Runner, ms: int) -> int:
    return ms + wobble(runner.luck, round(1000 * runner.timing_error_seconds))


BOTS = Bots(
    {
        "random": Bot("random", at_random, USUAL_PACE),
        **{
            skill: Bot(skill, like_a_person, RunnerLimits(**dict(limits)))
            for skill, limits in SKILLS.items()
        },
        "still": Bot("still", standing_still, Routine()),
    }
)
