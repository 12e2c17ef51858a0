"""Salmon, the tailoring puzzle: fill patterns with patches before their orders run out."""

from labgames.contract.game import Game, Rules, lazy_view
from labgames.games.tailoring import rules
from labgames.games.tailoring.bots import BOTS
from labgames.games.tailoring.bots.memory import Tailor
from labgames.games.tailoring.columns import columns, standing
from labgames.games.tailoring.controls import CONTROLS
from labgames.games.tailoring.design import Tailoring
from labgames.games.tailoring.invariants import invariants
from labgames.games.tailoring.moves import Verb, first_place, move
from labgames.games.tailoring.params import Params, pack
from labgames.games.tailoring.patterns.previews import preview_patches, preview_patterns
from labgames.games.tailoring.proofs import proofs
from labgames.games.tailoring.records import HAND, Phase, Reason, Sight, Workshop

__all__ = ["HAND", "Phase", "Verb", "first_place", "move", "preview_patches", "preview_patterns"]

# There are too many moves to list. These are a sample, in which each verb has some that can work.
_SOME_MOVES = (
    *Verb,
    *(move(Verb.GRAB, slot, 0, 0) for slot in range(8)),
    *(move(Verb.PLACE, window, cell, 0) for window in range(2) for cell in (0, 1, 2, 8, 10, 16)),
    *(move(verb, 0, 1, 3) for verb in Verb),
)

GAME = Game(
    name="tailoring",
    title="Salmon",
    rules_version=1,
    schema=Tailoring,
    rules=Rules(
        Workshop, Params, Sight, Tailor, rules.start, rules.act, rules.advance, rules.observe
    ),
    pack=pack,
    count_levels=lambda design: len(design.levels),
    bots=BOTS,
    controls=CONTROLS,
    inputs=_SOME_MOVES,
    reasons=tuple(reason.name.lower() for reason in Reason),
    columns=columns,
    standing=standing,
    keeps_progress=True,
    primary_metric="points_a_minute",
    max_seconds=4 * 3600,
    invariants=invariants,
    open_view=lazy_view("labgames.games.tailoring.view.app:TailoringApp"),
    sure_choices={"style": "best_fit", "patches_seen": 8, "foresight": 3},
    proofs=proofs,
    measures=("best_exploit_gain", "rated_apart"),
    most_runs=6_400,
)
