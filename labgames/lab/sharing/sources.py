"""The code of a designer's game, cut out of its file or notebook with only what it needs."""

import ast
import symtable
import sys
import types
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from labgames.contract.errors import InputError
from labgames.contract.game import Game
from labgames.own_code.references import is_installed

MODULE = "shared_game"

_IN_A_PAGE = {"labgames", "numpy", "pydantic", *sys.stdlib_module_names}


class _Statement(NamedTuple):
    node: ast.stmt
    text: str
    binds: set[str]


def sources_of(game: Game) -> dict[str, bytes]:
    """By file name: a module that defines `game`, and the designer's modules that it imports."""
    if game.sources:  # one of the four, which labgames holds
        return {}
    if cls := getattr(game, "cls", None):
        names = vars(sys.modules[cls.__module__])
        (cut := _Cut(names)).take(cls.__name__)
    else:
        cut = _Cut(game.functions[0].source.__globals__)  # type: ignore[attr-defined]
        cut.take_call("new_game", game.name)
    if not cut.parts:
        raise InputError(
            f"{game.title} cannot be shared, since its code was not found. Define it at the top "
            "level of a .py file or a notebook, and not inside a function."
        )
    found = {f"{MODULE}.py": "\n\n".join([*cut.futures, *cut.parts, ""]).encode()}
    _add_imports(found[f"{MODULE}.py"], "", found, cut.folder)
    return found


class _Cut:
    """Gathers top-level statements, each after those that it needs."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names, self._met = names, set[object]()
        self.folder = Path(names.get("__file__") or Path.cwd() / "notebook").parent
        self._statements = list(_statements(names))
        self.futures = [one.text for one in self._statements if _is_future(one.node)]
        self.parts: list[str] = []

    def take(self, name: str) -> None:
        if name in self._met or name not in self._names or name.startswith("__"):
            return
        self._met.add(name)
        binding = [at for at, one in enumerate(self._statements) if name in one.binds]
        first = self._statements[binding[-1]] if binding else None
        if first and isinstance(first.node, ast.Import | ast.ImportFrom):
            self.parts.append(_importing(name, first.node))
        elif literal := _literal(self._names[name]):  # so a table read from a file needs no file
            self.parts.append(f"{name} = {literal}")
        elif first:
            later = self._statements[binding[-1] + 1 :]
            for one in first, *(one for one in later if _alters(one.node, name)):
                self._add(one)
        else:
            stars = [one for one in self._statements if _is_star(one.node)]
            self.parts += [one.text for one in stars]

    def take_call(self, function: str, name: str) -> None:
        """The last statement that calls `function`, by preference with `name` written out."""
        calls = [one for one in self._statements if f"{function}(" in one.text]
        named = [one for one in calls if repr(name) in ast.unparse(one.node)]
        for one in (named or calls)[-1:]:
            self._add(one)

    def _add(self, statement: _Statement) -> None:
        if statement.node not in self._met:
            self._met.add(statement.node)
            for name in _read(symtable.symtable(statement.text, "<game>", "exec")):
                self.take(name)
            self.parts.append(statement.text)


def _statements(names: dict[str, Any]) -> Iterator[_Statement]:
    """Of a module's file, or of every cell that has been run."""
    file = names.get("__file__")
    texts = [Path(file).read_text(encoding="utf-8-sig")] if file else names.get("In", ())
    for text in texts:
        with suppress(SyntaxError):
            for node in ast.parse(text).body:
                code = ast.unparse(node)  # without the designer's comments
                yield _Statement(node, code, _bound(code))


def _bound(code: str) -> set[str]:
    with suppress(SyntaxError):  # such as a cell's bare await
        symbols = symtable.symtable(code, "<game>", "exec").get_symbols()
        return {one.get_name() for one in symbols if one.is_assigned() or one.is_imported()}
    return set()


def _read(table: symtable.SymbolTable) -> Iterator[str]:
    """The globals that it reads. A local variable of the same name as one does not count."""
    for symbol in table.get_symbols():
        # A class's body may read a global before it binds the same name, as in `cards = cards`.
        if symbol.is_referenced() and (symbol.is_global() or table.get_type() == "class"):
            yield symbol.get_name()
    for inner in table.get_children():
        yield from _read(inner)


def _alters(node: ast.stmt, name: str) -> bool:
    """As in `Pig.bots = ...` or `CARDS.append(...)`."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return False
    for part in ast.walk(node):
        is_call = isinstance(part, ast.Expr) and isinstance(part.value, ast.Call)
        target: Any = part.value.func if is_call else part  # type: ignore[attr-defined]
        if is_call or isinstance(getattr(part, "ctx", None), ast.Store):
            root = target
            while isinstance(root, ast.Attribute | ast.Subscript):
                root = root.value
            if root is not target and getattr(root, "id", "") == name:
                return True
    return False


def _literal(value: object) -> str:
    """Its text, if it is plain data that reads back the same."""
    if type(value) in {types.NoneType, bool, int, float, str, tuple, list, dict}:
        with suppress(ValueError, SyntaxError):
            if repr(ast.literal_eval(text := repr(value))) == text:
                return text
    return ""


def _importing(name: str, node: ast.Import | ast.ImportFrom) -> str:
    """`import balance, labgames` becomes `import labgames`."""
    kept = [one for one in node.names if (one.asname or one.name.partition(".")[0]) == name]
    if isinstance(node, ast.Import):
        return ast.unparse(ast.Import(kept))
    return ast.unparse(ast.ImportFrom(node.module, kept, node.level))


def _is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def _is_star(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _add_imports(source: bytes, package: str, found: dict[str, bytes], folder: Path) -> None:
    for name in _imported(source, package):
        if (top := name.partition(".")[0]) in _IN_A_PAGE:
            continue
        beside = folder / f"{name}.py"  # a game's file drops its neighbours from sys.modules
        file = getattr(sys.modules.get(name), "__file__", beside if beside.exists() else None)
        if (file is None and name == top) or top == "balance" or is_installed(file and str(file)):
            raise InputError(
                f"The game imports {top}, which a shared page lacks. A page has Python's own "
                "modules, numpy and labgames."
            )
        is_package = Path(file or "").name == "__init__.py"
        path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        if file and path not in found:
            found[path] = Path(file).read_bytes()
            _add_imports(
                found[path], name if is_package else name.rpartition(".")[0], found, folder
            )


def _imported(source: bytes, package: str) -> Iterator[str]:
    """Every name that may be a module, with each package above it."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = []
            if isinstance(node, ast.ImportFrom):
                base = package.split(".")[: package.count(".") + 2 - node.level] * bool(node.level)
                base += (node.module or "").split(".")
            for alias in node.names:
                parts = [*filter(None, base), *alias.name.split(".")]
                yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))
