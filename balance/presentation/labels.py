"""Dotted names, in a designer's words."""

import re
from collections import Counter
from collections.abc import Iterable

from balance.presentation.wording import capital
from labgames.designs.design import Design
from labgames.designs.names import level_of


def heading(design: Design, name: str) -> str:
    """Such as "Level 2" or "Fruits · apple"."""
    if level := level_of(name):
        called = f"levels.{level}.name"
        return f"Level {level}" + (f" · {design[called]}" if called in design.kinds else "")
    return in_words(*name.split(".")[:-1][:2]) or "General"


def label(name: str) -> str:
    """The part of a parameter's name that its heading omits, such as "Cookies · goal"."""
    *tables, field = name.split(".")
    owners = tables[2:]
    if owners and not owners[-1].isdigit():  # only a numbered entry needs its table's name
        owners = owners[-1:]
    return in_words(*owners, field)


def parameter(name: str) -> str:
    """For a chart or a sentence, such as "level 3 rock rate" or "banana arrow growth"."""
    *tables, field = parts = name.split(".")
    words = []
    for index, table in enumerate(tables):
        if parts[index + 1].isdigit():
            words.append(re.sub("(?<=us)es$|(?<!s)s$", "", table))
        # A table of named entries, such as fruits, goes without saying.
        elif not (table.endswith("s") and index + 1 < len(tables)):
            words.append(table)
    return plain(" ".join([*words, field]))


def parameters(names: Iterable[str]) -> dict[str, str]:
    """The words for each name. Names that would read alike keep their dots."""
    words = {name: parameter(name) for name in names}
    counts = Counter(words.values())
    return {name: own if counts[own] == 1 else name for name, own in words.items()}


def sentence(target: str) -> str:
    """A target, with the parameters and columns that it names as words."""
    return plain(re.sub(r"[^\W\d]\w*(?:\.\w+)+", lambda name: parameter(name[0]), target))


def plain(name: object) -> str:
    """An option or a column, such as value_first, as words."""
    return str(name).replace("_", " ")


def metric_label(metric: str) -> str:
    return {"won": "Win rate", "seconds": "Length of a run"}.get(metric) or in_words(metric)


def in_words(*parts: str) -> str:
    return capital(plain(" · ".join(parts)))
