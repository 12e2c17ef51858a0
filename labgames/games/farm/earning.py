"""The rules by which money comes in."""

from labgames.core.compiling import rule
from labgames.games.farm.records import DOLLAR, MOST_MONEY, Farm, Params


@rule
def progress(farm: Farm, params: Params) -> int:
    """The money that trophies, bonuses and the win look at."""
    return farm.lifetime if params.by_lifetime else farm.wallet


@rule
def earn(farm: Farm, money: int) -> None:
    farm.wallet = min(farm.wallet + money, MOST_MONEY)
    farm.lifetime = min(farm.lifetime + money, MOST_MONEY)


@rule
def earn_by_clicks(farm: Farm, fruit: int, clicks: int) -> None:
    section = farm.sections[fruit]
    earn(farm, clicks * section.value)
    section.from_clicks = min(section.from_clicks + clicks * section.value, MOST_MONEY)
    farm.clicks += clicks


@rule
def earn_until(farm: Farm, ms: int, last_click_ms: int) -> None:
    """Move the clock to `ms`, with the Hands at work, and clicks up to `last_click_ms`."""
    passed, farm.ms = ms - farm.ms, ms
    earn(farm, farm.income * passed)
    for index in range(farm.unlocked):
        section = farm.sections[index]
        section.from_hands = min(section.from_hands + section.income * passed, MOST_MONEY)
    if farm.run_left > 0 and farm.run_next_ms <= last_click_ms:
        clicks = min((last_click_ms - farm.run_next_ms) // farm.run_gap_ms + 1, farm.run_left)
        earn_by_clicks(farm, farm.run_fruit, clicks)
        farm.run_left -= clicks
        farm.run_next_ms += clicks * farm.run_gap_ms


@rule
def update_section(farm: Farm, params: Params, index: int) -> None:
    """Work out a fruit's value and income from the upgrades that it has."""
    fruit, section = params.fruits[index], farm.sections[index]
    most = float(MOST_MONEY // 8)  # so that the incomes of all sections can be added
    section.value = fruit.value + int(min(fruit.arrow.gain * section.arrow.owned + 0.5, 4 * most))
    section.hand_rate = fruit.hand.gain * section.hand.owned
    a_click = DOLLAR if params.flat_hands else section.value
    farm.income -= section.income
    section.income = int(min(section.hand_rate * a_click / 1000 + 0.5, most))
    farm.income += section.income
