"""The bots of Let's Farm. They plan a run of clicks up to the next purchase, and jump to it."""

from typing import Annotated

from labgames.core.bots import SKILLS, Bot, Limits, Mind, Pace, plan
from labgames.core.compiling import rule
from labgames.core.game import WAIT
from labgames.core.luck import uniform, wobble
from labgames.core.parameters import Chance, Choice, Number
from labgames.games.farm.inputs import MAX_COUNT, encode
from labgames.games.farm.money import time_to_earn
from labgames.games.farm.records import Move, Sight
from labgames.games.farm.strategies import NOTHING, Strategy, best_fruit, choose

_SPELL_MS = 30_000  # the mean length of a spell of attention
_TIRING_MS = 600_000
_FIELD = -1  # where the pointer is, if not on a button


class Habits(Limits):
    fatigue: Annotated[
        float, Number("Each 10 minutes add this share to the gap between clicks", 0, 100)
    ]
    attention: Annotated[float, Chance("The share of the time spent playing", 0.01)]
    pattern_mistakes: Annotated[float, Chance("That a click in a pattern is wrong")]
    strategy: Annotated[
        str, Choice("What to buy next", tuple(one.name.lower() for one in Strategy))
    ]


class Farmer(Mind):
    fatigue: float
    attention: float
    pattern_mistakes: float
    strategy: Strategy
    spell_ends_ms: int
    pointer: int  # the input that a click would make now


@rule
def like_a_person(sight: Sight, farmer: Farmer) -> None:
    if sight.in_bonus:
        _follow_pattern(sight, farmer)
    elif sight.unlocked == 0:
        _press(farmer, encode(Move.UNLOCK.value, 0, 0, 0), 0)
        plan(farmer, WAIT, _ms(farmer.think_seconds))
    elif sight.ms >= farmer.spell_ends_ms:
        _look_away(sight, farmer)
    else:
        _work(sight, farmer)


@rule
def at_random(sight: Sight, farmer: Farmer) -> None:
    """A burst of clicks on any open fruit, then any button."""
    gap_ms, fruits = _ms(1 / farmer.taps_per_second), max(sight.unlocked, 1)
    fruit, clicks = int(uniform(farmer.luck) * fruits), int(uniform(farmer.luck) * 40)
    if sight.in_bonus:
        plan(farmer, encode(Move.PATTERN.value, fruit, 0, 0), gap_ms)
        return
    plan(farmer, encode(Move.CLICK_RUN.value, fruit, clicks, gap_ms), 0)
    move = Move.UNLOCK + int(uniform(farmer.luck) * 3)
    fruit = sight.unlocked if move == Move.UNLOCK else int(uniform(farmer.luck) * fruits)
    plan(farmer, encode(move, fruit, 1, 0), (clicks + 1) * gap_ms)


@rule
def _work(sight: Sight, farmer: Farmer) -> None:
    """Click the richest fruit until the next purchase is affordable, and buy it."""
    fruit = best_fruit(sight)
    value = sight.sections[fruit].value
    rate = farmer.taps_per_second * (1 - farmer.slip_chance)
    rate /= 1 + farmer.fatigue * sight.ms / _TIRING_MS
    if farmer.strategy == Strategy.IDLE and sight.income > 0:
        rate = 0.0
    move, bought, price = choose(sight, farmer.strategy, rate * farmer.attention, value)
    purchase = encode(move, bought, 1, 0)
    if price <= sight.wallet:
        _press(farmer, purchase, 0)
        return
    reach_ms = 0 if farmer.pointer == _FIELD else _ms(farmer.pointing_seconds)
    gap_ms, clicks = (max(_ms(1 / rate), 1), MAX_COUNT) if rate > 0.001 else (1, 0)
    need = min(price - sight.wallet, sight.to_bonus, sight.to_goal)
    wait_ms = time_to_earn(need, sight.income, value, reach_ms + gap_ms, gap_ms, clicks)
    buys = move != NOTHING and need == price - sight.wallet < sight.to_bonus
    if sight.ms + wait_ms > farmer.spell_ends_ms:
        wait_ms, buys = farmer.spell_ends_ms - sight.ms, False
    if clicks > 0 and wait_ms >= reach_ms + gap_ms:
        wait_ms -= reach_ms
        plan(farmer, encode(Move.CLICK_RUN.value, fruit, wait_ms // gap_ms, gap_ms), reach_ms)
        farmer.pointer = _FIELD
    if buys:
        _press(farmer, purchase, wait_ms + _ms(farmer.reaction_seconds))
    else:
        plan(farmer, WAIT, wait_ms)


@rule
def _press(farmer: Farmer, action: int, after_ms: int) -> None:
    """Click a button: a tap if the pointer is on it already, and otherwise a reach."""
    seconds = 1 / farmer.taps_per_second if farmer.pointer == action else farmer.pointing_seconds
    error_ms = wobble(farmer.luck, _ms(farmer.timing_error_seconds))
    plan(farmer, action, after_ms + max(_ms(seconds) + error_ms, 1))
    farmer.pointer = action


@rule
def _look_away(sight: Sight, farmer: Farmer) -> None:
    """Rest between two spells of attention. A pattern that opens meanwhile may run out."""
    away_ms = 0
    if farmer.spell_ends_ms > 0:
        away_ms = int(2 * uniform(farmer.luck) * _SPELL_MS * (1 / farmer.attention - 1))
    plan(farmer, WAIT, away_ms)
    farmer.spell_ends_ms = sight.ms + away_ms + int((0.5 + uniform(farmer.luck)) * _SPELL_MS)


@rule
def _follow_pattern(sight: Sight, farmer: Farmer) -> None:
    fruit = sight.next_in_pattern
    if uniform(farmer.luck) < farmer.pattern_mistakes:
        fruit = (fruit + 1) % sight.unlocked
    reading_ms = 0
    if sight.ms < sight.pattern_from_ms or farmer.pointer & 15 != Move.PATTERN:
        reading_ms = max(sight.pattern_from_ms - sight.ms, _ms(farmer.think_seconds))
    _press(farmer, encode(Move.PATTERN.value, fruit, 0, 0), reading_ms)


@rule
def _ms(seconds: float) -> int:
    return int(1000 * seconds + 0.5)


def _habits(skill: str, fatigue: float, attention: float, strategy: str) -> Habits:
    limits = SKILLS[skill]
    return Habits(
        **dict(limits),
        fatigue=fatigue,
        attention=attention,
        pattern_mistakes=limits.slip_chance,
        strategy=strategy,
    )


BOTS = {
    "random": Bot("random", at_random, Pace(taps_per_second=SKILLS["average"].taps_per_second)),
    "novice": Bot("novice", like_a_person, _habits("novice", 0.2, 0.75, "cheapest")),
    "average": Bot("average", like_a_person, _habits("average", 0.1, 0.9, "payback")),
    "expert": Bot("expert", like_a_person, _habits("expert", 0.05, 0.98, "payback_and_saving")),
}
