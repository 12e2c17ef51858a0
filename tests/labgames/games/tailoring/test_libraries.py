"""Reading patterns and patches from text, previewing them, and the designs that hold them."""

import contextlib
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import labgames
from labgames import InputError
from labgames.games.tailoring import geometry, preview_patches, preview_patterns
from labgames.games.tailoring.geometry import EAST, NORTH, SOUTH, WEST
from labgames.games.tailoring.patterns import solver
from labgames.games.tailoring.patterns.drawings import MARKS, read_patches, read_patterns
from labgames.games.tailoring.records import MAX_PATTERNS, MAX_SHAPES
from tests.labgames.games.tailoring.helpers import BAR, Player, design, drawn, written

HAT = "top hat (easy)\n.#.   ...\nJ#L   J#L\n"
# Only its last square cannot be covered, which a search finds out last.
STUBBORN = "big (easy)\n" + "#####   #....\n" * 6 + "###FA   ....."


def refusal(text, parameter="patterns", **level):
    Path("mine.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as caught:
        design({parameter: "mine.txt"}, **level)
    assert f"{parameter}: {Path.cwd() / 'mine.txt'}: " in str(caught.value)
    return str(caught.value)


def meaning(entries):
    return [(one.name, one.label, one.whole, one.dark) for one in entries]


def test_each_mark_looks_like_its_triangles():
    n, e, s, w = NORTH, EAST, SOUTH, WEST
    looks = {"#": {n, e, s, w}, "F": {n, w}, "7": {n, e}, "L": {s, w}, "J": {s, e}, ".": set()}
    looks |= {"v": {n}, "<": {e}, "^": {s}, ">": {w}, "Z": {n, s}, "H": {e, w}}
    looks |= {"M": {e, s, w}, "C": {n, s, w}, "A": {n, e, w}, "D": {n, e, s}}
    for mark, sides in looks.items():
        (frame,) = read_patterns(f"frame (easy)\n### ...\n### .{mark}.\n### #..\n")
        assert {side for x, _, side in frame.dark if x == 1} == sides


@pytest.mark.parametrize(
    "text",
    [
        "// hats (all of them)\n\n  top  hat( EASY ) // tall\n\t.#.\t...\n\n    j#l j#l",
        "top\xa0hat (easy)\r\n.#.   ...  \r\nJ#L   J#L\r\n",
        "top hat (easy)\n..... .....\n..#.. .....\n.J#L. .J#L.\n",
    ],
)
def test_spacing_case_comments_and_margins_mean_nothing(text):
    expected = ("top hat", "easy", drawn(".#.", "J#L"), drawn("...", "J#L"))
    assert meaning(read_patterns(text)) == [expected]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a (easy)\n###### #.....", 3, "too large: 6 squares wide and 1 tall"),
        ("a (easy)\n# #" + "\n# ." * 7, 3, "too large: 1 squares wide and 8 tall"),
        ("a (easy)\n##. #..\n..# ...", 5, "disconnected: square 3"),
        ("a (easy)\n#Z# #..", 4, "disconnected"),
        ("a (easy)\n### #..\n## ..", 5, "badly drawn"),
        ("a (easy)\n### #..\n###", 5, "badly drawn"),
        ("a (easy)\n### #.", 4, "badly drawn"),
        ("a (easy)\n# # #", 4, "badly drawn"),
        ("a (easy)\n ##  #.\n##   ..", 5, 'Write "." for an empty square'),
        ("a (easy)\n#x# #..", 4, "'x' is not a mark"),
        ("a (easy)\n## #.\nshirt\n## #.", 5, "A heading needs its label"),
        ("a (easy)\n#L .#", 4, "in square 2, the dark part lies outside"),
        ("a (easy)\n##", 3, "both light and dark"),
        ("a (easy)\n## ##", 3, "both light and dark"),
        ("a (easy)\n.. ..", 3, "nothing is drawn"),
        ("a (esy)\n## #.", 3, "Did you mean 'easy'"),
        ("a, b (easy)\n## #.", 3, "not a heading"),
        (f"{'a' * 25} (easy)\n## #.", 3, "up to 24 characters"),
        ("Hard (easy)\n## #.", 3, "another name"),
        ("BAR (hard)\n## #.", 3, "line 1 has this name too"),
        ("a (easy)\nAC A.", 3, "without single triangles"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_file_line_and_cause(text, line, cause):
    message = refusal(BAR + text, patterns="easy")
    assert f"line {line}: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("// nothing\n", "no drawing"),
        ("#\n", "line 1: '#' is not a heading"),
        ("a (simple)\n####", "line 1: a: it is too large"),
        ("a (simple)\n##\n##", "line 1: a: it has 16 triangles"),
        ("a (simple)\nL L", "line 1: a: its second colour covers all"),
        ("a (easy)\nL", "line 1: a: there is no label 'easy'"),
    ],
)
def test_so_is_a_bad_patch(text, cause):
    assert cause in refusal(text, "patches")


