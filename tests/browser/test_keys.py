"""Keys and clicks as real keyboards and notebooks give them."""

import nbformat

from tests.browser.test_stage import GAME, PAUSED, SCREEN, start

SPY = """seen = []
handle = game._app.handle
game._app.handle = lambda event: (seen.append(event), handle(event))"""
SEND = """(stage, [kind, details]) =>
    stage.dispatchEvent(new KeyboardEvent(kind, { bubbles: true, ...details }))"""


def test_save_works_in_a_game_and_after_it(open_notebook, server):
    notebook = open_notebook(GAME, "spare = 0")
    start(notebook)
    path = server.folder / notebook.path

    def saves(source):
        notebook.keys("Control+s")  # each time: JupyterLab ignores it soon after another Save
        notebook.page.wait_for_timeout(500)
        return source in path.read_text()

    notebook.set_source(1, "spare = 1")
    notebook.wait_for(lambda: saves("spare = 1"), "it is saved during the game")
    notebook.keys("Tab")
    notebook.set_source(1, "spare = 2")
    notebook.wait_for(lambda: saves("spare = 2"), "it is saved after Tab")
    assert len(nbformat.read(path, 4).cells[0].outputs) == 1


def test_after_tab_shift_enter_runs_a_cell_but_a_late_game_key_does_nothing(open_notebook):
    notebook = open_notebook(GAME, "spare = 1")
    start(notebook)
    cells = notebook.cells()
    notebook.ask("globals().update(old=game) or 0")
    notebook.keys("Tab", *"axdd", "Shift+M", "Shift+Enter")
    notebook.wait_until("game is not old and not old._surface._sprites")
    notebook.stage()
    assert notebook.cells() == cells


def test_letters_count_on_a_russian_layout(open_notebook):
    notebook = open_notebook(GAME)
    start(notebook).evaluate(SEND, ["keydown", {"key": "\u044f", "code": "KeyZ"}])
    notebook.wait_until(PAUSED)


def test_a_macs_command_key_and_control_click(open_notebook):
    notebook = open_notebook(GAME, SPY)
    stage, keyboard = start(notebook), notebook.page.keyboard
    keyboard.down("ArrowRight")
    notebook.wait_until("'ArrowRight' in game._app.held")
    keyboard.press("Meta")  # during which the arrow's release would go unreported
    notebook.wait_until(f"not game._app.held and {SCREEN}.shop.column == 1")
    keyboard.up("ArrowRight")
    stage.click(modifiers=["Control"])
    notebook.wait_until("[one.button for one in seen if one.kind == 'down'] == [2]")


def test_a_key_held_while_focus_returns_is_known_but_presses_nothing(open_notebook):
    notebook = open_notebook(GAME)
    stage, keyboard = start(notebook), notebook.page.keyboard
    keyboard.down("z")
    notebook.page.evaluate("document.activeElement.blur()")
    notebook.wait_until(f"{PAUSED} and not game._app.held")
    stage.click()
    keyboard.down("z")  # a repeat
    notebook.wait_until("'KeyZ' in game._app.held")
    assert notebook.ask(PAUSED)
    keyboard.up("z")
