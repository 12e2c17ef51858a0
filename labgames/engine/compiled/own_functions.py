"""Compiling a designer's functions, with guards."""

from dataclasses import replace
from functools import cache
from typing import Any

from numba.extending import overload

from labgames.bots.bot import Bot
from labgames.bots.own_bots import as_input, paced
from labgames.contract.errors import InputError
from labgames.contract.game import WAIT, Rules
from labgames.engine.compiled import forecast
from labgames.engine.compiled.entry_points import EntryPoint, learn_new_rules, nb
from labgames.engine.compiled.guard_pass import guarded_rule
from labgames.engine.compiled.refusals import PLAIN_BACKEND, explaining
from labgames.engine.own_rules import OwnRules
from labgames.own_code.errors import RETURNS_SOMETHING
from labgames.own_code.functions import OwnFunction

_SLOW_BOT = (
    "Or run it as plain Python, thousands of times slower, with "
    "bot=labgames.bot(GAME, function, slow=True)."
)


@cache
def guarded_copy(own: OwnFunction) -> Any:
    learn_new_rules()
    return own.copy(mark=guarded_rule)


def compiled_rules(own: OwnRules, title: str) -> Rules:
    state, params, sight = (
        nb.from_dtype(kind.dtype) for kind in (own.state, own.params, own.sight)
    )
    more = {"act": (nb.int64,), "observe": (sight,)}
    forecast.announce(title, [function.frozen for function in own.functions.values()])
    for role, function in own.functions.items():
        _compile_alone(role, function, (state, params, *more.get(role, ())))
    rules = own.around_copies(lambda function, *kinds: guarded_copy(function))
    learn_new_rules()
    return replace(rules, start=guarded_rule(rules.start), advance=guarded_rule(rules.advance))


def compiled_bot(bot: Bot, signature: Any, title: str) -> EntryPoint:
    choose = guarded_copy(bot.own)
    if bot.source is None:
        _compile_alone("bot", bot.own, signature.args)
        # An entry point is a copy, and a copy of `choose` would have no guards.
        return EntryPoint(lambda sight, mind: choose(sight, mind), signature, title)
    entry = EntryPoint(paced(choose, bot.own.arguments), signature, title)
    with explaining(bot.source, _SLOW_BOT):
        entry.compile()
    return entry


def _compile_alone(role: str, own: OwnFunction, kinds: tuple[Any, ...]) -> None:
    with explaining(own.source, PLAIN_BACKEND):
        (function := guarded_copy(own)).compile(kinds)
    if function.nopython_signatures[-1].return_type != nb.none:
        raise InputError(f"{role}: {own.source.__name__} {RETURNS_SOMETHING[role == 'bot']}")


def _as_input_compiled(action: Any) -> Any:
    """The overload for `action`'s type. Only integers and None have one; others fail to compile."""
    if action == nb.none:
        return lambda action: WAIT
    whole = nb.types.Integer | nb.types.IntEnumMember | nb.types.Boolean
    if isinstance(action, nb.types.Optional) and isinstance(action.type, whole):
        return lambda action: WAIT if action is None else action + 0
    return (lambda action: action + 0) if isinstance(action, whole) else None


overload(as_input)(lambda action: _as_input_compiled(action))
