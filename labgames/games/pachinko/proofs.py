"""What the numbers alone rule out, for any player and with the best of luck."""

import math
from collections.abc import Iterator

from labgames.contract.game import Proof
from labgames.games.pachinko.customer import Customer
from labgames.games.pachinko.design import OnDeath, Pachinko
from labgames.games.pachinko.params import Params
from labgames.games.pachinko.records import STEPS_A_SECOND, UPGRADES, Item, Machine, Source
from labgames.games.pachinko.rules import items

_ROUNDING = 1e-6  # always given to the player


def proofs(design: Pachinko) -> Iterator[Proof]:
    best = Customer(design, {Item[name.upper()]: one.tiers for name, one in design.upgrades})
    best.machine.boost_until = 1
    if any(level.rock_rate and level.roll_chance for level in design.levels.values()):
        yield from _jumps(design, best.machine, best.params)
    # Under retry a player may earn without end, and one level alone has no shop.
    if best.params.on_death != OnDeath.RETRY and len(design.levels) > 1:
        yield from _prices(design, best.machine, best.params)


def _jumps(design: Pachinko, best: Machine, params: Params) -> Iterator[Proof]:
    """At each step with a boulder's middle under the body, the feet must be above its top."""
    top, player = 2 * params.physics.ball_radius, design.player
    closing = params.roll_speed + items.run_speed(best, params)
    steps_under = math.floor(player.body_width / closing * STEPS_A_SECOND - _ROUNDING)
    seconds_above = player.jump_seconds * math.sqrt(max(1 - top / player.jump_height, 0))
    steps_above = math.floor(seconds_above * STEPS_A_SECOND + _ROUNDING) + 1
    if steps_under > (steps_above if player.jump_height >= top else 0):
        yield Proof(
            f"No jump clears a rolling boulder: a jump_height of {player.jump_height:g} keeps the "
            f"feet above its {top:g} px for {seconds_above:.2f} s. Even running at it with every "
            f"speed item, it takes {player.body_width / closing:.2f} s to pass under a body_width "
            f"of {player.body_width:g}."
        )


def _prices(design: Pachinko, best: Machine, params: Params) -> Iterator[Proof]:
    kinds = zip(params.collectables, params.collectable_odds, strict=True)
    dearest = max(kind.coins for kind, odds in kinds if odds > 0)
    each = items.valued(best, params, dearest)
    balls = sum(
        math.ceil(level.rates[source] * params.round_steps / STEPS_A_SECOND)
        for level in params.levels[: params.last_level]
        for source in (Source.FRUIT, Source.RUSH)
    )
    for item in Item:
        offer, cost = params.offers[item], 0
        for tier in range(offer.owned if item < UPGRADES else 0, offer.tiers):
            cost += offer.prices[tier]
            if cost > params.coins + balls * each:
                name = f"tier {tier + 1} of " * (item < UPGRADES) + item.name.lower()
                yield Proof(
                    f"Nobody can buy {name}: it takes {cost:,} coins in all. A player starts with "
                    f"{params.coins:,}, and under on_death = {design.on_death} at most {balls:,} "
                    f"collectables fall before the last shop, worth at most {each:,} each."
                )
                break
