"""A designer's own bot: a plain function from what is on screen to the next input."""

import inspect
import operator
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload

from labgames.core import own_code
from labgames.core.bots import SKILLS, Bot, Mind, Pace, plan
from labgames.core.compiling import nb, plain, rule
from labgames.core.errors import InputError
from labgames.core.game import WAIT

SLOW_PATH = (
    "Or run it as plain Python, thousands of times slower, with "
    "bot=labgames.bot(GAME, function, slow=True)."
)

# By label, so that a row of a frame can be played again, and nothing is compiled twice.
known: dict[str, Bot] = {}


def own_bot(function: object, slow: bool = False) -> Bot:
    """Its name ends in a mark of its code, which tells two versions apart in a frame."""
    source = own_code.check_function(function, "bot")
    arguments = len(inspect.signature(source).parameters)
    if arguments not in {1, 2}:
        raise InputError(f"bot: write {source.__name__}(sight) or {source.__name__}(sight, mind).")
    stem = source.__name__ if source.__name__.isidentifier() else "own"
    name = f"{stem}_{own_code.digest(source)[:6]}{'_slow' * slow}"
    if name not in known:
        decide = _paced(source if slow else own_code.compilable(source), arguments, slow)
        limits = Pace(taps_per_second=SKILLS["average"].taps_per_second)
        known[name] = Bot(name, decide, limits, source=source, slow=slow)
    return known[name]


def explain_failure(bot: Bot, error: Exception, seat: Any) -> InputError:
    """Compiled code does not say where it failed, so the same look is taken again in Python."""
    trail = error.__traceback__
    try:
        if not bot.slow:
            with np.errstate(all="raise"):  # as compiled code does, on dividing by 0
                bot.source(*(seat.sight, seat.mind)[: bot.source.__code__.co_argcount])
    except Exception as again:
        trail = again.__traceback__
    file = bot.source.__code__.co_filename
    lines = [one.lineno for one in traceback.extract_tb(trail) if one.filename == file]
    state, place = seat.state, f", at {own_code.quoted(file, lines[-1] or 0)}" if lines else "."
    return InputError(
        f"bot {bot.source.__name__} raised {error!r} in run {state.run} of seed {state.seed}, "
        f"{state.ms / 1000:g} s into the game{place}"
    )


def _as_input(action: Any) -> int:
    return WAIT if action is None else operator.index(action + 0)


def _as_input_compiled(action: Any) -> Any:
    """For a type of `action`. Anything but a whole number or None has none, which refuses it."""
    if action == nb.none:
        return lambda action: WAIT
    whole = nb.types.Integer | nb.types.IntEnumMember | nb.types.Boolean
    if isinstance(action, nb.types.Optional) and isinstance(action.type, whole):
        return lambda action: WAIT if action is None else action + 0
    return (lambda action: action + 0) if isinstance(action, whole) else None


overload(_as_input)(lambda action: _as_input_compiled(action))


def _paced(choose: Callable[..., Any], arguments: int, slow: bool) -> Callable[[Any, Any], None]:
    """It makes the input at once, and looks again one tap later."""
    mark: Any = (lambda function: function) if slow else rule
    add = plain(plan) if slow else plan
    ask = choose if arguments == 2 else mark(lambda sight, mind: choose(sight))

    def decide(sight: Any, mind: Mind) -> None:
        mind.choosing = True
        add(mind, _as_input(ask(sight, mind)), 0)
        mind.choosing = False
        add(mind, WAIT, round(1000 / mind.taps_per_second))

    return decide
