"""The fishing game, made by the very cells of its guide notebook."""

import linecache

import nbformat

from labgames.core.folders import shipped_notebooks


def guide_code():
    """Up to the call that makes the game."""
    cells = nbformat.read(shipped_notebooks() / "guide_own_game.ipynb", as_version=4).cells
    code = "\n\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return code[: code.index("labgames.check_game")]


def fishing(old="", new="", name="fishing"):
    """Its design, with one passage of its code replaced."""
    code = guide_code().replace('"fishing"', repr(name))
    assert old in code
    code, file = code.replace(old, new) if old else code, f"<{name}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    scope = {"__name__": name}
    exec(compile(code, file, "exec"), scope)
    return scope["design"]
