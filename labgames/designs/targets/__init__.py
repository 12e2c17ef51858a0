"""Reading a target, such as "average wins level 2 between 60% and 70%"."""

import math
import operator
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from labgames.contract.game import MAX_SECONDS

HOW_TO_WRITE = (
    'Write it like "average wins level 2 between 60% and 70%", "median score for expert on level 1 '
    'is about 500" or "seconds <= 90 in at least 90% of runs".'
)
MINUS, DIVIDED_BY = "minus", "divided by"
FINISHES, QUITS, QUITS_THERE = "audience finishes", "audience quits", "audience quits once there"
OF_AN_AUDIENCE = FINISHES, QUITS, QUITS_THERE
NUMBER = r"[-−+]?\$?(?:\d{1,3}(?:,\d{3})+|[\d_]*\d)?(?:\.\d+)?(?<=\d)(?:e[-+]?\d+)?"

_TIMES = {"days": 86_400, "day": 86_400}
_TIMES |= {"hours": 3600, "hour": 3600, "h": 3600, "minutes": 60, "minute": 60, "min": 60}
_TIMES |= {"seconds": 1, "second": 1, "s": 1}  # "s" is last, since other units end in it
_UNITS = {"%": 0.01, **_TIMES}
UNIT = "|".join(_UNITS)
_BOUNDS = re.compile(
    rf"(?P<subject>.+?)(?: is| in)? (?:between (?P<low>{NUMBER}) ?(?P<low_unit>{UNIT})?"
    r"(?: and | to | ?[-–] ?)"
    r"|(?P<side>at least|at most|above|over|more than|below|under|less than|about|around) )"
    rf"(?P<bound>{NUMBER}) ?(?P<unit>{UNIT})?"
    rf"(?:,? ?(?:give or take|±|\+/?-) ?(?P<slack>{NUMBER}) ?(?P<slack_unit>{UNIT}|points?)?)?"
    r"(?: of (?:runs|games|players|the time)|(?P<there> of those who reach it))?\.?",
    re.IGNORECASE,
)
_BOT = r"\w+(?:\([^()]*\))?"
_WINS = re.compile(rf"(?P<bot>{_BOT}) wins(?: level (?P<level>\d+))?", re.IGNORECASE)
_QUALIFIER = re.compile(
    r" (?:(?P<winners>(?:for|of|among) (?:the )?winners(?: alone| only)?|when won)"
    rf"|for (?P<bot>{_BOT})|(?:on|in) level (?P<level>\d+)"
    rf"|(?:at|after|by|within) (?P<time>\d+:[0-5]\d|{NUMBER} ?(?:{'|'.join(_TIMES)})))$",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"(?:the )?(?P<winners>winners['’]? )?"
    r"(?:(?:(?P<median>median)|(?P<rank>\d+(?:\.\d+)?)(?:st|nd|rd|th) percentile|mean) (?:of )?)?"
    r"(?P<what>.+)",
    re.IGNORECASE,
)
_TESTS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_CONDITION = re.compile(rf"(.+?) ?({'|'.join(_TESTS)})=? ?({NUMBER}) ?(%?)")
_TEXT_CONDITION = re.compile(r"""(\w+)(?: is | ?==? ?)["'“‘]?([^"'”’]+)["'”’]?""")
_ONE_IN = re.compile(r"\b(\d+) in (\d[\d,]*)(?: runs| games)?\.?$")


class Clause(NamedTuple):
    """A column alone, or one compared with a number or a text."""

    name: str
    test: Callable[[Any, float], Any] | None = None
    bound: float = 0
    text: str | None = None


@dataclass(frozen=True)
class Quantity:
    """A metric, a condition, a parameter or a study's measure, and where it is taken."""

    what: str
    bot: str | None = None
    level: int | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    quantile: float | None = None  # in place of the mean; 0.5 is the median
    winners_only: bool = False
    at_seconds: float | None = None  # in place of the end of a run
    audience: Any = None  # in place of the usual one

    @property
    def is_plain_mean(self) -> bool:
        """Whether it is over all runs, at their ends."""
        return self.quantile is None and not self.winners_only and self.at_seconds is None


@dataclass(frozen=True)
class Target:
    text: str
    quantities: tuple[Quantity, ...]  # one, or the two sides of `relation`
    relation: str
    low: float
    high: float
    unit: str  # in which the bounds were written
    is_about: bool = False  # whether we chose the bounds, around the designer's number

    @property
    def scale(self) -> float:
        return _UNITS.get(self.unit, 1)


def read_target(text: str) -> Target:
    """Raises a ValueError that says what is wrong with the sentence."""
    found = _BOUNDS.fullmatch(_ONE_IN.sub(_as_percent, " ".join(text.split())))
    if not found:
        raise ValueError(
            f"it must end in between A and B, about A, at least A, at most A, above A or below A, "
            f"with a decimal point in any fraction. {HOW_TO_WRITE}"
        )
    unit, side = (found["unit"] or found["low_unit"] or "").lower(), (found["side"] or "").lower()
    low, high = _read_bounds(found, unit, side)
    first, *rest = re.split(f" ({MINUS}|{DIVIDED_BY}) ", found["subject"], flags=re.IGNORECASE)
    if len(rest) > 2:
        raise ValueError(f"use {MINUS} or {DIVIDED_BY} only once.")
    quantities = tuple(map(_read_quantity, [first, *rest[1:]]))
    if found["there"]:
        if quantities[0].what != QUITS:
            raise ValueError("of those who reach it goes only with audience quits on level N.")
        quantities = (replace(quantities[0], what=QUITS_THERE), *quantities[1:])
    for name in "bot", "level":
        if len({getattr(one, name) is None for one in quantities}) > 1:
            raise ValueError(f"name a {name} on both sides of {rest[0]}, or on neither.")
    is_about = side in {"about", "around"} and not found["slack"]
    return Target(text, quantities, rest[0].lower() if rest else "", low, high, unit, is_about)


