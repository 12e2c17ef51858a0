import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labgames
from labgames import InputError, folders
from labgames.designs.files import design_files

TEXT = design_files.as_written("pastry").read_text(encoding="utf-8")


def load_bytes(content):
    Path("mine.toml").write_bytes(content)
    return labgames.load("pastry", "mine.toml")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("burn_chance = 0.10", 'burn_chance = "10%"'),
        TEXT.replace("format = 1\n", "").replace('game = "pastry"\n', ""),
        TEXT.replace('spawn_mode = "single_draw"', ""),
        "# crème brûlée\n" + TEXT.rstrip(),
    ],
    ids=["byte-order mark", "CRLF", "percentage", "no header", "default reading", "accents"],
)
def test_a_file_as_people_save_it_is_the_same_design(as_written, text):
    assert load_bytes(text.encode()) == as_written


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("burn_chance = 0.10", "burn_chance = 10%", "Put a percentage in quotes"),
        ("burn_chance = 0.10", "burn_chance = 0,10", "decimal point"),
        ("burn_chance = 0.10", "burn_chance = .10", "digit before the point"),
        ("burn_chance = 0.10", "burn_chance = nan", "levels.1.burn_chance: NaN is not a number"),
        (
            "burn_chance = 0.10",
            "Burn_Chanse = 0.10",
            "levels.1: there is no parameter 'Burn_Chanse'. Did you mean 'burn_chance'?",
        ),
        ("time_limit = 300", "time_limit = 300s", "no unit"),
        ("time_limit = 300", "", "levels.1.time_limit: it is missing"),
        ("= true", "= True", "lower case"),
        ('= "must_sell"', "= must_sell", "Put text in quotes"),
        ('= "must_sell"', "= “must_sell”", "straight quotes"),
        ("lives = 5", "lives =\xa05", "no-break space"),
        ("0.45, goal", "0.45 goal", "Put a comma between"),
        (
            "cookies = { odds = 0.45",
            "lemon tarts = { odds = 0.45",
            "name with a space or an accent",
        ),
        ("cookies = { odds = 0.45", "éclairs = { odds = 0.45", "name with a space or an accent"),
        ("[levels.3.foods]", "[levels.2.foods]", "used twice"),
        ("goal = 20 }\n", "goal = 20 }\nlives = 3\n", "belongs to the [table] above it"),
        ("format = 1", "format = 2", "upgrade"),
        ('game = "pastry"', 'game = "farm"', "a design for 'farm'"),
        ("lives = 5", "lives = " + "[" * 5000, "nest too deeply"),
        ("lives = 5", "#" * 1_000_001, "at most 1,000,000 bytes"),
    ],
    ids=lambda text: text[:24],
)
def test_a_faulty_file_is_named_with_the_cause(old, new, message):
    with pytest.raises(InputError, match=f"(?s)^mine.toml: .*{re.escape(message)}"):
        load_bytes(TEXT.replace(old, new).encode())


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", ["toml", "csv", "json"])
def test_the_encodings_of_windows(suffix, encoding):
    farm = labgames.load("farm")  # whose sheet has a ×
    design = farm.replace({"fruits.banana": None, "fruits.piña’s œuf": farm["fruits.banana"]})
    path = design.save(f"a.{suffix}")
    path.write_text(path.read_text("utf-8-sig"), encoding)
    assert labgames.load(path) == design


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pastyr"], "Did you mean 'pastry'"),
        (["pastry", "as-written"], "Did you mean 'as_written'"),
        (["pastry", "nowhere/else.toml"], "cannot read it"),
        (["as_written"], r'use labgames.load\("farm", "as_written"\)'),
        (["pastry", "balanced.toml"], r'use labgames.load\("pastry", "balanced"\)'),
        (["pastry", 3], "preset name or a path"),
    ],
)
def test_a_design_that_is_not_there(arguments, message):
    with pytest.raises(InputError, match=message):
        labgames.load(*arguments)


