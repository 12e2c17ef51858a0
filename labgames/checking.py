"""The promises that every game makes, each tried on real runs."""

import random
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from labgames.bots.bot import Bot
from labgames.bots.limits import SKILLS
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.contract.game import WAIT, Rules
from labgames.contract.luck import luck_paths
from labgames.designs.design import Design
from labgames.engine import engine_for, plain_engine
from labgames.engine.interface import Runs
from labgames.own_code.source_code import quoted
from labgames.playing import practice_setup
from labgames.sessions.session import Session

Faults = Iterator[str]

_SEED, _RUNS, _STOPS, _PRESSES = 3, 6, 200, 1500
_REPLAYED_MS = 330_000


class _Passed(list[str]):
    def __repr__(self) -> str:
        return "\n".join(f"passed  {promise}" for promise in self)


def check_game(design: AnyDesign) -> list[str]:
    """Try each promise of the game contract. Returns them, or raises with those it breaks."""
    design, faults = as_design(design), []
    design.game.warn_if_edited()
    for bot in _bots(design).values():
        engine_for(design.game).prepare(bot, _params(design), _SEED, _RUNS, _cap_ms(design))
    checks = _CHECKS if isinstance(design.game.rules, Rules) else _CLASS_CHECKS
    for promise, check in checks.items():
        try:
            fault = next(check(design), "")
        except InputError as error:  # from a designer's rule, with its line
            fault = str(error)
        except Exception as error:
            fault = f"It raised {error!r}{_place(error)}"
        faults += [f"Broken: {promise}. {fault}"] * bool(fault)
    if faults:
        raise InputError("\n".join([f"{design.game.title} does not keep the contract.", *faults]))
    return _Passed(checks)


def _place(error: Exception) -> str:
    """The first line outside this package, which is the designer's own."""
    for frame in traceback.extract_tb(error.__traceback__):
        if not Path(frame.filename).is_relative_to(Path(__file__).parent):
            return f", at {quoted(frame.filename, frame.lineno or 0)}"
    return "."


def _bots(design: Design) -> dict[str, Bot]:
    """Those that need not learn first."""
    return {name: bot for name, bot in design.game.bots.items() if not bot.learns}


def _params(design: Design) -> Any:
    return design.game.pack(design.values, None, {})


def _cap_ms(design: Design) -> int:
    return round(1000 * design.game.max_seconds)


def _runs(design: Design, bot: Bot, numbers: range = range(_RUNS)) -> Runs:
    return engine_for(design.game).runs(bot, _params(design), _SEED, numbers)


def _played(design: Design, bot: Bot, stops: list[int]) -> list[Any]:
    runs = _runs(design, bot)
    for ms in stops:
        runs.play(ms)
    return [runs.state(index) for index in range(_RUNS)]


def _differing(design: Design, state: Any, other: Any) -> list[str]:
    then, now = map(engine_for(design.game).fields, (state, other))
    return [field for field in then | now if then.get(field) != now.get(field)]


def _has_the_bots(design: Design) -> Faults:
    yield from (f"It lacks {name}." for name in ("random", *SKILLS) if name not in design.game.bots)


def _hides_its_luck(design: Design) -> Faults:
    sight = design.game.rules.sight.dtype
    if luck_paths(sight) or "seed" in (sight.names or ()):
        yield "The sight holds luck or the seed, from which a bot could read the future."


def _ends(design: Design) -> Faults:
    endings = _played(
        design, _bots(design).get("expert") or [*_bots(design).values()][-1], [_cap_ms(design)]
    )
    if not all(state.done for state in endings):
        longest = design.game.moment(max(state.ms for state in endings))
        yield f"A run by the best bot had not ended at {longest}."


def _keeps_its_numbers(design: Design) -> Faults:
    engine, params, bot = engine_for(design.game), _params(design), design.game.bots["average"]
    engine.runs(bot, params, _SEED, range(_RUNS)).play(_cap_ms(design))
    if params.tobytes() != _params(design).tobytes():
        yield "A rule writes to them, so one run changes the next. Keep what changes in the state."


def _resumes(design: Design) -> Faults:
    for name, bot in design.game.bots.items():
        whole = _played(design, bot, [_cap_ms(design)])
        longest = max(int(state.ms) for state in whole)
        # Round times fall on the game's own events, and odd ones between them.
        odd = np.linspace(0, longest, _STOPS).astype(int)
        stops = sorted({*odd.tolist(), *(odd // 1000 * 1000).tolist(), _cap_ms(design)})
        if any(map(partial(_differing, design), whole, _played(design, bot, stops))):
            yield f"The runs of {name} differ when they are stopped and resumed."


def _replays(design: Design) -> Faults:
    dice = random.Random(0)
    # A person's game runs as plain Python, so only its first minutes are replayed.
    end_ms = min(_cap_ms(design), _REPLAYED_MS) if design.game.is_timed else _cap_ms(design)
    for name, bot in _bots(design).items():
        (inputs,) = (run := _runs(design, bot, range(2, 3))).play_logged(end_ms)
        state = run.state(0)
        session = Session(plain_engine(design.game), _params(design), _SEED, 2)
        for ms, action in [*inputs.tolist(), (int(state.ms), WAIT)]:
            session.advance_to(dice.randint(min(int(session.state.ms), ms), ms))  # a frame between
            session.advance_to(ms)
            if action != WAIT:
                session.press(action)
        if differing := _differing(design, state, session.state):
            yield f"Made in frames, the inputs of {name} give another {differing[0]}."


def _takes_any_input(design: Design) -> Faults:
    game, dice = design.game, random.Random(0)
    session = Session(plain_engine(game), _params(design), _SEED)
    for _ in range(_PRESSES):
        if session.state.done:
            session = Session(plain_engine(game), _params(design), dice.randrange(1000))
        before, action = int(session.state.ms), dice.choice([*game.inputs, -1, 10**12])
        session.press(action)
        if session.state.ms != before:
            yield f"The input {action} moved the clock."
        session.tick(dice.choice([0, 0, 0.016, 0.3, 5]))
        facts = {
            "time never runs backward": session.state.ms >= before,
            "a game that is won is done": session.state.done or not session.state.won,
            **game.invariants(session.state, session.params),
        }
        yield from (f"This is false: {fact}." for fact, holds in facts.items() if not holds)


def _draws(design: Design) -> Faults:
    from labgames.stage.notebook.surface import Surface

    setup = practice_setup(design, None, {}, _SEED, 0)
    app, session, dice = design.game.open_view(setup), setup.new_session(), random.Random(0)
    surface = Surface(app.width, app.height)
    for seconds in 0, 1, 5, 30, 3600:
        session.press(dice.choice(design.game.inputs))
        session.tick(seconds)
        before = session.engine.copy(session.state)
        with surface.frame() as pen:
            app.screen.draw(pen)
            app.spectate(session).draw(pen)
        if _differing(design, before, session.state):
            yield "Drawing changed the state."
    surface.release_sprites()


_CHECKS: dict[str, Callable[[Design], Faults]] = {
    "it has the bots random, novice, average and expert": _has_the_bots,
    "a bot cannot see the luck": _hides_its_luck,
    "a game comes to an end": _ends,
    "the rules leave the design's numbers alone": _keeps_its_numbers,
    "a run is the same however time is sliced": _resumes,
    "a bot's inputs, made as a person makes them, give the same game": _replays,
    "any input at any time is safe, and takes no time": _takes_any_input,
    "any moment can be drawn": _draws,
}
# The lab keeps the other promises for a class game.
_CLASS_CHECKS = {
    promise: check for promise, check in _CHECKS.items() if check in {_ends, _replays, _draws}
}
