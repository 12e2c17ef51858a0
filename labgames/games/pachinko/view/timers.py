"""The time that is left on each of the state's timers."""

from typing import NamedTuple

from labgames.games.pachinko.records import STEPS_A_SECOND, Machine, Phase


class Timers(NamedTuple):
    """In seconds. The rules set each deadline, and a view only counts down to it."""

    boost: float
    armor: float
    rush: float
    safe: float


def timers(machine: Machine) -> Timers:
    """All are 0 between rounds, when the steps stand still."""
    deadlines = machine.boost_until, machine.armor_until, machine.rush_until, machine.safe_until
    step, playing = int(machine.step), machine.phase == Phase.PLAYING
    return Timers(
        *(max(int(due) - step, 0) / STEPS_A_SECOND if playing else 0 for due in deadlines)
    )
