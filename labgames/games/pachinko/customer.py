"""What the shop asks, found by shopping under the game's own rules."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labgames.games.pachinko.design import Pachinko
from labgames.games.pachinko.params import pack
from labgames.games.pachinko.records import Item, Machine
from labgames.games.pachinko.rules import items


class Customer:
    """A player in the shop who has `owned`, and nothing else."""

    def __init__(self, design: Pachinko, owned: Mapping[Item, int]) -> None:
        self.machine, self.params = Machine.new(), pack(design, None, {})
        for item, count in owned.items():
            for _ in range(count):
                items.grant(self.machine, self.params, item)

    def on_sale(self) -> dict[Item, int]:
        prices = {item: int(items.price(self.machine, self.params, item)) for item in Item}
        return {item: price for item, price in prices.items() if price != items.SOLD_OUT}

    def most_items(self, wallets: NDArray[Any]) -> NDArray[np.int64]:
        """How many items each wallet buys, cheapest first. The customer keeps what it tries."""
        paid: list[int] = []
        while sum(paid) <= wallets.max(initial=-1) and (prices := self.on_sale()):
            cheapest = min(prices, key=prices.__getitem__)
            paid.append(prices[cheapest])
            items.grant(self.machine, self.params, cheapest)
        return np.searchsorted(np.cumsum(paid), wallets, side="right").astype(np.int64)
