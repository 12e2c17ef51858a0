"""The rules of the pattern bonuses."""

from labgames.contract.luck import reseed, uniform
from labgames.contract.rules import rule
from labgames.games.farm.params import Params
from labgames.games.farm.records import MOST_MONEY, NOT_FOR_SALE, Farm
from labgames.games.farm.rules.earning import earn


@rule
def next_amount(farm: Farm, params: Params) -> int:
    """Bonuses come one at a time, in order, and only once the last section is open."""
    if (
        farm.in_bonus
        or farm.unlocked < params.fruit_count
        or farm.chances_used == params.bonus_count
    ):
        return NOT_FOR_SALE
    return int(params.bonuses[farm.chances_used].amount)


@rule
def offer(farm: Farm, params: Params) -> None:
    bonus = params.bonuses[farm.chances_used]
    farm.bonus_ms[farm.chances_used] = farm.ms
    farm.chances_used += 1
    reseed(farm.luck, farm.seed, farm.run, farm.chances_used)
    for step in range(bonus.length):
        farm.pattern[step] = int(uniform(farm.luck) * params.fruit_count)
    farm.in_bonus, farm.followed, farm.run_left = True, 0, 0
    farm.pattern_from_ms = farm.ms + params.bonus_lead_in_ms
    farm.pattern_until_ms = farm.pattern_from_ms + bonus.time_limit_ms


@rule
def follow(farm: Farm, params: Params, fruit: int) -> None:
    if farm.ms < farm.pattern_from_ms:  # a click meant for the field is no mistake
        return
    if fruit != farm.pattern[farm.followed]:
        close(farm)
        return
    bonus = params.bonuses[farm.chances_used - 1]
    farm.followed += 1
    if farm.followed == bonus.length:
        earn(farm, bonus.reward)
        farm.from_bonuses = min(farm.from_bonuses + bonus.reward, MOST_MONEY)
        farm.bonus_won[farm.chances_used - 1] = 1
        close(farm)


@rule
def close(farm: Farm) -> None:
    farm.in_bonus, farm.milestone = False, 0  # the next one may already be due
