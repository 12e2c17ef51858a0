"""Run notebooks and store their outputs, free of anything that belongs to one run or machine.

Notebooks with a game in them are stored unrun. With a stored output, JupyterLab would not trust
them, and so would not show the game again after a page reload.

Usage: python tools/refresh_notebooks.py [notebook ...]    (default: those stored with outputs)
"""

import argparse
import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

ROOT = Path(__file__).resolve().parent.parent
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# No Python version, which would change with every patch release.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class MachinePathError(Exception):
    pass


def refresh(path: Path) -> None:
    """Run the notebook at `path` in its own folder. The file changes only if all goes well."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute(env={**os.environ, "LABGAMES_QUIET": "1"})
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells, 1):
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            # A widget dies with its kernel. Without this, the notebook would open on an error.
            output.get("data", {}).pop(WIDGET_VIEW, None)
            _refuse_machine_paths(output, number, path)
    nbformat.write(notebook, path)


def _refuse_machine_paths(output: nbformat.NotebookNode, cell: int, path: Path) -> None:
    texts = [text for kind, text in output.get("data", {}).items() if kind.startswith("text/")]
    shown = "\n".join([output.get("text", ""), *texts])
    for folder in path.resolve().parent, ROOT, Path(sys.prefix), Path.home():
        if folder != folder.parent and str(folder) in shown:
            raise MachinePathError(f"cell {cell} shows the path {folder}. Take it out.")


def _has_outputs(path: Path) -> bool:
    return any(cell.get("outputs") for cell in nbformat.read(path, as_version=4).cells)


def main() -> int:
    parser = argparse.ArgumentParser(description="Run notebooks and store their outputs.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: those with outputs")
    failed = False
    stored = [path for path in sorted(ROOT.glob("notebooks/*.ipynb")) if _has_outputs(path)]
    for path in parser.parse_args().notebooks or stored:
        try:
            refresh(path)
        except (CellExecutionError, MachinePathError, OSError, ValueError) as error:
            print(f"{path.name} is unchanged: {error}", file=sys.stderr)
            failed = True
        else:
            print(f"{path.name}: refreshed, {path.stat().st_size // 1000} kB")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
