"""Facts about Let's Farm that no sequence of inputs may break."""

import math

from labgames.games.farm.params import Params
from labgames.games.farm.records import MAX_OWNED, MOST_MONEY, Farm
from labgames.games.farm.rules.earning import progress


def invariants(farm: Farm, params: Params) -> dict[str, bool]:
    sections = list(farm.sections[: params.fruit_count])
    owned = [section.arrow.owned + section.hand.owned for section in sections]
    earned = sum(float(section.from_clicks) + section.from_hands for section in sections)
    earned += sum(float(section.income) * (farm.ms - section.counted_ms) for section in sections)
    earned += int(farm.from_bonuses) + int(params.first_wallet)
    reached = progress(farm, params)
    return {
        "the wallet holds no more than was earned": 0 <= farm.wallet <= farm.lifetime,
        "all money has a source": math.isclose(
            farm.lifetime, min(earned, MOST_MONEY), rel_tol=1e-12
        ),
        "income is that of the sections": farm.income
        == sum(section.income for section in sections),
        "sections open in order": 0 <= farm.unlocked <= params.fruit_count
        and not any(owned[farm.unlocked :]),
        "upgrades are counted": farm.purchases == sum(owned) and max(owned) <= 2 * MAX_OWNED,
        "no trophy is overdue": all(
            trophy.amount > reached
            for trophy in params.trophies[farm.trophies : params.trophy_count]
        ),
        "there are only so many chances": 0 <= farm.chances_used <= params.bonus_count,
        "bonuses wait for the last section": farm.chances_used == 0
        or farm.unlocked == params.fruit_count,
        "a pattern closes on time": not farm.in_bonus or farm.ms < farm.pattern_until_ms,
        "the goal wins, and nothing else": farm.won == farm.done == (reached >= params.goal),
    }
