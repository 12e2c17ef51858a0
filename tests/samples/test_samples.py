"""What a release has stored opens whole in every later one.

The files beside this one are never written again. A new version of a format adds its own.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

import labgames
from balance.running import checkpoints
from labgames import folders
from labgames.contract.records import snapshot
from labgames.engine import plain_engine
from labgames.sessions.session import Session
from labgames.storage.progress import Levels
from labgames.storage.saves import Save
from labgames.storage.scores import Scores

HERE = Path(__file__).parent


def copied(name, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(HERE / name, target)


# An id is a hash of every value, and scores, progress and saves are found by it.
@pytest.mark.parametrize(
    ("name", "design_id", "targets", "knobs"),
    [
        ("pastry.toml", "pastry-c6b14815db30", 1, 1),
        ("farm.csv", "farm-a956ccf3a505", 0, 0),
        ("pachinko.xlsx", "pachinko-507216ed990a", 18, 2),
        ("pastry_wide.xlsx", "pastry-1e9be31fc0c9", 5, 3),
        ("pastry_wide.csv", "pastry-ac1d9d8f7481", 0, 0),
        ("farm.json", "farm-28790b04859c", 15, 7),
        ("tailoring.toml", "tailoring-2086873b6eb6", 0, 0),
    ],
)
def test_a_design_keeps_its_values_and_its_id(name, design_id, targets, knobs):
    design = labgames.load(HERE / name)
    assert (design.id, len(design.targets), len(design.knobs)) == (design_id, targets, knobs)


def test_the_patterns_and_patches_keep_their_triangles():
    values = labgames.load(HERE / "tailoring.toml").values
    assert (values.patterns.path.parent, values.patches.path.parent) == (HERE, HERE)
    assert [(one.name, one.label, len(one.whole), len(one.dark)) for one in values.library()] == [
        ("top hat", "easy", 16, 4),
        ("crown", "medium", 23, 12),
        ("mitre", "hard", 20, 8),
    ]
    assert len(values.catalogue()) == 20


def test_the_scores_and_progress():
    copied("scores.sqlite3", folders.home() / "scores.sqlite3")
    pastry = labgames.load(HERE / "pastry.toml")
    assert Scores(pastry, None).leaders() == [(1, "<b>'; --", 3400, True), (2, "Zoë", 1200, True)]
    assert [row[:3] for row in Scores(pastry, 1).leaders()] == [(1, "=1+1", 560)]
    assert Levels(labgames.load(HERE / "tailoring.toml")).read() == {1: (True, 4), 2: (False, 1)}


def test_the_save():
    farm = labgames.load(HERE / "farm.csv")
    stored = json.loads(
        copied("farm.save.json", folders.home() / f"saves/{farm.id}.json").read_text()
    )
    session = Session(plain_engine(farm.game), farm.game.pack(farm.values, None, {}), seed=1)
    assert Save(farm).resume(session)
    assert json.loads(json.dumps(snapshot(session.state), default=vars)) == stored["state"]
    assert [ms for ms, _ in session.inputs] == [0, 0, 0, 0, 0, 1234]


def test_the_play():
    (play,) = labgames.plays(HERE / "pastry.play.json")
    assert play.design == labgames.load(HERE / "pastry.toml")
    assert (play.won, play.score, play.seconds) == (True, 2105, 198.744)
    assert (len(play.inputs), play.inputs[-1]) == (304, (198_744, 2))
    # A change to what the rules do must come with a new rules version.
    assert play.fault == "" or "from rules version" in play.fault


def test_the_playtesters_file():
    (play,) = labgames.plays(HERE / "farm-plays.json")
    assert (play.design.values.goal, play.won, play.tester) == (3, True, "b1d023da6cae")
    assert (play.fun, play.difficulty, play.note) == (4, None, "Très court")


def test_the_checkpoint(as_written, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "FILE_NAME", copied("unfinished.sqlite3", tmp_path / "kept"))
    monkeypatch.setattr(checkpoints, "_code_hashes", lambda game: ["sample"] * 5)
    with checkpoints.Checkpoint(as_written.game, "sweep") as kept:
        assert [*kept[0], *kept[1]] == [{"estimate": one, "runs": 2000} for one in (0.25, 0.75)]


@pytest.mark.parametrize(
    "name", sorted(one.name for one in HERE.glob("[a-z]*.*") if one.suffix != ".py")
)
def test_each_states_its_format(name):
    path, version = HERE / name, 2 if "wide" in name or name == "duel.play.json" else 1
    if path.suffix == ".sqlite3":
        with closing(sqlite3.connect(copied(name, Path(name)))) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (1,)
    elif path.suffix == ".xlsx":
        assert list(openpyxl.load_workbook(path).active.values)[1][:2] == ("format", version)
    elif path.suffix == ".json":
        assert json.loads(path.read_bytes())["format"] == version
    else:
        line = {".toml": "format = 1", ".csv": f"format,{version},", ".txt": "// format = 1"}[
            path.suffix
        ]
        assert any(one.startswith(line) for one in path.read_text("utf-8-sig").splitlines())
