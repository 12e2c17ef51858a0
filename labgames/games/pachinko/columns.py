"""What a run of Project Pachinko reports. docs/pachinko.md explains each column."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.contract.game import Columns, Standing
from labgames.games.pachinko.customer import Customer
from labgames.games.pachinko.design import Pachinko
from labgames.games.pachinko.records import STEPS_A_SECOND, UPGRADES, Item, Phase

_TOTALS = (
    *("earned", "lost", "spent", "caught", "missed", "hits", "rolling_hits"),
    *("armor_saves", "basket_saves", "held_steps"),
)
_BY_ROUND = ("attempts", "score", "earned", "lost", "hits", "wallet", "spent", "bought")


def columns(machines: NDArray[Any], design: Pachinko, level: int | None) -> Columns:
    tallies = machines["tallies"]
    counts = {"health": machines["health"], "coins": machines["coins"]}
    counts |= {name: tallies[name].sum(axis=1) for name in _TOTALS}
    counts["rounds_survived"] = tallies["survived"].sum(axis=1)
    steps = tallies["steps"].sum(axis=1) + machines["step"] * (machines["phase"] == Phase.PLAYING)
    own: Columns = {**counts, "balls_in_air": tallies["ball_steps"].sum(axis=1) / steps.clip(1)}
    own["two_boulders"] = tallies["crowded_steps"].sum(axis=1) / steps.clip(1)
    if level is not None:
        return own | {"first_hit": _first_hit(tallies[:, level - 1])}
    if len(design.levels) > 1:
        tiers = {Item[name.upper()]: upgrade.owned for name, upgrade in design.upgrades}
        own["first_shop_items"] = Customer(design, tiers).most_items(tallies["wallet"][:, 0])
    for upgrade in list(Item)[:UPGRADES]:
        own[f"tier_{upgrade.name.lower()}"] = machines["tiers"][:, upgrade].astype(np.int8)
    for index, number in enumerate(design.levels):
        tally = tallies[:, index]
        own[f"survived_{number}"] = tally["survived"]
        own[f"seconds_{number}"] = tally["steps"] / STEPS_A_SECOND
        own[f"first_hit_{number}"] = _first_hit(tally)
        own |= {f"{name}_{number}": tally[name] for name in _BY_ROUND}
    return own


def _first_hit(tally: NDArray[Any]) -> NDArray[Any]:
    """Seconds without a hit from the start of a round: its whole length, if there was none."""
    return np.where(tally["hits"] > 0, tally["first_hit_step"], tally["steps"]) / STEPS_A_SECOND


def standing(states: NDArray[Any], design: Pachinko) -> Standing:
    survived = states["health"] > 0
    goes_on = ~states["done"] & (survived | (design.on_death == "retry"))
    return Standing(states["level"] + 1, states["phase"] != Phase.PLAYING, survived, goes_on)
