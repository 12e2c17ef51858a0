"""Each game, played a little in Firefox."""

import io

import pytest
from PIL import Image

from tests.browser.games import GAMES, PAUSED, PLAYING, SCREEN
from tests.browser.lab import NO_FIREFOX, find_firefox

# A place on each board in play, as shares of its width and height, and the colour there.
LANDMARKS = {
    "pastry": ((0.02, 0.995), "#3f2418"),  # the footer
    "pachinko": ((0.5, 0.017), "#33256b"),  # the clock, between its edge and its figures
    "farm": ((0.12, 0.36), "#e0392f"),  # the apple, once a click has unlocked it
    "tailoring": ((0.2, 0.5), "#2c6a64"),  # the cutting mat
}
ON_THE_PAUSE_CARD = (0.2, 0.45)
SHORT_FARM = """import labgames
game = labgames.play(labgames.load("farm", "as_written").replace({"goal": 3, "bonuses": []}))
game"""


@pytest.fixture(scope="module")
def browser(lacking, tmp_path_factory):
    if not find_firefox():
        lacking(NO_FIREFOX)
    from tests.browser.firefox import Firefox  # its driver is installed on Linux alone

    with Firefox(find_firefox(), log=tmp_path_factory.mktemp("firefox") / "log") as firefox:
        yield firefox


def wait_for_colour(notebook, stage, place, colour):
    """In a screenshot, which shows what the player sees and not only what the canvas holds."""

    def seen():
        box, (across, down) = stage.bounding_box(), place
        point = box["x"] + across * box["width"], box["y"] + down * box["height"]
        window = Image.open(io.BytesIO(notebook.page.screenshot())).convert("RGB")
        return "#" + bytes(window.getpixel(point)).hex()

    notebook.wait_for(lambda: seen() == colour, f"{place} is {colour}")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_it_draws_plays_and_pauses(notebook, game):
    stage = notebook.play(game.cell)
    cells = notebook.cells()
    notebook.focus(stage)
    game.start(notebook)
    game.play(notebook, stage)
    wait_for_colour(notebook, stage, *LANDMARKS[game.name])

    notebook.keys(game.pause_key)
    notebook.wait_until(PAUSED)
    wait_for_colour(notebook, stage, ON_THE_PAUSE_CARD, notebook.ask("game._app.theme.paper"))
    notebook.keys(game.pause_key)
    notebook.wait_until(PLAYING)
    notebook.keys("Tab")
    notebook.wait_until(PAUSED)
    assert notebook.cells() == cells


def test_a_name_is_typed_and_posted_and_the_notebook_saved(notebook, server):
    notebook.focus(notebook.play(SHORT_FARM))
    notebook.keys("Enter", *"1111")
    notebook.wait_until(f"getattr({SCREEN}, 'age', 0) > getattr({SCREEN}, 'deaf_seconds', 0)")
    notebook.keys("Enter")
    notebook.page.wait_for_function('() => document.activeElement.placeholder === "Your name"')
    notebook.keys(*"dd m Zoé", "Enter")
    notebook.wait_until(f"{SCREEN}.title.startswith('Best Times')")
    assert notebook.ask("game._app.player_name") == "dd m Zoé"

    path = server.folder / notebook.path
    notebook.set_source(0, "saved = True")
    notebook.keys("Control+s")
    notebook.wait_for(lambda: "saved = True" in path.read_text(), "it is saved")
