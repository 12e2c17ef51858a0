"""What a Pachinko bot keeps in mind, and its hands, which act a reaction time after it looks."""

from typing import Annotated

from labgames.bots.bot import MAX_PLAN, Mind, plan
from labgames.contract.records import Capacity, Record
from labgames.contract.rules import copy, rule
from labgames.games.pachinko.records import (
    MAX_FALLING,
    MAX_GROUNDED,
    WIDTH,
    Key,
    Sight,
)
from labgames.games.pachinko.rules import heading_of

# A look gives at most 4 inputs, and at most LOOKS_A_REACTION looks are waiting to be acted on.
LOOKS_A_REACTION, _MAX_INTENTS = 6, 40
MAX_PLACES = 2 * (MAX_FALLING + MAX_GROUNDED) + 2  # each side of each ball, here and home


class Intent(Record):
    ms: int
    key: int


class Forecast(Record):
    """A ball will be at the player's height, near `x`, between two times."""

    x: float
    doubt: float  # how far off `x` may be
    reach: float
    arrives: float  # in seconds from when the next key takes effect
    leaves: float
    worth: float  # below 0 for a rock


class Runner(Mind):
    shopping: int
    first_shop: int
    greed: float
    home: float
    round_began: int  # its time plus 1, so that 0 means no round yet
    heading: int  # as far as it has pressed keys
    intended: int  # the heading once every intent is carried out
    next_look_ms: int
    jump_ms: int
    equip_ms: int
    intents: int
    queue: Annotated[list[Intent], Capacity(_MAX_INTENTS)]  # soonest first
    forecasts: int
    expected: Annotated[list[Forecast], Capacity(MAX_FALLING + MAX_GROUNDED)]
    places: Annotated[list[float], Capacity(MAX_PLACES)]  # that it might run to
    worths: Annotated[list[float], Capacity(MAX_PLACES)]


@rule
def intend(runner: Runner, key: int, ms: int) -> None:
    """Decide on an input, which the hands will make at `ms`."""
    if runner.intents == _MAX_INTENTS:
        return
    slot = runner.intents
    runner.intents += 1
    while slot > 0 and runner.queue[slot - 1].ms > ms:
        if key <= Key.STOP and runner.queue[slot - 1].key <= Key.STOP:
            ms = runner.queue[slot - 1].ms  # a timing error never swaps two directions
            break
        copy(runner.queue[slot - 1], runner.queue[slot])
        slot -= 1
    runner.queue[slot].ms, runner.queue[slot].key = ms, key


@rule
def steer(runner: Runner, heading: int, ms: int) -> None:
    if heading != runner.intended:
        runner.intended = heading
        intend(runner, key_for(heading), ms)


@rule
def key_for(heading: int) -> int:
    if heading == 0:
        return Key.STOP.value
    return Key.LEFT.value if heading < 0 else Key.RIGHT.value


@rule
def place_at(sight: Sight, runner: Runner, ms: int) -> float:
    """Where the keys already decided on will have taken the player by `ms`."""
    x, heading, since = sight.x, runner.heading, sight.ms
    for index in range(runner.intents):
        intent = runner.queue[index]
        if intent.key <= Key.STOP and intent.ms < ms:
            x += heading * sight.speed * max(intent.ms - since, 0) / 1000
            heading, since = heading_of(intent.key), max(intent.ms, since)
    x += heading * sight.speed * (ms - since) / 1000
    return min(max(x, sight.half_body), WIDTH - sight.half_body)


@rule
def carry_out(runner: Runner, now_ms: int) -> None:
    """Plan the intents that are due before the next look, and then wait for that look."""
    made = 0
    while made < min(runner.intents, MAX_PLAN - 1) and runner.queue[made].ms < runner.next_look_ms:
        intent = runner.queue[made]
        plan(runner, intent.key, max(intent.ms - now_ms, 0))
        now_ms, made = max(intent.ms, now_ms), made + 1
        if intent.key <= Key.STOP:
            runner.heading = heading_of(intent.key)
    runner.intents -= made
    for index in range(runner.intents):
        copy(runner.queue[index + made], runner.queue[index])
    plan(runner, Key.NONE, runner.next_look_ms - now_ms)
