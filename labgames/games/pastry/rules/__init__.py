"""The rules of Pastry Shop: the piece, the counter, the clock and the campaign."""

from labgames.contract.game import NEVER
from labgames.contract.luck import reseed
from labgames.contract.rules import rule
from labgames.games.pastry.design import LastLife, Overflow
from labgames.games.pastry.params import Params
from labgames.games.pastry.records import MAX_LEVELS, Batch, Key, Phase, Reason, Shop, Sight
from labgames.games.pastry.rules import kitchen


@rule
def start(shop: Shop, params: Params) -> None:
    shop.level, shop.lives = params.first_level, params.first_lives
    _begin_attempt(shop, params)


@rule
def act(shop: Shop, params: Params, key: int) -> None:
    if shop.phase != Phase.PLAYING:
        _choose_next_attempt(shop, params, key)
    elif Key.UP <= key <= Key.RIGHT:
        shop.taps += 1
        if key == Key.LEFT:
            shop.column = max(shop.column - 1, 0)
        elif key == Key.RIGHT:
            shop.column = min(shop.column + 1, params.levels[shop.level].food_count - 1)
        elif key == Key.UP and not shop.at_counter:
            _pick_up(shop)
        elif key == Key.DOWN and shop.at_counter:
            _serve(shop, params)
        else:
            shop.at_counter = key == Key.DOWN


@rule
def advance(shop: Shop, params: Params, until_ms: int) -> None:
    """Let time pass. The clock stands still between attempts."""
    while shop.phase == Phase.PLAYING and shop.next_event_ms <= until_ms:
        shop.ms = shop.next_event_ms
        if shop.ms == shop.deadline_ms:
            _run_out_of_time(shop, params)
        else:
            _tend_kitchen(shop, params)
    if shop.phase == Phase.PLAYING:
        shop.ms = max(shop.ms, until_ms)


@rule
def observe(shop: Shop, params: Params, sight: Sight) -> None:
    level = params.levels[shop.level]
    sight.ms, sight.began_ms, sight.deadline_ms = shop.ms, shop.began_ms, shop.deadline_ms
    sight.phase, sight.lives, sight.foods = shop.phase, shop.lives, level.food_count
    sight.bars_full = shop.bars_full
    sight.column, sight.at_counter, sight.held = shop.column, shop.at_counter, shop.held
    for food in range(level.food_count):
        station, seen = shop.stations[food], sight.stations[food]
        seen.batch, seen.since_ms = station.batch, station.since_ms
        seen.sold, seen.goal = station.sold, level.foods[food].goal


@rule
def _begin_attempt(shop: Shop, params: Params) -> None:
    level = params.levels[shop.level]
    # A stream for each attempt, so that its luck does not depend on how the others went.
    reseed(shop.luck, shop.seed, shop.run, 1 + shop.level + MAX_LEVELS * shop.attempts[shop.level])
    shop.attempts[shop.level] += 1
    shop.phase, shop.score_before = Phase.PLAYING, shop.score
    shop.began_ms = shop.ms
    shop.next_roll_ms = shop.ms
    shop.deadline_ms = shop.ms + level.time_limit_ms
    shop.column, shop.at_counter, shop.held = 0, False, Batch.NONE
    shop.missing, shop.bars_full, shop.bag_left, shop.next_change_ms = 0, 0, 0, NEVER
    for food in range(level.food_count):
        station = shop.stations[food]
        kitchen.empty(shop, station)
        station.sold, station.in_bag, station.owed = 0, 0, 0.0
        station.fresh_ms, station.longest_drought_ms, station.goal_met_ms = shop.ms, 0, shop.ms
        shop.missing += level.foods[food].goal
        if level.foods[food].goal == 0:
            shop.bars_full += 1
    _tend_kitchen(shop, params)


@rule
def _tend_kitchen(shop: Shop, params: Params) -> None:
    """Do what is due at this instant: batches burn or are thrown out, and then comes the roll."""
    level = params.levels[shop.level]
    if shop.next_change_ms == shop.ms:
        kitchen.age(shop, params, level)
    if shop.next_roll_ms == shop.ms:
        kitchen.roll(shop, params, level)
        shop.next_roll_ms += level.spawn_interval_ms
    shop.next_event_ms = min(shop.next_roll_ms, shop.next_change_ms, shop.deadline_ms)
    if shop.missing == 0:  # the last batch left to sell may have just burnt
        _close_kitchen(shop, params)


@rule
def _pick_up(shop: Shop) -> None:
    station = shop.stations[shop.column]
    if shop.held == Batch.NONE and station.batch != Batch.NONE:
        shop.held, shop.held_food = station.batch, shop.column
        kitchen.empty(shop, station)


@rule
def _serve(shop: Shop, params: Params) -> None:
    served, shop.held = shop.held, Batch.NONE
    if served == Batch.BURNT:
        shop.burnt_served += 1
        shop.lives = max(shop.lives - 1, 0)
        if shop.lives == 0 and params.last_life == LastLife.ENDS_GAME:
            shop.phase, shop.done, shop.reason = Phase.FAILED, True, Reason.OUT_OF_LIVES
    elif served == Batch.GOOD:
        station = shop.stations[shop.held_food]
        goal = params.levels[shop.level].foods[shop.held_food].goal
        station.sold += 1
        if station.sold <= goal:
            shop.missing -= 1
            if station.sold == goal:
                shop.bars_full += 1
            shop.score += params.score.batch
            station.goal_met_ms = shop.ms
        if shop.missing == 0:
            _close_kitchen(shop, params)


@rule
def _close_kitchen(shop: Shop, params: Params) -> None:
    """Every goal is met: the kitchen stops, and the level is won once nothing is left to sell."""
    shop.next_roll_ms = NEVER
    unsold = shop.held == Batch.GOOD
    for food in range(params.levels[shop.level].food_count):
        if shop.stations[food].batch == Batch.GOOD:
            unsold = True
    if unsold and params.overflow == Overflow.MUST_SELL:
        return
    shop.phase = Phase.CLEARED
    shop.score += (shop.deadline_ms - shop.ms) // 1000 * params.score.second_left
    if shop.level == params.last_level:
        shop.score += shop.lives * params.score.life_left
        shop.done, shop.won, shop.reason = True, True, Reason.GOALS_MET


@rule
def _run_out_of_time(shop: Shop, params: Params) -> None:
    shop.phase = Phase.FAILED
    if params.timeout_costs_life:
        shop.lives = max(shop.lives - 1, 0)
    if shop.lives == 0 or params.one_attempt:
        shop.done, shop.reason = True, Reason.OUT_OF_TIME


@rule
def _choose_next_attempt(shop: Shop, params: Params, key: int) -> None:
    if key == Key.CONTINUE and shop.phase == Phase.CLEARED:
        shop.level += 1
    elif key == Key.CONTINUE:
        shop.score = shop.score_before  # so that failing on purpose earns nothing
        shop.retries += 1
    elif key == Key.RESTART and shop.phase == Phase.FAILED:
        shop.level, shop.lives, shop.score = 0, params.lives, 0
    else:
        return
    _begin_attempt(shop, params)
