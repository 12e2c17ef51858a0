"""The viewer, driven without a browser."""

import pytest

import balance
import labgames
from labgames.contract.records import snapshot
from labgames.stage.app import Event
from labgames.stage.screens.viewer import SPEEDS
from tests.labgames.bot_plays import LEVELS, play_by
from tests.labgames.games.window import Headless


class Watcher(Headless):
    def __init__(self, play):
        self.attach(balance.watch(play)._stage)
        self.watching = self.app.watching

    def press(self, part, share=0.5, kind="down"):
        left, y, width = self.watching.bar.parts[part]
        self.send(Event(kind, x=left + share * width, y=y))
        return self


@pytest.mark.parametrize("game", LEVELS)
def test_a_whole_campaign_plays_through_to_its_outcome_and_leaves_nothing(game, tmp_path):
    watcher = Watcher(play_by(game, level=None)).keys(*["ArrowUp"] * len(SPEEDS))
    while not watcher.watching.ended:
        watcher.send(seconds=0.5)
    replay = watcher.watching.replay
    assert snapshot(replay.session.state) == snapshot(replay.ending)
    watcher.send(Event("blur"))
    assert not (tmp_path / "home").exists()


def test_pause_speed_and_skip():
    watcher = Watcher(play_by("pastry")).wait(1).keys(" ").wait(1)
    assert watcher.watching.ms == pytest.approx(1000)
    watcher.press("pause").press("speed").wait(1)
    assert watcher.watching.ms == pytest.approx(3000)
    assert watcher.keys("ArrowRight").watching.ms == pytest.approx(8000, abs=1)
    assert watcher.keys("ArrowLeft", "ArrowLeft").watching.ms == 0
    assert watcher.keys("End").watching.ended
    assert watcher.keys(" ").watching.ms == 0


def test_the_scrubber_follows_the_pointer_until_it_is_let_go():
    watcher = Watcher(play_by("pastry")).press("scrubber", 0.9).press("scrubber", 0.5, "move")
    half = watcher.watching.replay.end_ms / 2
    assert watcher.wait(1).watching.ms == pytest.approx(half, abs=1)
    watcher.press("scrubber", 0.5, "up").press("scrubber", 0.1, "move").wait(1)
    assert watcher.watching.ms == pytest.approx(half + 1000, abs=1)


@pytest.mark.parametrize("game", LEVELS)
def test_a_game_is_taken_over_in_its_very_state_recorded_and_never_scored(game, tmp_path):
    watcher = Watcher(play_by(game)).press("scrubber").press("scrubber", kind="up")
    before = snapshot(watcher.watching.replay.session.state)
    taken = watcher.keys("t").app.screen.session
    now = snapshot(taken.state)
    assert (now.ms, now.score, now.seed) == (before.ms, before.score, before.seed)
    watcher.wait(3).press("second")
    assert watcher.shows("You took over", "From here", "95% intervals")
    watcher.send(Event("blur"))
    (play,) = labgames.plays()
    assert (play.data["taken_over_ms"], play.fault) == (before.ms, "")
    assert play.seconds > before.ms / 1000
    assert snapshot(watcher.press("first").watching.replay.session.state) == before
    assert watcher.app.game.setup.scoreboard is None
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["plays"]


def test_the_end_of_a_game_that_was_taken_over_offers_no_score_chart():
    watcher = Watcher(play_by("pastry", "novice")).keys("End", "t")
    assert watcher.shows("This game is over")
    watcher.keys("ArrowLeft", "t").wait(8)
    assert watcher.shows("A practice game is not scored")
    assert not watcher.shows("Post Score")
