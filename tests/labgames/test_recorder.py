"""Every game that is played on a stage leaves one file."""

import pytest

import labgames
from labgames.stage.app import Event
from labgames.storage import play_files as files
from tests.labgames.games.window import Headless

BLUR = Event("blur")
SHORT = labgames.load("pastry").replace({"levels.1.time_limit": 3})


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("pastry", ["ArrowRight", "ArrowUp"]),
        ("farm", ["1", "1", "1"]),
        ("pachinko", ["a", " "]),
        ("tailoring", []),
    ],
)
def test_a_game_that_is_left_is_recorded_so_far(game, keys):
    window = Headless(game).keys("Enter").wait(3).keys(*keys).wait(0.5)
    assert not labgames.plays()
    window.send(BLUR)
    (play,) = labgames.plays()
    assert (play.game, play.player, play.finished, play.fault) == (game, "person", False, "")
    assert len(play.inputs) >= len(keys)
    assert play.seconds > 1


def test_a_finished_game_replaces_its_unfinished_file_and_the_next_has_its_own():
    window = Headless(SHORT, level=1).keys("Enter").wait(2).keys("ArrowDown")
    window.send(BLUR)
    window.keys("z").wait(4)
    assert [(play.finished, play.seconds) for play in labgames.plays()] == [(True, 3)]
    window.keys("Enter", "Enter").wait(6)
    assert [play.fault for play in labgames.plays()] == ["", ""]


def test_a_game_that_is_only_opened_leaves_nothing():
    Headless("pachinko").wait(1).send(BLUR)
    assert not labgames.plays()


def test_a_practice_game_keeps_its_start_and_speed():
    Headless("farm", start={"wallet": 500}, speed=3).keys("Enter", "1", "2").wait(1).send(BLUR)
    (play,) = labgames.plays()
    assert (play.data["start"], play.data["speed"], play.fault) == ({"wallet": 500}, 3, "")


def test_a_farm_played_over_two_sittings_is_one_whole_play():
    Headless("farm").keys("Enter", "1", "1").wait(1).send(BLUR)
    Headless("farm").keys("Enter", "1", "1", "1").wait(1).send(BLUR)
    (play,) = labgames.plays()
    assert (len(play.inputs), play.seconds, play.fault) == (5, 2, "")


def test_a_play_that_cannot_be_written_says_so_and_the_game_goes_on():
    files.folder().parent.mkdir()
    files.folder().write_text("a file, not a folder")
    window = Headless(SHORT, level=1).keys("Enter").wait(6)
    assert "could not be recorded" in window.stage._link.trouble
    assert window.shows("Game Over")
