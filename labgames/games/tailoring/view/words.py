"""What the game says about a score and a goal."""

from labgames.games.tailoring.records import Workshop
from labgames.games.tailoring.rules import scoring

# One for each Earning.
EARNINGS = (
    *("Patches placed", "Orders completed", "In half the time", "In a quarter of the time"),
    *("One colour", "Two-tone", "Patches trashed", "Orders canceled"),
)


def goal(shop: Workshop, hangers: int, share: float) -> tuple[str, bool]:
    """How the game stands, and whether filling every hanger that is left would win it."""
    hopeful = scoring.wins(shop.completed + hangers - shop.hung, shop.canceled, share)
    aim = f"need {share:.0%}" if hopeful else "cannot win"
    return f"{shop.completed} done, {shop.canceled} lost · {aim}", hopeful
