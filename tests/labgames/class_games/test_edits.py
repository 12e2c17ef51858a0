"""An edit to a class, a helper or a file never gives a stale result."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import balance
import labgames

CELL = """
import labgames

BONUS = 1

def prize():
    return 10 + BONUS

class Edited(labgames.Game):
    numbers = {"extra": 0}

    def play(self):
        self.score = prize() + self.numbers.extra
        self.end(won=True)
"""


@pytest.fixture
def notebook():
    """Its cells share one namespace."""
    exec(CELL, scope := {"__name__": "__main__"})
    return scope


def score(design):
    return balance.sweep(design, {"extra": [0]}, metric="score", runs=3).estimate[0]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("BONUS = 5", 15),
        ("def prize(): return 20", 20),
        (CELL.replace("prize() +", "2 * prize() +"), 22),
    ],
)
def test_running_a_cell_again(notebook, cell, expected):
    before = labgames.load(notebook["Edited"]).id
    assert score(notebook["Edited"]) == 11
    exec(cell, notebook)
    assert score(notebook["Edited"]) == expected
    assert labgames.load(notebook["Edited"]).id != before


def test_a_worker_process_follows_each_edit_and_its_undoing(notebook):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for bonus in 1, 5, 1:
            exec(f"BONUS = {bonus}", notebook)
            runs = balance.simulate(notebook["Edited"], runs=2, executor=pool)
            assert set(runs.score) == {10 + bonus}


def test_a_loaded_design_follows_a_helper_and_warns_of_a_new_class(notebook):
    design = labgames.load(notebook["Edited"])
    exec("BONUS = 5", notebook)
    assert score(design) == 15
    exec(CELL.replace("prize() +", "2 * prize() +"), notebook)
    with pytest.warns(UserWarning, match="Edited has been edited since this design was loaded"):
        score(design)


def test_a_file_and_its_neighbour_are_read_afresh(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    game, helper = tmp_path / "my game.py", tmp_path / "prizes.py"
    game.write_text(CELL.replace("BONUS = 1", "from prizes import BONUS"))
    for bonus in 1, 2:
        helper.write_text(f"BONUS = {bonus}")
        os.utime(helper, (0, 0))  # as if both edits came within one second
        assert score(game) == 10 + bonus


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1", "no class that is made from labgames.Game"),
        ("x = (", "SyntaxError"),
        ("x = 1 / 0", "line 1"),
        (CELL + "class Other(Edited): pass", r"several games. Name one, as in .*game.py:Edited"),
    ],
)
def test_a_file_with_no_one_game(tmp_path, text, message):
    (tmp_path / "game.py").write_text(text)
    with pytest.raises(labgames.InputError, match=message):
        labgames.load("game.py")


def test_the_id_is_the_same_in_another_process_and_ignores_comments(tmp_path):
    (tmp_path / "one.py").write_text(CELL)
    (tmp_path / "two.py").write_text("# A note.\n" + CELL.replace("self):", "self):  # ends it"))
    code = "import labgames; print(labgames.load('two.py').id)"
    there = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert there.stdout.strip() == labgames.load("one.py").id