def clauses(what: str) -> list[Clause]:
    """The parts of a condition, such as "won and seconds <= 90"."""
    return list(map(_read_clause, what.split(" and ")))


def _read_clause(text: str) -> Clause:
    if found := _CONDITION.fullmatch(text):
        return Clause(found[1], _TESTS[found[2]], number(found[3], found[4]))
    found = _TEXT_CONDITION.fullmatch(text)
    return Clause(found[1], text=found[2]) if found else Clause(text)


def _as_percent(odds: re.Match[str]) -> str:
    return f"{100 * number(odds[1]) / (number(odds[2]) or math.nan):.12f}%"


def number(text: str, unit: str = "") -> float:
    """Of text that matches NUMBER. Rounded, so that 7% is the very same number as 0.07."""
    return round(float(re.sub("[$,_]", "", text).replace("−", "-")) * _UNITS.get(unit, 1), 12)


def _read_bounds(found: re.Match[str], unit: str, side: str) -> tuple[float, float]:
    bound = number(found["bound"], unit)
    if side in {"about", "around"}:
        slack_unit = (found["slack_unit"] or unit).lower()
        if not found["slack"]:
            slack = _usual_slack(bound, unit)
        elif slack_unit == "%" and unit != "%":
            slack = abs(bound) * number(found["slack"], "%")
        else:
            slack = number(found["slack"], slack_unit if slack_unit in _UNITS else unit)
        if slack <= 0:
            raise ValueError("say how near it must be, as in about 0 give or take 2.")
        return round(bound - slack, 12), round(bound + slack, 12)
    if found["slack"]:
        raise ValueError("give or take goes only with about, as in about 85% give or take 2%.")
    if not side:
        low = number(found["low"], (found["low_unit"] or unit).lower())
        if low >= bound:
            raise ValueError("nothing lies between those bounds. Put the lower one first.")
        return low, bound
    if side in {"at least", "above", "over", "more than"}:
        return bound if side == "at least" else math.nextafter(bound, math.inf), math.inf
    return -math.inf, bound if side == "at most" else math.nextafter(bound, -math.inf)


def _usual_slack(middle: float, unit: str) -> float:
    """A tenth of a number, or 5 points of a share. A share near 0 or 100% gets less room."""
    if 0 < middle < 1 and unit in {"%", ""}:
        return min(0.05, middle / 3, (1 - middle) / 3)
    return 0.05 if unit == "%" and abs(middle) <= 1 else abs(middle) / 10


def _read_quantity(text: str) -> Quantity:
    what, *settings = re.split(" with ", text, maxsplit=1, flags=re.IGNORECASE)
    changes = _read_changes(settings[0]) if settings else {}
    named: dict[str, str] = {}
    while (found := _QUALIFIER.search(what)) and found.lastgroup not in named:
        what, named[str(found.lastgroup)] = what[: found.start()], found[str(found.lastgroup)]
    if found := _WINS.fullmatch(what):
        if twice := [name for name in named if found.groupdict().get(name)]:
            raise ValueError(f"it names two {twice[0]}s. Keep one.")
        what = "won"
    else:
        found = _STATISTIC.fullmatch(what)
    named |= {name: one for name, one in (found.groupdict() if found else {}).items() if one}
    bot = named.get("bot")
    quantile = 0.5 if "median" in named else number(named["rank"], "%") if "rank" in named else None
    if quantile is not None and not 0 < quantile < 1:
        raise ValueError("a percentile lies above 0 and below 100.")
    what = named.get("what", what)
    return Quantity(
        what.lower() if what.lower() in OF_AN_AUDIENCE else what,
        bot.lower() if bot and bot.isalpha() else bot,  # a stock bot may start a sentence
        int(named["level"]) if "level" in named else None,
        changes,
        quantile,
        "winners" in named,
        _read_time(named["time"].lower()) if "time" in named else None,
    )


def _read_time(text: str) -> float:
    minutes, colon, seconds = text.partition(":")
    unit = next((unit for unit in _TIMES if text.endswith(unit)), "")
    time = 60 * int(minutes) + int(seconds) if colon else number(text.removesuffix(unit), unit)
    if not 0.001 <= time <= MAX_SECONDS:
        raise ValueError(f"a time lies from 0.001 to {MAX_SECONDS:,} seconds.")
    return time


def _read_changes(text: str) -> dict[str, Any]:
    changes = {}
    for setting in text.split(" and "):
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals and value):
            raise ValueError(f"after with, write NAME = VALUE, not {setting!r}. It comes last.")
        try:
            changes[name] = tomllib.loads(f"value = {value}")["value"]
        except (tomllib.TOMLDecodeError, RecursionError):
            changes[name] = value  # a bare word or a percentage, which the parameter reads itself
    return changes
