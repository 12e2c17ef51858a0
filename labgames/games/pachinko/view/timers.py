"""The time that is left on each of the state's timers."""

from labgames.games.pachinko.records import STEPS_A_SECOND, Machine, Phase


def seconds_until(machine: Machine, due_step: int) -> float:
    """A view only counts down to the rules' deadline. Between rounds, no time is left."""
    if machine.phase != Phase.PLAYING:
        return 0
    return max(int(due_step) - int(machine.step), 0) / STEPS_A_SECOND
