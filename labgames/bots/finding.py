"""A game's bots, and the one that a `bot=` argument stands for."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from labgames.bots import own_bots, policies
from labgames.bots.bot import Bot
from labgames.bots.habits import Habit
from labgames.bots.limits import SKILLS, USUAL_PACE, Pace
from labgames.contract.errors import InputError, unknown
from labgames.contract.game import Game
from labgames.designs.design import Design

AnyBot = Bot | str | Callable[..., Any] | Sequence[Any]  # a list has one for each seat


class Bots(dict[str, Bot]):
    """By name."""

    def __init__(self, *given: Any, **named: Bot) -> None:
        super().__init__(*given, **named)
        self._variants: dict[str, Bot] = {}  # by name, so that a row of a frame can be played again

    def find(self, wanted: object) -> Bot:
        """From a name, a label from a `bot` column, a Bot, or a function of the designer's own."""
        if isinstance(wanted, Bot):
            if wanted.name in self._variants:
                return wanted
            if wanted.source and type(wanted) is Bot:
                return own_bots.up_to_date(wanted)
            if all(wanted.decide is not bot.decide for bot in self.values()):
                raise InputError(f"bot: {wanted!r} was made for another game.")
            return wanted
        if isinstance(wanted, list | tuple):
            raise InputError("bot: this game has one seat. Give one bot, and not a list.")
        if callable(wanted):
            return own_bots.own_bot(wanted)
        known = {**own_bots.known, **self._variants, **self}
        return with_labelled_limits(wanted, known.get, self)

    @property
    def learners(self) -> bool:
        """Whether some of them learn each design."""
        return any(bot.learns for bot in self.values())

    def with_habit(self, bot: Bot, habit: Habit) -> Bot:
        if habit.loop is not None:
            bot = self._looping(bot)
        mark = hashlib.sha256(repr((bot, habit)).encode()).hexdigest()[:6]
        return self._kept(replace(bot, habit=habit, name=f"{bot.name}_{mark}"))

    def by_policy(self, game: Game, name: str, teacher: Any, taps_per_second: float | None) -> Bot:
        """One that plays by `teacher.policy()`, with an expert's hands or at that pace."""
        pace = Pace(taps_per_second=taps_per_second or SKILLS["expert"].taps_per_second)
        function = policies.by_policy(game, teacher)
        return self._kept(Bot(name, function, pace, source=function, slow=True))

    def for_design(self, bot: Bot, design: Design) -> Bot:
        """`bot` bound to `design`, if it is a bot that learns. Otherwise `bot` itself."""
        return bot

    def held(self, bot: Bot, design: Design) -> Bot:
        """One that plays any other numbers as `bot` has learnt to play those of `design`."""
        return bot

    def at_hand(self, design: Design) -> Bot:
        """An average bot that is ready quickly, with no long training."""
        return self["average"]

    def _looping(self, bot: Bot) -> Bot:
        taps = dict(bot.limits).get("taps_per_second", SKILLS["expert"].taps_per_second)
        return Bot(
            "loop", policies.in_a_loop, Pace(taps_per_second=taps), frozenset(dict(USUAL_PACE))
        )

    def _kept(self, bot: Bot) -> Bot:
        self._variants[bot.name] = bot
        return bot

    def seated(self, wanted: object, design: Design) -> tuple[Bot | None, ...]:
        """For the `bot` of `play`: who sits in each seat, with None for a person."""
        if wanted is not None:
            raise InputError("bot: this game has one seat, which is yours. Leave bot out.")
        return (None,)

    def labels(self, bot: Bot) -> list[str]:
        """Of the bot in each seat, if there are several."""
        return []

    def stand_in(self, label: str, design: Design) -> Bot | None:
        """For a recorded seat. None is a person."""
        return None

    def against(self, wanted: object, labels: Sequence[str], design: Design) -> Bot:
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
