import os
import runpy
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

TOOL = Path(__file__).parents[3] / "tools" / "refresh_notebooks.py"
STUDY = """
import balance, labgames
from balance.studies import pastry
design = labgames.load("pastry", "as_written")
pastry.supply_against_goals(design)
"""


def write(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


@pytest.fixture
def refresh(monkeypatch):
    """Runs the tool on one notebook, and returns its exit status."""

    def run(path):
        monkeypatch.setattr(sys, "argv", [TOOL.name, str(path)])
        return runpy.run_path(TOOL)["main"]()

    return run


def test_a_refreshed_notebook_is_clean_and_fails_nbval_once_a_number_changes(tmp_path, refresh):
    path = tmp_path / "study.ipynb"
    write(path, STUDY, "balance.explore(design, ['lives'], level=1, runs=10)")
    assert refresh(path) == 0
    notebook = nbformat.read(path, as_version=4)
    assert notebook.cells[1].outputs[0].data == {"text/plain": "Run this cell for the sliders."}
    assert notebook.metadata.language_info == {"name": "python"}
    assert "widgets" not in notebook.metadata
    assert not notebook.cells[0].metadata

    changed = '"as_written").replace({"levels.2.foods.cakes.goal": 16})'
    notebook.cells[0].source = STUDY.replace('"as_written")', changed)
    nbformat.write(notebook, path)
    command, quiet = [sys.executable, "-m", "pytest", "--nbval", path], {"LABGAMES_QUIET": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | quiet)
    assert "1 failed, 1 passed" in done.stdout


@pytest.mark.parametrize(
    ("source", "message"), [("1 / 0", "ZeroDivisionError"), ("%pwd", "shows the path")]
)
def test_a_faulty_notebook_is_left_as_it_was(tmp_path, source, message, refresh, capsys):
    path = tmp_path / "faulty.ipynb"
    write(path, source)
    before = path.read_bytes()
    assert (refresh(path), path.read_bytes()) == (1, before)
    assert message in capsys.readouterr().err
