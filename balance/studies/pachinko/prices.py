"""What the shop asks, found by shopping under the game's own rules."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from labgames.core.compiling import plain
from labgames.core.design import Design
from labgames.games.pachinko import items
from labgames.games.pachinko.packing import pack
from labgames.games.pachinko.records import UPGRADES, Item, Machine, Params

_price, _grant = plain(items.price), plain(items.grant)


def table_of(item: Item) -> str:
    return f"{'upgrades' if item < UPGRADES else 'power_ups'}.{item.name.lower()}"


def name_of(item: Item) -> str:
    return item.name.replace("_", " ").title()


def opening_prices(design: Design) -> dict[Item, int]:
    """Of the items on sale to a player who owns only what the design starts with."""
    shopper = _shopper({item: design[f"{table_of(item)}.owned"] for item in Item}, design)
    return _on_sale(*shopper)


def most_affordable(
    design: Design, wallets: NDArray[np.int64], tiers: pd.DataFrame
) -> NDArray[np.int64]:
    """How many items each wallet buys, cheapest first, given its row of `tiers` and no power-up."""
    counts = np.zeros(len(wallets), np.int64)
    for kit in tiers.drop_duplicates().to_dict("records"):
        machine, params = _shopper({Item[str(name).upper()]: kit[name] for name in kit}, design)
        paid = []
        while prices := _on_sale(machine, params):
            cheapest = min(prices, key=prices.__getitem__)
            paid.append(prices[cheapest])
            _grant(machine, params, cheapest)
        own = (tiers == pd.Series(kit)).all(axis=1).to_numpy()
        counts[own] = np.searchsorted(np.cumsum(paid), wallets[own], side="right")
    return counts


def _shopper(owned: Mapping[Item, int], design: Design) -> tuple[Machine, Params]:
    machine, params = Machine.new(), pack(design.values, None, {})
    for item, count in owned.items():
        for _ in range(count):
            _grant(machine, params, item)
    return machine, params


def _on_sale(machine: Machine, params: Params) -> dict[Item, int]:
    prices = {item: int(_price(machine, params, item)) for item in Item}
    return {item: price for item, price in prices.items() if price != items.SOLD_OUT}
