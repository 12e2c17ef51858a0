"""A designer's own bot: a plain function from what is on screen to the next input."""

import inspect
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from numba.extending import overload

from labgames.bots.bot import SKILLS, Bot, Mind, Pace, plan
from labgames.contract.errors import InputError
from labgames.contract.game import WAIT, Rules
from labgames.engine.compiled.entry_points import nb, plain, rule
from labgames.engine.compiled.witness import CodeError, Witnessed
from labgames.engine.plain.records import as_view
from labgames.own_code import checks
from labgames.own_code.digests import digest, short_digest
from labgames.own_code.functions import OwnFunction
from labgames.own_code.references import with_helpers
from labgames.own_code.source_code import with_inner

SLOW_PATH = (
    "Or run it as plain Python, thousands of times slower, with "
    "bot=labgames.bot(GAME, function, slow=True)."
)

# By label, so that a row of a frame can be played again, and nothing is compiled twice.
known: dict[str, Bot] = {}


def own_bot(function: object, slow: bool = False) -> Bot:
    """Its name ends in a mark of its code, which tells two versions apart in a frame."""
    source = checks.check_function(function, "bot")
    arguments = len(inspect.signature(source).parameters)
    if arguments not in {1, 2}:
        raise InputError(f"bot: write {source.__name__}(sight) or {source.__name__}(sight, mind).")
    stem, code = source.__name__ if source.__name__.isidentifier() else "own", digest(source)
    marks = (short_digest(source) or code)[:6], code[:6], code
    names = [f"{stem}_{mark}{'_slow' * slow}" for mark in marks]
    name = next(name for name in names if name not in known or known[name].digest == code)
    limits = Pace(taps_per_second=SKILLS["average"].taps_per_second)
    if slow:  # afresh, since it may write to a list that merely equals the last one's
        known[name] = Bot(name, source, limits, source=source, slow=True, digest=code)
    elif name not in known:
        own = OwnFunction(source)
        decide = _paced(own.compiled, arguments, rule, plan)
        known[name] = Bot(name, decide, limits, source=source, digest=code, own=own)
    return known[name]


def up_to_date(bot: Bot) -> Bot:
    """With the same limits, and any edit since to a value or a helper that its function reads."""
    if digest(bot.source) == bot.digest:
        return bot
    return replace(own_bot(bot.source, bot.slow), limits=bot.limits, changed=bot.changed)


def in_python(bot: Bot, rules: Rules) -> Callable[[Any, Any], None]:
    """Its `decide`, for the uncompiled loop. It raises CodeError."""
    arguments = len(inspect.signature(bot.source).parameters)
    kinds = (rules.sight, rules.mind)[:arguments]
    ask = partial(_ask_slowly, bot.source, kinds) if bot.slow else Witnessed(bot.own, *kinds)

    def choose(*records: Any) -> Any:
        try:
            return ask(*records)
        except CodeError as error:
            own_name = bot.source.__name__
            error.name = f"bot {own_name}" + f": {error.name}" * (error.name != own_name)
            raise

    return _paced(choose, arguments, lambda it: it, plain(plan))


def _ask_slowly(source: Any, kinds: Sequence[type], *records: Any) -> int:
    try:
        return _as_input(source(*map(as_view, kinds, records)))
    except Exception as error:
        codes = [code for one in with_helpers(source) for code in with_inner(one.__code__)]
        raise CodeError.of(source, error, codes) from None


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


def _paced(choose: Any, arguments: int, mark: Any, add: Any) -> Callable[[Any, Any], None]:
    """It makes the input at once, and looks again one tap later."""
    ask = choose if arguments == 2 else mark(lambda sight, mind: choose(sight))

    def decide(sight: Any, mind: Mind) -> None:
        add(mind, _as_input(ask(sight, mind)), 0)
        add(mind, WAIT, round(1000 / mind.taps_per_second))

    return decide
