"""What a tailoring bot keeps in mind, and how long its hands take."""

from typing import Annotated

from labgames.bots.bot import Mind, plan
from labgames.contract.luck import wobble
from labgames.contract.records import Capacity
from labgames.contract.rules import long_rule, rule
from labgames.games.tailoring.moves import move
from labgames.games.tailoring.patterns.solver import Piece, Search, Step
from labgames.games.tailoring.records import MAX_SLOTS

STYLES = ("first_fit", "best_fit", "colour")
FIRST_FIT, BEST_FIT, COLOUR = range(len(STYLES))
MAX_FORESIGHT = 4


class Tailor(Mind):
    style: int
    patches_seen: int
    foresight: int
    greed: float
    uses_tools: bool
    trash_under: int
    lapse_over: int
    skipped: int  # patches on the table that it has looked at in vain since its last move
    # What it has chosen to do, once its hand reaches the patch `wanted`.
    wanted: int
    turns: int
    finish: int  # the move that follows the turns
    worth: float
    # The patches that it is looking at, each turned every way, and room to plan with them.
    piece_count: int
    pieces: Annotated[list[Piece], Capacity(4 * MAX_SLOTS)]
    search: Search
    trail: Annotated[list[Step], Capacity(MAX_FORESIGHT + 1)]
    memo: Annotated[list[int], Capacity(1)]


@long_rule
def after(tailor: Tailor, seconds: float, action: int) -> None:
    """Plan a move, with a person's error in its timing."""
    error_ms = wobble(tailor.luck, round(1000 * tailor.timing_error_seconds))
    plan(tailor, action, max(round(1000 * seconds) + error_ms, 1))


@rule
def drag_tool(tailor: Tailor, verb: int, window: int, detail: int, extra: int) -> None:
    """Decide, point at the toolbox, and point at the target."""
    seconds = tailor.think_seconds + 2 * tailor.pointing_seconds
    after(tailor, seconds, move(verb, window, detail, extra))
