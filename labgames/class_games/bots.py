"""The bots of a class game: functions with traits and players that learn, one to a seat."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Any

from pydantic import create_model

from labgames.bots.bot import Bot
from labgames.bots.finding import Bots, with_labelled_limits
from labgames.bots.limits import SKILLS
from labgames.class_games.numbers import lenient_kind
from labgames.contract.class_game import Game
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Chance, Number, Parameter, Seconds
from labgames.designs.schema import Schema
from labgames.engine.plain.classes.seats import Player
from labgames.learning.lessons import Lesson
from labgames.learning.training import learner_hands
from labgames.own_code.digests import digest_of
from labgames.words import counted

PERSON = "person"

_SLIPS = {"slip_chance": (Chance("That a move is any legal one"), 0.0)}
_HANDS = {
    "reaction_seconds": (Seconds("From choosing a move to making it", 0, 60), 0.0),
    "taps_per_second": (Number("The most moves a second", 0.1, 1000), 1000.0),
}

# In a game of turns, where no hands are needed, slips are all that tells the skills apart.
_SLIPS_IN_TURNS = {"novice": 0.25, "average": 0.08, "expert": 0}
_QUICK_LESSON = 0.06  # the share of full training, for an opponent that a person is waiting for

# By label, so that a row of a frame can be played again.
_known: dict[str, Callable[..., Any]] = {}


@dataclass(frozen=True, repr=False)
class ClassBot(Bot):
    """`limits` are its function's traits and a person's limits. With `others`, it fills seat 0."""

    traits: frozenset[str] = frozenset()
    seat_count: int = 1
    others: tuple["ClassBot", ...] = ()
    adapts: bool = False  # whether `teacher` is set anew for each design
    teacher: Any = None  # has a `policy()`, and a `key` that tells it from any other
    looks_between_taps: bool = False

    @property
    def seats(self) -> tuple["ClassBot", ...]:
        return (
            (replace(self, others=()), *self.others) if self.others else (self,) * self.seat_count
        )

    @property
    def learns(self) -> bool:
        return any(seat.adapts for seat in self.seats)

    @property
    def is_held(self) -> bool:
        return isinstance(self.teacher, Lesson) and not self.adapts

    @property
    def identity(self) -> object:
        return repr(self), tuple(seat.teacher and seat.teacher.key for seat in self.seats)

    @cached_property
    def players(self) -> list[Player]:
        """A player for each seat. A bot that learns is trained when this is first read."""
        if self.others:
            return [seat.players[0] for seat in self.seats]
        given = dict(self.limits)
        traits = {name: given[name] for name in self.traits & self.changed}
        limits = {name: value for name, value in given.items() if name not in self.traits}
        hands = learner_hands(
            limits.get("reaction_seconds", 0), limits.get("taps_per_second", 1000)
        )
        if not self.looks_between_taps:
            hands = hands._replace(glance_ms=hands.gap_ms if self.teacher else 0)
        player = Player(
            self.plain_name,
            partial(self.source, **traits) if traits else self.source,
            limits.get("slip_chance", 0),
            hands,
            self.teacher and self.teacher.policy(),
            self.habit,
        )
        return [player] * self.seat_count

    def __repr__(self) -> str:
        own = super().__repr__()
        return f"[{', '.join([own, *map(repr, self.others)])}]" if self.others else own


class SentBot(Bot):
    """All that a worker needs of a bot."""

    def __init__(self, label: str, players: list[Player]) -> None:
        vars(self).update(name=label, limits=Schema(), players=players)


class ClassBots(Bots):
    def __init__(self, cls: type[Game], can_learn: bool) -> None:
        self._cls, self._is_timed = cls, callable(getattr(cls, "tick", None))
        self._made: dict[str, ClassBot] = {}
        self._named = {name: self._bot(name, one) for name, one in _named(cls).items()}
        pace = {"taps_per_second": SKILLS["average"].taps_per_second} if self._is_timed else {}
        stock = {"random": self._with_defaults("random", pace)}
        for skill in SKILLS:
            bot = self._with_defaults(skill, self._limits_of(skill) if can_learn else pace)
            stock[skill] = replace(bot, adapts=can_learn, looks_between_taps=True)
        super().__init__(stock | self._named)

    def find(self, wanted: object) -> ClassBot:
        if isinstance(wanted, str) and wanted.startswith("["):
            wanted = re.findall(r"\w+(?:\([^()]*\))?", wanted)
        if isinstance(wanted, list | tuple):
            return self._one_to_a_seat([self.find(one) for one in wanted])
        if isinstance(wanted, ClassBot) and wanted.seat_count == self._cls.players:
            if wanted.others:
                return self.find(wanted.seats)
            if wanted.habit or (wanted.teacher and not wanted.adapts):
                self._variants.setdefault(wanted.name, wanted)
                return wanted
            fresh = self.find(wanted.source or wanted.name)  # its code may have been edited since
            changes = {name: value for name, value in wanted.limits if name in wanted.changed}
            return fresh.with_limits(changes) if changes else fresh
        if isinstance(wanted, Bot):
            raise InputError(f"bot: {wanted!r} was made for another game.")
        if callable(wanted):
            return self._for_function(wanted)
        return with_labelled_limits(wanted, self._by_name, self)  # type: ignore[return-value]

    def by_policy(self, game: Any, name: str, teacher: Any, taps_per_second: float | None) -> Bot:
        pace = {"taps_per_second": taps_per_second} if self._is_timed else {}
        bot = self._with_defaults(name, pace if taps_per_second else self._limits_of("expert"))
        return self._kept(replace(bot, teacher=teacher, looks_between_taps=not taps_per_second))

    def for_design(self, bot: Bot, design: Design) -> Bot:
        lesson = Lesson(design)
        return self._each_learner(bot, lambda seat: replace(seat, teacher=lesson))

    def held(self, bot: Bot, design: Design) -> Bot:
        return self._each_learner(bot, partial(self._held, Lesson(design)))

    def at_hand(self, design: Design) -> Bot:
        quick = partial(self._held, Lesson(design, share=_QUICK_LESSON))
        return next(iter(self._named.values()), None) or self._each_learner(self["average"], quick)

    def seated(self, wanted: object, design: Design) -> tuple[Bot | None, ...]:
        players = self._cls.players
        if players == 1:
            return super().seated(wanted, design)
        if not isinstance(wanted, list | tuple):
            wanted = [None, *[self.at_hand(design) if wanted is None else wanted] * (players - 1)]
        seats = [None if one in (None, PERSON) else self.find(one) for one in wanted]
        if len(seats) != players or None not in seats:
            raise InputError(
                f'bot: give one bot, or a list for all {players} seats with "person" in yours.'
            )
        return tuple(bot and self.for_design(bot, design) for bot in seats)

    def labels(self, bot: Bot) -> list[str]:
        assert isinstance(bot, ClassBot)
        return [repr(seat) for seat in bot.seats] * (self._cls.players > 1)

    def against(self, wanted: object, labels: Sequence[str], design: Design) -> Bot:
        if (bot := self.find(wanted)).others or len(labels) != self._cls.players:
            return bot
        return self.find([bot, *(self.stand_in(label, design) or bot for label in labels[1:])])

    def stand_in(self, label: str, design: Design) -> Bot | None:
        try:
            return None if label == PERSON else self.for_design(self.find(label), design)
        except InputError:  # it is not defined here
            return self.at_hand(design)

    def _looping(self, bot: Bot) -> Bot:
        pace = {name: value for name, value in bot.limits if name == "taps_per_second"}
        return self["random"].with_limits(pace)

    def _each_learner(self, bot: Bot, change: Callable[[ClassBot], Any]) -> Bot:
        assert isinstance(bot, ClassBot)
        if not bot.learns:
            return bot
        return self._one_to_a_seat([change(seat) if seat.adapts else seat for seat in bot.seats])

    def _held(self, lesson: Lesson, bot: ClassBot) -> Bot:
        name = f"{bot.name}_{lesson.key[:6]}"
        fixed = replace(bot, name=name, adapts=False, teacher=lesson)
        stock = self._by_name(bot.name) or bot
        self._kept(replace(fixed, limits=stock.limits, changed=stock.changed))
        return fixed

    def _limits_of(self, skill: str) -> dict[str, float]:
        if self._is_timed:
            return {name: getattr(SKILLS[skill], name) for name in (*_HANDS, *_SLIPS)}
        return {"slip_chance": _SLIPS_IN_TURNS[skill]}

    def _with_defaults(self, name: str, limits: Mapping[str, object]) -> ClassBot:
        bot = self._bot(name, None, slips="slip_chance" in limits)
        return replace(bot.with_limits(limits), changed=frozenset())

    def _by_name(self, name: str) -> Bot | None:
        by_lower_case = {known.lower(): bot for known, bot in self.items()}
        if name in _known and name not in self:
            return self._bot(name, _known[name], name.rpartition("_")[2])
        return by_lower_case.get(name.lower()) or self._variants.get(name)

    def _for_function(self, function: Callable[..., Any]) -> ClassBot:
        for bot in self._named.values():
            if bot.source is function:
                return bot
        stem = getattr(getattr(function, "func", function), "__name__", "")
        mark = digest_of(function, self._cls.play, opaque=[self._cls])[:6]
        _known[name := f"{stem if stem.isidentifier() else 'own'}_{mark}"] = function
        return self._bot(name, function, mark)

    def _one_to_a_seat(self, bots: list[ClassBot]) -> ClassBot:
        if len(bots) not in {1, self._cls.players} or any(bot.others for bot in bots):
            raise InputError(
                f"bot: {self._cls.__name__} has {counted(self._cls.players, 'seat')}. Give one bot "
                f"for all, or one for each, and not {len(bots)}."
            )
        is_one = len(set(map(repr, bots))) == 1
        return bots[0] if is_one else replace(bots[0], others=tuple(bots[1:]))

    def _bot(self, name: str, function: Any, mark: str = "", slips: bool = True) -> ClassBot:
        if function and (made := self._made.get(name)) and made.source is function:
            return made
        traits = _traits(name, function) if function else {}
        hands = (_HANDS if self._is_timed else {}) | (_SLIPS if slips else {})
        fields: Any = {
            limit: (Annotated[Any, kind], default)
            for limit, (kind, default) in (hands | traits).items()
        }
        limits = create_model("Limits", __base__=Schema, **fields)()
        self._made[name] = ClassBot(
            name,
            function,
            limits,
            source=function,
            digest=mark,
            traits=frozenset(traits),
            seat_count=self._cls.players,
        )
        return self._made[name]


def _named(cls: type[Game]) -> Mapping[str, Any]:
    given: Any = cls.bots
    if isinstance(given, list | tuple):
        given = {getattr(function, "__name__", ""): function for function in given}
    if not isinstance(given, Mapping) or not all(
        str(name).isidentifier() and callable(function) for name, function in given.items()
    ):
        raise InputError(
            f'{cls.__name__}.bots: give a dict of one-word names and functions, as in {{"careful": '
            "careful}. Write the functions above the class."
        )
    return given


def _traits(name: str, function: Any) -> dict[str, tuple[Parameter, Any]]:
    arguments = list(inspect.signature(function).parameters.values())
    named = [one for one in arguments[1:] if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)]
    if not arguments or any(one.default is one.empty for one in named):
        raise InputError(f"bot: write {name}(game), or {name}(game, trait=default, ...).")
    kinds = {one.name: lenient_kind(one.default, one.name) for one in named}
    return {one.name: (kind, one.default) for one in named if (kind := kinds[one.name])}
