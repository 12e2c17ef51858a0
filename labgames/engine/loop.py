"""The loop in which a bot plays, on either backend."""

import types
from collections.abc import Callable
from typing import Any, cast

from labgames.bots.bot import MAX_PLAN, Mind, plan
from labgames.contract.game import WAIT, Rules, State
from labgames.contract.luck import BOT_STREAM, reseed
from labgames.contract.records import Record
from labgames.contract.rules import rule

# A bot that makes this many decisions while no time passes is stuck, and its run is cut off.
MAX_IDLE_DECISIONS = 10_000

rules = cast(Rules, None)  # bound to a game's rules in that game's copy


class Seat:
    """The fields of one run. The bot is handed `sight` and `mind`, so it cannot reach the state."""

    state: State
    sight: Record
    mind: Mind
    started: bool
    has_plan: bool
    next_step: int  # in the bot's plan
    last_step_ms: int
    wake_ms: int  # the first event after the bot's last look
    idle_decisions: int
    logged: int
    never: int  # its habit: a choice that it skips, or WAIT
    always: int  # and an input that it adds to every plan, or WAIT
    onward: int
    choice_bits: int
    waits_between_levels: bool


@rule
def keep_habit(seat: Seat) -> None:
    mind = seat.mind
    for index in range(mind.planned):
        if mind.steps[index].action & seat.choice_bits == seat.never:
            mind.steps[index].action = seat.onward  # so that it is not stuck in a shop
            if seat.waits_between_levels:
                seat.idle_decisions = MAX_IDLE_DECISIONS
    if seat.always != WAIT and 0 <= mind.planned < MAX_PLAN:
        mind.rests |= mind.planned == 0
        plan(mind, seat.always, 0)


def for_rules(bound: object) -> Callable[..., None]:
    """A copy of `_play_on` that calls the four functions of `bound`."""
    module = types.ModuleType("rules")  # Numba resolves a module's functions when it compiles
    vars(module).update(vars(bound))
    return types.FunctionType(_play_on.__code__, {**globals(), "rules": module})


def _play_on(
    decide: Callable[[Any, Any], None], seats: list[Seat], params: Any, until_ms: int, log: Any
) -> None:
    """Play each seat until it ends or its clock reads `until_ms`. A later call carries on.

    A run's inputs go into `log` as rows of (ms, input), as far as it has room.
    """
    for seat in seats:
        state, mind = seat.state, seat.mind
        if not seat.started:
            reseed(mind.luck, state.seed, state.run, BOT_STREAM)
            rules.start(state, params)
            seat.started = True
        while not state.done and seat.idle_decisions < MAX_IDLE_DECISIONS:
            if seat.has_plan:
                seat.has_plan, index, last_step_ms = False, seat.next_step, seat.last_step_ms
            else:
                seat.wake_ms, mind.planned, mind.rests = state.next_event_ms, 0, False
                seat.idle_decisions += 1
                rules.observe(state, params, seat.sight)
                decide(seat.sight, mind)
                if seat.never != WAIT or seat.always != WAIT:
                    keep_habit(seat)
                index, last_step_ms = 0, state.ms
            began_ms, planned, paused = state.ms, max(mind.planned, 0), False
            # Resting, which skips the idle time, is one more step after those planned.
            steps = planned + (mind.rests | (planned == 0))
            while index < steps:
                if index < planned:
                    step = mind.steps[index]
                    action, due_ms = step.action, last_step_ms + max(step.delay_ms, 0)
                else:
                    action, due_ms = WAIT, max(seat.wake_ms, last_step_ms)
                rules.advance(state, params, min(due_ms, until_ms))
                if state.ms < due_ms:
                    # Unless it is our own stop, the screen changed and the bot must look again.
                    paused = state.ms == until_ms
                    break
                index, last_step_ms = index + 1, due_ms
                if action != WAIT and not state.done:
                    rules.act(state, params, action)
                    if len(log) > 0 and seat.logged < len(log):
                        log[seat.logged, 0], log[seat.logged, 1] = due_ms, action
                        seat.logged += 1
                if state.done:
                    break
            if state.ms > began_ms:
                seat.idle_decisions = 0
            if paused:
                seat.has_plan, seat.next_step, seat.last_step_ms = True, index, last_step_ms
                break
