"""What goes into a shared site, and what is refused."""

import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

import labgames
from labgames.examples.pig import Pig
from labgames.lab.cli import app
from labgames.lab.sharing import runtime, site, sources, visit

REAL_FILES = runtime.files
GAME = """
import balance, labgames
import pandas as pd
from dataclasses import dataclass
from math import floor, ceil
import odds

PASSWORD = "hunter2"  # a comment about hunter2
PRIZES = pd.read_csv("prizes.csv").prize.tolist()
step = "a secret that a local variable shares its name with"

@dataclass
class Chest:
    gold: int

def greedy(game):
    return "open"

class Loot(labgames.Game):
    numbers = {"goal": 5}

    def moves(self):
        return ["open", "leave"]

    def play(self, move):
        step = Chest(self.random.choice(PRIZES))  # a comment about hunter2
        self.score += floor(step.gold * odds.BONUS)
        self.end(won=self.score >= self.numbers.goal)

Loot.bots = {"greedy": greedy}
design = labgames.load(Loot)
"""
NOTEBOOK = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in {cells!r}:
    shell.run_cell(cell, store_history=True).raise_error()
"""


@pytest.fixture(autouse=True)
def _files(monkeypatch, own_games):
    """Without the runtime, which the browser tests cover."""
    monkeypatch.setattr(runtime, "files", lambda cdn: {"libraries.zip": b"", "labgames.zip": b""})
    Path("prizes.csv").write_text("prize\n1\n7\n")
    Path("odds.py").write_text("BONUS = 1.5\n")
    Path("private.py").write_text("")
    Path("loot.py").write_text(GAME)


def packed(folder="site"):
    with zipfile.ZipFile(Path(folder) / "game.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def check_only_the_game(files):
    assert set(files) == {"shared_game.py", "odds.py", "site.json"}
    code = files["shared_game.py"]
    assert "PRIZES = [1, 7]" in code
    assert "Loot.bots" in code
    assert not [word for word in ("hunter2", "secret", "pandas", "balance", "ceil") if word in code]


def test_the_command_packs_a_files_game_and_nothing_else():
    result = CliRunner().invoke(app, ["share", "loot.py", "--zip"])
    assert (result.exit_code, "can read the game's source" in result.output) == (0, True)
    check_only_the_game(packed())
    with zipfile.ZipFile("site.zip") as archive:
        assert archive.read("index.html") == Path("site/index.html").read_bytes()


def test_a_notebooks_game_is_cut_from_its_latest_cells():
    share = (
        "from labgames.lab.sharing import runtime\n"
        "runtime.files = lambda cdn: {'libraries.zip': b'', 'labgames.zip': b''}\n"
        "labgames.share(Loot, 'site')"
    )
    cells = [GAME.replace("step.gold *", "99 *"), "%pwd", GAME, share]
    script = "import sys; sys.path.insert(0, '')\n" + NOTEBOOK.format(cells=cells)
    subprocess.run([sys.executable, "-c", script], check=True)
    check_only_the_game(files := packed())
    assert "99" not in files["shared_game.py"]


def test_a_kit_game_is_packed():
    from tests.samples import balloon_game

    labgames.share(balloon_game.design, "site")
    assert "new_game(" in packed()["shared_game.py"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("floor(step.gold", "pd.Series([1]).sum() * (step.gold", "imports pandas"),
        ("Loot.bots =", "Loot.size = len(open('prizes.csv').read())\nLoot.bots =", "stand alone"),
    ],
)
def test_code_that_a_page_could_not_run_is_refused(old, new, message):
    Path("loot.py").write_text(GAME.replace(old, new))
    with pytest.raises(labgames.InputError, match=message):
        labgames.share("loot.py", "site")
    assert not Path("site").exists()


def test_a_class_inside_a_function_is_refused():
    class Inner(Pig):
        pass

    with pytest.raises(labgames.InputError, match="not inside a function"):
        sources.sources_of(labgames.load(Inner).game)


def test_another_folders_files_are_never_replaced_or_published(capsys):
    with pytest.raises(labgames.InputError, match="holds other files"):
        labgames.share("farm", ".")
    labgames.share("farm", "site")
    Path("site/CNAME").write_text("mine")
    labgames.share("pastry", "site")
    assert "with the design balanced" in (said := "".join(capsys.readouterr()))
    assert "also holds CNAME." in said
    assert Path("site/CNAME").read_text() == "mine"
    assert "Pastry Shop" in Path("site/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("designs", "message"),
    [([], "from 1 to 10"), (["farm", "pastry"], "of one game"), (["farm", "farm"], "same numbers")],
)
def test_a_bad_list_of_designs(designs, message):
    with pytest.raises(labgames.InputError, match=message):
        labgames.share(designs, "site")


def test_without_npm_it_offers_the_cdn(monkeypatch):
    monkeypatch.setattr(runtime, "files", REAL_FILES)
    monkeypatch.setenv("PATH", "")
    result = CliRunner().invoke(app, ["share", "farm"])
    assert (result.exit_code, result.output.count("\n"), "--cdn" in result.output) == (2, 1, True)


def test_a_download_with_the_wrong_hash_is_not_used(monkeypatch):
    Path(f"pyodide-{runtime.PYODIDE}.tgz").write_bytes(b"something else")
    monkeypatch.setattr(runtime, "_run", lambda *_, **__: None)
    with pytest.raises(labgames.InputError, match="wrong hash"):
        runtime._fetch_pyodide(Path())


def test_the_runtime_is_made_once_and_again_if_it_is_damaged(monkeypatch):
    monkeypatch.setenv("LABGAMES_CACHE", "cache")
    made = []

    def cached():
        return runtime._cached("key", lambda _: made.append(1) or {"a": b"whole"}) / "a"

    assert (cached() == cached(), len(made)) == (True, 1)
    cached().write_bytes(b"who")
    assert (cached().read_bytes(), len(made)) == (b"whole", 2)


def test_a_title_stays_text():
    files = dict.fromkeys([*site._ARCHIVES, "page.js"], b"")
    assert b"<script>alert" not in site._index("<script>alert(1)</script>", files, cdn=False)


def test_testers_draw_each_design_equally_often():
    drawn = Counter(visit.drawn(f"{tester:012x}", ["a", "b", "c"]) for tester in range(3000))
    assert all(900 < drawn[index] < 1100 for index in range(3))