def test_the_fullest_libraries_play_and_one_drawing_more_is_refused():
    patterns = [f"p{n} (easy)\n## #.\n" for n in range(MAX_PATTERNS + 1)]
    patches = [f"p{n} (simple)\nL\n" for n in range(MAX_SHAPES + 1)]
    texts = {"patterns": "".join(patterns[1:]), "patches": "".join(patches[1:])}
    full = design(texts, patterns="easy", tiers={"simple": {"odds": 1}})
    assert Player(full).gap() == drawn("##")
    assert "too many" in refusal("".join(patterns))
    assert "too many" in refusal("".join(patches), "patches")


def test_a_pattern_is_proved_with_the_tiers_of_each_level_that_orders_it():
    squares = {"patches": "single (basic)\n^\nsquare (simple)\n#\nhalf (abstract)\nL\n"}
    chosen = design(squares | {"patterns": BAR + HAT}, levels=2)
    with pytest.raises(InputError, match=r"line 3: top hat: .* level 2, the tiers are basic, simp"):
        chosen.replace({"levels.2.patterns": "easy"})
    halves = {"levels.2.tiers.simple.odds": 0.5, "levels.2.tiers.abstract.odds": 0.25}
    assert chosen.replace({"levels.2.patterns": "easy", **halves}) != chosen


def test_the_largest_impossible_pattern_is_ruled_out_before_the_search_gives_up():
    assert "line 1: big: it cannot be tiled" in refusal(STUBBORN)


def test_a_search_that_gives_up_says_so(monkeypatch):
    monkeypatch.setattr(solver, "_TRIES_TO_PROVE", 3)
    monkeypatch.setattr(solver, "_TRIES_IN_PYTHON", 3)
    assert "line 1: a: a long search found no" in refusal("a (easy)\n#####  ..#..\n##A##  .....")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"levels.1.patterns": "baar"}, "levels.1.patterns: .* Did you mean 'bar'"),
        ({"levels.1.patterns": "hard"}, "levels.1.patterns: no pattern .* labelled hard"),
        ({"patches": "a (simple)\nL\n"}, "levels.1.tiers.basic: no patch has this tier"),
        ({"levels.1.tiers": {"basic": {"odds": 1}}}, "without single triangles"),
        ({"levels.1.tiers": {"simpel": {"odds": 1}}}, "Did you mean 'simple'"),
        ({"tools": {"scisors": {"odds": 1}}}, "Did you mean 'scissors'"),
        ({"tools.dye.odds": 0.5}, "odds sum to 1.32"),
        ({"levels.1.ratings.good": 1}, "good is 1, below fine"),
        ({"levels.1.name": ""}, "cannot name a level"),
    ],
)
def test_a_design_must_agree_with_its_libraries_and_itself(changes, cause):
    with pytest.raises(InputError, match=cause):
        design(changes)


