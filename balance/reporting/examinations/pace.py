"""Long waits."""

from collections.abc import Iterator

import numpy as np

from balance.analyses.waits import longest_waits
from balance.estimates.stats import estimate
from balance.presentation.wording import amount
from balance.reporting.charts import Bars
from balance.reporting.inquiry import Inquiry, on
from balance.reporting.problems import Note, Problem, Status
from balance.targets.measuring import LONGEST_WAIT
from labgames.designs.targets import Quantity, Target

OWN_COLUMN = "longest_wait"  # with which a game says for itself how many seconds a player waited
_LONG = {"seconds": 90, "moves": 30}
_THE_WHOLE_GAME = 0.9  # one move from start to end is no wait, but a mindless way to play


def waits(inquiry: Inquiry) -> Iterator[Problem | Note]:
    level = inquiry.levels[-1] if inquiry.game.keeps_progress else None
    played = inquiry.played("average", level)
    if has_own := OWN_COLUMN in played:
        longest = played[OWN_COLUMN]
    elif inquiry.has_choices:
        longest = longest_waits(inquiry.plan("average", level))
    else:
        yield Note(Status.NOT_EXAMINED, "Waits: the player has nothing to choose.")
        return
    unit = "seconds" if has_own or inquiry.game.is_timed else "moves"
    found, most = estimate(longest), _LONG[unit]
    wait = "wait" if unit == "seconds" else "stretch of one repeated move"
    words = f"average's longest {wait}{on(level)} is {amount(found, unit)}"
    if unit == "moves" and found.estimate > max(_THE_WHOLE_GAME * played[unit].mean(), most):
        return
    if found.high <= most:
        yield Note(Status.SOUND, f"There is no long wait: {words}.")
    elif not found.low > most:
        yield Note(Status.UNDECIDED, f"Whether waits are too long: {words}.")
    else:
        longest_wait = Quantity(OWN_COLUMN if has_own else LONGEST_WAIT, level=level)
        short = Target(
            f"the longest {wait} is at most {most} {unit}", (longest_wait,), "", 0, most, ""
        )
        is_clear = has_own or unit == "moves"
        meaning = "" if is_clear else " All that time, the player idles or repeats one move."
        typical = -np.abs(longest - np.nanmedian(longest))
        yield Problem(
            "wait",
            f"Players wait {found.estimate:,.0f} {unit} with nothing new to do",
            f"In a game, {words}.{meaning}",
            found,
            len(longest),
            "average",
            Bars(
                f"longest wait ({unit})", {"average": found}, False, ["average"], (0, most), "short"
            ),
            inquiry.example("average", level, typical, "a game with a typical wait"),
            level,
            aims=[[short]],
            advice="Put something to buy or to decide into that stretch.",
        )
