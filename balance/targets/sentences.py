"""Reading a target, such as "average wins level 2 between 60% and 70%"."""

import math
import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

HOW_TO_WRITE = (
    'Write it like "average wins level 2 between 60% and 70%", "score for expert on level 1 is at '
    'least 500" or "seconds <= 90 in at least 90% of runs".'
)
MINUS, DIVIDED_BY = "minus", "divided by"
NUMBER = r"[-−+]?\$?(?:\d{1,3}(?:,\d{3})+|[\d_]*\d)?(?:\.\d+)?(?<=\d)(?:e[-+]?\d+)?"

_UNITS = {"%": 0.01, "minutes": 60, "minute": 60, "min": 60, "seconds": 1, "s": 1}
_UNIT = "|".join(_UNITS)
_BOUNDS = re.compile(
    rf"(?P<subject>.+?)(?: is| in)? (?:between (?P<low>{NUMBER}) ?(?P<low_unit>{_UNIT})?"
    r"(?: and | to | ?[-–] ?)"
    r"|(?P<side>at least|at most|above|over|more than|below|under|less than) )"
    rf"(?P<bound>{NUMBER}) ?(?P<unit>{_UNIT})?"
    r"(?: of (?:runs|games|the time))?\.?",
    re.IGNORECASE,
)
_BOT = r"\w+(?:\([^()]*\))?"
_WINS = re.compile(rf"(?P<bot>{_BOT}) wins(?: (?:on )?level (?P<level>\d+))?", re.IGNORECASE)
_QUALIFIER = re.compile(rf" (?:for (?P<bot>{_BOT})|(?:on|in) level (?P<level>\d+))$", re.IGNORECASE)


@dataclass(frozen=True)
class Quantity:
    """A metric, a condition, a parameter or a study's measure, and where it is taken."""

    what: str
    bot: str | None = None
    level: int | None = None
    changes: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Target:
    text: str
    quantities: tuple[Quantity, ...]  # one, or the two sides of `relation`
    relation: str
    low: float
    high: float
    unit: str  # in which the bounds were written

    @property
    def scale(self) -> float:
        return _UNITS.get(self.unit, 1)


def read_target(text: str) -> Target:
    """Raises a ValueError that says what is wrong with the sentence."""
    found = _BOUNDS.fullmatch(" ".join(text.split()))
    if not found:
        raise ValueError(
            f"it must end in between A and B, at least A, at most A, above A or below A, with a "
            f"decimal point in any fraction. {HOW_TO_WRITE}"
        )
    unit, side = (found["unit"] or found["low_unit"] or "").lower(), (found["side"] or "").lower()
    low = high = number(found["bound"], unit)
    if not side:
        low = number(found["low"], (found["low_unit"] or unit).lower())
        if low >= high:
            raise ValueError("nothing lies between those bounds. Put the lower one first.")
    elif side in {"at least", "above", "over", "more than"}:
        low, high = low if side == "at least" else math.nextafter(low, math.inf), math.inf
    else:
        low, high = -math.inf, high if side == "at most" else math.nextafter(high, -math.inf)
    first, *rest = re.split(f" ({MINUS}|{DIVIDED_BY}) ", found["subject"], flags=re.IGNORECASE)
    if len(rest) > 2:
        raise ValueError(f"use {MINUS} or {DIVIDED_BY} only once.")
    quantities = tuple(map(_read_quantity, [first, *rest[1:]]))
    for name in "bot", "level":
        if len({getattr(one, name) is None for one in quantities}) > 1:
            raise ValueError(f"name a {name} on both sides of {rest[0]}, or on neither.")
    return Target(text, quantities, rest[0].lower() if rest else "", low, high, unit)


def number(text: str, unit: str = "") -> float:
    """Of text that matches NUMBER. Rounded, so that 7% is the very same number as 0.07."""
    return round(float(re.sub("[$,_]", "", text).replace("−", "-")) * _UNITS.get(unit, 1), 12)


def _read_quantity(text: str) -> Quantity:
    what, *settings = re.split(" with ", text, maxsplit=1, flags=re.IGNORECASE)
    changes = _read_changes(settings[0]) if settings else {}
    named: dict[str, str] = {}
    if found := _WINS.fullmatch(what):
        what, named = "won", {name: one for name, one in found.groupdict().items() if one}
    while (found := _QUALIFIER.search(what)) and found.lastgroup not in named:
        what, named[str(found.lastgroup)] = what[: found.start()], found[str(found.lastgroup)]
    bot = named.get("bot")
    bot = bot.lower() if bot and bot.isalpha() else bot  # a stock bot may start a sentence
    return Quantity(what, bot, int(named["level"]) if "level" in named else None, changes)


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
