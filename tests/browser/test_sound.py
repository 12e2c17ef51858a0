"""What Web Audio really puts out while each game is played."""

import pytest

from tests.browser.games import GAMES, PAUSED, SCREEN
from tests.browser.recorder import AUDIBLE, Recorder

FULL_SCALE = 1
RESUME_SECONDS = 0.4  # for the sound of the Resume button to end
EVERY_EFFECT = f"[game._app.sound(name) for name in game._app.sounds if name != {SCREEN}.music]"
# A real effect could end by itself before a busy machine has pressed the next key.
LONG_EFFECT = """
import numpy as np
from labgames.stage import synth
game._app.sounds["drone"] = synth.wav(0.3 * np.sin(np.arange(40 * synth.RATE) / 10))
game"""


@pytest.fixture(scope="module")
def recorder(shared_notebook):
    return Recorder(shared_notebook.page)


def leave(notebook):
    notebook.keys("Tab")
    notebook.wait_until("game._task.done()")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_it_is_audible_and_unclipped_and_silent_when_it_should_be(notebook, recorder, game):
    stage = notebook.play(game.cell)
    notebook.focus(stage)
    assert recorder.hears_sound(), "the title has no music"
    game.start(notebook)
    game.play(notebook, stage)
    notebook.ask(f"bool({EVERY_EFFECT})")  # at once, which is louder than any play
    assert recorder.peak_since(0, and_for=1) < FULL_SCALE

    notebook.keys("m")
    notebook.wait_until("game._app.muted")
    assert recorder.falls_silent(), "muting leaves a sound"
    muted = recorder.now()
    game.play(notebook, stage)
    assert recorder.peak_since(muted) == 0
    notebook.keys("m")
    assert recorder.hears_sound(), "unmuting brings nothing back"

    notebook.ask(f"globals().update(playing={SCREEN})")
    notebook.keys(game.pause_key)
    notebook.wait_until(PAUSED)
    assert recorder.falls_silent(), "pausing leaves a sound"

    notebook.ask("setattr(playing, 'music', '')")  # so that only the effects are heard
    notebook.keys(game.pause_key)
    notebook.wait_until(f"{SCREEN} is playing")
    resumed = recorder.now() + RESUME_SECONDS
    recorder.wait_until(resumed)
    game.play(notebook, stage)
    assert recorder.peak_since(resumed) > AUDIBLE

    notebook.ask("delattr(playing, 'music')")
    notebook.ask(f"bool({EVERY_EFFECT})")
    assert recorder.hears_sound()
    leave(notebook)
    assert recorder.falls_silent(), "losing focus leaves a sound"
    left = recorder.now()
    notebook.focus(stage)
    assert recorder.peak_since(left) == 0, "the paused game sounds when focus returns"


@pytest.fixture
def title(notebook, recorder):
    """The stage of a game whose title screen is playing its music."""
    stage = notebook.play(GAMES[0].cell + LONG_EFFECT)
    notebook.focus(stage)
    assert recorder.hears_sound()
    return stage


def test_muting_or_leaving_ends_an_effect_for_good(notebook, recorder, title):
    notebook.ask(f"setattr({SCREEN}, 'music', '')")
    assert recorder.falls_silent()
    for stop, come_back in (
        (lambda: notebook.keys("m"), lambda: notebook.keys("m")),
        (lambda: leave(notebook), lambda: notebook.focus(title)),
    ):
        notebook.ask("game._app.sound('drone')")
        assert recorder.hears_sound()
        stop()
        assert recorder.falls_silent()
        come_back()
        notebook.wait_until("not game._app.muted and not game._task.done()")
        assert recorder.falls_silent()


def test_a_titles_music_follows_focus_and_ends_with_the_kernel(notebook, recorder, title):
    leave(notebook)
    assert recorder.falls_silent()
    notebook.focus(title)
    assert recorder.hears_sound()

    # After this, M could no longer mute it.
    notebook.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    title.get_by_text("Run the cell again").wait_for()
    assert recorder.falls_silent()
    notebook.keys("Tab")
    notebook.focus(title)
    assert recorder.falls_silent()
