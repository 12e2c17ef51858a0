"""A parameter that names a text file, as Salmon's `patterns` does."""

import copy
import pickle
import tomllib
from pathlib import Path

import pytest

import labgames
from labgames import InputError
from labgames.designs.text_files import MAX_BYTES, TextFile, beside
from labgames.games.tailoring.design import PATTERNS
from tests.labgames.games.tailoring.helpers import BAR, design

ANYTHING = TextFile("Notes", str, "tailoring")
COMMENTED = f'// """Mine""", in C:\\new, façon Zoë\n{BAR}'


def write(name, text=COMMENTED):
    path = Path.cwd() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def saved_value(chosen, target):
    return tomllib.loads(chosen.save(target).read_text(encoding="utf-8"))["patterns"].lstrip()


def test_comments_and_spacing_are_kept_in_the_source_but_not_compared():
    typed = "// note\n\n  a \t b // more\r\nc"
    text = ANYTHING.clean(typed)
    assert (text, text.source, text.path) == ("a b\nc\n", typed, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_have_the_encodings_and_line_ends_of_windows(encoding):
    Path("NOTES.TXT").write_bytes("é\r\nb\r\n".encode(encoding))
    assert ANYTHING.clean("NOTES.TXT") == ANYTHING.clean(Path("NOTES.TXT")) == "é\nb\n"


def test_a_file_is_looked_for_beside_its_design_then_among_own_presets_then_shipped_ones():
    assert "trousers" in ANYTHING.clean("garments.txt")
    write("data/tailoring/garments.txt", "own")
    assert ANYTHING.clean("garments.txt") == "own\n"
    write("garments.txt", "here")
    with beside(Path("designs")):
        assert ANYTHING.clean("garments.txt") == "own\n"
        write("designs/garments.txt", "beside")
        assert ANYTHING.clean("garments.txt") == "beside\n"
    assert ANYTHING.clean("garments.txt") == "here\n"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (5, "give the name of a .txt file or its text, not 5"),
        ("garments", "give the name of a .txt file"),
        ("none.txt", "no file 'none.txt'. It was looked for in .*tailoring"),
        ("folder.txt", "no file"),
        ("long.txt", "long.txt: it may hold at most 200,000 bytes"),
        pytest.param("\n" * (MAX_BYTES + 1), "200,001 characters", id="long text"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(value, cause):
    Path("folder.txt").mkdir()
    write("long.txt", "a" * (MAX_BYTES + 1))
    with pytest.raises(InputError, match=f"^notes: .*{cause}"):
        ANYTHING.check("notes", value)


@pytest.mark.parametrize(
    ("file", "name", "target", "keeps_name"),
    [
        (None, "furniture.txt", "out/a.toml", True),
        ("mine.txt", "mine.txt", "a.toml", True),
        ("art/mine.txt", "art/mine.txt", "a.toml", True),
        ("data/tailoring/mine.txt", "mine.txt", "preset", True),
        ("mine.txt", "mine.txt", "out/a.toml", False),
        ("mine.txt", "mine.txt", "preset", False),
        ("data/tailoring/mine.txt", "mine.txt", "a.toml", False),
        ("furniture.txt", "furniture.txt", "out/a.toml", False),
        (None, COMMENTED, "a.toml", False),
    ],
)
def test_a_saved_design_names_a_file_that_it_will_find_or_else_holds_the_text(
    file, name, target, keeps_name, monkeypatch
):
    Path("out").mkdir()
    if file:
        write(file)
    chosen = design({"patterns": name})
    assert saved_value(chosen, target) == (name if keeps_name else COMMENTED)
    path = chosen.save(target).resolve()
    monkeypatch.chdir("out")
    assert labgames.load(path) == chosen


@pytest.mark.parametrize("change", [Path.unlink, lambda path: path.write_text("x (easy)\n## #.")])
def test_it_holds_the_text_if_the_file_has_since_changed(change):
    chosen = design({"patterns": write("mine.txt")})
    change(Path("mine.txt"))
    assert saved_value(chosen, "a.toml") == COMMENTED


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_remembers_its_file_and_its_comments(duplicate):
    write("mine.txt")
    chosen = design({"patterns": duplicate(PATTERNS.clean("mine.txt"))})
    assert saved_value(chosen, "a.toml") == "mine.txt"
    assert saved_value(chosen, "preset") == COMMENTED
    assert labgames.load("a.toml") == labgames.load("tailoring", "preset") == chosen


def test_a_new_pachinko_level_is_saved_with_its_pegs_as_a_drawing():
    written = labgames.load("pachinko", "as_written")
    longer = written.replace({"levels.4": written["levels.3"]})
    added = longer.save("longer.toml").read_text().partition("[levels.4]")[2]
    assert f'\n{written["levels.3.pegs"]}"""' in added.partition('pegs = """')[2]
    assert labgames.load("longer.toml") == longer
