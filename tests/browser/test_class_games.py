"""A class written in a cell, played with real keys and a real pointer."""

from pathlib import Path

from labgames.examples import pig

GAME = "game._app.screen.session.state.game"
IS_PLAYING = "hasattr(game._app.screen, 'session')"


def start(notebook):
    stage = notebook.stage()
    notebook.focus(stage)
    notebook.keys("Enter")
    notebook.wait_until(IS_PLAYING)
    return stage


def test_a_game_of_turns_has_buttons_and_keys(open_notebook):
    cell = Path(pig.__file__).read_text(encoding="utf-8")
    cell += "game = labgames.play(labgames.load(Pig).replace({'goal': 1}), seed=3)\ngame"
    notebook = open_notebook(cell)
    stage = start(notebook)
    notebook.click(stage, *notebook.ask("game._app.screen.menu.box(0).centre"), board=1180)
    notebook.wait_until(f"{GAME}.total > 0")
    notebook.keys("2")
    notebook.wait_until("type(game._app.screen).__name__ == 'Result'")
    notebook.wait_until("[play.won for play in labgames.plays(Pig)] == [True]")


def test_a_game_in_real_time_knows_a_keys_release(open_notebook):
    notebook = open_notebook(
        "import labgames\nfrom labgames.examples.lanterns import Lanterns\n"
        "game = labgames.play(Lanterns, speed=0.1)\ngame"
    )
    start(notebook)
    notebook.page.keyboard.down(" ")
    notebook.wait_until(f"{GAME}.burning and {GAME}.sinking < 0")
    notebook.page.keyboard.up(" ")
    notebook.wait_until(f"not {GAME}.burning")
