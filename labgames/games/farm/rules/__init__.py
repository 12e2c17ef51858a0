"""The rules of Let's Farm: clicking, Locks, upgrades, trophies, bonuses and the win."""

from labgames.contract.rules import rule
from labgames.games.farm.design import HandPays, ProgressBasis
from labgames.games.farm.inputs import decode
from labgames.games.farm.params import Params
from labgames.games.farm.records import DOLLAR, NOT_FOR_SALE, NOT_YET, Farm, Move, Offer, Sight
from labgames.games.farm.rules import bonuses
from labgames.games.farm.rules.earning import (
    earn_by_clicks,
    earn_until,
    may_earn,
    progress,
    time_until,
    update_section,
)
from labgames.games.farm.rules.money import price_of, quote

_GLANCE_MS = 1000  # the wallet never stands still, so a bot that rests looks again this often


@rule
def start(farm: Farm, params: Params) -> None:
    farm.wallet = farm.lifetime = params.first_wallet
    farm.first_purchase_ms = NOT_YET
    for index in range(params.fruit_count):
        fruit, section = params.fruits[index], farm.sections[index]
        _reprice(section.arrow, fruit.arrow.base_cost)
        _reprice(section.hand, fruit.hand.base_cost)
        update_section(farm, params, index)
    _settle(farm, params)


@rule
def act(farm: Farm, params: Params, action: int) -> None:
    move, fruit, count, gap_ms, lead_ms = decode(action)
    if action < 0 or fruit >= params.fruit_count:
        return
    farm.run_left = 0  # any input ends a run of clicks
    if farm.in_bonus:  # a modal: the field takes no clicks
        if move == Move.PATTERN:
            bonuses.follow(farm, params, fruit)
            _settle(farm, params)
    elif move == Move.UNLOCK and fruit == farm.unlocked:
        _unlock(farm, params)
        _settle(farm, params)
    elif fruit < farm.unlocked:
        if move == Move.CLICK:
            earn_by_clicks(farm, fruit, 1)
            _settle(farm, params)
        elif move == Move.CLICK_RUN and gap_ms > 0:
            farm.run_fruit, farm.run_left = fruit, count
            farm.run_gap_ms, farm.run_next_ms = gap_ms, farm.ms + lead_ms + gap_ms
        elif move == Move.ARROW or move == Move.HAND:
            _buy(farm, params, fruit, move == Move.ARROW, count)


@rule
def advance(farm: Farm, params: Params, until_ms: int) -> None:
    while not farm.done and farm.ms < until_ms:
        stop_ms = min(until_ms, farm.pattern_until_ms) if farm.in_bonus else until_ms
        need = farm.milestone - progress(farm, params)
        if may_earn(farm, need, stop_ms):
            stop_ms = min(stop_ms, farm.ms + time_until(farm, need))
            # Within a millisecond the Hands come first, as they do before any input.
            earn_until(farm, stop_ms, stop_ms - 1)
            _settle(farm, params)
        earn_until(farm, stop_ms, stop_ms)
        _settle(farm, params)


@rule
def observe(farm: Farm, params: Params, sight: Sight) -> None:
    sight.ms, sight.wallet, sight.income = farm.ms, farm.wallet, farm.income
    sight.goal, sight.to_goal = params.goal, params.goal - progress(farm, params)
    sight.to_bonus = bonuses.next_amount(farm, params) - progress(farm, params)
    sight.by_lifetime = params.progress_basis == ProgressBasis.LIFETIME
    sight.flat_hands = params.hand_pays == HandPays.FLAT_MONEY
    sight.unlocked, sight.lock_cost, sight.lock_value = farm.unlocked, NOT_FOR_SALE, 0
    if farm.unlocked < params.fruit_count:
        locked = params.fruits[farm.unlocked]
        sight.lock_cost, sight.lock_value = locked.unlock_cost, locked.value
    sight.in_bonus = farm.in_bonus
    if farm.in_bonus:
        sight.pattern_length = params.bonuses[farm.chances_used - 1].length
        sight.followed, sight.pattern_from_ms = farm.followed, farm.pattern_from_ms
        for step in range(sight.pattern_length):
            sight.pattern[step] = farm.pattern[step]
    for index in range(farm.unlocked):
        fruit, section, seen = params.fruits[index], farm.sections[index], sight.sections[index]
        seen.value, seen.hand_rate = section.value, section.hand_rate
        seen.arrow_price, seen.arrow_gain = section.arrow.price, fruit.arrow.gain
        seen.hand_price, seen.hand_gain = section.hand.price, fruit.hand.gain


@rule
def _unlock(farm: Farm, params: Params) -> None:
    cost = params.fruits[farm.unlocked].unlock_cost
    if farm.wallet >= cost:
        if params.unlock_spends:
            farm.wallet -= cost
        farm.sections[farm.unlocked].opened_ms = farm.ms
        farm.sections[farm.unlocked].earned_before = farm.lifetime
        farm.unlocked += 1
        farm.milestone = 0  # look again, since opening the last Lock may make a bonus due
        _end_wait(farm)


@rule
def _buy(farm: Farm, params: Params, fruit: int, arrow: bool, count: int) -> None:
    offer = farm.sections[fruit].arrow if arrow else farm.sections[fruit].hand
    upgrade = params.fruits[fruit].arrow if arrow else params.fruits[fruit].hand
    bought, total, next_price = quote(offer, upgrade.growth, count, farm.wallet)
    if total <= farm.wallet and total < NOT_FOR_SALE:
        farm.wallet -= total
        offer.owned += bought
        _reprice(offer, next_price)
        update_section(farm, params, fruit)
        if farm.purchases == 0:
            farm.first_purchase_ms = farm.ms
        farm.purchases += bought
        _end_wait(farm)


@rule
def _reprice(offer: Offer, exact_price: float) -> None:
    offer.exact_price = min(exact_price, float(NOT_FOR_SALE))
    offer.price = price_of(exact_price, offer.owned)


@rule
def _end_wait(farm: Farm) -> None:
    farm.longest_wait_ms = max(farm.longest_wait_ms, farm.ms - farm.last_purchase_ms)
    farm.last_purchase_ms = farm.ms


@rule
def _settle(farm: Farm, params: Params) -> None:
    """Close a pattern that has run out, and give any trophy, bonus or win that is due."""
    if farm.in_bonus and farm.ms >= farm.pattern_until_ms:
        bonuses.close(farm)
    if progress(farm, params) >= farm.milestone:
        _pass_milestones(farm, params)
    farm.next_event_ms = farm.ms + _GLANCE_MS


@rule
def _pass_milestones(farm: Farm, params: Params) -> None:
    reached = progress(farm, params)
    while farm.trophies < params.trophy_count and reached >= params.trophies[farm.trophies].amount:
        farm.trophy_ms[farm.trophies] = farm.ms
        farm.trophies += 1
    if reached >= params.goal:
        farm.done, farm.won, farm.in_bonus, farm.run_left = True, True, False, 0
        farm.score = farm.lifetime // DOLLAR
    elif reached >= bonuses.next_amount(farm, params):
        bonuses.offer(farm, params)
    farm.milestone = min(params.goal, bonuses.next_amount(farm, params))
    if farm.trophies < params.trophy_count:
        farm.milestone = min(farm.milestone, params.trophies[farm.trophies].amount)
