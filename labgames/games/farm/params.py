"""A design of Let's Farm, as the rules read it."""

from collections.abc import Mapping

from labgames.contract.errors import InputError, unknown
from labgames.designs.packing import Packed
from labgames.games.farm.design import WALLET, Economy, money


class Params(Packed, table=Economy):
    """An upgrade that a fruit lacks has a `base_cost` of 0."""

    first_wallet: int


def pack(values: Economy, level: int | None, start: Mapping[str, object]) -> Params:
    """The whole game is its only level. `start` may set the wallet."""
    for name in start:
        if name != "wallet":
            raise InputError(f"start: {unknown('starting value', name, ['wallet'])}")
    params = Params.of(values)
    params.first_wallet = money(WALLET.check("start.wallet", start.get("wallet", 0)))
    return params
