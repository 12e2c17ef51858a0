"""The shop's items, and what a wallet buys of them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from labgames.designs.design import Design
from labgames.games.pachinko.customer import Customer
from labgames.games.pachinko.records import UPGRADES, Item


def table_of(item: Item) -> str:
    return f"{'upgrades' if item < UPGRADES else 'power_ups'}.{item.name.lower()}"


def name_of(item: Item) -> str:
    return item.name.replace("_", " ").title()


def opening_prices(design: Design) -> dict[Item, int]:
    """Of the items on sale to a player who owns only what the design starts with."""
    owned = {item: design[f"{table_of(item)}.owned"] for item in Item}
    return Customer(design.values, owned).on_sale()


def most_affordable(
    design: Design, wallets: NDArray[np.int64], tiers: pd.DataFrame
) -> NDArray[np.int64]:
    """How many items each wallet buys, cheapest first, given its row of `tiers` and no power-up."""
    counts = np.zeros(len(wallets), np.int64)
    for kit in tiers.drop_duplicates().to_dict("records"):
        customer = Customer(design.values, {Item[str(name).upper()]: kit[name] for name in kit})
        own = (tiers == pd.Series(kit)).all(axis=1).to_numpy()
        counts[own] = customer.most_items(wallets[own])
    return counts
