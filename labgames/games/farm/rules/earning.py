"""The rules by which money comes in."""

from labgames.contract.rules import rule
from labgames.games.farm.design import HandPays, ProgressBasis
from labgames.games.farm.params import Params
from labgames.games.farm.records import DOLLAR, MOST_MONEY, Farm
from labgames.games.farm.rules.money import time_to_earn


@rule
def progress(farm: Farm, params: Params) -> int:
    """The money that trophies, bonuses and the win look at."""
    return farm.lifetime if params.progress_basis == ProgressBasis.LIFETIME else farm.wallet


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
    if farm.run_left > 0 and farm.run_next_ms <= last_click_ms:
        clicks = farm.run_left
        if farm.run_next_ms + (clicks - 1) * farm.run_gap_ms > last_click_ms:
            clicks = (last_click_ms - farm.run_next_ms) // farm.run_gap_ms + 1
        earn_by_clicks(farm, farm.run_fruit, clicks)
        farm.run_left -= clicks
        farm.run_next_ms += clicks * farm.run_gap_ms


@rule
def may_earn(farm: Farm, need: int, ms: int) -> bool:
    """False only if `need` surely cannot come in by `ms`. It is far cheaper than `time_until`."""
    by_clicks = float(farm.run_left) * farm.sections[farm.run_fruit].value
    return float(farm.income) * (ms - farm.ms) + by_clicks >= 0.999 * need


@rule
def time_until(farm: Farm, need: int) -> int:
    value, first_ms = farm.sections[farm.run_fruit].value, farm.run_next_ms - farm.ms
    return time_to_earn(need, farm.income, value, first_ms, farm.run_gap_ms, farm.run_left)


@rule
def update_section(farm: Farm, params: Params, index: int) -> None:
    """Work out a fruit's value and income from the upgrades that it has."""
    fruit, section = params.fruits[index], farm.sections[index]
    most = float(MOST_MONEY // 8)  # so that the incomes of all sections can be added
    section.value = fruit.value + int(min(fruit.arrow.gain * section.arrow.owned + 0.5, 4 * most))
    section.hand_rate = fruit.hand.gain * section.hand.owned
    a_click = DOLLAR if params.hand_pays == HandPays.FLAT_MONEY else section.value
    section.from_hands += float(section.income) * (farm.ms - section.counted_ms)
    section.counted_ms = farm.ms
    farm.income -= section.income
    section.income = int(min(section.hand_rate * a_click * 0.001 + 0.5, most))
    farm.income += section.income
