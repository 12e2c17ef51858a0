"""The explorer's HTML and its style sheet. The template escapes whatever it is given."""

from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from jinja2 import Environment, PackageLoader, StrictUndefined

STYLE = files("balance.explorer").joinpath("explorer.css").read_text(encoding="utf-8")

_PARTS = Environment(
    loader=PackageLoader("balance.explorer", ""),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
).get_template("parts.html")


def render(part: str, **values: object) -> str:
    """`part` names a macro of parts.html."""
    return str(getattr(_PARTS.module, part)(**values))


def styled(widget: Any, name: str) -> Any:
    """`widget`, with the class that explorer.css knows it by."""
    return widget.add_class(f"explorer-{name}")


def box(name: str, *children: Any, **options: Any) -> Any:
    return styled(widgets.Box(children, **options), name)
