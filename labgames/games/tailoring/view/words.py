"""What the game says about a score and a goal."""

from labgames.games.tailoring.design import Tailoring

# One for each Earning.
EARNINGS = (
    *("Patches placed", "Orders completed", "In half the time", "In a quarter of the time"),
    *("One colour", "Two-tone", "Patches trashed", "Orders canceled"),
)


def goal(completed: int, canceled: int, design: Tailoring) -> str:
    return f"{completed} of {completed + canceled} done · need {design.win_share:.0%}"
