"""What a person's hands and attention can do."""

from typing import Annotated

from labgames.designs.parameters import Chance, Number, Seconds
from labgames.designs.schema import Schema


class Pace(Schema):
    taps_per_second: Annotated[float, Number("Keys or clicks a second", 0.1, 100)]


class Limits(Pace):
    """What a person can do. The three skills have the same limits in every game."""

    reaction_seconds: Annotated[float, Seconds("From a change on screen to the first key", 0, 60)]
    timing_error_seconds: Annotated[float, Seconds("Deviation of each key's timing", 0, 10)]
    pointing_seconds: Annotated[float, Seconds("To move the pointer to a target", 0, 60)]
    think_seconds: Annotated[float, Seconds("A pause to make a plan", 0, 60)]
    slip_chance: Annotated[float, Chance("That an input is the wrong one")]


# Our own models, set around published figures. They are not fitted to any player.
SKILLS = {
    skill: Limits.model_validate(dict(zip(Limits.model_fields, row, strict=True)))
    for skill, row in {
        # taps, reaction, timing error, pointing, think, slips
        "novice": (3.0, 0.45, 0.090, 1.5, 2.50, 0.040),
        "average": (4.5, 0.29, 0.050, 1.1, 1.35, 0.015),
        "expert": (7.0, 0.23, 0.035, 0.7, 0.60, 0.005),
    }.items()
}
USUAL_PACE = Pace(taps_per_second=SKILLS["average"].taps_per_second)
