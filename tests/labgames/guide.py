"""The games of the guide notebook and of the manual, made by their very code."""

import itertools
import linecache
from pathlib import Path

import nbformat

from labgames.folders import shipped_notebooks

_cells = itertools.count(1)


def guide_code():
    """Up to the call that makes the game."""
    cells = nbformat.read(shipped_notebooks() / "guide_kit.ipynb", as_version=4).cells
    code = "\n\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return code[: code.index("labgames.check_game")]


def fishing(old="", new="", name="fishing"):
    """Its design, with one passage of its code replaced."""
    code = guide_code().replace('"fishing"', repr(name))
    assert old in code
    return run_cell(code.replace(old, new) if old else code, name)["design"]


def manual_code():
    """The example in docs/kit.md, up to the call that makes the game."""
    page = (Path(__file__).parents[2] / "docs/kit.md").read_text(encoding="utf-8")
    code = page.split("```python\n")[1]
    return code[: code.index("labgames.check_game")]


def balloons():
    return run_cell(manual_code())["design"]


def run_cell(code, name="cell"):
    """The names that it defines. As in a notebook, each cell is a file of its own."""
    file = f"<{name} {next(_cells)}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    scope = {"__name__": name}
    exec(compile(code, file, "exec"), scope)
    return scope
