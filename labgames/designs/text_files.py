"""A parameter that names a text file, such as a library of patterns.

A design holds the file's text, so its id follows the contents and it never changes once loaded.
"""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from labgames import folders
from labgames.designs.parameters import Parameter, composed

MAX_BYTES = 200_000
COMMENT = "//"

_design_folder: ContextVar[Path | None] = ContextVar("design_folder", default=None)


class FileText(str):
    """A file's text, which compares equal to that text without its comments and spacing."""

    source: str  # as it was written
    name: str  # of the file, or "" for text given in place
    path: Path | None
    kind: "TextFile"

    def as_saved(self, folder: Path) -> str:
        """The file's name if a design in `folder` would find this text by it, or else the text."""
        try:
            with beside(folder):
                found = self.kind.clean(self.name)
        except ValueError:
            return self.source
        # A file that is only among the user's own presets is lost from another working folder.
        places = (folder, folders.shipped_data() / self.kind.game)
        lasts = found.path in [place / folders.expanded(self.name) for place in places]
        return self.name if lasts and found == self else self.source

    def explain(self, fault: object) -> str:
        return f"{self.path}: {fault}" if self.path else str(fault)


def decoded(content: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    from bs4 import UnicodeDammit  # only reading a file needs it

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return io.StringIO(text, newline=None).read()


@contextmanager
def beside(folder: Path) -> Iterator[None]:
    """Inside this, a file is looked for in `folder`, and not in the working folder."""
    token = _design_folder.set(folder)
    try:
        yield
    finally:
        _design_folder.reset(token)


@dataclass(frozen=True)
class TextFile(Parameter):
    """The name of a .txt file, or the text itself. `read` raises a ValueError at a fault."""

    read: Callable[[str], object]
    game: str

    def clean(self, value: object) -> FileText:
        if isinstance(value, FileText) and value.kind == self:
            return value
        given = os.fspath(value) if isinstance(value, os.PathLike) else value
        if not isinstance(given, str) or not ("\n" in given or given.lower().endswith(".txt")):
            raise ValueError(f"give the name of a .txt file or its text, not {given!r:.60}.")
        path = None if "\n" in given else self._find(given)
        source = composed(_read(path) if path else given)
        if len(source) > MAX_BYTES:
            raise ValueError(f"it has {len(source):,} characters. The most is {MAX_BYTES:,}.")
        lines = (" ".join(line.partition(COMMENT)[0].split()) for line in source.split("\n"))
        text = FileText("".join(f"{line}\n" for line in lines if line))
        text.source, text.name, text.path, text.kind = source, given if path else "", path, self
        try:
            self.read(source)
        except ValueError as error:
            raise ValueError(text.explain(error)) from None
        return text

    def _find(self, name: str) -> Path:
        shipped, nearest = folders.shipped_data() / self.game, _design_folder.get() or Path.cwd()
        # As with presets, the user's own copy comes before the shipped one.
        places = [folders.own_presets(self.game), shipped]
        if nearest != shipped:
            places.insert(0, nearest)
        for place in places:
            if os.path.isfile(path := place / folders.expanded(name)):  # noqa: PTH113
                return path
        looked = ", ".join(dict.fromkeys(map(str, places)))
        raise ValueError(f"there is no file {name!r}. It was looked for in {looked}.")


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path}: it may hold at most {MAX_BYTES:,} bytes.")
        return decoded(path.read_bytes())
    except OSError as error:
        raise ValueError(f"{path}: cannot read it: {error.strerror}.") from None
