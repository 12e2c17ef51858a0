"""Files of recorded plays."""

import json
from pathlib import Path

import pytest

import balance
import labgames
from labgames.storage import play_files as files
from labgames.storage.checksums import checksum
from tests.labgames.bot_plays import LEVELS, play_by


@pytest.fixture
def path():
    return play_by("pastry", "novice").save("sent.play.json")


def reseal(path, **changes):
    """As a file from another release would be: different, and with a checksum that fits."""
    content = json.loads(path.read_text()) | changes
    del content["checksum"]
    path.write_text(json.dumps({**content, "checksum": checksum(content)}))
    return labgames.plays(path)[0]


@pytest.mark.parametrize("game", LEVELS)
def test_a_file_alone_reproduces_its_outcome(game):
    design = labgames.load(game, "as_written")
    made = play_by(design, run=3, seed=8)
    row = balance.simulate(design, runs=4, seed=8, level=made.level).iloc[3]
    (opened,) = labgames.plays(made.save("sent.play.json"))
    assert (opened.fault, opened.design, opened.inputs) == ("", design, made.inputs)
    assert (opened.score, opened.seconds, opened.won) == (row.score, row.seconds, row.won)
    assert opened.path.stat().st_size < 40_000


def test_a_file_that_an_editor_has_saved_again_is_the_same_play(path):
    before = labgames.plays(path)[0].data
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    assert labgames.plays(path)[0].data == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 99_999, "cut short"),
        (lambda text: "{}", "not a recorded play"),
        (lambda text: text.replace('"seed":1', '"seed":2'), "edited or damaged"),
        (lambda text: text.replace('"won":false', '"won":true'), "edited or damaged"),
        (lambda text: text.replace('"format":1', '"format":3'), "format is 3.*upgrade"),
    ],
)
def test_a_damaged_file_is_reported(path, damage, message):
    path.write_text(damage(path.read_text()))
    with pytest.raises(labgames.InputError, match=f"sent.play.json: .*{message}"):
        labgames.plays(path)


def test_an_edit_that_mends_the_checksum_is_caught_by_playing_it(path):
    play = reseal(path, seed=2)
    assert "the file or the rules were edited" in play.fault
    for tool in balance.watch, balance.chances, balance.standing:
        with pytest.raises(labgames.InputError, match="does not play as recorded"):
            tool(play)


def test_one_from_older_rules_that_plays_the_same_has_no_fault(path):
    play = reseal(path, rules_version=0)
    assert play.fault == ""
    assert "rules version 0" in repr(play)


def test_one_from_older_rules_keeps_its_data_and_says_that_it_differs(path):
    outcome = labgames.plays(path)[0].data["outcome"] | {"score": 12_345}
    play = reseal(path, rules_version=0, outcome=outcome)
    assert (play.score, play.data["outcome"]) == (12_345, outcome)
    assert "no longer plays the same: it is from rules version 0" in play.fault
    assert balance.watch(play)._stage._app.showing.warning == play.fault


def test_one_whose_design_or_game_is_unknown_still_opens(path):
    assert "no parameter 'gone'" in reseal(path, design={"gone": 1}).fault
    play = reseal(path, game="chess")
    assert (play.data["design"], bool(play.inputs)) == ({"gone": 1}, True)
    assert "'chess' is not defined here" in play.fault


def test_the_list_leaves_out_a_damaged_file_with_a_warning():
    files.folder().mkdir(parents=True)
    for game in "pastry", "farm":
        play_by(game).save(files.folder() / f"{game}.play.json")
    (files.folder() / "torn.play.json").write_text('{"format": 1, "inp')
    with pytest.warns(UserWarning, match="Left out .*torn.play.json"):
        assert [play.game for play in labgames.plays("farm")] == ["farm"]


def test_text_in_a_file_stays_text_in_the_list(path):
    reseal(path, design_name="<script>x</script>", player="<b>'; --")
    shown = labgames.plays(Path.cwd())._repr_html_()
    assert "&lt;script&gt;" in shown
    assert "<b>" not in shown


def test_a_file_beyond_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    with pytest.raises(labgames.InputError, match="at most 100 bytes"):
        labgames.plays(path)


def test_an_unknown_source_says_what_is_allowed():
    with pytest.raises(labgames.InputError, match=r"Did you mean 'pastry'.*a file or a folder"):
        labgames.plays("pastri")
