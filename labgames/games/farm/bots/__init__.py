"""The bots of Let's Farm. They plan a run of clicks up to the next purchase, and jump to it."""

from typing import Annotated

from labgames.bots.bot import MAX_PLAN, Bot, Mind, plan
from labgames.bots.finding import Bots
from labgames.bots.limits import SKILLS, USUAL_PACE, Limits
from labgames.contract.game import WAIT
from labgames.contract.luck import uniform, wobble
from labgames.contract.rules import rule
from labgames.designs.parameters import Chance, Choice, Number
from labgames.games.farm.bots.strategies import NOTHING, Strategy, best_fruit, choose
from labgames.games.farm.inputs import MAX_COUNT, encode, led_in
from labgames.games.farm.records import Move, Sight
from labgames.games.farm.rules.money import time_to_earn

_SPELL_MS = 30_000  # about how long a spell of attention lasts
_TIRING_MS = 600_000
_FIELD = -1  # where the pointer is, if not on a button


class FarmerLimits(Limits):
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
    tap_ms: int
    pointing_ms: int
    reaction_ms: int
    error_ms: int
    # This spell of attention.
    spell_began_ms: int
    spell_ends_ms: int
    gap_ms: int  # between clicks on a fruit; 0 if it cannot click
    click_rate: float  # a second, rests included
    pointer: int  # the input that a click would make now


@rule
def like_a_person(sight: Sight, farmer: Farmer) -> None:
    if farmer.tap_ms == 0:
        _sit_down(sight, farmer)
    elif sight.in_bonus:
        _follow_pattern(sight, farmer)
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
    value, gap_ms = sight.sections[fruit].value, farmer.gap_ms
    clicking = gap_ms > 0 and not (farmer.strategy == Strategy.IDLE and sight.income > 0)
    click_rate, most_clicks = (farmer.click_rate, MAX_COUNT) if clicking else (0.0, 0)
    move, bought, price = choose(sight, farmer.strategy, click_rate, value)
    purchase, short = encode(move, bought, 1, 0), price - sight.wallet
    buys = move != NOTHING and short < min(sight.to_bonus, sight.to_goal)
    wait_ms, tired = 0, False
    if short > 0:
        reach_ms = 0 if farmer.pointer == _FIELD else farmer.pointing_ms
        need = min(short, sight.to_bonus, sight.to_goal)
        wait_ms = time_to_earn(need, sight.income, value, reach_ms + gap_ms, gap_ms, most_clicks)
        # It will put off a rest to make a purchase, but not for long.
        tired = sight.ms + wait_ms > farmer.spell_ends_ms + _SPELL_MS
        if tired:
            wait_ms, buys = max(farmer.spell_ends_ms - sight.ms, 1), False
        if clicking and wait_ms >= reach_ms + gap_ms:
            run = encode(Move.CLICK_RUN.value, fruit, (wait_ms - reach_ms) // gap_ms, gap_ms)
            plan(farmer, led_in(run, reach_ms), 0)
            farmer.pointer = _FIELD
        if buys:
            wait_ms += farmer.reaction_ms
    if buys:
        wait_ms = _press(farmer, purchase, wait_ms)
    else:
        plan(farmer, WAIT, wait_ms)
    if (buys or tired) and sight.ms + wait_ms >= farmer.spell_ends_ms:
        _look_away(farmer, sight.ms + wait_ms)


@rule
def _press(farmer: Farmer, action: int, after_ms: int) -> int:
    """Click a button: a tap if the pointer is on it already, and otherwise a reach."""
    move_ms = farmer.tap_ms if farmer.pointer == action else farmer.pointing_ms
    delay_ms = after_ms + max(move_ms + wobble(farmer.luck, farmer.error_ms), 1)
    plan(farmer, action, delay_ms)
    farmer.pointer = action
    return delay_ms


@rule
def _sit_down(sight: Sight, farmer: Farmer) -> None:
    """Open the first Lock, unless it takes over from someone who has, and take in the game."""
    farmer.tap_ms = _ms(1 / farmer.taps_per_second)
    farmer.pointing_ms = _ms(farmer.pointing_seconds)
    farmer.reaction_ms = _ms(farmer.reaction_seconds)
    farmer.error_ms = _ms(farmer.timing_error_seconds)
    if sight.unlocked == 0:
        _press(farmer, encode(Move.UNLOCK.value, 0, 0, 0), 0)
    plan(farmer, WAIT, _ms(farmer.think_seconds))
    _begin_spell(farmer, sight.ms)


@rule
def _look_away(farmer: Farmer, ms: int) -> None:
    """Rest, in proportion to the spell just played. A pattern that opens meanwhile may run out."""
    earned_ms = (ms - farmer.spell_began_ms) * (1 / farmer.attention - 1)
    away_ms = int(2 * uniform(farmer.luck) * earned_ms)
    plan(farmer, WAIT, away_ms)
    _begin_spell(farmer, ms + away_ms)


@rule
def _begin_spell(farmer: Farmer, ms: int) -> None:
    length_ms = int((0.5 + uniform(farmer.luck)) * _SPELL_MS)
    farmer.spell_began_ms, farmer.spell_ends_ms = ms, ms + length_ms
    tiredness = 1 + farmer.fatigue * (ms + length_ms / 2) / _TIRING_MS
    rate = farmer.taps_per_second * (1 - farmer.slip_chance) / tiredness  # a slip misses the fruit
    farmer.gap_ms = _ms(1 / rate) if rate > 0.001 else 0
    farmer.click_rate = rate * farmer.attention


@rule
def _follow_pattern(sight: Sight, farmer: Farmer) -> None:
    """Read what is left of the pattern, and click through it."""
    pause_ms = 0
    if sight.followed == 0:
        pause_ms = max(sight.pattern_from_ms - sight.ms, _ms(farmer.think_seconds))
    for step in range(sight.followed, min(sight.pattern_length, sight.followed + MAX_PLAN)):
        wrong = uniform(farmer.luck) < farmer.pattern_mistakes
        fruit = (sight.pattern[step] + 1) % sight.unlocked if wrong else sight.pattern[step]
        _press(farmer, encode(Move.PATTERN.value, fruit, 0, 0), pause_ms)
        pause_ms = 0
        if wrong:
            return


@rule
def _ms(seconds: float) -> int:
    return int(1000 * seconds + 0.5)


def _limits(skill: str, fatigue: float, attention: float, strategy: str) -> FarmerLimits:
    limits = SKILLS[skill]
    return FarmerLimits(
        **dict(limits),
        fatigue=fatigue,
        attention=attention,
        pattern_mistakes=limits.slip_chance,
        strategy=strategy,
    )


BOTS = Bots(
    {
        "random": Bot("random", at_random, USUAL_PACE),
        "novice": Bot("novice", like_a_person, _limits("novice", 0.2, 0.75, "cheapest")),
        "average": Bot("average", like_a_person, _limits("average", 0.1, 0.9, "payback")),
        "expert": Bot("expert", like_a_person, _limits("expert", 0.05, 0.98, "payback_and_saving")),
    }
)