def test_saving_keeps_the_comments_and_changes_one_line(as_written):
    saved = as_written.replace({"burnt_seconds": 4}).save("easier.toml").read_text(encoding="utf-8")
    assert saved == TEXT.replace("burnt_seconds = 9", "burnt_seconds = 4")
    assert labgames.load("easier.toml")["burnt_seconds"] == 4


def test_the_users_presets_come_first_and_saving_goes_there(as_written, tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    mine = as_written.replace({"lives": 9})
    assert mine.save("balanced") == tmp_path / "data/pastry/balanced.toml"
    assert labgames.load("pastry") == mine
    assert labgames.load("pastry", "as_written") == as_written


@pytest.mark.parametrize(
    "target",
    [
        "as_written",
        design_files.as_written("pastry"),
        "data/pastry/as_written.toml",
        "As_Written",
        "data/pastry/AS_WRITTEN.TOML",
        "data/farm/as_written.toml",
        "Balanced",
        "con",
        "NUL",
        "com1.csv",
        "Aux.old.xlsx",
        "notes.txt",
        "no/folder.toml",
    ],
)
def test_some_places_are_not_written(as_written, target, tmp_path):
    for game in "pastry", "farm":
        (tmp_path / "data" / game).mkdir(parents=True)
    with pytest.raises(InputError):
        as_written.save(target)
    assert not list(tmp_path.rglob("*.*"))


def test_a_preset_may_not_differ_from_another_in_case_alone(as_written):
    as_written.save("mine")
    with pytest.raises(InputError, match="there is a preset called mine"):
        as_written.save("Mine")


def test_in_a_checkout_only_its_path_replaces_the_shipped_preset(as_written, monkeypatch):
    shutil.copytree(folders.shipped_data() / "pastry", "data/pastry")
    monkeypatch.setattr(folders, "shipped_data", lambda: Path.cwd() / "data")
    with pytest.raises(InputError, match="balanced preset that comes with labgames"):
        as_written.save("balanced")
    assert labgames.load("pastry") != as_written
    as_written.save("data/pastry/balanced.toml")
    assert labgames.load("pastry") == as_written


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("suffix", ["toml", "csv", "xlsx", "json"])
def test_a_file_keeps_its_permissions(as_written, suffix):
    as_written.save(f"a.{suffix}").chmod(0o640)
    assert as_written.replace({"lives": 2}).save(f"a.{suffix}").stat().st_mode & 0o777 == 0o640


def test_a_failed_save_leaves_the_old_file_whole(as_written, tmp_path, monkeypatch):
    as_written.save("mine.toml")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        as_written.replace({"lives": 1}).save("mine.toml")
    assert labgames.load("mine.toml") == as_written
    assert [path.name for path in tmp_path.iterdir()] == ["mine.toml"]


NAMES = st.sampled_from(["cookies", "brownies", "cakes", "crème brûlée", 'a "b" = [c]', "1"])


@given(
    st.lists(st.lists(NAMES, min_size=1, unique=True), min_size=1, max_size=5),
    st.floats(0, 1),
    st.booleans(),
)
def test_any_design_survives_saving(as_written, menus, chance, drop_reading):
    levels = {
        number: {
            "time_limit": 50.5,
            "spawn_interval": 2,
            "burn_chance": chance,
            "foods": {name: {"odds": 1 / len(menu), "goal": 3} for name in menu},
        }
        for number, menu in enumerate(menus, 1)
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.toml")
        path.write_text(
            TEXT.replace("burn_delay = 0", "") if drop_reading else TEXT, encoding="utf-8"
        )
        design = labgames.load(path).replace({"levels": levels, "burn_delay": 2})
        assert labgames.load(design.save(path)) == design


def test_a_preset_may_be_called_by_a_version(as_written):
    as_written.save("v1")
    assert as_written.replace({"lives": 2}).save("v1.2").name == "v1.2.toml"
    loaded = labgames.load("pastry", "v1.2")
    assert (loaded.name, loaded["lives"]) == ("v1.2", 2)
