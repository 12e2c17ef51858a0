"""A designer's own bot: a plain function from what is on screen to the next input."""

import inspect
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from labgames.bots.bot import Bot, Mind, plan
from labgames.bots.limits import USUAL_PACE
from labgames.contract.errors import InputError
from labgames.contract.game import WAIT
from labgames.own_code import checks
from labgames.own_code.digests import digest, short_digest
from labgames.own_code.errors import CodeError
from labgames.own_code.functions import OwnFunction

# By label, so that a row of a frame can be played again, and nothing is compiled twice.
known: dict[str, Bot] = {}


def own_bot(function: object, slow: bool = False) -> Bot:
    """Its name ends in a mark of its code, which tells two versions apart in a frame."""
    source = checks.check_function(function, "bot")
    if _arguments(source) not in {1, 2}:
        raise InputError(f"bot: write {source.__name__}(sight) or {source.__name__}(sight, mind).")
    stem, code = source.__name__ if source.__name__.isidentifier() else "own", digest(source)
    marks = (short_digest(source) or code)[:6], code[:6], code
    names = [f"{stem}_{mark}{'_slow' * slow}" for mark in marks]
    name = next(name for name in names if name not in known or known[name].digest == code)
    if slow:  # always rebuild: it may mutate a list that is equal to the old one but not the same
        known[name] = Bot(name, source, USUAL_PACE, source=source, slow=True, digest=code)
    elif name not in known:
        own = OwnFunction(source)
        known[name] = Bot(name, own.frozen, USUAL_PACE, source=source, digest=code, own=own)
    return known[name]


def up_to_date(bot: Bot) -> Bot:
    """With the same limits, and any edit since to a value or a helper that its function reads."""
    if not bot.digest or digest(bot.source) == bot.digest:
        return bot
    return replace(own_bot(bot.source, bot.slow), limits=bot.limits, changed=bot.changed)


def deciding(bot: Bot, function: Callable[..., Any]) -> Callable[[Any, Any], None]:
    """The bot's `decide` as Python, around a backend's way of calling the designer's `function`."""
    if bot.source is None:  # a kit game's bot plans for itself
        return function
    name = bot.source.__name__

    def choose(*records: Any) -> int:
        try:
            answer = function(*records)
        except CodeError as error:
            error.name = f"bot {name}" + f": {error.name}" * (error.name != name)
            raise
        try:
            return as_input(answer)
        except TypeError:
            advice = "It must return one input, which is a whole number, or None."
            raise CodeError(f"bot {name}", f"returned {answer!r:.60}", "", advice) from None

    return paced(choose, _arguments(bot.source))


def paced(choose: Any, arguments: int) -> Callable[[Any, Any], None]:
    """It makes the chosen input at once, and looks again one tap later."""

    def from_sight(sight: Any, mind: Mind) -> None:
        plan(mind, as_input(choose(sight)), 0)
        plan(mind, WAIT, round(1000 / mind.taps_per_second))

    def from_both(sight: Any, mind: Mind) -> None:
        plan(mind, as_input(choose(sight, mind)), 0)
        plan(mind, WAIT, round(1000 / mind.taps_per_second))

    return from_both if arguments == 2 else from_sight


def as_input(action: Any) -> int:
    return WAIT if action is None else operator.index(action + 0)


def _arguments(function: Callable[..., Any]) -> int:
    return len(inspect.signature(function).parameters)
