"""A game's bots, and the one that a `bot=` argument stands for."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from labgames.bots import own_bots
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError, unknown

AnyBot = Bot | str | Callable[..., Any] | Sequence[Any]  # a list has one for each seat


class Bots(dict[str, Bot]):
    """By name."""

    def find(self, wanted: object) -> Bot:
        """From a name, a label from a `bot` column, a Bot, or a function of the designer's own."""
        if isinstance(wanted, Bot):
            if wanted.source and type(wanted) is Bot:
                return own_bots.up_to_date(wanted)
            if all(wanted.decide is not bot.decide for bot in self.values()):
                raise InputError(f"bot: {wanted!r} was made for another game.")
            return wanted
        if isinstance(wanted, list | tuple):
            raise InputError("bot: this game has one seat. Give one bot, and not a list.")
        if callable(wanted):
            return own_bots.own_bot(wanted)
        return with_labelled_limits(
            wanted, lambda name: self.get(name) or own_bots.known.get(name), self
        )

    def seated(self, wanted: object) -> tuple[Bot | None, ...]:
        """For the `bot` of `play`: who sits in each seat, with None for a person."""
        if wanted is not None:
            raise InputError("bot: this game has one seat, which is yours. Leave bot out.")
        return (None,)

    def labels(self, bot: Bot) -> list[str]:
        """Of the bot in each seat, if there are several."""
        return []

    def stand_in(self, label: str) -> Bot | None:
        """For a recorded seat. None is a person."""
        return None

    def against(self, wanted: object, labels: Sequence[str]) -> Bot:
        """`wanted` in the first seat of a recorded game, with its opponents in the others."""
        return self.find(wanted)


def with_labelled_limits(
    wanted: object, by_name: Callable[[str], Bot | None], known: Iterable[str]
) -> Bot:
    """From a label such as `average(taps_per_second=3)`."""
    label = re.fullmatch(r"(\w+)(?:\((\w+=[^,=]+(?:, *\w+=[^,=]+)*)\))?", str(wanted))
    found = label and by_name(label[1])
    if not label or not found:
        raise InputError(f"bot: {unknown('bot', wanted, known)}")
    switches = {"true": True, "false": False}
    limits = re.findall(r"(\w+)=([^,]+)", label[2] or "")
    return found.with_limits({name: switches.get(text.lower(), text) for name, text in limits})
