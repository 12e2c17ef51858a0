"""A file that an editor, a spreadsheet or another system has saved again means the same."""

import shutil
import unicodedata
from pathlib import Path

import pytest

import labgames

SAMPLES = Path(__file__).parent.parent / "samples"
WAYS = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "no last line end": str.rstrip,
    "blank lines at the end": lambda text: text + "\n  \n\n",
}


@pytest.fixture(autouse=True)
def _copies(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)


def resave(name, change):
    Path(name).write_text(change(Path(name).read_text("utf-8-sig")), "utf-8", newline="")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("pastry.toml", lambda: labgames.load("pastry.toml")),
        ("farm.csv", lambda: labgames.load("farm.csv")),
        ("patterns.txt", lambda: labgames.load("tailoring.toml")),
        ("pastry.play.json", lambda: labgames.plays("pastry.play.json")[0].data),
    ],
    ids=["design", "sheet", "patterns", "play"],
)
def test_it_reads_as_the_clean_file(name, read, way):
    clean = read()
    resave(name, WAYS[way])
    assert read() == clean


@pytest.mark.parametrize("suffix", ["toml", "csv"])
def test_an_accent_may_be_a_character_of_its_own(suffix):
    design = labgames.load("pastry.toml")
    resave(design.save(f"a.{suffix}"), lambda text: unicodedata.normalize("NFD", text))
    again = labgames.load(f"a.{suffix}")
    assert (again, again["levels.1.foods.crème brûlée.goal"]) == (design, 0)


def test_a_library_may_leave_out_its_format_but_not_have_a_newer_one():
    design = labgames.load("tailoring.toml")
    resave("patterns.txt", lambda text: text.replace("// format = 1", ""))
    assert labgames.load("tailoring.toml") == design
    resave("patterns.txt", lambda text: "// format = 2" + text)
    with pytest.raises(labgames.InputError, match=r"patterns\.txt: line 1: format is 2"):
        labgames.load("tailoring.toml")
