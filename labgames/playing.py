"""Putting a design, the stage and the score chart together, for a person or an agent."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from labgames.bots.bot import Bot
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.contract.luck import MAX_SEED
from labgames.designs.design import Design
from labgames.designs.parameters import Count, Number
from labgames.engine import plain_engine
from labgames.sessions.session import Session
from labgames.sessions.setup import Setup
from labgames.storage.progress import Levels
from labgames.storage.recorder import Recorder
from labgames.storage.saves import Save
from labgames.storage.scores import Scores

if TYPE_CHECKING:
    from labgames.stage.notebook.widget import Stage


def play(
    design: AnyDesign,
    *,
    seed: int | None = None,
    level: int | None = None,
    start: Mapping[str, object] | None = None,
    speed: float = 1,
    bot: AnyBot | None = None,
) -> "Stage":
    """The game as a widget: make it the last line of a cell.

    With a `seed`, every game has the luck of run 0 of that seed. `level` plays one level alone.
    `start` jumps ahead and `speed` changes the clock; either makes it a practice game, which is
    neither scored nor saved. Every game is recorded: see `plays`.
    In a game of several seats, `bot` takes the others, or is a list with "person" in some.
    """
    from labgames.stage.notebook.widget import Stage  # here, so that a simulation imports no widget

    design = as_design(design)
    game = design.game
    level = design.check_level(level)
    speed = Number("Speed", 0.1, 100).check("speed", speed)
    if seed is not None:
        seed = Count("Seed", 0, MAX_SEED).check("seed", seed)
    if not isinstance(start, Mapping | None):
        raise InputError(f"start: give a dict of starting values, not {start!r}.")
    setup, recorder = set_up(design, level, start, seed, speed)
    game.warn_if_edited()
    setup = replace(setup, seats=seated(design, bot, level, start))
    return Stage(game.open_view(setup), game.title, recorder)


def set_up(
    design: Design,
    level: int | None,
    start: Mapping[str, object] | None = None,
    seed: int | None = None,
    speed: float = 1,
) -> tuple[Setup, Recorder]:
    """For either host of the stage."""
    recorder, practice = Recorder(design), bool(start) or speed != 1
    return _setup(design, level, start or {}, _Luck(seed, 0), speed, practice, recorder), recorder


def seated(
    design: Design, bot: AnyBot | None, level: int | None, start: Mapping[str, object] | None = None
) -> tuple[Bot | None, ...]:
    """Who is in each seat, once the game has been tried with each, so that a mistake shows now."""
    game, seats = design.game, design.game.bots.seated(bot, design)
    for one in {repr(seat): seat or game.bots["random"] for seat in seats}.values():
        plain_engine(game).prepare(one, game.pack(design.values, level, start or {}), 1, 1, 0)
    return seats


def environment(
    design: AnyDesign, *, level: int | None = None, taps_per_second: float = 4.5
) -> Any:
    """The game as a Gymnasium environment or, with several seats, as a PettingZoo one.

    In real time, a step lasts one tap. Its `bot(policy)` makes a bot of a function from an
    observation and a mask of the legal actions to an action.
    """
    try:
        from labgames.learning.environments import ManySeats, OneSeat
    except ModuleNotFoundError as error:
        raise InputError(f"environment needs {error.name}: pip install 'labgames[gym]'.") from None
    design = as_design(design)
    taps = Number("Pace", 0.1, 100).check("taps_per_second", taps_per_second)
    return (ManySeats if design.game.seats > 1 else OneSeat)(
        design, design.check_level(level), taps
    )


def practice_setup(
    design: Design,
    level: int | None,
    start: Mapping[str, object],
    seed: int,
    run: int,
    recorder: Recorder | None = None,
    seats: Sequence[str] = (),
) -> Setup:
    """For watching and taking over: never scored, saved or counted as progress."""
    luck, recorder = _Luck(seed, run, is_known=True), recorder or Recorder(design)
    others = (design.game.bots.stand_in(label, design) for label in seats[1:])
    return replace(_setup(design, level, start, luck, 1, True, recorder), seats=(None, *others))


class _Luck(NamedTuple):
    seed: int | None  # None for fresh luck in each game
    run: int
    is_known: bool = False  # from a replay, so a game with it counts as taken over at its start


def _setup(
    design: Design,
    level: int | None,
    start: Mapping[str, object],
    luck: _Luck,
    speed: float,
    practice: bool,
    recorder: Recorder,
) -> Setup:
    game = design.game
    params = game.pack(design.values, level, start)

    def new_session() -> Session:
        seed = secrets.randbelow(MAX_SEED) if luck.seed is None else luck.seed
        session = Session(plain_engine(game), params, seed, luck.run, speed)
        session.taken_over_ms = 0 if luck.is_known else None
        return recorder.watch(session, level, start)

    def of_level(number: int) -> Setup:
        others = {name: value for name, value in start.items() if name != "level"}
        return _setup(design, number, others, luck, speed, practice, recorder)

    # With one level, that level is the whole game, and shares its chart.
    scores = Scores(design, level if game.count_levels(design.values) > 1 else None)
    return Setup(
        plain_engine(game),
        design.values,
        design.name + (f", level {level} alone" if level else ""),
        luck.seed,
        new_session,
        scoreboard=None if practice else scores,
        save_slot=None if practice else Save(design),
        progress=None if practice else Levels(design),
        level=level,
        of_level=of_level,
    )
