"""A user's folder: their own copies of the notebooks, the designs and the manual."""

from importlib.resources import files
from pathlib import Path

from labgames import folders

START_HERE = "notebooks/00_start_here.ipynb"


def fill(folder: Path) -> list[Path]:
    """Add each shipped file that `folder` lacks, and return those. None is ever replaced."""
    shipped = {
        "notebooks": (folders.shipped_notebooks(), ["*.ipynb"]),
        "data": (folders.shipped_data(), ["*/*.toml", "*/*.txt"]),
        "docs": (Path(str(files("labgames_docs"))), ["*.md", "images/*.png"]),
    }
    added = []
    for name, (source, patterns) in shipped.items():
        for original in sorted(path for pattern in patterns for path in source.glob(pattern)):
            copy = folder / name / original.relative_to(source)
            if not (copy.exists() or copy.is_symlink()):
                copy.parent.mkdir(parents=True, exist_ok=True)
                # The content alone, so that a read-only install still gives copies to edit.
                folders.write_atomically(copy, original.read_bytes())
                added.append(copy)
    return added
