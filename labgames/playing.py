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
from labgames.storage.progress import Levels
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
    match = _match(design, level, start or {}, seed, speed, practice=bool(start) or speed != 1)
    match.new_session()  # compile now, while the cell can still say so
    return Stage(game.open_view(match), game.title)


def _match(
    design: Design,
    level: int | None,
    start: Mapping[str, object],
    seed: int | None,
    speed: float,
    practice: bool,
) -> Match:
    game = design.game
    params = game.pack(design.values, level, start)

    def new_session() -> Session:
        luck = secrets.randbelow(MAX_SEED) if seed is None else seed
        return Session(game, params, luck, speed=speed)

    def of_level(number: int) -> Match:
        others = {name: value for name, value in start.items() if name != "level"}
        return _match(design, number, others, seed, speed, practice)

    # With one level, that level is the whole game, and shares its chart.
    scores = Scores(design, level if game.count_levels(design.values) > 1 else None)
    return Match(
        design.values,
        design.name + (f", level {level} alone" if level else ""),
        new_session,
        scoreboard=None if practice else scores,
        save_slot=None if practice else Save(design),
        progress=None if practice else Levels(design),
        level=level,
        of_level=of_level,
    )
