"""Pastry Shop's bots. All of them play with the arrow keys, and see only the screen."""

from labgames.bots.bot import Bot, Mind, plan
from labgames.bots.finding import Bots
from labgames.bots.limits import SKILLS, USUAL_PACE
from labgames.contract.luck import streak, uniform, wobble
from labgames.contract.rules import rule
from labgames.games.pastry.records import Batch, Key, Phase, Sight

_NO_TARGET = -1
# In choosing a batch, each step of the walk counts against it like this share of a progress bar.
_STEP_COST = 0.05


class Baker(Mind):
    attempt: int  # when the attempt that it last thought about began, plus 1; 0 at first
    bars_full: int  # how many bars were full then
    slipped: bool
    clean_keys: int  # until its next wrong key
    clean_looks: int  # until it next takes a burnt batch for a good one
    tap_ms: int
    error_ms: int
    reaction_ms: int


@rule
def like_a_person(sight: Sight, baker: Baker) -> None:
    """Fetch the food that is furthest behind, within a person's limits."""
    if sight.phase != Phase.PLAYING:
        plan(baker, Key.CONTINUE, 0)
        return
    if baker.attempt != sight.began_ms + 1 or baker.bars_full != sight.bars_full:
        baker.attempt, baker.bars_full = sight.began_ms + 1, sight.bars_full
        _think(baker)
        return
    target, waiting = _most_wanted(sight, _misreads(baker))
    delivers = _plan_keys(sight, baker, target)
    # It must look again after a sale that fills a bar, since it then stops to think.
    baker.rests = delivers and waiting == 1 and not _one_short(sight, target)

    reaction_ms = baker.reaction_ms
    if not baker.slipped:  # what has been on screen for a while needs no reacting to
        reaction_ms -= sight.ms - (0 if target == _NO_TARGET else sight.stations[target].since_ms)
    _time_keys(baker, reaction_ms)


@rule
def instantly(sight: Sight, baker: Baker) -> None:
    """Deliver every good batch in no time, and leave burnt ones.

    This is not the best play: serving a burnt batch costs a life, but frees its station sooner.
    """
    if sight.phase != Phase.PLAYING:
        plan(baker, Key.CONTINUE, 0)
    else:
        target, waiting = _most_wanted(sight, False)
        baker.rests = _plan_keys(sight, baker, target) and waiting == 1


@rule
def at_random(sight: Sight, baker: Baker) -> None:
    if sight.phase != Phase.PLAYING:
        plan(baker, Key.CONTINUE, 0)
    else:
        plan(baker, Key.UP + int(uniform(baker.luck) * 4), int(1000 / baker.taps_per_second))


@rule
def _plan_keys(sight: Sight, baker: Baker, target: int) -> bool:
    """Sell what is held, or else go for `target`. Returns whether the plan delivers `target`."""
    fetching = sight.held == Batch.NONE and not sight.at_counter
    if fetching:
        if target == _NO_TARGET:
            return False
        distance = abs(target - sight.column)
        # A long walk stops one spot short, to see that the batch is still good.
        for _ in range(distance - 1 if distance > 1 else distance):
            plan(baker, Key.LEFT if target < sight.column else Key.RIGHT, 0)
        if distance > 1:
            return False
        plan(baker, Key.UP, 0)
    if not sight.at_counter:
        plan(baker, Key.DOWN, 0)
    if not sight.at_counter or sight.held != Batch.NONE:
        plan(baker, Key.DOWN, 0)
    plan(baker, Key.UP, 0)
    return fetching


@rule
def _time_keys(baker: Baker, first_key_ms: int) -> None:
    """Give the planned keys a person's rhythm. A slip cuts the plan short."""
    baker.slipped = baker.clean_keys < baker.planned
    if baker.slipped:
        baker.planned, baker.rests = baker.clean_keys + 1, False
        step = baker.steps[baker.clean_keys]
        step.action = 1 + (step.action + int(uniform(baker.luck) * 3)) % 4  # another arrow
        baker.clean_keys = streak(baker.luck, baker.slip_chance)
    else:
        baker.clean_keys -= baker.planned
    gap_ms = max(baker.tap_ms, first_key_ms)
    for index in range(baker.planned):
        baker.steps[index].delay_ms = max(gap_ms + wobble(baker.luck, baker.error_ms), 1)
        gap_ms = baker.tap_ms


@rule
def _misreads(baker: Baker) -> bool:
    """Whether this look takes a burnt batch for a good one."""
    baker.clean_looks -= 1
    if baker.clean_looks >= 0:
        return False
    baker.clean_looks = streak(baker.luck, baker.slip_chance)
    return True


@rule
def _think(baker: Baker) -> None:
    baker.tap_ms = round(1000 / baker.taps_per_second)
    baker.error_ms = round(1000 * baker.timing_error_seconds)
    baker.reaction_ms = round(1000 * baker.reaction_seconds)
    baker.clean_keys = streak(baker.luck, baker.slip_chance)
    baker.clean_looks = streak(baker.luck, baker.slip_chance)
    plan(baker, Key.NONE, round(1000 * baker.think_seconds))


@rule
def _most_wanted(sight: Sight, takes_burnt_for_good: bool) -> tuple[int, int]:
    """The batch whose bar is emptiest, allowing for the walk, and how many batches wait."""
    best, best_worth, waiting = _NO_TARGET, -1.0, 0
    for food in range(sight.foods):
        station = sight.stations[food]
        if station.batch == Batch.GOOD or (takes_burnt_for_good and station.batch == Batch.BURNT):
            waiting += 1
            worth = -_STEP_COST * abs(food - sight.column)
            if station.sold < station.goal:
                worth += 2 - station.sold / station.goal
            if worth > best_worth:
                best, best_worth = food, worth
    return best, waiting


@rule
def _one_short(sight: Sight, food: int) -> bool:
    return sight.stations[food].sold + 1 == sight.stations[food].goal


BOTS = Bots(
    {
        "random": Bot("random", at_random, USUAL_PACE),
        **{skill: Bot(skill, like_a_person, limits) for skill, limits in SKILLS.items()},
        "perfect": Bot("perfect", instantly),
    }
)
