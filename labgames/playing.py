"""Putting a design, the stage and the score chart together."""

import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING

from labgames.catalog import as_design
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.luck import MAX_SEED
from labgames.core.match import Match
from labgames.core.parameters import Count, Number
from labgames.core.session import Session
from labgames.storage.saves import Save
from labgames.storage.scores import Scores

if TYPE_CHECKING:
    from labgames.stage.widget import Stage


def play(
    design: Design | str,
    *,
    seed: int | None = None,
    level: int | None = None,
    start: Mapping[str, object] | None = None,
    speed: float = 1,
) -> "Stage":
    """The game as a widget: make it the last line of a cell.

    With a `seed`, every game has the luck of run 0 of that seed. `level` plays one level alone.
    `start` jumps ahead and `speed` changes the clock; either makes it a practice game, which is
    neither scored nor saved.
    """
    from labgames.stage.widget import Stage  # here, so that a simulation imports no widget

    design = as_design(design)
    game = design.game
    level = game.check_level(design.values, level)
    speed = Number("Speed", 0.1, 100).check("speed", speed)
    if seed is not None:
        seed = Count("Seed", 0, MAX_SEED).check("seed", seed)
    if not isinstance(start, Mapping | None):
        raise InputError(f"start: give a dict of starting values, not {start!r}.")
    params = game.pack(design.values, level, start or {})

    def new_session() -> Session:
        return Session(
            game, params, secrets.randbelow(MAX_SEED) if seed is None else seed, speed=speed
        )

    new_session()  # compile now, while the cell can still say so
    caption = design.name + (f", level {level} alone" if level else "")
    if start or speed != 1:
        match = Match(design.values, caption, new_session, scoreboard=None, save_slot=None)
    else:
        # With one level, that level is the whole game, and shares its chart.
        scores = Scores(design, level if game.count_levels(design.values) > 1 else None)
        match = Match(design.values, caption, new_session, scores, Save(design))
    return Stage(game.open_view(match), game.title)
