"""Pastry Shop: ferry batches from the stations to the counter, against the clock."""

from labgames.contract.game import Game, Rules, lazy_view
from labgames.games.pastry import rules
from labgames.games.pastry.bots import BOTS, Baker
from labgames.games.pastry.columns import columns, standing
from labgames.games.pastry.controls import CONTROLS
from labgames.games.pastry.design import Pastry
from labgames.games.pastry.invariants import invariants
from labgames.games.pastry.params import Params, pack
from labgames.games.pastry.proofs import proofs
from labgames.games.pastry.records import Batch, Key, Phase, Reason, Shop, Sight

__all__ = ["Batch", "Key", "Phase"]

GAME = Game(
    name="pastry",
    title="Pastry Shop",
    rules_version=1,
    schema=Pastry,
    rules=Rules(Shop, Params, Sight, Baker, rules.start, rules.act, rules.advance, rules.observe),
    pack=pack,
    count_levels=lambda design: len(design.levels),
    bots=BOTS,
    controls=CONTROLS,
    inputs=tuple(Key),
    reasons=tuple(reason.name.lower() for reason in Reason),
    columns=columns,
    standing=standing,
    primary_metric="won",
    max_seconds=4 * 3600,
    invariants=invariants,
    open_view=lazy_view("labgames.games.pastry.view.app:PastryApp"),
    proofs=proofs,
)
