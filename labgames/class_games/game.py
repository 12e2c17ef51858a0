"""The contract that every tool reads, made from a designer's class."""

import hashlib
import inspect
import math
import pickle
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from labgames.bots.bot import Bot
from labgames.class_games.bots import ClassBot, ClassBots, SentBot
from labgames.class_games.declarations import check_class
from labgames.class_games.numbers import Fields, read_numbers
from labgames.class_games.probe import Probe, probe
from labgames.contract import class_game
from labgames.contract.game import MAX_SECONDS, Columns, Game, lazy_view
from labgames.designs.schema import as_table
from labgames.designs.starting import first_and_last_level
from labgames.engine.plain.classes.referee import MAX_MOVES, TURN_MS, Numbers, Referee
from labgames.engine.plain.classes.tables import FrozenTable
from labgames.own_code import class_code, parcels
from labgames.own_code.digests import digest_of
from labgames.own_code.own_game import OwnGame
from labgames.words import counted

MAX_TICKS = 216_000  # in one run, which is an hour at 60 a second

_MOST_PROBES, _MOST_PARCELS = 500, 100
_STEPS_AN_ESTIMATE = 1_000_000  # moves and ticks, which take a few seconds

_games: dict[tuple[int, str], "ClassGame"] = {}  # by the class's id and its code
_probes: dict[tuple[str, str, int | None], Probe] = {}


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassGame(OwnGame):
    cls: type[class_game.Game]
    bots: ClassBots
    version: str  # a hash of the whole class, with its bots, targets and picture
    keeps_score: bool
    makes_sounds: bool

    @property
    def code(self) -> str:
        return self.version

    def no_runs(self, values: Any, level: int | None) -> Columns:
        return self._probe(values, level).no_runs

    def blank(self, values: Any, level: int | None, column: str) -> float:
        return 0 if column.startswith(self._probe(values, level).counters) else math.nan

    def clock_step_ms(self, values: Any, level: int | None) -> int | None:
        return self._probe(values, level).clock_step_ms

    def _probe(self, values: Any, level: int | None) -> Probe:
        if (key := (self.version, self.design_id(values), level)) not in _probes:
            if len(_probes) > _MOST_PROBES:
                _probes.clear()
            _probes[key] = probe(self.rules, self.pack(values, level, {}))
        return _probes[key]

    @cached_property
    def usual_runs(self) -> int:
        runs = _STEPS_AN_ESTIMATE / self._probe(self.schema.read({}, self.name), None).steps
        return min(max(round(runs / 1000), 1), 5) * 1000

    @property
    def is_timed(self) -> bool:
        return bool(self.rules.tick)

    @property
    def seats(self) -> int:
        return self.cls.players

    @cached_property
    def has_secrets(self) -> bool:
        is_private = any(name[0] == "_" for name in class_code.attributes_set(self.cls))
        return self.seats > 1 and bool(self.rules.see or self.cls.hidden or is_private)

    @property
    def result_metric(self) -> str:
        return "score" if self.keeps_score else "won"

    @property
    def charts_length(self) -> bool:
        return not self.keeps_score

    def choice_name(self, values: Any, choice: Any) -> str:
        return " ".join(map(str, choice)) if isinstance(choice, tuple) else str(choice)

    def moment(self, ms: float) -> str:
        return super().moment(ms) if self.is_timed else f"move {int(ms // TURN_MS):,}"

    def length(self, ms: float) -> str:
        return super().length(ms) if self.is_timed else counted(int(ms // TURN_MS), "move")

    def reason_of(self, state: Any) -> str:
        return str(state.reason)

    def own_seconds(self, state: Any) -> float | None:
        return float(self.rules.seconds(state))

    def filing_id(self, values: Any) -> str:
        return self.id_of(as_table(values))

    def current(self) -> Game:
        return self if self.is_checked else game_of(self.cls, self.name)

    def warn_if_edited(self) -> None:
        latest = class_game.defined.get(self.cls.__name__, self.cls)
        is_rerun = latest is not self.cls and latest.__module__ == self.cls.__module__
        if is_rerun and not self.is_checked and _hashes(latest)[1] != self.version:
            name = self.cls.__name__
            warnings.warn(
                f"{name} has been edited since this design was loaded, and the design keeps the "
                f"old class. For the new one, use {name} itself or labgames.load({name}).",
                stacklevel=1,
            )

    def warn_of_misleading(self, columns: Columns, to_the_end: bool) -> None:
        cut_off = columns["reason"] == "cut_off" if "reason" in columns else columns.get("cut_off")
        if to_the_end and np.any(cut_off):
            limit = f"{self.max_seconds:,g} s" if self.is_timed else f"{MAX_MOVES:,} moves"
            warnings.warn(
                f"{self.title}: some runs had not ended after {limit}, and were cut off. Can the "
                "game always reach self.end(), with this bot?",
                stacklevel=1,
            )

    def parcel(self, bot: Bot) -> Callable[[], tuple[Game, Bot]] | None:
        assert isinstance(bot, ClassBot)
        if (key := (self.version, bot.identity)) not in _sent:
            if len(_sent) > _MOST_PARCELS:
                _sent.clear()
                _received.clear()
            _sent[key] = parcels.packed((self.cls, self.name, self.digest, repr(bot), bot.players))
            _received[_sent[key]] = self, bot  # for a worker that is a thread of this process
        return partial(_unpacked, self.version, packed) if (packed := _sent[key]) else None


_sent: dict[tuple[str, object], bytes | None] = {}
_received: dict[bytes | None, tuple[Game, Bot]] = {}


def name_of(cls: type) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__).lower()


def game_of(cls: type[class_game.Game], name: str) -> ClassGame:
    """The same object for as long as the class, and all that it reads, stay as they are."""
    digest, version = _hashes(cls)
    if (id(cls), version) not in _games:
        _games[id(cls), version] = _made(cls, name, digest, version)
    return _games[id(cls), version]


def _hashes(cls: type[class_game.Game]) -> tuple[str, str]:
    """A hash of the class's rules, and a hash of the whole class."""
    rules = class_code.rule_members(cls)
    rest = {name: one for name, one in class_code.members(cls).items() if name not in rules}
    digest, more = (digest_of(part, cls.play, opaque=cls.__mro__) for part in (rules, rest))
    return digest, hashlib.sha256(f"{digest} {more}".encode()).hexdigest()


def _made(
    cls: type[class_game.Game], name: str, digest: str, version: str, is_checked: bool = False
) -> ClassGame:
    check_class(cls)
    numbers, referee = read_numbers(cls.numbers, cls.__name__), Referee(cls)
    intent = {"targets": cls.targets, "knobs": cls.knobs}
    used = class_code.names_used(class_code.functions_of(cls))
    keeps_score = "score" in class_code.attributes_set(cls)
    can_be_won = bool({"won", "winner"} & used) or _ends_with_an_argument(cls)
    return ClassGame(
        name=name,
        title=name_of(cls).replace("_", " ").strip().title(),
        rules_version=1,
        schema=numbers.schema(),
        rules=referee,
        pack=partial(_pack, numbers),
        count_levels=lambda values: len(_levels(numbers.frozen(values))) or 1,
        bots=ClassBots(cls, referee.has_choices and (can_be_won or keeps_score)),
        inputs=range(1, 10),
        reasons=(),
        columns=lambda states, values, level: {},
        primary_metric="won" if can_be_won else "score" if keeps_score else "moves",
        max_seconds=min(MAX_TICKS * cls.tick_seconds, MAX_SECONDS) if referee.tick else MAX_SECONDS,
        open_view=lazy_view("labgames.class_games.view.screens:ClassApp"),
        quick_hands={"reaction_seconds": 0, "taps_per_second": 1000},
        presets={"as_written": intent, "balanced": intent},
        can_be_won=can_be_won,
        is_checked=is_checked,
        digest=digest,
        cls=cls,
        version=version,
        keeps_score=keeps_score,
        makes_sounds="sound" in used,
    )


def _unpacked(version: str, packed: bytes) -> tuple[Game, Bot]:
    """On a worker, which was sent this by the process that it works for."""
    if (found := _received.get(packed)) is None:
        # Unpacking a class again updates it in place, which spoils any other version of it.
        if len(_received) > _MOST_PARCELS or any(
            one.code != version for one, _ in list(_received.values())
        ):
            _received.clear()
        cls, name, digest, label, players = pickle.loads(packed)
        found = _made(cls, name, digest, version, is_checked=True), SentBot(label, players)
        _received[packed] = found
    return found


def _ends_with_an_argument(cls: type[class_game.Game]) -> bool:
    """As in `self.end(True)`."""
    for function in class_code.functions_of(cls):
        with suppress(OSError):  # its text is gone
            if re.search(r"\.end\((?!\s*(\)|reason))", inspect.getsource(function)):
                return True
    return False


def _levels(table: Mapping[str, Any]) -> list[Any]:
    levels = table["levels"] if "levels" in table else ()  # noqa: SIM401  (a number may be called get)
    is_tables = isinstance(levels, list | tuple) and all(isinstance(one, dict) for one in levels)
    return list(levels) if is_tables else []


def _pack(numbers: Fields, values: Any, level: int | None, start: Mapping[str, object]) -> Numbers:
    table = numbers.frozen(values)
    levels = [FrozenTable({**one, "number": at}) for at, one in enumerate(_levels(table), 1)]
    first, last = first_and_last_level(len(levels) or 1, level, start)
    return Numbers(table, tuple(levels[first : last + 1]))
