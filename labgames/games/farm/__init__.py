"""Let's Farm: click fruit, buy upgrades, unlock richer fruit, and retire."""

from labgames.contract.game import WAIT, Game, Rules, lazy_view
from labgames.games.farm import rules
from labgames.games.farm.bots import BOTS, Farmer
from labgames.games.farm.columns import columns
from labgames.games.farm.controls import CONTROLS
from labgames.games.farm.design import Economy
from labgames.games.farm.inputs import encode, press
from labgames.games.farm.invariants import invariants
from labgames.games.farm.params import Params, pack
from labgames.games.farm.proofs import proofs
from labgames.games.farm.records import Farm, Move, Sight

__all__ = ["Move", "press"]

GAME = Game(
    name="farm",
    title="Let's Farm",
    rules_version=1,
    schema=Economy,
    rules=Rules(Farm, Params, Sight, Farmer, rules.start, rules.act, rules.advance, rules.observe),
    pack=pack,
    bots=BOTS,
    controls=CONTROLS,
    inputs=[
        encode(move, fruit, count, 30)
        for move in Move
        for fruit in range(4)
        for count in (0, 1, 10, 5000)
    ],
    reasons=("goal_reached",),
    columns=columns,
    primary_metric="seconds",
    max_seconds=24 * 3600,
    invariants=invariants,
    open_view=lazy_view("labgames.games.farm.view.app:FarmApp"),
    ranks_by_time=True,
    let_go=WAIT,  # any input ends a run of clicks
    quick_hands={"fatigue": 0, "attention": 1},
    sure_choices={"pattern_mistakes": 0, "strategy": "payback_and_saving"},
    proofs=proofs,
    measures=("upgrades_never_worth_buying",),
)
