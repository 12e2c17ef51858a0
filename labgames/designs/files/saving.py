"""Writing design files, without losing anything that was there."""

import os
import shutil
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from labgames import folders
from labgames.designs import text_files
from labgames.designs.files import design_files, json_files, toml_files
from labgames.designs.files.design_files import FORMAT, SUFFIXES
from labgames.designs.outline import Outline, with_lists
from labgames.designs.schema import Schema, as_table
from labgames.designs.sheets import design_sheets, sheet_cells, updates
from labgames.designs.sheets.design_sheets import LONG_FORMAT, WIDE_FORMAT, Contents, Sheet
from labgames.designs.targets.intent import EXAMPLES, Intent, read_intent
from labgames.designs.text_files import FileText
from labgames.folders import folded


class _ForeignError(ValueError):
    """The file that is being saved over is no sheet of this game's."""


@dataclass(frozen=True)
class Saving:
    """A design on its way to a file."""

    game: str
    values: Schema
    intent: Intent
    text: str  # of the TOML file that it came from
    outline: Callable[[], Outline]

    def write(self, target: str | os.PathLike[str]) -> Path:
        named = design_files.is_preset_name(target)
        path = (
            folders.own_presets(self.game) / f"{target}.toml" if named else folders.expanded(target)
        )
        with design_files.naming(path):
            try:  # making a workbook needs the disk too
                guard(self.game, path, named)
                content, losses = self._content(path)
                design_files.check_size(path, content)
                if named:
                    path.parent.mkdir(parents=True, exist_ok=True)
                folders.write_atomically(path, content)
            except OSError as error:
                raise ValueError(f"cannot write it: {error.strerror}. Nothing changed.") from None
        for loss in losses:
            warnings.warn(f"{path}: {loss}", stacklevel=3)
        return path

    def as_toml(self, folder: Path) -> str:
        table = _as_saved(as_table(self.values), folder)
        return toml_files.dumps(
            {"format": FORMAT, "game": self.game}, self.intent, table, self.text
        )

    def _content(self, path: Path) -> tuple[bytes, list[str]]:
        """The new file, and a sentence for each thing of the old one that it does not keep."""
        suffix = path.suffix.lower()
        if suffix == ".toml":
            return self.as_toml(path.parent).encode(), []
        if suffix == ".json":
            table = _as_saved(as_table(self.values), path.parent)
            whole = {"format": FORMAT, "game": self.game, **table, **self.intent}
            return json_files.dumps(whole, type(self.values)).encode(), []
        if not path.is_file() or not path.stat().st_size:
            return self._new_sheet(path), []
        try:
            return self._updated_sheet(path)
        except _ForeignError as error:
            content = self._new_sheet(path)
            return content, [f"{error} It is kept as {_keep_a_copy(path).name}."]
        except ValueError as error:
            raise ValueError(
                f"cannot save over it: {error} Nothing changed. Mend it, or use another name."
            ) from None

    def _new_sheet(self, path: Path) -> bytes:
        if path.suffix.lower() == ".csv":  # one table, which any CSV reader can take
            return sheet_cells.new_csv(design_sheets.long_rows(self._contents(path, LONG_FORMAT)))
        from labgames.designs.sheets import workbooks  # slow to import

        contents = self._contents(path, WIDE_FORMAT)
        return workbooks.new(design_sheets.wide_tabs(contents, self.outline()))

    def _updated_sheet(self, path: Path) -> tuple[bytes, list[str]]:
        suffix, outline = path.suffix.lower(), self.outline()
        try:
            old = Sheet.read(design_files.content_of(path), suffix)
        except ValueError as error:
            raise _ForeignError(f"the old file could not be read: {error}") from None
        if (game := design_files.sheet_file(old).game) not in (None, self.game):
            raise _ForeignError(f"the old file was a design for {game!r}.")
        if suffix == ".csv" and not old.layout(outline)[1].blocks:
            raise _ForeignError("the old file held no design.")
        content, losses = updates.updated(old, self._contents(path, WIDE_FORMAT), outline)
        self._read_back(path, content, outline)
        return content, losses

    def _contents(self, path: Path, version: int) -> Contents:
        return design_sheets.contents_of(self.game, version, self.values, self.intent, path.parent)

    def _read_back(self, path: Path, content: bytes, outline: Outline) -> None:
        """Check that the edited sheet reads back correctly, since its layout can be anything."""
        layout = Sheet.read(content, path.suffix.lower()).layout(outline)[1]
        table = with_lists(design_sheets.table_of(layout, outline), outline.schema)
        numbers = {name: one for name, one in table.items() if name not in EXAMPLES}
        with text_files.beside(path.parent):
            values = outline.schema.read(numbers, "it would not load")
        same = list(values.parameters()) == list(self.values.parameters())
        if not same or read_intent(table, "it would not load") != self.intent:
            raise ValueError("its layout has no place for this design.")


def guard(game: str, path: Path, named: bool) -> None:
    """Names are compared as a disk that ignores case would compare them."""
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"give a path that ends in {', '.join(SUFFIXES)}, or a plain preset name.")
    for name in (game, path.name) if named else (path.name,):
        folders.refuse_a_device(name)
    real, written = path.resolve(), design_files.as_written(game).resolve()
    data = [folded(one.parent) for one in (written.parent, folders.own_presets(game).resolve())]
    if folded(real.parent.parent) in data and folded(real.name) == written.name:
        raise ValueError("as_written holds the designer's numbers. Use another name.")
    # In a checkout, the user's own presets and the shipped ones are one folder.
    if named and written.exists() and folded(real) == folded(written.with_stem("balanced")):
        raise ValueError(
            "this is the balanced preset that comes with labgames. Use another name, or give "
            "this path to replace it."
        )
    known = design_files.presets(game) if named else {}
    twins = [name for name in known if folded(name) == folded(path.stem)]
    if twins and path.stem not in twins:
        raise ValueError(
            f"there is a preset called {twins[0]}, and many disks ignore case. Use another name, "
            f"or {twins[0]!r} to replace it."
        )


def _keep_a_copy(path: Path) -> Path:
    copies = (path.with_stem(f"{path.stem}.old{number or ''}") for number in count())
    copy = next(one for one in copies if not one.exists())
    shutil.copy2(path, copy)
    return copy


def _as_saved(value: Any, folder: Path) -> Any:
    if isinstance(value, Mapping):
        return {name: _as_saved(entry, folder) for name, entry in value.items()}
    return value.as_saved(folder) if isinstance(value, FileText) else value
