"""A game's bots, and the one that a `bot=` argument stands for."""

import re
from collections.abc import Callable
from typing import Any

from labgames.bots import own_bots
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError, unknown

AnyBot = Bot | str | Callable[..., Any]


class Bots(dict[str, Bot]):
    """By name."""

    def find(self, wanted: object) -> Bot:
        """From a name, a label from a `bot` column, a Bot, or a function of the designer's own."""
        if isinstance(wanted, Bot):
            if wanted.source:
                return own_bots.up_to_date(wanted)
            if all(wanted.decide is not bot.decide for bot in self.values()):
                raise InputError(f"bot: {wanted!r} was made for another game.")
            return wanted
        if callable(wanted):
            return own_bots.own_bot(wanted)
        label = re.fullmatch(r"(\w+)(?:\((\w+=[^,=]+(?:, *\w+=[^,=]+)*)\))?", str(wanted))
        found = label and (self.get(label[1]) or own_bots.known.get(label[1]))
        if not label or not found:
            raise InputError(f"bot: {unknown('bot', wanted, self)}")
        switches = {"true": True, "false": False}
        limits = re.findall(r"(\w+)=([^,]+)", label[2] or "")
        return found.with_limits({name: switches.get(text.lower(), text) for name, text in limits})
