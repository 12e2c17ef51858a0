"""Project Pachinko: catch fruit and dodge rocks under a pachinko board, and shop between rounds."""

from labgames.contract.game import Game, Rules, lazy_view
from labgames.games.pachinko import rules
from labgames.games.pachinko.bots import BOTS
from labgames.games.pachinko.bots.memory import Runner
from labgames.games.pachinko.columns import columns, standing
from labgames.games.pachinko.controls import CONTROLS
from labgames.games.pachinko.design import Pachinko
from labgames.games.pachinko.invariants import invariants
from labgames.games.pachinko.params import Params, pack
from labgames.games.pachinko.proofs import proofs
from labgames.games.pachinko.records import Item, Key, Kind, Machine, Phase, Reason, Sight

__all__ = ["Item", "Key", "Kind", "Phase"]

GAME = Game(
    name="pachinko",
    title="Project Pachinko",
    rules_version=1,
    schema=Pachinko,
    rules=Rules(
        Machine, Params, Sight, Runner, rules.start, rules.act, rules.advance, rules.observe
    ),
    pack=pack,
    count_levels=lambda design: len(design.levels),
    bots=BOTS,
    controls=CONTROLS,
    inputs=(*Key, *(Key.BUY + item for item in list(Item)[1:])),
    reasons=tuple(reason.name.lower() for reason in Reason),
    columns=columns,
    standing=standing,
    primary_metric="won",
    max_seconds=2 * 3600,
    invariants=invariants,
    open_view=lazy_view("labgames.games.pachinko.view.app:PachinkoApp"),
    let_go=Key.STOP,
    proofs=proofs,
    measures=("standing_still_share", "least_item_gain", "harmful_items", "dearer_item_lead"),
    most_runs=3_200,
)
