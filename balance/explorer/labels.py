"""Dotted names, in a designer's words."""

from balance.running.experiment import level_of
from labgames.designs.design import Design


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


def metric_label(metric: str) -> str:
    return {"won": "Win rate", "seconds": "Length of a run"}.get(metric) or in_words(metric)


def in_words(*parts: str) -> str:
    words = " · ".join(parts).replace("_", " ")
    return words[:1].upper() + words[1:]