@st.composite
def mistyped(draw):
    text = list(HAT + BAR)
    keys = st.sampled_from([*MARKS, *" \n\t\r()/,", "//", ""]) | st.characters(codec="utf-8")
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text) - 1))
        text[at] = text[at] * draw(st.integers(0, 1)) + draw(keys)
    return "".join(text)


@settings(max_examples=150)
@given(mistyped() | st.text())
def test_any_text_is_read_as_sound_shapes_or_refused_with_a_line(text):
    for read, typed in (read_patterns, text), (read_patches, text.replace("easy", "simple")):
        try:
            entries = read(typed)
        except ValueError as error:
            entries, message = (), str(error)
        assert entries or re.match(r"line \d+: |it holds no drawing", message)
        for entry in entries:
            assert entry.dark < entry.whole == geometry.at_origin(entry.whole)
            assert len(geometry.parts(entry.whole)) == 1


def test_a_preview_shows_every_pattern_with_a_tiling_that_has_no_single():
    preview = preview_patterns("furniture.txt")
    cards = ElementTree.fromstring(preview._repr_html_())
    assert cards[0].findtext("div/b") == "stool"
    for card, entry, tiling in zip(cards, preview.entries, preview.tilings, strict=True):
        assert sorted(one for patch in tiling for one in patch) == sorted(entry.whole)
        assert min(map(len, tiling)) > 1
        assert len(card.findall("svg/path")) == 3 + len(tiling)


def test_a_preview_shows_every_patch():
    cards = ElementTree.fromstring(preview_patches()._repr_html_())
    names = [one.name for one in written().values.catalogue()]
    assert [card.findtext("div/b") for card in cards] == names


@pytest.mark.parametrize(
    ("preview", "label"), [(preview_patterns, "easy"), (preview_patches, "basic")]
)
def test_a_name_in_a_preview_stays_text(preview, label):
    name = '<i a="b">R&D</i>'
    page = ElementTree.fromstring(preview(f"{name} ({label})\n## #.")._repr_html_())
    assert (page.findtext("div/div/b"), page.find(".//i")) == (name, None)


def test_a_preview_refuses_what_a_design_would():
    with pytest.raises(InputError, match="patterns: line 1: top hat: it cannot be tiled"):
        preview_patterns(HAT, patches="square (simple)\n#\n")
    with pytest.raises(InputError, match="patches: there is no file"):
        preview_patches("none.txt")


def test_a_preview_has_a_tiling_even_if_large_patches_lead_the_search_astray(monkeypatch):
    monkeypatch.setattr(solver, "_TRIES_TO_PROVE", 4)
    patches = "square (simple)\n#\nwedge (simple)\n#L\n"
    (tiling,) = preview_patterns("a (easy)\n## #.\n## ..\n", patches).tilings
    assert [len(patch) for patch in tiling] == [4] * 4


def test_a_designs_id_follows_its_librarys_contents_but_not_its_comments():
    def read(text):
        Path("mine.txt").write_text(text, encoding="utf-8")
        return design({"patterns": "mine.txt"})

    first = read(HAT)
    assert first == read(f"// Mine\n\n{HAT.replace('   ', ' ')}") == design({"patterns": HAT})
    assert first != read(HAT.replace(".#.   ...", ".#.   .^."))
    assert meaning(first.replace({"table_slots": 5}).values.library()) == meaning(
        read_patterns(HAT)
    )


def test_a_users_own_garments_come_before_the_shipped_ones():
    shipped = written()
    Path("data/tailoring").mkdir(parents=True)
    Path("data/tailoring/garments.txt").write_text(HAT + "a (medium)\n## #.\nb (hard)\n## #.\n")
    own = labgames.load("tailoring", "as_written")
    assert [one.name for one in own.values.library()] == ["top hat", "a", "b"]
    for chosen in own, shipped:
        path = chosen.save(Path.cwd() / "saved.toml")
        with contextlib.chdir("data"):
            assert labgames.load(path) == chosen
        assert labgames.load(path) == chosen
