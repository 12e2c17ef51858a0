"""The tailoring puzzle's bots. All of them make the player's moves, and see only the screen."""

from typing import Annotated

from labgames.bots.bot import Bot, plan
from labgames.bots.finding import Bots
from labgames.bots.limits import SKILLS, USUAL_PACE, Limits
from labgames.contract.luck import uniform
from labgames.contract.rules import long_rule, rule
from labgames.designs.parameters import Choice, Count, Number, Switch
from labgames.games.tailoring.bots import fitting, tool_use
from labgames.games.tailoring.bots.memory import (
    COLOUR,
    FIRST_FIT,
    MAX_FORESIGHT,
    STYLES,
    Tailor,
    after,
)
from labgames.games.tailoring.moves import Verb, move, parts_of
from labgames.games.tailoring.records import HAND, MAX_PATCH, MAX_SLOTS, Phase, Sight
from labgames.games.tailoring.regions import COLUMNS, ROWS, STRIDE, area, load

# A move worth less than this is left, in the hope of a better patch.
_WORTH_WAITING_FOR = 3.0


class TailorLimits(Limits):
    style: Annotated[str, Choice("How it chooses a move", STYLES)]
    patches_seen: Annotated[int, Count("Patches that it weighs in one pause", 1, MAX_SLOTS)]
    foresight: Annotated[int, Count("Patches in a plan to finish an order", 1, MAX_FORESIGHT)]
    greed: Annotated[float, Number("The weight of a colour bonus; above 1 it waits", 0, 10)] = 1.0
    uses_tools: Annotated[bool, Switch("Whether it uses tools")] = True
    trash_under: Annotated[int, Count("It discards smaller patches", 0, MAX_PATCH + 1)] = 0
    lapse_over: Annotated[int, Count("It ignores larger orders", 0, 4 * COLUMNS * ROWS)] = 140


@long_rule
def like_a_person(sight: Sight, tailor: Tailor) -> None:
    """Think, point at a patch, turn it and point at its place. The table slides meanwhile."""
    if sight.phase != Phase.PLAYING:
        plan(tailor, Verb.CONTINUE.value, 0)
    elif tailor.wanted:
        _grab_and_finish(sight, tailor)
    elif sight.patches[HAND].serial or not (
        tailor.uses_tools and tool_use.uses_a_tool(sight, tailor)
    ):
        _think(sight, tailor)


@rule
def at_random(sight: Sight, tailor: Tailor) -> None:
    """Any move, at any place. It tries to place a patch more often than anything else."""
    luck = tailor.luck
    verb = (
        max(int(uniform(luck) * 2 * Verb.CONTINUE.value) - Verb.CONTINUE.value, 0)
        or Verb.PLACE.value
    )
    where = int(uniform(luck) * (sight.windows if verb == Verb.PLACE else sight.slots))
    cell = int(uniform(luck) * COLUMNS) + STRIDE * int(uniform(luck) * ROWS)
    action = move(verb, where, cell, int(uniform(luck) * 8))
    if sight.phase != Phase.PLAYING:  # no time passes between levels, so it must not wait
        plan(tailor, Verb.CONTINUE.value, 0)
    else:
        plan(tailor, action, int(1000 / tailor.taps_per_second))


@long_rule
def _think(sight: Sight, tailor: Tailor) -> None:
    """Weigh the held patch or else the next few on the table, from the end nearest the trash."""
    holding, waiting, scrap = sight.patches[HAND].serial > 0, 0, 0
    tailor.piece_count, passed = 0, tailor.skipped + _doomed(sight, tailor)
    for slot in range(HAND, -1, -1):
        patch = sight.patches[slot]
        if patch.serial and holding == (slot == HAND):
            waiting += 1
            if area(load(patch.whole)) < tailor.trash_under and not holding:
                scrap = patch.serial
            elif holding or 0 < waiting - passed <= tailor.patches_seen:
                fitting.look_at(sight, tailor, slot)
    fitting.choose(sight, tailor)
    crowded, seen_all = waiting >= sight.slots - 1, passed + tailor.patches_seen >= waiting
    stubborn = tailor.style == COLOUR and tailor.greed > 1
    picky = not holding and tailor.style != FIRST_FIT and (stubborn or not crowded)
    if tailor.worth <= (_WORTH_WAITING_FOR if picky else fitting.NOTHING):
        tailor.wanted = 0
    if scrap:
        tailor.wanted, tailor.turns, tailor.finish = scrap, 0, Verb.DISCARD.value
    if holding and not tailor.wanted:
        slot = tool_use.free_slot(sight)
        back = move(Verb.PUT_BACK.value, slot, 0, 0) if slot >= 0 else Verb.DISCARD.value
        after(tailor, tailor.reaction_seconds + tailor.pointing_seconds, back)
    elif holding:
        after(tailor, tailor.reaction_seconds, Verb.NONE.value)
    elif (
        tailor.wanted
        or (tailor.uses_tools and tool_use.cuts_a_patch(sight, tailor))
        or (seen_all and tool_use.clears_a_place(sight, tailor))
    ):
        tailor.skipped = 0
        after(tailor, tailor.think_seconds + tailor.pointing_seconds, Verb.NONE.value)
    else:
        tailor.rests = seen_all
        tailor.skipped = 0 if seen_all else tailor.skipped + tailor.patches_seen
        after(tailor, tailor.think_seconds if waiting else 0.0, Verb.NONE.value)


@rule
def _doomed(sight: Sight, tailor: Tailor) -> int:
    """How many patches may be pushed into the trash before its hand could reach them."""
    waiting = 0
    for slot in range(sight.slots):
        if sight.patches[slot].serial:
            waiting += 1
    beats = 1 + int(1000 * (tailor.think_seconds + tailor.pointing_seconds) / sight.patch_ms)
    return 0 if sight.stopped else max(min(beats - (sight.slots - waiting), waiting - 1), 0)


@long_rule
def _grab_and_finish(sight: Sight, tailor: Tailor) -> None:
    wanted, tailor.wanted = tailor.wanted, 0
    slot = HAND
    while slot >= 0 and sight.patches[slot].serial != wanted:
        slot -= 1
    if slot < 0:  # it went into the trash while the hand was on its way
        after(tailor, tailor.reaction_seconds, Verb.NONE.value)
        return
    if slot != HAND:
        plan(tailor, move(Verb.GRAB.value, slot, 0, 0), 0)
    turns = tailor.turns
    if uniform(tailor.luck) < tailor.slip_chance:
        turns += 1
    for _ in range(turns % 4):
        after(tailor, 1 / tailor.taps_per_second, move(Verb.TURN.value, 0, 1, 0))
    # Cutting takes a trip to the scissors, and then the marking of the cut.
    trips = 2 if parts_of(tailor.finish)[0] == Verb.CUT_HELD else 1
    after(tailor, trips * tailor.pointing_seconds, tailor.finish)


_METHODS = {
    "novice": ("first_fit", 3, 1),
    "average": ("best_fit", 4, 2),
    "expert": ("colour", 6, 3),
}

BOTS = Bots(
    {
        "random": Bot("random", at_random, USUAL_PACE),
        **{
            skill: Bot(
                skill,
                like_a_person,
                TailorLimits(
                    **dict(SKILLS[skill]), style=style, patches_seen=seen, foresight=foresight
                ),
            )
            for skill, (style, seen, foresight) in _METHODS.items()
        },
    }
)
